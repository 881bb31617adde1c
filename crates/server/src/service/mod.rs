//! The shell that gives `Sessions` a socket and a clock, and spreads the rooms over threads.
//!
//! ```text
//! socket → front thread → a mailbox → that worker's connections and rooms → socket
//! ```
//!
//! Each worker decrypts and encrypts for its own players. `Sessions` is behind a lock, which the front
//! thread takes to sort datagrams, and a worker only for a chat line, a departure or a room's
//! figures. It is never held during a tick, or while a socket is used or a thread is woken.

mod embedded;
mod front;
mod mailbox;
mod worker;

use std::collections::BTreeSet;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use hitstop_net::{Datagram, Keypair, Socket};

pub use self::embedded::{Embedded, HOSTED_ROOM};
use self::mailbox::Mailbox;
use crate::{Sessions, Settings, Work};

/// How long a stop waits for a thread that is stuck in a tick.
const STOP_TIMEOUT: Duration = Duration::from_millis(800);

/// Is told of each room's update, on the thread that ran it. It must not block.
pub type Meter = Box<dyn Fn(Work) + Send + Sync>;

struct Shared {
    sessions: Mutex<Sessions>,
    socket: Socket,
    mailboxes: Vec<Mailbox>,
    /// When the front thread last went round its loop.
    front_beat: Mutex<Instant>,
    meter: Meter,
    is_stopping: AtomicBool,
}

/// A running server. When dropped it tells its players, and stops.
pub struct Service {
    remote: Remote,
    threads: Vec<JoinHandle<()>>,
}

/// Reaches a [`Service`] from any thread.
#[derive(Clone)]
pub struct Remote(Arc<Shared>);

impl Service {
    pub fn start(
        settings: Settings,
        keypair: Keypair,
        socket: Socket,
        workers: NonZero<usize>,
        meter: Meter,
    ) -> Service {
        let (settings, now) = (Arc::new(settings), Instant::now());
        let shared = Arc::new(Shared {
            sessions: Mutex::new(Sessions::new(settings.clone(), keypair, workers.get(), now)),
            socket,
            mailboxes: (0..workers.get()).map(|_| Mailbox::new(now)).collect(),
            front_beat: Mutex::new(now),
            meter,
            is_stopping: AtomicBool::new(false),
        });
        let mut threads = vec![spawn("front".to_owned(), &shared, front::run)];
        threads.extend((0..workers.get()).map(|index| {
            let settings = settings.clone();
            spawn(format!("rooms-{index}"), &shared, move |it| worker::run(it, index, settings))
        }));
        Service { remote: Remote(shared), threads }
    }

    pub fn remote(&self) -> &Remote {
        &self.remote
    }

    /// Whether a thread has died of a panic outside any room, after which the server cannot go on.
    pub fn has_failed(&self) -> bool {
        self.threads.iter().any(JoinHandle::is_finished)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.remote.with_sessions(|sessions, now| sessions.shut_down(now));
        self.remote.0.is_stopping.store(true, Ordering::Relaxed);
        self.remote.0.mailboxes.iter().for_each(Mailbox::wake);
        let deadline = Instant::now() + STOP_TIMEOUT;
        while Instant::now() < deadline && !self.threads.iter().all(JoinHandle::is_finished) {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Remote {
    /// Ticks may be waiting for `Sessions`, so `act` must be quick and do no I/O.
    pub fn with_sessions<T>(&self, act: impl FnOnce(&mut Sessions, Instant) -> T) -> T {
        self.0.with_sessions(act)
    }

    pub fn socket(&self) -> &Socket {
        &self.0.socket
    }

    /// For how long the slowest thread has not gone round its loop. An idle one does so twice a second.
    pub fn longest_stall(&self) -> Duration {
        let beats = self.0.mailboxes.iter().map(Mailbox::last_beat);
        beats.fold(*lock(&self.0.front_beat), Instant::min).elapsed()
    }
}

impl Shared {
    /// Runs `act`, and then delivers the commands and datagrams that `Sessions` has ready.
    fn with_sessions<T>(&self, act: impl FnOnce(&mut Sessions, Instant) -> T) -> T {
        let mut sessions = lock(&self.sessions);
        let result = act(&mut sessions, Instant::now());
        // Posted under the lock, so that commands stay in order.
        let mut to_wake = BTreeSet::new();
        while let Some((pool, command)) = sessions.poll_command() {
            self.mailboxes[pool].post(command);
            to_wake.insert(pool);
        }
        let datagrams: Vec<Datagram> = std::iter::from_fn(|| sessions.poll_datagram()).collect();
        drop(sessions);
        to_wake.into_iter().for_each(|pool| self.mailboxes[pool].wake());
        datagrams.iter().for_each(|datagram| self.socket.send(datagram));
        result
    }

    fn is_stopping(&self) -> bool {
        self.is_stopping.load(Ordering::Relaxed)
    }
}

fn spawn(
    name: String,
    shared: &Arc<Shared>,
    run: impl FnOnce(&Shared) + Send + 'static,
) -> JoinHandle<()> {
    let shared = shared.clone();
    thread::Builder::new().name(name).spawn(move || run(&shared)).expect("a thread can be started")
}

/// After a panic under the lock the server stops, and should still say goodbye to its players.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
