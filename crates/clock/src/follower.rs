use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::lead::Lead;
use crate::pacer::MAX_FRAME;
use crate::wall::{Nanos, millis, nanos};
use crate::{ClockReport, FreezeEvent, Ledger, Pacer, Tick, Verdict, WallStamp};

/// Time paused in error is repaid by running this much faster: one part in four.
const REPAYMENT_DIVISOR: u32 = 4;
/// Personal freezes are routine, so their time is won back too gently to be seen: one part in ten.
const GENTLE_DIVISOR: Nanos = 10;
/// A clock this far behind its usual lead, or behind a report, has lost time.
const LOST_GROUND: Nanos = millis(200);
const MIN_LEAD: Nanos = millis(20);
const MAX_LEAD: Nanos = millis(5000);
/// More than an honest server can owe after the longest silence, so that no other stops us for good.
const MAX_FREEZE: Duration = Duration::from_secs(5);
/// Each report moves the usual lead by one part in this many.
const LEAD_SMOOTHING: Nanos = 16;

/// A client's time: two pacers that run ahead of a server's and freeze for as long as it does.
///
/// The **input** clock says which tick's input must be sent by now, and stops only for confirmed
/// room freezes. The **prediction** clock stops for every freeze that this client plays. It runs a
/// little ahead of the input clock, and that **spare lead** is what a personal freeze spends.
///
/// Each frame: [`begin_frame`](Self::begin_frame), [`hear`](Self::hear) what has arrived, then
/// simulate every [`next_tick`](Self::next_tick) and [`predict`](Self::predict) the freezes found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Follower<F> {
    input: Pacer,
    prediction: Pacer,
    ledger: Ledger<F>,
    repaid: Duration,
    spare_lead: Nanos,
    wanted_spare_lead: Nanos,
    lead: Lead,
    /// How far the input clock usually is ahead of an arriving report, net of frozen time.
    usual_lead: Nanos,
    /// The lead of the last report in this frame. Earlier ones may have waited in a socket, and tell
    /// nothing.
    newest_lead: Option<Nanos>,
    /// Whether this frame was too long to be run whole.
    was_suspended: bool,
    /// After a restart, the server's reports are about older inputs for this much longer.
    deaf_for: Nanos,
}

impl<F: FreezeEvent> Follower<F> {
    /// Starts `lead` ahead of the first report. A round trip and a little more is a good guess.
    pub fn new(ticks_per_second: u32, first: &ClockReport, lead: Duration) -> Self {
        let pacer = Pacer::new(ticks_per_second, first.tick, first.rates());
        let mut follower = Self {
            input: pacer.clone(),
            prediction: pacer,
            ledger: Ledger::new(first.frozen_total),
            repaid: Duration::ZERO,
            spare_lead: 0,
            wanted_spare_lead: 0,
            lead: Lead::default(),
            usual_lead: nanos(lead),
            newest_lead: None,
            was_suspended: false,
            deaf_for: 0,
        };
        follower.restart(first);
        follower
    }

    /// Takes a report newer than any before it, the freezes that are news, and how early our
    /// inputs arrived (see [`Pacer::earliness`]). Ticks may jump in either direction.
    pub fn hear(&mut self, report: &ClockReport, freezes: &[F], earliness: Option<WallStamp>) {
        freeze(&mut self.input, self.ledger.confirm(report.tick, report.frozen_total, freezes));
        freeze(&mut self.prediction, self.ledger.take_owed());
        if report.paused {
            self.ledger.close(report.tick);
            // Resuming places the clocks afresh, which makes up the time.
            self.repaid +=
                self.ledger.repay(Duration::MAX) + self.ledger.repay_personal(Duration::MAX);
            self.input.paused = true;
            self.prediction.paused = true;
            return;
        }

        let lead = self.frozen_beyond(report) - self.input.time_until(report.tick, report.progress);
        let flow_changed = self.input.paused || self.input.rates != report.rates();
        if flow_changed || self.was_suspended || lead < (self.usual_lead - LOST_GROUND).max(0) {
            self.restart(report);
            return;
        }
        self.newest_lead = Some(lead);
        let earliness = earliness.filter(|_| self.deaf_for <= 0);
        if let Some(jump) = earliness.and_then(|earliness| self.lead.hear(earliness)) {
            self.input.jump(jump);
            self.prediction.jump(jump);
            (self.usual_lead, self.newest_lead) = (lead + jump, None);
        }
    }

