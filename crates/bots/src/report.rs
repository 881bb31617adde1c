use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

/// What a swarm measured. Bytes are UDP payload, and rates are means over the bots that connected.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub connected: usize,
    /// Bots that never got into a game.
    pub failed: usize,
    /// Bots that got in and were then disconnected.
    pub dropped: usize,
    pub snapshots_per_s: f64,
    pub down_bytes_per_s: f64,
    pub up_bytes_per_s: f64,
    pub enemies_known: f64,
    /// The bots' own kills, as the server confirmed them.
    pub kills: u64,
    /// Confirmed freezes, counted once for each bot that played them.
    pub freezes: u64,
    pub rtt_ms: Percentiles,
    pub snapshot_gap_ms: Percentiles,
    /// Why bots failed or were dropped, and how many for each reason.
    pub problems: BTreeMap<String, usize>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

/// Spans of time, kept to three significant figures.
pub(crate) struct Timings(Histogram<u64>);

impl Timings {
    pub fn new() -> Timings {
        Timings(Histogram::new_with_max(600_000_000, 3).expect("these bounds are valid"))
    }

    pub fn record(&mut self, span: Duration) {
        self.0.saturating_record(span.as_micros() as u64);
    }

    pub fn in_millis(&self) -> Percentiles {
        let at = |quantile| self.0.value_at_quantile(quantile) as f64 / 1000.0;
        Percentiles { p50: at(0.5), p99: at(0.99), max: at(1.0) }
    }
}

impl fmt::Display for Percentiles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "p50 {:.1} ms, p99 {:.1} ms, max {:.1} ms", self.p50, self.p99, self.max)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { connected, failed, dropped, kills, freezes, .. } = self;
        writeln!(out, "bots          {connected} connected, {failed} failed, {dropped} dropped")?;
        writeln!(out, "play          {kills} kills, {freezes} freezes played")?;
        writeln!(
            out,
            "each bot      {:.1} snapshots/s, {:.0} B/s down, {:.0} B/s up, {:.0} enemies known",
            self.snapshots_per_s, self.down_bytes_per_s, self.up_bytes_per_s, self.enemies_known
        )?;
        writeln!(out, "round trip    {}", self.rtt_ms)?;
        write!(out, "snapshot gap  {}", self.snapshot_gap_ms)
    }
}
