//! How the connection has done over the last seconds, for the net graph.

use std::collections::VecDeque;
use std::mem;

use hitstop_clock::Verdict;
use hitstop_predict::{Client, ClientEvent};
use hitstop_protocol::{DamageRecord, RoomMessage};

pub const WINDOW_SECONDS: f32 = 10.0;
/// A sample ends with the first frame that makes it this long.
const SAMPLE_SECONDS: f32 = 0.125;

#[derive(Default)]
pub struct NetReadings {
    samples: VecDeque<NetSample>,
    present: NetSample,
    /// `None` until there is a game to count from.
    totals: Option<Counts>,
    pub server: Clocks,
    pub predicted: Clocks,
    /// How far the last correction moved the player's ship.
    pub last_correction: f32,
    pub last_damage: Option<DamageRecord>,
}

#[derive(Clone, Copy, Default)]
pub struct Clocks {
    pub hit_freeze_timer: f32,
    pub time_dilation: f32,
}

#[derive(Clone, Copy, Default)]
pub struct NetSample {
    pub seconds: f32,
    /// In seconds: the last that was timed, or over several samples their mean.
    pub round_trip: f32,
    pub freezes: u32,
    frames: u32,
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    snapshots: u64,
    missed: u64,
    corrections: u64,
    bytes_down: u64,
    bytes_up: u64,
}

impl NetReadings {
    pub fn advance(&mut self, seconds: f32) {
        self.present.seconds += seconds;
        self.present.frames += 1;
        if self.present.seconds >= SAMPLE_SECONDS {
            let next = NetSample { round_trip: self.present.round_trip, ..NetSample::default() };
            self.samples.push_front(mem::replace(&mut self.present, next));
            self.samples.truncate(self.last(WINDOW_SECONDS).count());
        }
    }

    pub fn read(&mut self, client: &mut Client) {
        let traffic = client.traffic();
        let Some(game) = client.game() else { return self.totals = None };
        let (readings, pacer) = (game.readings(), game.pacer());
        self.server = Clocks {
            hit_freeze_timer: readings.server_clock.hit_freeze_timer,
            time_dilation: readings.server_clock.time_dilation.into(),
        };
        self.predicted = Clocks {
            hit_freeze_timer: pacer.hit_freeze_timer().as_secs_f32(),
            time_dilation: pacer.time_dilation().into(),
        };
        self.last_correction = readings.last_correction;
        self.count(Counts {
            snapshots: readings.snapshots,
            missed: readings.snapshots_missed,
            corrections: readings.corrections,
            bytes_down: traffic.bytes_down,
            bytes_up: traffic.bytes_up,
        });
    }

    pub fn hear(&mut self, event: &ClientEvent) {
        match event {
            ClientEvent::Snapshot { round_trip: Some(time) } => {
                self.present.round_trip = time.as_secs_f32()
            }
            ClientEvent::Freeze(Verdict::Predicted(_) | Verdict::Unforeseen(_)) => {
                self.present.freezes += 1
            }
            ClientEvent::Room(RoomMessage::DamageTrace(record)) => self.last_damage = Some(*record),
            _ => {}
        }
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &NetSample> {
        self.samples.iter()
    }

    /// The last `seconds`, as one sample.
    pub fn over(&self, seconds: f32) -> NetSample {
        let count = self.last(seconds).count() as f32;
        self.last(seconds).fold(NetSample::default(), |sum, sample| NetSample {
            seconds: sum.seconds + sample.seconds,
            round_trip: sum.round_trip + sample.round_trip / count,
            freezes: sum.freezes + sample.freezes,
            frames: sum.frames + sample.frames,
            counts: sum.counts.combine(sample.counts, u64::saturating_add),
        })
    }

    fn last(&self, seconds: f32) -> impl Iterator<Item = &NetSample> {
        self.samples.iter().scan(0.0, move |age, sample| {
            (mem::replace(age, *age + sample.seconds) < seconds).then_some(sample)
        })
    }

    /// A reconnect starts the totals again from zero.
    fn count(&mut self, totals: Counts) {
        let news =
            totals.combine(self.totals.replace(totals).unwrap_or(totals), u64::saturating_sub);
        self.present.counts = self.present.counts.combine(news, u64::saturating_add);
    }
}

impl NetSample {
    /// The share of snapshots that did not come.
    pub fn loss(&self) -> f32 {
        self.counts.missed as f32 / (self.counts.snapshots + self.counts.missed).max(1) as f32
    }