    /// The lead is kept in wall time, so a new rate rescales it at once.
    fn restart(&mut self, report: &ClockReport) {
        while self.prediction.next_tick().is_some() {}
        self.usual_lead = self.usual_lead.clamp(MIN_LEAD, MAX_LEAD);
        self.newest_lead = None;
        let ahead = self.usual_lead - self.frozen_beyond(report);
        let lag = nanos(self.prediction.drained()) - nanos(self.repaid + self.input.drained());
        let predicted = ahead + self.spare_lead - lag;
        for (pacer, ahead) in [(&mut self.input, ahead), (&mut self.prediction, predicted)] {
            pacer.place(report, ahead);
            pacer.paused = report.paused;
        }
        self.lead.forget();
        self.deaf_for = self.usual_lead;
    }

    pub fn begin_frame(&mut self, elapsed: Duration) {
        self.was_suspended = elapsed > MAX_FRAME;
        if let Some(lead) = self.newest_lead.take() {
            self.usual_lead += (lead - self.usual_lead) / LEAD_SMOOTHING;
        }
        self.deaf_for = (self.deaf_for - nanos(elapsed)).max(0);
        if !self.prediction.is_frozen() && !self.prediction.paused {
            self.adjust_speed(elapsed);
        }
        self.input.begin_frame(elapsed);
        while self.input.next_tick().is_some() {}
        self.prediction.begin_frame(elapsed);
    }

    fn adjust_speed(&mut self, elapsed: Duration) {
        let trim = self.lead.steer(nanos(elapsed));
        let payment = self.ledger.repay(elapsed / REPAYMENT_DIVISOR);
        let gentle = nanos(elapsed) / GENTLE_DIVISOR;
        let headroom = (gentle - trim.max(0) - nanos(payment)).max(0);
        let personal = self.ledger.repay_personal(Duration::from_nanos(headroom as u64));
        let growth =
            (self.wanted_spare_lead - self.spare_lead).clamp(-gentle, headroom - nanos(personal));
        self.repaid += payment + personal;
        self.spare_lead += growth;
        self.input.shift(trim);
        self.prediction.shift(trim + nanos(payment + personal) + growth);
    }

    /// Sets how far the prediction is to run ahead of the input clock. A personal freeze up to this
    /// long then makes no input late, and delays none.
    pub fn set_spare_lead(&mut self, spare_lead: Duration) {
        self.wanted_spare_lead = nanos(spare_lead);
    }

    /// Like [`set_spare_lead`](Self::set_spare_lead), but at once, for a clock that nobody has seen yet.
    pub fn start_with_spare_lead(&mut self, spare_lead: Duration) {
        self.set_spare_lead(spare_lead);
        self.prediction.jump(self.wanted_spare_lead - self.spare_lead);
        self.spare_lead = self.wanted_spare_lead;
    }

    /// How many ticks after the predicted one a change of controls must take effect, to reach the
    /// server in time. It is zero unless false freezes have overdrawn the spare lead.
    pub fn input_delay(&self) -> i32 {
        let tick = self.prediction.tick();
        let length = self.prediction.time_until(tick + 1, 0) - self.prediction.time_until(tick, 0);
        ((nanos(self.ledger.debts()) - self.spare_lead).max(0) as u64)
            .div_ceil(length.max(1) as u64)
            .min(60) as i32
    }

    /// The next tick to predict in this frame.
    pub fn next_tick(&mut self) -> Option<Tick> {
        self.prediction.next_tick()
    }

    /// Call before simulating again from the confirmed tick.
    pub fn rewind(&mut self) {
        self.ledger.rewind();
    }

    /// Plays a freeze that the simulation produced, unless it has been played already.
    pub fn predict(&mut self, found: F) {
        if !self.prediction.paused {
            self.ledger.predict(found, self.prediction.tick());
            freeze(&mut self.prediction, self.ledger.take_owed());
        }
    }

    pub fn poll_verdict(&mut self) -> Option<Verdict<F>> {
        self.ledger.poll_verdict()
    }

    /// The newest tick for which the server should be sent an input.
    pub fn input_tick(&self) -> Tick {
        self.input.tick().later(self.prediction.tick())
    }

    /// Goes with each input, so that the server can judge it net of frozen time and spare lead.
    pub fn input_stamp(&self) -> WallStamp {
        self.input_drained().plus(-self.lead.trim() - self.prediction.ahead_of(&self.input).max(0))
    }

    pub fn prediction(&self) -> &Pacer {
        &self.prediction
    }

    /// The time that prediction has been frozen, less what it has repaid.
    pub fn paused_total(&self) -> Duration {
        self.prediction.drained().saturating_sub(self.repaid)
    }

    /// The share of the server's frozen total that the input clock has sat through.
    fn input_drained(&self) -> WallStamp {
        self.ledger.server_total().plus(-nanos(self.input.hit_freeze_timer()))
    }

    fn frozen_beyond(&self, report: &ClockReport) -> Nanos {
        self.input_drained().since(report.drained())
    }
}

fn freeze(pacer: &mut Pacer, length: Duration) {
    pacer.freeze(length.min(MAX_FREEZE.saturating_sub(pacer.hit_freeze_timer())));
}
