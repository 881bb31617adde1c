//! Logs go to standard error. A thread of their own does the writing, so that a full pipe costs lines
//! and never ticks.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use hitstop_net::{Rate, RateLimiter};
use tracing::callsite::Identifier;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber, warn};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_chrome::FlushGuard;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer, fmt};

use crate::{SpanFileError, span_file_layer};

const QUEUED_LINES: usize = 8192;
/// For each kind of line, so that a flood of one hides no other. A full server joining at once fits.
const EACH_KIND: Rate = Rate { per_second: 2, burst: 300 };

/// Logging lasts until this is dropped.
pub struct Logging {
    throttle: Throttle,
    _writer: WorkerGuard,
    _spans: Option<FlushGuard>,
}

impl Logging {
    /// `level` is for this project's lines. `RUST_LOG` outranks it, and can add those of libraries.
    pub fn start(
        level: LevelFilter,
        as_json: bool,
        spans: Option<&Path>,
    ) -> Result<Logging, SpanFileError> {
        let (spans, _spans) = spans.map(span_file_layer).transpose()?.unzip();
        let (writer, _writer) =
            NonBlockingBuilder::default().buffered_lines_limit(QUEUED_LINES).finish(io::stderr());
        let lines = fmt::layer().with_writer(writer);
        let lines = match as_json {
            true => lines.json().flatten_event(true).with_span_list(false).boxed(),
            false => lines.with_ansi(io::stderr().is_terminal()).with_target(false).boxed(),
        };
        let asked_for = std::env::var(EnvFilter::DEFAULT_ENV).ok().filter(|it| !it.is_empty());
        let filter = EnvFilter::new(asked_for.unwrap_or(format!("off,hitstop={level}")));
        let throttle = Throttle::default();
        let log = lines.and_then(throttle.clone()).with_filter(filter);
        tracing_subscriber::registry().with(log).with(spans).init();
        Ok(Logging { throttle, _writer, _spans })
    }

    /// Says how many lines have been left out since the last call, if any.
    pub fn report_suppressed(&self) {
        let lines = self.throttle.0.lock().map_or(0, |mut it| std::mem::take(&mut it.suppressed));
        if lines > 0 {
            warn!(lines, "left out of the log, because they came too fast");
        }
    }
}

/// Holds back the lines that strangers could cause at will. Debug and trace lines were asked for.
#[derive(Clone, Default)]
struct Throttle(Arc<Mutex<Kinds>>);

#[derive(Default)]
struct Kinds {
    limiters: HashMap<Identifier, RateLimiter>,
    suppressed: u64,
}

impl<S: Subscriber> Layer<S> for Throttle {
    fn event_enabled(&self, event: &Event, _: Context<S>) -> bool {
        if *event.metadata().level() > Level::INFO {
            return true;
        }
        self.0.lock().is_ok_and(|mut kinds| {
            let limiter = kinds.limiters.entry(event.metadata().callsite());
            let is_allowed = limiter.or_insert(RateLimiter::new(EACH_KIND)).take(Instant::now());
            kinds.suppressed += u64::from(!is_allowed);
            is_allowed
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_one_line_is_cut_off_and_hides_no_other() {
        let throttle = Throttle::default();
        let suppressed = || throttle.0.lock().unwrap().suppressed;
        tracing::subscriber::with_default(
            tracing_subscriber::registry().with(throttle.clone()),
            || {
                (0..10_000).for_each(|_| tracing::info!("join refused"));
                let of_the_flood = suppressed();
                assert!((9000..=9700).contains(&of_the_flood), "{of_the_flood}");
                tracing::info!("player joined");
                assert_eq!(suppressed(), of_the_flood);
            },
        );
    }
}
