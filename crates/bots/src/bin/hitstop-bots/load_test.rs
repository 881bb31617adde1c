//! Watches a swarm and its server, one stretch of time after another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use hitstop_bots::machine::resident_bytes;
use hitstop_bots::{BotTally, Census, Swarm};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::figures::{Figures, SpanEdge};
use crate::gauge::Gauge;
use crate::progress::Progress;
use crate::timeline::{LoadTimeline, TimelineSample};

const LOOK_INTERVAL: Duration = Duration::from_millis(250);

/// What a span of measurement waits for, besides its time. An interruption ends any of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    /// Nothing, and it ends early when no bot is left.
    Time,
    /// Every bot's first verdict too, so that a failure has its reason.
    AllAnswered,
    /// Nothing, and it ends early when a bot has fought.
    Fought,
    /// Nothing, though there are no bots.
    Rested,
}

pub struct Stretch {
    pub tally: BotTally,
    pub figures: Figures,
}

pub struct LoadTest {
    /// Declared before the gauge, so that the bots leave before a server in this process stops.
    pub swarm: Swarm,
    gauge: Option<Gauge>,
    pub progress: Progress,
    pub timeline: LoadTimeline,
    /// Since the start.
    pub whole: BotTally,
    /// The first failure to read the server's metrics.
    pub gauge_error: Option<String>,
    interrupted: Arc<AtomicBool>,
    began: Instant,
    /// Where the last stretch ended.
    mark: SpanEdge,
    /// The timeline's next sample so far.
    window: (SpanEdge, BotTally),
}

impl LoadTest {
    /// Fails if the gauge cannot be read, which is better learnt now than after the run.
    pub fn new(swarm: Swarm, gauge: Option<Gauge>, is_plain: bool) -> anyhow::Result<LoadTest> {
        let server = gauge.as_ref().map(|gauge| gauge.read(Duration::ZERO)).transpose()?;
        let mark = SpanEdge { at: Instant::now(), server, own_memory: resident_bytes() };
        Ok(LoadTest {
            swarm,
            gauge,
            progress: Progress::new(is_plain),
            timeline: LoadTimeline::new(),
            whole: BotTally::default(),
            gauge_error: None,
            interrupted: catch_signals()?,
            began: mark.at,
            window: (mark.clone(), BotTally::default()),
            mark,
        })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn fly(&mut self, stage: &str, length: Duration, until: Until) -> Stretch {
        let (began, mut tally) = (Instant::now(), BotTally::default());
        loop {
            let left = length.checked_sub(began.elapsed()).unwrap_or(LOOK_INTERVAL);
            thread::sleep(if self.is_interrupted() {
                Duration::ZERO
            } else {
                left.min(LOOK_INTERVAL)
            });
            let (news, census) = self.swarm.collect();
            [&mut tally, &mut self.whole, &mut self.window.1]
                .into_iter()
                .for_each(|it| it.add(&news));
            self.take_sample(census);
            self.show(stage, began.elapsed().div_duration_f64(length), census);

            let is_waiting = until == Until::AllAnswered && census.arriving > 0;
            let is_pointless = until != Until::Rested && (census.active == 0 || tally.unopened > 0);
            let has_come = until == Until::Fought && tally.has_fought();
            if began.elapsed() >= length && !is_waiting
                || has_come
                || is_pointless
                || self.is_interrupted()
            {
                let to = self.read_mark();
                let figures = Figures::of(&tally, self.swarm.threads(), &self.mark, &to);
                self.mark = to;
                return Stretch { tally, figures };
            }
        }
    }

    fn take_sample(&mut self, census: Census) {
        if self.window.0.at.elapsed() + LOOK_INTERVAL / 2 >= self.timeline.interval {
            let to = self.read_mark();
            let (from, tally) = mem::replace(&mut self.window, (to.clone(), BotTally::default()));
            let figures = Figures::of(&tally, self.swarm.threads(), &from, &to);
            self.timeline.push(self.sample(census, figures));
        }
    }

    fn show(&mut self, stage: &str, done: f64, census: Census) {
        let figures = self.timeline.samples.last().map(|sample| sample.figures.clone());
        let news = self.sample(census, figures.unwrap_or_default());
        self.progress.show(stage, done, &news);
    }

    fn sample(&self, census: Census, figures: Figures) -> TimelineSample {
        let (at, lost) =
            (self.began.elapsed().as_secs_f64(), self.whole.failed + self.whole.dropped);
        TimelineSample { at, playing: census.playing, lost, figures }
    }

    fn read_mark(&mut self) -> SpanEdge {
        let at = Instant::now();
        let server = self.gauge.as_ref().and_then(|gauge| {
            let reading = gauge.read(self.whole.cpu);
            reading.map_err(|error| self.gauge_error.get_or_insert(error.to_string())).ok()
        });
        SpanEdge { at, server, own_memory: resident_bytes() }
    }
}

/// The first signal ends the run, and a second the program.
fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, interrupted.clone())?;
        flag::register(signal, interrupted.clone())?;
    }
    Ok(interrupted)
}
