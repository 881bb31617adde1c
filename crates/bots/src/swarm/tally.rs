use std::collections::BTreeMap;
use std::ops::Add;
use std::time::Duration;

use hdrhistogram::Histogram;

/// What bots have measured over some time. Its size does not grow with that time.
#[derive(Clone, Debug, Default)]
pub struct BotTally {
    /// Bots that got into a game for the first time.
    pub connected: u64,
    /// Attempts to join that got no seat.
    pub failed: u64,
    /// Of those, the ones that met a limit in the server's settings.
    pub over_limit: u64,
    /// Of those, the ones for which this machine had no socket.
    pub unopened: u64,
    /// Bots that were disconnected against their will.
    pub dropped: u64,
    /// Why bots failed or were dropped, and how many for each reason.
    pub problems: BTreeMap<String, u64>,
    pub left: u64,
    pub crashed: u64,
    /// Crashed bots that got in again with the same key.
    pub rejoined: u64,
    /// Crashed bots that left their seat to be held.
    pub abandoned: u64,
    pub kills: u64,
    pub freezes: u64,
    pub snapshots: u64,
    pub late_inputs: u64,
    pub bytes_down: u64,
    pub bytes_up: u64,
    /// The enemies known at each frame of a game, summed, and the count of those frames.
    pub enemies_seen: u64,
    pub sightings: u64,
    /// Of those frames, the ones that were not in a lobby.
    pub sightings_in_a_run: u64,
    /// Frames that seated bots were due to run, and those for which their thread came too late.
    pub frames: u64,
    pub frames_missed: u64,
    /// Summed over the bots.
    pub seated_for: Duration,
    /// The CPU time of the bots' threads.
    pub cpu: Duration,
    pub round_trips: Timings,
    pub snapshot_gaps: Timings,
    pub joins: Timings,
    pub frame_delays: Timings,
}

impl BotTally {
    pub fn has_fought(&self) -> bool {
        self.kills + self.freezes > 0
    }
    pub fn add(&mut self, other: &BotTally) {
        macro_rules! sum {
            ($($field:ident)*) => { $(self.$field += other.$field;)* };
        }
        sum!(connected failed over_limit unopened dropped left crashed rejoined abandoned);
        sum!(kills freezes snapshots late_inputs bytes_down bytes_up enemies_seen sightings);
        sum!(sightings_in_a_run frames frames_missed seated_for cpu);
        for (problem, bots) in &other.problems {
            self.note_problem(problem, *bots);
        }
        self.round_trips.add(&other.round_trips);
        self.snapshot_gaps.add(&other.snapshot_gaps);
        self.joins.add(&other.joins);
        self.frame_delays.add(&other.frame_delays);
    }

    pub(super) fn note_problem(&mut self, problem: &impl ToString, bots: u64) {
        *self.problems.entry(problem.to_string()).or_default() += bots;
    }
}

/// How the bots stand at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// All that have neither failed nor been dropped.
    pub active: usize,
    /// Of those, the ones that have yet to get their first seat.
    pub arriving: usize,
    /// Of those, the ones that have a seat now.
    pub playing: usize,
}

impl Add for Census {
    type Output = Census;

    fn add(self, other: Census) -> Census {
        Census {
            active: self.active + other.active,
            arriving: self.arriving + other.arriving,
            playing: self.playing + other.playing,
        }
    }
}

/// Spans of time, in microseconds to three significant figures.
#[derive(Clone, Debug)]
pub struct Timings(Histogram<u64>);

impl Default for Timings {
    fn default() -> Timings {
        Timings(Histogram::new(3).expect("this precision is a valid one"))
    }
}

impl Timings {
    const MAX_LENGTH: Duration = Duration::from_secs(600);

    pub fn record(&mut self, span: Duration) {
        let micros = span.min(Self::MAX_LENGTH).as_micros() as u64;
        self.0.record(micros).expect("the histogram grows to fit");
    }

    fn add(&mut self, other: &Timings) {
        Histogram::add(&mut self.0, &other.0).expect("the histogram grows to fit");
    }

    /// Zero if nothing was recorded.
    pub fn millis_at(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64 / 1000.0
    }
}