    pub fn down_rate(&self) -> f32 {
        self.per_second(self.counts.bytes_down)
    }

    pub fn up_rate(&self) -> f32 {
        self.per_second(self.counts.bytes_up)
    }

    pub fn correction_rate(&self) -> f32 {
        self.per_second(self.counts.corrections)
    }

    pub fn frame_rate(&self) -> f32 {
        self.per_second(self.frames.into())
    }

    fn per_second(&self, count: u64) -> f32 {
        count as f32 / self.seconds.max(SAMPLE_SECONDS)
    }
}

impl Counts {
    fn combine(self, other: Counts, by: fn(u64, u64) -> u64) -> Counts {
        Counts {
            snapshots: by(self.snapshots, other.snapshots),
            missed: by(self.missed, other.missed),
            corrections: by(self.corrections, other.corrections),
            bytes_down: by(self.bytes_down, other.bytes_down),
            bytes_up: by(self.bytes_up, other.bytes_up),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hitstop_clock::{Scope, Tick};
    use hitstop_protocol::{Freeze, Impact, ShipId};

    use super::*;

    /// 8,192 bytes a second, with one snapshot in four lost, and totals that begin at zero.
    fn run(readings: &mut NetReadings, frame_rate: u64, seconds: u64) {
        for frame in 0..=frame_rate * seconds {
            let (snapshots, missed, bytes_down) = (3 * frame, frame, 8192 * frame / frame_rate);
            readings.count(Counts { snapshots, missed, bytes_down, ..Counts::default() });
            readings.advance(1.0 / frame_rate as f32);
        }
    }

    #[test]
    fn rates_do_not_depend_on_the_frame_rate_and_only_the_window_is_kept() {
        for frame_rate in [4, 32, 256] {
            let mut readings = NetReadings::default();
            run(&mut readings, frame_rate, 30);
            let kept = readings.over(f32::INFINITY);
            assert_eq!(
                (kept.seconds, kept.down_rate(), kept.loss()),
                (WINDOW_SECONDS, 8192.0, 0.25)
            );
            assert_eq!(kept.frame_rate(), frame_rate as f32);
        }
    }

    #[test]
    fn totals_that_start_again_after_a_reconnect_make_no_spike() {
        let mut readings = NetReadings::default();
        run(&mut readings, 32, 3);
        run(&mut readings, 32, 3);
        assert_eq!(readings.newest_first().map(NetSample::down_rate).fold(0.0, f32::max), 8192.0);
    }

    #[test]
    fn a_freeze_is_marked_once_where_it_began_and_the_ping_holds_between_timings() {
        let mut readings = NetReadings::default();
        let freeze = Freeze {
            tick: Tick(0),
            ship: ShipId(0),
            impact: Impact::SHIELD_BREAK,
            scope: Scope::Room,
        };
        readings.hear(&ClientEvent::Snapshot { round_trip: Some(Duration::from_millis(250)) });
        for verdict in
            [Verdict::Predicted(freeze), Verdict::Matched { confirmed: freeze, played_at: Tick(0) }]
        {
            readings.hear(&ClientEvent::Freeze(verdict));
            readings.advance(SAMPLE_SECONDS);
        }
        let samples: Vec<_> =
            readings.newest_first().map(|it| (it.freezes, it.round_trip)).collect();
        assert_eq!(samples, [(0, 0.25), (1, 0.25)]);
    }
}
