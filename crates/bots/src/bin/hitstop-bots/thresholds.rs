//! What a run must achieve, beyond losing no bot.

use std::fmt;

use clap::Args;
use hitstop_net::LinkConditions;
use hitstop_protocol::SNAPSHOTS_PER_SECOND;
use serde::Serialize;

use crate::figures::Figures;
use crate::flags::{amount, fraction};

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct Thresholds {
    /// Snapshots a second for each bot [with --capacity: 27, less the loss]
    #[arg(long, value_name = "N", value_parser = amount)]
    min_snapshots: Option<f64>,
    /// The p99 gap between snapshots [with --capacity: 100, more for jitter and loss]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_gap_ms: Option<f64>,
    /// The p99 round trip
    #[arg(long, value_name = "N", value_parser = amount)]
    max_rtt_ms: Option<f64>,
    /// The share of inputs that reach the server too late
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    max_late_inputs: Option<f64>,
    /// The server's p99 tick time
    #[arg(long, value_name = "N", value_parser = amount)]
    max_tick_ms: Option<f64>,
    /// The share of the server's ticks that overrun [with --capacity: 0.01, if it is known]
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    max_overruns: Option<f64>,
    /// The cores that the server uses
    #[arg(long, value_name = "N", value_parser = amount)]
    max_server_cores: Option<f64>,
}

/// One threshold, judged.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub flag: &'static str,
    pub limit: f64,
    /// What could not be measured does not hold.
    pub measured: Option<f64>,
    pub held: bool,
}

/// Fewer snapshots a second than this, over this link, mean that the server is holding some back.
pub fn healthy_snapshot_rate(link: LinkConditions) -> f64 {
    0.9 * f64::from(SNAPSHOTS_PER_SECOND) * (1.0 - link.loss)
}

/// What the link alone makes of one gap in a hundred, and two snapshots' time more.
fn healthy_gap_ms(link: LinkConditions) -> f64 {
    let attempts = (0.01f64.ln() / link.loss.ln()).abs().ceil().clamp(1.0, 300.0);
    let interval = 1000.0 / f64::from(SNAPSHOTS_PER_SECOND);
    ((attempts + 2.0) * interval + 2000.0 * link.jitter.as_secs_f64()).round()
}

impl Thresholds {
    pub fn need_server_figures(&self) -> bool {
        self.max_tick_ms.or(self.max_overruns).or(self.max_server_cores).is_some()
    }

    /// Fills in what marks an overloaded server.
    pub fn or_healthy(self, link: LinkConditions, has_server_figures: bool) -> Thresholds {
        Thresholds {
            min_snapshots: self.min_snapshots.or(Some(healthy_snapshot_rate(link))),
            max_gap_ms: self.max_gap_ms.or(Some(healthy_gap_ms(link))),
            max_overruns: self.max_overruns.or(has_server_figures.then_some(0.01)),
            ..self
        }
    }

    pub fn judge(&self, figures: &Figures) -> Vec<Check> {
        let server = figures.server.as_ref();
        let late_inputs = (figures.snapshots_per_s > 0.0).then_some(figures.late_input_share);
        let floor = [("--min-snapshots", self.min_snapshots, Some(figures.snapshots_per_s))];
        let ceilings = [
            ("--max-gap-ms", self.max_gap_ms, figures.snapshot_gap_ms.measured().map(|it| it.p99)),
            ("--max-rtt-ms", self.max_rtt_ms, figures.rtt_ms.measured().map(|it| it.p99)),
            ("--max-late-inputs", self.max_late_inputs, late_inputs),
            (
                "--max-tick-ms",
                self.max_tick_ms,
                server.and_then(|it| Some(it.tick_ms.measured()?.p99)),
            ),
            ("--max-overruns", self.max_overruns, server.map(|it| it.overrun_share)),
            ("--max-server-cores", self.max_server_cores, server.and_then(|it| it.cores)),
        ];
        let check = |holds: fn(&f64, &f64) -> bool| {
            move |(flag, limit, measured): (_, Option<f64>, Option<f64>)| {
                let limit = limit?;
                let held = measured.is_some_and(|measured| holds(&measured, &limit));
                Some(Check { flag, limit, measured, held })
            }
        };
        let floor = floor.into_iter().filter_map(check(f64::ge));
        floor.chain(ceilings.into_iter().filter_map(check(f64::le))).collect()
    }
}

impl fmt::Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f64| {
            let scale = if value < 1.0 { 1e5 } else { 1e2 };
            (value * scale).round() / scale
        };
        write!(out, "{} {} ", self.flag, short(self.limit))?;
        match self.measured {
            Some(it) => {
                write!(out, "{} at {}", if self.held { "held" } else { "broke" }, short(it))
            }
            None => write!(out, "could not be measured"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_bad_link_alone_breaks_no_default() {
        let link = |loss, jitter| LinkConditions {
            loss,
            jitter: Duration::from_millis(jitter),
            ..LinkConditions::default()
        };
        let gaps = [link(0.0, 0), link(0.0, 30), link(0.05, 0), link(0.3, 0)].map(healthy_gap_ms);
        assert_eq!(gaps, [100.0, 160.0, 133.0, 200.0]);
        assert!(healthy_snapshot_rate(link(0.2, 0)) < 24.0);
    }

    #[test]
    fn what_was_not_measured_does_not_hold() {
        let thresholds = Thresholds::default().or_healthy(LinkConditions::default(), true);
        let figures = Figures { snapshots_per_s: 29.5, ..Figures::default() };
        let checks: Vec<_> = thresholds.judge(&figures).iter().map(Check::to_string).collect();
        let expected = [
            "--min-snapshots 27 held at 29.5",
            "--max-gap-ms 100 could not be measured",
            "--max-overruns 0.01 could not be measured",
        ];
        assert_eq!(checks, expected);
    }
}
