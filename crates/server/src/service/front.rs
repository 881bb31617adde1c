//! The thread that reads the socket and runs the connections' timers.

use std::thread;
use std::time::{Duration, Instant};

use hitstop_net::Route;

use super::{Shared, lock};
use crate::server::IDLE_INTERVAL;

/// Datagrams read before `Sessions` is taken, which bounds how long a flood can keep it from a worker.
const BATCH: usize = 64;
/// The timers walk every connection, so they do not run for each datagram.
const TIMER_INTERVAL: Duration = Duration::from_millis(8);
/// Waking for each of thousands of datagrams a second costs more than reading them.
const GATHERING_TIME: Duration = Duration::from_micros(700);

pub(super) fn run(shared: &Shared) {
    let (mut bytes, mut arrivals) = (Vec::new(), Vec::<(Route, usize)>::new());
    let mut timers_due = Instant::now();
    while !shared.is_stopping() {
        let received = shared.socket.receive_routed(BATCH, |from, datagram| {
            bytes.extend_from_slice(datagram);
            arrivals.push((from, datagram.len()));
        });
        let now = shared.with_sessions(|sessions, now| {
            let mut rest = &bytes[..];
            for (from, length) in arrivals.drain(..) {
                let datagram;
                (datagram, rest) = rest.split_at(length);
                sessions.handle_datagram(now, from, datagram);
            }
            if now >= timers_due {
                sessions.update(now);
                timers_due =
                    now + if sessions.has_peers() { TIMER_INTERVAL } else { IDLE_INTERVAL };
            }
            now
        });
        bytes.clear();
        *lock(&shared.front_beat) = now;
        match received {
            BATCH.. => {}
            2.. => thread::sleep(GATHERING_TIME),
            _ => shared.socket.wait(timers_due.saturating_duration_since(Instant::now())),
        }
    }
}
