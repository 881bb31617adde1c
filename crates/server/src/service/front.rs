//! The thread that reads the socket. It answers handshakes, and passes all else to the workers unread.

use std::thread;
use std::time::{Duration, Instant};

use super::mailbox::Arrivals;
use super::{Shared, lock};
use crate::server::IDLE_INTERVAL;

/// Datagrams read before `Sessions` is taken, which bounds how long a flood can keep it from a worker.
const BATCH: usize = 64;
/// Waking for each of thousands of datagrams a second costs more than reading them.
const GATHERING_TIME: Duration = Duration::from_millis(2);
/// Between two datagrams that are this close, there are enough for gathering to pay.
const BUSY_GAP: Duration = Duration::from_micros(500);

pub(super) fn run(shared: &Shared) {
    let (mut arrivals, mut timers_due, mut last_round) =
        (Arrivals::default(), Instant::now(), Instant::now());
    while !shared.is_stopping() {
        let now = Instant::now();
        let received =
            shared.socket.receive_routed(BATCH, |from, bytes| arrivals.push(now, from, bytes));
        shared.with_sessions(|sessions, now| {
            arrivals.drain(|arrived, from, bytes| {
                if let Some(pool) = sessions.handle_datagram(now, from, bytes) {
                    shared.mailboxes[pool].post_datagram(arrived, from, bytes);
                }
            });
            if now >= timers_due {
                sessions.update(now);
                timers_due = now + IDLE_INTERVAL;
            }
        });
        *lock(&shared.front_beat) = now;
        let gap = (now - std::mem::replace(&mut last_round, now)).checked_div(received as u32);
        match gap {
            _ if received >= BATCH => {}
            Some(gap) if gap < BUSY_GAP => thread::sleep(GATHERING_TIME),
            _ => shared.socket.wait(timers_due.saturating_duration_since(Instant::now())),
        }
    }
}
