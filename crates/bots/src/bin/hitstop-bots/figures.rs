//! From what was counted over a stretch of time to its rates and percentiles.

use std::fmt;
use std::time::Instant;

use hitstop_bots::{BotTally, Timings};
use serde::Serialize;

use crate::gauge::Reading;

const MEGABYTE: f64 = 1e6;
/// Bots that miss more of their frames than this put less load on the server than players would, and
/// time their own delays along with its.
const MAX_FRAMES_MISSED: f64 = 0.01;
/// Five seconds of one bot's frames. With fewer, one hiccup would decide the verdict.
const FRAMES_TO_JUDGE: u64 = 300;

/// Where a stretch of time begins or ends.
#[derive(Clone)]
pub struct SpanEdge {
    pub at: Instant,
    pub server: Option<Reading>,
    pub own_memory: Option<f64>,
}

/// Bytes are UDP payload, and rates are means for one seated bot.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Figures {
    pub seconds: f64,
    pub snapshots_per_s: f64,
    pub down_bytes_per_s: f64,
    pub up_bytes_per_s: f64,
    pub enemies_known: f64,
    pub late_input_share: f64,
    pub rtt_ms: Percentiles,
    pub snapshot_gap_ms: Percentiles,
    pub generator: GeneratorFigures,
    pub server: Option<ServerFigures>,
    #[serde(skip)]
    pub is_long_enough_to_judge: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct GeneratorFigures {
    pub threads: usize,
    pub cores: f64,
    pub cpu_ms_per_bot_s: f64,
    /// Of the whole process, at the end.
    pub memory_mb: Option<f64>,
    pub frame_delay_ms: Percentiles,
    pub missed_frame_share: f64,
    pub is_bottleneck: bool,
}

/// The gauges are from the end of the stretch.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ServerFigures {
    pub ticks: u64,
    pub tick_ms: Percentiles,
    pub overrun_share: f64,
    pub cores: Option<f64>,
    pub memory_mb: Option<f64>,
    pub memory_growth_mb: Option<f64>,
    pub players: u64,
    pub rooms: u64,
    pub enemies: u64,
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Figures {
    pub fn of(tally: &BotTally, threads: usize, from: &SpanEdge, to: &SpanEdge) -> Figures {
        let (seconds, seated) = ((to.at - from.at).as_secs_f64(), tally.seated_for.as_secs_f64());
        let missed_frame_share = ratio(tally.frames_missed as f64, tally.frames as f64);
        let is_long_enough_to_judge = tally.frames >= FRAMES_TO_JUDGE;
        let readings = from.server.as_ref().zip(to.server.as_ref());
        Figures {
            seconds,
            snapshots_per_s: ratio(tally.snapshots as f64, seated),
            down_bytes_per_s: ratio(tally.bytes_down as f64, seated),
            up_bytes_per_s: ratio(tally.bytes_up as f64, seated),
            enemies_known: ratio(tally.enemies_seen as f64, tally.sightings as f64),
            late_input_share: ratio(tally.late_inputs as f64, tally.snapshots as f64),
            rtt_ms: (&tally.round_trips).into(),
            snapshot_gap_ms: (&tally.snapshot_gaps).into(),
            generator: GeneratorFigures {
                threads,
                cores: ratio(tally.cpu.as_secs_f64(), seconds),
                cpu_ms_per_bot_s: ratio(tally.cpu.as_secs_f64() * 1000.0, seated),
                memory_mb: to.own_memory.map(|bytes| bytes / MEGABYTE),
                frame_delay_ms: (&tally.frame_delays).into(),
                missed_frame_share,
                is_bottleneck: tally.unopened > 0
                    || is_long_enough_to_judge && missed_frame_share > MAX_FRAMES_MISSED,
            },
            server: readings.and_then(|(from, to)| ServerFigures::between(from, to, seconds)),
            is_long_enough_to_judge,
        }
    }
}

impl ServerFigures {
    /// `None` if the server restarted in between.
    pub fn between(from: &Reading, to: &Reading, seconds: f64) -> Option<ServerFigures> {
        let ticks = Some(to.ticks - from.ticks).filter(|&ticks| ticks >= 0.0)?;
        let rise = |of: fn(&Reading) -> Option<f64>| Some(of(to)? - of(from)?);
        let tick_times = to.tick_times.since(&from.tick_times);
        Some(ServerFigures {
            ticks: ticks as u64,
            tick_ms: Percentiles::from_fn(|quantile| tick_times.seconds_at(quantile) * 1000.0),
            overrun_share: ratio(to.overruns - from.overruns, ticks),
            cores: rise(|it| it.cpu_seconds).map(|cpu| ratio(cpu.max(0.0), seconds)),
            memory_mb: to.memory_bytes.map(|bytes| bytes / MEGABYTE),
            memory_growth_mb: rise(|it| it.memory_bytes).map(|bytes| bytes / MEGABYTE),
            players: to.players as u64,
            rooms: to.rooms as u64,
            enemies: to.enemies as u64,
        })
    }
}

/// All zero if nothing was measured.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub p999: f64,
    pub max: f64,
}

impl Percentiles {
    fn from_fn(at: impl Fn(f64) -> f64) -> Percentiles {
        Percentiles { p50: at(0.5), p90: at(0.9), p99: at(0.99), p999: at(0.999), max: at(1.0) }
    }

    pub fn measured(self) -> Option<Percentiles> {
        (self.max > 0.0).then_some(self)
    }
}

impl From<&Timings> for Percentiles {
    fn from(timings: &Timings) -> Percentiles {
        Percentiles::from_fn(|quantile| timings.millis_at(quantile))
    }
}

impl fmt::Display for Percentiles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Percentiles { p50, p99, max, .. }, places) = (self, out.precision().unwrap_or(1));
        write!(out, "p50 {p50:.places$} ms, p99 {p99:.places$} ms, max {max:.places$} ms")
    }
}
