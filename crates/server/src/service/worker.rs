//! A thread that runs one hall of rooms.

use std::mem;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use hitstop_protocol::SNAPSHOTS_PER_SECOND;
use hitstop_protocol::TICKS_PER_SECOND;
use tracing::warn;

use super::{Shared, lock};
use crate::hall::Hall;
use crate::order::{Order, RoomId};
use crate::strain::Strain;
use crate::{Settings, Work};

const IDLE_NAP: Duration = Duration::from_millis(500);

pub(super) struct Mailbox {
    contents: Mutex<Contents>,
    bell: Condvar,
}

struct Contents {
    orders: Vec<(RoomId, Order)>,
    is_urgent: bool,
    last_beat: Instant,
}

impl Mailbox {
    pub fn new(now: Instant) -> Mailbox {
        let contents = Contents { orders: Vec::new(), is_urgent: false, last_beat: now };
        Mailbox { contents: Mutex::new(contents), bell: Condvar::new() }
    }

    pub fn post(&self, room: RoomId, order: Order) {
        let can_wait = order.can_wait();
        lock(&self.contents).orders.push((room, order));
        if !can_wait {
            self.wake();
        }
    }

    pub fn wake(&self) {
        lock(&self.contents).is_urgent = true;
        self.bell.notify_one();
    }

    pub fn last_beat(&self) -> Instant {
        lock(&self.contents).last_beat
    }

    /// Waits until `deadline` or an urgent order, and swaps what has come with `empty`.
    fn collect(&self, deadline: Instant, empty: &mut Vec<(RoomId, Order)>) -> Instant {
        let nap = deadline.saturating_duration_since(Instant::now());
        let mut contents = lock(&self.contents);
        if !nap.is_zero() {
            let woken = self.bell.wait_timeout_while(contents, nap, |it| !it.is_urgent);
            contents = woken.unwrap_or_else(|poisoned| poisoned.into_inner()).0;
        }
        mem::swap(&mut contents.orders, empty);
        (contents.is_urgent, contents.last_beat) = (false, Instant::now());
        contents.last_beat
    }
}

pub(super) fn run(shared: &Shared, index: usize, settings: Arc<Settings>) {
    let (mut hall, mut strain) = (Hall::new(settings), Strain::new(Instant::now()));
    let mut orders = Vec::new();
    while !shared.is_stopping() {
        let deadline = hall.next_due().map_or_else(|| Instant::now() + IDLE_NAP, |(due, _)| due);
        let now = shared.mailboxes[index].collect(deadline, &mut orders);
        orders.drain(..).for_each(|(room, order)| hall.obey(now, room, order));

        // One room at a time, so that each gets the newest inputs and its snapshots leave at once.
        let ran = hall.next_due().filter(|&(due, _)| due <= now);
        let mut ticked = now;
        let ran =
            ran.map(|(due, room)| (due, hall.update(now, room, &mut |_| ticked = Instant::now())));
        if !hall.reports.is_empty() {
            shared.with_desk(|desk, now| {
                hall.reports.drain(..).for_each(|(room, it)| desk.handle_report(now, room, it));
            });
        }
        if let Some((due, ticks)) = ran {
            let work = Work { ticks, overruns: overruns(ticked - due, ticks), took: now.elapsed() };
            strain.note(work);
            (shared.meter)(work);
        }
        if strain.update(now) {
            hall.snapshot_stride = strain.stride();
            shared.with_desk(|desk, _| desk.set_strained(index, strain.stride() > 1));
            let snapshots_per_second = SNAPSHOTS_PER_SECOND / strain.stride();
            warn!(thread = index, snapshots_per_second, "the load has changed the snapshot rate");
        }
    }
}

/// Each tick after the first was due one tick later, so one overruns for each tick's length of delay.
/// The snapshots that follow a tick count against the next, if they hold it up.
fn overruns(delay: Duration, ticks: u32) -> u32 {
    (delay * TICKS_PER_SECOND).as_secs().min(ticks.into()) as u32
}
