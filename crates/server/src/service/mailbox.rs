//! What waits for one worker.

use std::mem;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hitstop_net::Route;

use super::lock;
use crate::messages::PoolCommand;

/// Past this, datagrams for a worker that is stuck are dropped, as a full socket would drop them.
const MAX_BYTES: usize = 4 << 20;
/// Windows wakes from a wait for a condition up to this late. Only a plain sleep is precise there.
const WAIT_ERROR: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });
const MAX_SLEEP: Duration = Duration::from_millis(1);

/// Datagrams, packed into one buffer.
#[derive(Default)]
pub(super) struct Arrivals {
    bytes: Vec<u8>,
    /// When each arrived, by which route, and its length.
    heads: Vec<(Instant, Route, usize)>,
}

impl Arrivals {
    pub fn push(&mut self, arrived: Instant, from: Route, datagram: &[u8]) {
        if self.bytes.len() < MAX_BYTES {
            self.bytes.extend_from_slice(datagram);
            self.heads.push((arrived, from, datagram.len()));
        }
    }

    /// Empties it, and keeps the memory.
    pub fn drain(&mut self, mut each: impl FnMut(Instant, Route, &[u8])) {
        let mut rest = &self.bytes[..];
        for (arrived, from, length) in self.heads.drain(..) {
            let datagram;
            (datagram, rest) = rest.split_at(length);
            each(arrived, from, datagram);
        }
        self.bytes.clear();
    }
}

#[derive(Default)]
pub(super) struct Mail {
    pub commands: Vec<PoolCommand>,
    pub datagrams: Arrivals,
}

struct Contents {
    mail: Mail,
    is_urgent: bool,
    last_beat: Instant,
}

pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    wakeup: Condvar,
}

impl Mailbox {
    pub fn new(now: Instant) -> Mailbox {
        let contents = Contents { mail: Mail::default(), is_urgent: false, last_beat: now };
        Mailbox { contents: Mutex::new(contents), wakeup: Condvar::new() }
    }

    /// The caller then wakes the worker.
    pub fn post(&self, command: PoolCommand) {
        lock(&self.contents).mail.commands.push(command);
    }

    /// A datagram is stamped with its arrival, and so can wait for the worker's next tick.
    pub fn post_datagram(&self, arrived: Instant, from: Route, bytes: &[u8]) {
        lock(&self.contents).mail.datagrams.push(arrived, from, bytes);
    }

    pub fn wake(&self) {
        lock(&self.contents).is_urgent = true;
        self.wakeup.notify_one();
    }

    pub fn last_beat(&self) -> Instant {
        lock(&self.contents).last_beat
    }

    /// Waits until `deadline` or a wake, swaps what has come with `empty`, and returns the time.
    pub fn collect(&self, deadline: Instant, empty: &mut Mail) -> Instant {
        let mut contents = lock(&self.contents);
        while !contents.is_urgent
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            if left > WAIT_ERROR {
                let woken = self.wakeup.wait_timeout(contents, left - WAIT_ERROR);
                contents = woken.unwrap_or_else(PoisonError::into_inner).0;
            } else {
                drop(contents);
                thread::sleep(left.min(MAX_SLEEP));
                contents = lock(&self.contents);
            }
        }
        mem::swap(&mut contents.mail, empty);
        (contents.is_urgent, contents.last_beat) = (false, Instant::now());
        contents.last_beat
    }
}
