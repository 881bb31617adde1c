//! The rooms that one thread runs.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use hitstop_clock::Tick;
use hitstop_sim::Sim;
use tracing::{error, error_span};

use crate::order::{Order, Report, RoomId};
use crate::{Room, Settings};
use hitstop_replay::Recorder;

pub(crate) struct Hall {
    settings: Arc<Settings>,
    pub rooms: BTreeMap<RoomId, Room>,
    pub reports: Vec<(RoomId, Report)>,
    /// One snapshot in so many is built.
    pub snapshot_stride: u32,
}

impl Hall {
    pub fn new(settings: Arc<Settings>) -> Hall {
        Hall { settings, rooms: BTreeMap::new(), reports: Vec::new(), snapshot_stride: 1 }
    }

    /// An order for a room that has failed is dropped: the desk is about to hear of that.
    pub fn obey(&mut self, now: Instant, id: RoomId, order: Order) {
        match order {
            Order::Open { rules, is_named } => {
                let open = || Room::new(is_named, rules, &self.settings, Tick(0), now);
                let Ok(mut room) = catch_unwind(AssertUnwindSafe(open)) else {
                    return self.fail(id);
                };
                let intake = self.settings.replays.as_ref();
                room.recorder = intake.map(|intake| Recorder::new(intake, id.0, &mut room.sim));
                self.rooms.insert(id, room);
                if !is_named {
                    self.contain(id, Room::start);
                }
            }
            Order::Close => drop(self.rooms.remove(&id)),
            order => drop(self.contain(id, |room| room.obey(now, order))),
        }
    }

    /// The room that is due soonest.
    pub fn next_due(&self) -> Option<(Instant, RoomId)> {
        self.rooms.iter().map(|(&id, room)| (room.next_due(), id)).min()
    }

    /// Runs what is due in one room, showing `watch` each tick, and returns how many ticks that was.
    pub fn update(&mut self, now: Instant, id: RoomId, watch: &mut impl FnMut(&mut Sim)) -> u32 {
        let stride = self.snapshot_stride;
        self.contain(id, |room| room.update(now, stride, watch)).unwrap_or(0)
    }

    /// A room that panics is dropped whole, so nothing ever sees the state that it was left in.
    fn contain<T>(&mut self, id: RoomId, work: impl FnOnce(&mut Room) -> T) -> Option<T> {
        let room = self.rooms.get_mut(&id)?;
        let _span = error_span!("room", id = id.0).entered();
        let outcome = catch_unwind(AssertUnwindSafe(|| work(room)));
        match outcome {
            Ok(_) => self.reports.extend(room.take_reports().map(|report| (id, report))),
            Err(_) => self.fail(id),
        }
        outcome.ok()
    }

    fn fail(&mut self, id: RoomId) {
        error!(room = id.0, "a room panicked and was closed; the others play on");
        if let Some(recorder) = self.rooms.remove(&id).and_then(|room| room.recorder) {
            recorder.end_in_panic();
        }
        self.reports.push((id, Report::Failed));
    }
}
