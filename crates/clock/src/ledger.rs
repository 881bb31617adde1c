use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::wall::nanos;
use crate::{FreezeEvent, Scope, Tick, WallStamp};

/// A confirmation matches a prediction of the same cause within this many ticks.
pub const MATCH_WINDOW: i32 = 6;

/// A freeze that a re-simulation finds further back than this no longer reads as that impact.
const FRESH_TICKS: i32 = 2;

/// No prediction runs this far ahead of the server's news, unless the server's ticks have gone back.
const MAX_PREDICTION_TICKS: i32 = 2000;

/// The longest pause for freezes that only the total tells of, so that no server can stop us for good.
const MAX_UNLISTED: Duration = Duration::from_secs(1);

/// What became of a freeze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict<F> {
    /// Played from a prediction, which the server has yet to judge.
    Predicted(F),
    /// The server had it too, so nothing more is played.
    Matched { confirmed: F, played_at: Tick },
    /// Not predicted, so played now that the news is here.
    Unforeseen(F),
    /// Played, but the server had no such freeze. Its time is repaid.
    False(F),
    /// Played for a tick that the server paused before. Its time is repaid.
    Void(F),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Awaiting<F> {
    freeze: F,
    /// Whether the simulation in progress has produced it yet.
    reproduced: bool,
}

/// The frozen time that a client owes, so that it pauses exactly as long as its server did:
///
/// ```text
/// owed = server's total + predictions awaiting a verdict + false predictions − time already paused
/// ```
///
/// Time paused in error is a separate debt. It is repaid by running faster, never by cutting short
/// another freeze. A personal freeze is a debt from the start, since the server does not pause for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger<F> {
    server_total: WallStamp,
    awaiting: Vec<Awaiting<F>>,
    owed: Duration,
    debt: Duration,
    personal_debt: Duration,
    verdicts: VecDeque<Verdict<F>>,
}

impl<F: FreezeEvent> Ledger<F> {
    /// Opens with nothing owed for the freezes that `server_total` already counts.
    pub fn new(server_total: WallStamp) -> Self {
        Self {
            server_total,
            awaiting: Vec::new(),
            owed: Duration::ZERO,
            debt: Duration::ZERO,
            personal_debt: Duration::ZERO,
            verdicts: VecDeque::new(),
        }
    }

    /// Call before simulating again from the confirmed tick, which finds the same freezes again.
    pub fn rewind(&mut self) {
        self.awaiting.iter_mut().for_each(|prediction| prediction.reproduced = false);
    }

    /// Enters a freeze that the simulation produced while the picture is at tick `shown`.
    pub fn predict(&mut self, freeze: F, shown: Tick) {
        if let Some(index) = self.nearest(&freeze, |prediction| !prediction.reproduced) {
            self.awaiting[index].reproduced = true;
        } else if shown.since(freeze.tick()) <= FRESH_TICKS {
            let freeze = freeze.moved_to(shown);
            self.awaiting.push(Awaiting { freeze, reproduced: true });
            self.play(freeze.scope(), freeze.length());
            self.verdicts.push_back(Verdict::Predicted(freeze));
        }
    }

    /// Enters the server's news up to `tick`: its total, and the freezes not entered before.
    /// Returns how much longer the server has frozen since the last news.
    pub fn confirm(&mut self, tick: Tick, total: WallStamp, new: &[F]) -> Duration {
        let mut listed = Duration::ZERO;
        for &confirmed in new {
            let length = confirmed.length().min(F::MAX_LENGTH);
            if confirmed.scope() == Scope::Room {
                listed += length;
            }
            self.settle(confirmed, length);
        }
        let unlisted = (total.since(self.server_total) - nanos(listed)).max(0);
        let unlisted = Duration::from_nanos(unlisted as u64).min(MAX_UNLISTED);
        self.owed += unlisted;
        self.server_total = total;
        let undecided = -MAX_PREDICTION_TICKS..MATCH_WINDOW;
        self.write_off(|freeze| !undecided.contains(&tick.since(freeze.tick())), Verdict::False);
        listed + unlisted
    }

    fn play(&mut self, scope: Scope, length: Duration) {
        self.owed += length;
        if scope == Scope::Personal {
            self.personal_debt += length;
        }
    }

    fn settle(&mut self, confirmed: F, length: Duration) {
        let Some(index) = self.nearest(&confirmed, |_| true) else {
            self.play(confirmed.scope(), length);
            self.verdicts.push_back(Verdict::Unforeseen(confirmed));
            return;
        };
        let played = self.awaiting.remove(index).freeze;
        let paused = played.length();
        match (played.scope(), confirmed.scope()) {
            (Scope::Room, Scope::Room) => {
                self.owed += length.saturating_sub(paused);
                self.debt += paused.saturating_sub(length);
            }
            (Scope::Room, Scope::Personal) => self.personal_debt += paused,
            // What has not been won back yet counts toward the room's pause.
            (Scope::Personal, Scope::Room) => {
                let kept = self.repay_personal(paused.min(length));
                self.owed += length - kept;
            }
            (Scope::Personal, Scope::Personal) => {}
        }
        self.verdicts.push_back(Verdict::Matched { confirmed, played_at: played.tick() });
    }

    /// The server has paused at `tick`, so no further verdict is coming.
    pub fn close(&mut self, tick: Tick) {
        self.write_off(|freeze| freeze.tick().is_after(tick), Verdict::Void);
        self.write_off(|_| true, Verdict::False);
    }

    /// The time to pause that has been entered since the last call.
    pub fn take_owed(&mut self) -> Duration {
        mem::take(&mut self.owed)
    }

    /// Takes up to `limit` off the time paused in error, and returns what was taken.
    pub fn repay(&mut self, limit: Duration) -> Duration {
        take_up_to(limit, &mut self.debt)
    }

    /// The same for the time paused for personal freezes.
    pub fn repay_personal(&mut self, limit: Duration) -> Duration {
        take_up_to(limit, &mut self.personal_debt)
    }

    /// The time that is still to be repaid, of both kinds.
    pub(crate) fn debts(&self) -> Duration {
        self.debt + self.personal_debt
    }

    pub fn poll_verdict(&mut self) -> Option<Verdict<F>> {
        self.verdicts.pop_front()
    }

    pub(crate) fn server_total(&self) -> WallStamp {
        self.server_total
    }

    fn nearest(&self, freeze: &F, eligible: impl Fn(&Awaiting<F>) -> bool) -> Option<usize> {
        let candidates = self.awaiting.iter().enumerate().filter_map(|(index, prediction)| {
            let distance = prediction.freeze.tick().since(freeze.tick()).saturating_abs();
            let fits = prediction.freeze.has_same_cause(freeze) && distance <= MATCH_WINDOW;
            (fits && eligible(prediction)).then_some((distance, index))
        });
        candidates.min().map(|(_, index)| index)
    }

    fn write_off(&mut self, which: impl Fn(&F) -> bool, verdict: fn(F) -> Verdict<F>) {
        for prediction in self.awaiting.extract_if(.., |prediction| which(&prediction.freeze)) {
            if prediction.freeze.scope() == Scope::Room {
                self.debt += prediction.freeze.length();
            }
            self.verdicts.push_back(verdict(prediction.freeze));
        }
    }
}

fn take_up_to(limit: Duration, debt: &mut Duration) -> Duration {
    let payment = limit.min(*debt);
    *debt -= payment;
    payment
}
