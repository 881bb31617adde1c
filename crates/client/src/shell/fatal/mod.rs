//! The log, and telling the player why the game had to stop.
//!
//! A fatal error or a panic is one line on standard error, and goes into the log file. When nobody
//! is reading standard error, as after a double-click, it is also shown in a dialog.

mod launch;
mod log_file;
mod wording;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal, Write};
use std::panic::{self, PanicHookInfo};
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::{process, thread};

use hitstop_server::{FlushGuard, SpanFileError, span_file_layer};
use native_dialog::{DialogBuilder, MessageLevel};
use tracing_appender::non_blocking::WorkerGuard;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use self::log_file::LogFile;

/// Unless `RUST_LOG` says otherwise. The graphics libraries would bury the one line on standard
/// error that helps a player.
const STDERR_FILTER: &str = "off";
/// iroh and its parts warn of each address that they try in vain.
const FILE_FILTER: &str = "warn,hitstop=info,iroh=off,noq=off,netwatch=off,portmapper=off";

static LOG_FILE: OnceLock<LogFile> = OnceLock::new();
/// The main thread's panic, which is shown once unwinding has closed the window.
static UNSHOWN_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Keep it in `main`, and drop it last. It writes out the log, and makes a panic exit with 1.
#[must_use]
pub struct GameLog {
    writers: Vec<WorkerGuard>,
    _spans: Option<FlushGuard>,
    /// Why the spans that were asked for are not being written.
    pub trouble: Option<SpanFileError>,
}

/// Threads of their own do the writing, so that a slow disk or a full pipe never costs a frame.
/// If the folder cannot be written, the game runs without a log file.
pub fn start_logging(data_dir: Option<&Path>, spans: Option<&Path>) -> GameLog {
    let filter =
        |default: &str| EnvFilter::try_from_default_env().unwrap_or_else(|_| default.into());
    let (stderr, stderr_writer) = tracing_appender::non_blocking(io::stderr());
    let to_stderr = fmt::layer().with_ansi(io::stderr().is_terminal()).with_writer(stderr);
    let mut writers = vec![stderr_writer];

    let file = data_dir.and_then(|folder| LogFile::open_in(&folder.join("logs")).ok());
    let to_file = file.map(|file| {
        let (file, writer) = tracing_appender::non_blocking(LOG_FILE.get_or_init(|| file));
        writers.push(writer);
        fmt::layer().with_ansi(false).with_writer(file).with_filter(filter(FILE_FILTER))
    });
    let to_stderr = to_stderr.with_filter(filter(STDERR_FILTER));
    let ((spans, _spans), trouble) = match spans.map(span_file_layer).transpose() {
        Ok(opened) => (opened.unzip(), None),
        Err(error) => ((None, None), Some(error)),
    };
    tracing_subscriber::registry().with(to_file).with(to_stderr).with(spans).init();
    panic::set_hook(Box::new(on_panic));
    tracing::info!("Hitstop {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    GameLog { writers, _spans, trouble }
}

/// Call on the main thread, once the window has closed. It returns when the dialog, if any, has.
pub fn report(error: &anyhow::Error) {
    let line = wording::plain_line(&format!("{error:#}"));
    record(&line);
    show(&line);
}

impl Drop for GameLog {
    fn drop(&mut self) {
        self.writers.clear();
        if thread::panicking() {
            swap_unshown_panic(None).inspect(|line| show(line));
            process::exit(1);
        }
    }
}

fn on_panic(panic: &PanicHookInfo) {
    let line = wording::of_panic(panic.payload_as_str().unwrap_or("a panic"), panic.location());
    record(&line);
    let asked_for = Backtrace::capture();
    if asked_for.status() == BacktraceStatus::Captured {
        write!(io::stderr(), "{asked_for}").unwrap_or_default();
    }
    write_to_file(&Backtrace::force_capture().to_string());

    // The game may well outlive another thread. A second panic while unwinding aborts, so that is
    // the last chance to show the first.
    if thread::current().name() == Some("main") {
        swap_unshown_panic(Some(line)).inspect(|first| show(first));
    }
}

fn swap_unshown_panic(line: Option<String>) -> Option<String> {
    std::mem::replace(&mut *UNSHOWN_PANIC.lock().ok()?, line)
}

/// Not through `tracing`: no filter may drop this, and it must be on disk before the dialog opens.
fn record(line: &str) {
    let line = format!("hitstop: {line}\n");
    io::stderr().write_all(line.as_bytes()).unwrap_or_default();
    write_to_file(&line);
}

fn write_to_file(text: &str) {
    if let Some(mut file) = LOG_FILE.get() {
        file.write_all(text.as_bytes()).unwrap_or_default();
    }
}

fn show(line: &str) {
    if launch::is_from_desktop() {
        let text = wording::for_dialog(line, LOG_FILE.get().map(LogFile::path));
        let dialog = DialogBuilder::message().set_level(MessageLevel::Error).set_title("Hitstop");
        if let Err(error) = dialog.set_text(text).alert().show() {
            write_to_file(&format!("cannot show a dialog: {error}\n"));
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
