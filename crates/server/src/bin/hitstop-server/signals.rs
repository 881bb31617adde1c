use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A request to stop, from a signal or a command.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn on_signals() -> io::Result<Stop> {
        let stop = Stop::default();
        flag::register(SIGINT, stop.0.clone())?;
        flag::register(SIGTERM, stop.0.clone())?;
        // Only on a terminal, since a handler would undo `nohup`.
        #[cfg(unix)]
        if io::IsTerminal::is_terminal(&io::stdout()) {
            flag::register(signal_hook::consts::SIGHUP, stop.0.clone())?;
        }
        Ok(stop)
    }

    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
