//! A thread that runs one pool of rooms.

use std::mem;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use hitstop_protocol::{SNAPSHOTS_PER_SECOND, TICKS_PER_SECOND};
use tracing::warn;

use super::{Shared, lock};
use crate::messages::{RoomCommand, RoomId};
use crate::overload::OverloadMonitor;
use crate::room_pool::RoomPool;
use crate::{Settings, Work};

const IDLE_SLEEP: Duration = Duration::from_millis(500);

pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    wakeup: Condvar,
}

struct Contents {
    commands: Vec<(RoomId, RoomCommand)>,
    is_urgent: bool,
    last_beat: Instant,
}

impl Mailbox {
    pub fn new(now: Instant) -> Mailbox {
        let contents = Contents { commands: Vec::new(), is_urgent: false, last_beat: now };
        Mailbox { contents: Mutex::new(contents), wakeup: Condvar::new() }
    }

    pub fn post(&self, room: RoomId, command: RoomCommand) {
        let can_wait = command.can_wait();
        lock(&self.contents).commands.push((room, command));
        if !can_wait {
            self.wake();
        }
    }

    pub fn wake(&self) {
        lock(&self.contents).is_urgent = true;
        self.wakeup.notify_one();
    }

    pub fn last_beat(&self) -> Instant {
        lock(&self.contents).last_beat
    }

    /// Waits until `deadline` or an urgent command, and swaps what has come with `empty`.
    fn collect(&self, deadline: Instant, empty: &mut Vec<(RoomId, RoomCommand)>) -> Instant {
        let nap = deadline.saturating_duration_since(Instant::now());
        let mut contents = lock(&self.contents);
        if !nap.is_zero() {
            let woken = self.wakeup.wait_timeout_while(contents, nap, |it| !it.is_urgent);
            contents = woken.unwrap_or_else(|poisoned| poisoned.into_inner()).0;
        }
        mem::swap(&mut contents.commands, empty);
        (contents.is_urgent, contents.last_beat) = (false, Instant::now());
        contents.last_beat
    }
}

pub(super) fn run(shared: &Shared, index: usize, settings: Arc<Settings>) {
    let (mut pool, mut overload) = (RoomPool::new(settings), OverloadMonitor::new(Instant::now()));
    let mut commands = Vec::new();
    while !shared.is_stopping() {
        let deadline = pool.next_due().map_or_else(|| Instant::now() + IDLE_SLEEP, |(due, _)| due);
        let now = shared.mailboxes[index].collect(deadline, &mut commands);
        commands.drain(..).for_each(|(room, command)| pool.handle_command(now, room, command));

        // One room at a time, so that each gets the newest inputs and its snapshots leave at once.
        let ran = pool.next_due().filter(|&(due, _)| due <= now);
        let mut ticked = now;
        let ran =
            ran.map(|(due, room)| (due, pool.update(now, room, &mut |_| ticked = Instant::now())));
        if !pool.events.is_empty() {
            shared.with_sessions(|sessions, now| {
                pool.events
                    .drain(..)
                    .for_each(|(room, it)| sessions.handle_room_event(now, room, it));
            });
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

/// Each tick after the first was due one tick later, so one overruns for each tick's length of delay.
/// The snapshots that follow a tick count against the next, if they hold it up.
fn overruns(delay: Duration, ticks: u32) -> u32 {
    (delay * TICKS_PER_SECOND).as_secs().min(ticks.into()) as u32
}
