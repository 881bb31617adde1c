//! A thread that runs one pool of rooms, and their players' connections.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_protocol::{SNAPSHOTS_PER_SECOND, TICKS_PER_SECOND};
use tracing::warn;

use super::Shared;
use super::mailbox::Mail;
use crate::overload::OverloadMonitor;
use crate::room_pool::RoomPool;
use crate::{Settings, Work};

const IDLE_SLEEP: Duration = Duration::from_millis(500);
/// The timers walk every connection, and the shortest of them is 40 ms.
const TIMER_INTERVAL: Duration = Duration::from_millis(30);
/// A worker with many rooms oversleeps by this much for each, up to the limit. It then runs several in a
/// row, with their code in the processor's cache, which costs far less than waking for each.
const OVERSLEEP_PER_ROOM: Duration = Duration::from_micros(200);
const MAX_OVERSLEEP: Duration = Duration::from_millis(4);

pub(super) fn run(shared: &Shared, index: usize, settings: Arc<Settings>) {
    let mut now = Instant::now();
    let (mut pool, mut overload) = (RoomPool::new(settings, now), OverloadMonitor::new(now));
    let (mut mail, mut timers_due, mut is_last_round) = (Mail::default(), now, false);
    while !is_last_round {
        // Read before the mail, so that the goodbyes of a stop are in it.
        is_last_round = shared.is_stopping();
        now = shared.mailboxes[index]
            .collect(if is_last_round { now } else { wake_at(&pool) }, &mut mail);
        mail.commands.drain(..).for_each(|command| pool.handle_command(now, command));
        mail.datagrams.drain(|arrived, from, bytes| pool.handle_datagram(arrived, from, bytes));

        // One room at a time, so that each gets the newest inputs and its snapshots leave at once.
        let ran = pool.next_due().filter(|&(due, _)| due <= now);
        let mut ticked = now;
        let ran =
            ran.map(|(due, room)| (due, pool.update(now, room, &mut |_| ticked = Instant::now())));
        pool.connections.flush(now);
        if now >= timers_due {
            pool.run_timers(now);
            timers_due = now + TIMER_INTERVAL;
        }
        while let Some(datagram) = pool.connections.peers.poll_datagram() {
            shared.socket.send(&datagram);
        }
        if !pool.connections.events.is_empty() {
            shared.with_sessions(|sessions, now| sessions.hear_from(now, index, &mut pool));
        }
        if let Some((due, ticks)) = ran {
            let work = Work { ticks, overruns: overruns(ticked - due, ticks), took: now.elapsed() };
            overload.note(work);
            (shared.meter)(work);
        }
        if overload.update(now) {
            pool.snapshot_stride = overload.stride();
            shared
                .with_sessions(|sessions, _| sessions.set_overloaded(index, overload.stride() > 1));
            let snapshots_per_second = SNAPSHOTS_PER_SECOND / overload.stride();
            warn!(thread = index, snapshots_per_second, "the load has changed the snapshot rate");
        }
    }
}

fn wake_at(pool: &RoomPool) -> Instant {
    let now = Instant::now();
    match pool.next_due() {
        Some((due, _)) if due <= now => due,
        Some((due, _)) => {
            due + MAX_OVERSLEEP.min(OVERSLEEP_PER_ROOM * (pool.rooms.len() as u32 - 1))
        }
        None if pool.connections.peers.is_empty() => now + IDLE_SLEEP,
        None => now + TIMER_INTERVAL,
    }
}

/// Ticks that run together are judged together, by the end of the last. The snapshots that follow
/// count against the next ticks, if they hold those up.
fn overruns(delay: Duration, ticks: u32) -> u32 {
    if delay * TICKS_PER_SECOND > Duration::from_secs(1) { ticks } else { 0 }
}
