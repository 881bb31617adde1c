use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::WorkerGuard;
use tracing_subscriber::EnvFilter;

/// Logs to standard error at `level`, or as `RUST_LOG` says, until the guard is dropped. A thread of
/// its own does the writing, so that a full pipe costs log lines and never ticks.
pub fn start_logging(level: LevelFilter) -> WorkerGuard {
    let (writer, guard) = tracing_appender::non_blocking(io::stderr());
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::builder().with_default_directive(level.into()).from_env_lossy())
        .with_ansi(io::stderr().is_terminal())
        .with_writer(writer)
        .init();
    guard
}
