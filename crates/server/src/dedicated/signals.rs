//! What each signal asks for. None that a terminal, a limit or a service manager sends ends the
//! server without its goodbyes.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

/// Requests from signals, and from commands that do the same.
#[derive(Clone, Default)]
pub struct Signals {
    stop: Arc<AtomicBool>,
    drain: Arc<AtomicBool>,
    reload: Arc<AtomicBool>,
}

impl Signals {
    pub fn listen() -> io::Result<Signals> {
        let signals = Signals::default();
        let stop = &signals.stop;
        let meanings = [
            (consts::SIGINT, stop),
            (consts::SIGTERM, stop),
            #[cfg(windows)]
            (consts::SIGBREAK, stop),
            #[cfg(unix)]
            (consts::SIGQUIT, stop),
            #[cfg(unix)]
            (consts::SIGXCPU, stop),
            #[cfg(unix)]
            (consts::SIGALRM, stop),
            // A container engine can ask for a drain only by a signal.
            #[cfg(unix)]
            (consts::SIGUSR1, &signals.drain),
            #[cfg(unix)]
            (consts::SIGHUP, &signals.reload),
            #[cfg(unix)]
            (consts::SIGUSR2, &signals.reload),
            // With a handler, a write past the limit on a file's size only fails.
            #[cfg(unix)]
            (consts::SIGXFSZ, &Arc::default()),
        ];
        for (signal, request) in meanings {
            flag::register(signal, request.clone())?;
        }
        Ok(signals)
    }

    pub fn request_stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stop_requested(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn take_drain(&self) -> bool {
        self.drain.swap(false, Ordering::Relaxed)
    }

    pub fn take_reload(&self) -> bool {
        self.reload.swap(false, Ordering::Relaxed)
    }
}
