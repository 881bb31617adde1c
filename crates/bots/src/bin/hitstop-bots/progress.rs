//! News of a run while it lasts, on standard error.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::timeline::TimelineSample;

const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(5);
const STEPS: u64 = 1000;

pub enum Progress {
    /// One line that redraws itself, and shows only on a terminal.
    Live(ProgressBar),
    Plain {
        last_line: Instant,
    },
}

impl Progress {
    pub fn new(is_plain: bool) -> Progress {
        if is_plain {
            return Progress::Plain { last_line: Instant::now() };
        }
        let style = ProgressStyle::with_template("{prefix:.bold} {bar:10.cyan/blue} {wide_msg}");
        let style = style.expect("this template is a valid one");
        Progress::Live(
            ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear),
        )
    }

    /// `done` is the share of this stage that has passed.
    pub fn show(&mut self, stage: &str, done: f64, news: &TimelineSample) {
        match self {
            Progress::Live(bar) => {
                bar.set_prefix(stage.to_owned());
                bar.set_position((done.min(1.0) * STEPS as f64) as u64);
                bar.set_message(describe(news));
            }
            Progress::Plain { last_line } if last_line.elapsed() >= BETWEEN_PLAIN_LINES => {
                *last_line += BETWEEN_PLAIN_LINES;
                self.announce(&format!("{stage}: {}", describe(news)));
            }
            Progress::Plain { .. } => {}
        }
    }

    /// A line that stays. One that nobody reads is no reason to end the run.
    pub fn announce(&self, line: &str) {
        match self {
            Progress::Live(bar) => bar.println(line),
            Progress::Plain { .. } => drop(writeln!(io::stderr(), "{line}")),
        }
    }
}

/// The most telling comes first, since a narrow terminal cuts the line short.
fn describe(TimelineSample { at, playing, lost, figures }: &TimelineSample) -> String {
    let mut line = format!(
        "{at:.0} s, {playing} playing, {lost} lost, {:.1} snapshots/s, gap p99 {:.0} ms",
        figures.snapshots_per_s, figures.snapshot_gap_ms.p99
    );
    let usage = |cores: Option<f64>, memory: Option<f64>| {
        let cores = cores.map(|cores| format!(" {cores:.2} cores"));
        cores.into_iter().chain(memory.map(|size| format!(" {size:.0} MB"))).collect::<String>()
    };
    if let Some(server) = &figures.server {
        let (overruns, usage) =
            (server.overrun_share * 100.0, usage(server.cores, server.memory_mb));
        line += &format!(", {overruns:.1}% overrun, server{usage}");
    }
    line + ", generator" + &usage(Some(figures.generator.cores), figures.generator.memory_mb)
}
