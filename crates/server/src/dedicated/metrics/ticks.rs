use std::sync::atomic::AtomicU64;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::Work;

/// In microseconds. One edge is a tick's own length.
const BUCKETS: [u32; 26] = [
    50, 75, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000, 6000, 8000,
    10_000, 12_500, 16_667, 20_000, 25_000, 33_333, 50_000, 100_000, 250_000,
];

/// Clones share their figures.
#[derive(Clone)]
pub struct Ticks {
    seconds: Histogram,
    count: Counter,
    overruns: Counter,
    work_seconds: Counter<f64, AtomicU64>,
}

impl Ticks {
    pub fn new() -> Ticks {
        Ticks {
            seconds: Histogram::new(BUCKETS.map(|micros| f64::from(micros) / 1e6)),
            count: Counter::default(),
            overruns: Counter::default(),
            work_seconds: Counter::default(),
        }
    }

    /// Each tick is one observation, or a room that catches up in bursts would hide its slow ticks.
    pub fn note(&self, Work { ticks, overruns, took }: Work) {
        (0..ticks).for_each(|_| self.seconds.observe(took.as_secs_f64() / f64::from(ticks)));
        self.count.inc_by(ticks.into());
        self.overruns.inc_by(overruns.into());
        self.work_seconds.inc_by(took.as_secs_f64());
    }

    pub fn register(&self, page: &mut Registry) {
        let Ticks { seconds, count, overruns, work_seconds } = self.clone();
        page.register("tick_seconds", "A room's update, divided by the ticks in it", seconds);
        page.register("ticks", "Ticks run, in all rooms", count);
        page.register("tick_overruns", "Ticks that ended over a tick's length late", overruns);
        page.register("room_work_seconds", "Time in room updates, snapshots too", work_seconds);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use prometheus_client::encoding::text::encode;

    use super::*;

    #[test]
    fn an_update_is_shared_among_its_ticks_and_one_without_any_is_only_work() {
        let (ticks, mut page, mut text) = (Ticks::new(), Registry::default(), String::new());
        ticks.note(Work { ticks: 4, overruns: 3, took: Duration::from_millis(250) });
        ticks.note(Work { ticks: 0, overruns: 0, took: Duration::from_millis(500) });
        ticks.register(&mut page);
        encode(&mut text, &page).unwrap();
        for sample in [
            "tick_seconds_bucket{le=\"0.05\"} 0",
            "tick_seconds_bucket{le=\"0.1\"} 4",
            "tick_seconds_sum 0.25",
            "ticks_total 4",
            "tick_overruns_total 3",
            "room_work_seconds_total 0.75",
        ] {
            assert!(text.lines().any(|line| line == sample), "no {sample} in {text}");
        }
    }
}
