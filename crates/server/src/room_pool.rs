//! The rooms that one thread runs.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use hitstop_clock::Tick;
use hitstop_replay::Recorder;
use hitstop_sim::Sim;
use tracing::{error, error_span};

use crate::messages::{RoomCommand, RoomEvent, RoomId};
use crate::{Room, Settings};

pub(crate) struct RoomPool {
    settings: Arc<Settings>,
    pub rooms: BTreeMap<RoomId, Room>,
    pub events: Vec<(RoomId, RoomEvent)>,
    /// One snapshot in so many is built.
    pub snapshot_stride: u32,
}

impl RoomPool {
    pub fn new(settings: Arc<Settings>) -> RoomPool {
        RoomPool { settings, rooms: BTreeMap::new(), events: Vec::new(), snapshot_stride: 1 }
    }

    /// A command for a room that has failed is dropped: `Sessions` is about to hear of that.
    pub fn handle_command(&mut self, now: Instant, id: RoomId, command: RoomCommand) {
        match command {
            RoomCommand::Open { rules, is_named } => {
                let sim = || Sim::new(self.settings.content.clone(), rules, Tick(0));
                let open = || Room::new(is_named, sim(), &self.settings, now);
                let Ok(mut room) = catch_unwind(AssertUnwindSafe(open)) else {
                    return self.fail(id);
                };
                let handle = self.settings.replays.as_ref();
                *room.recorder() = handle.map(|handle| Recorder::new(handle, id.0, room.sim()));
                self.rooms.insert(id, room);
                if !is_named {
                    self.contain(id, Room::start);
                }
            }
            RoomCommand::Close => drop(self.rooms.remove(&id)),
            command => drop(self.contain(id, |room| room.handle_command(now, command))),
        }
    }

    /// The room that is due soonest.
    pub fn next_due(&self) -> Option<(Instant, RoomId)> {
        self.rooms.iter().map(|(&id, room)| (room.next_due(), id)).min()
    }

    /// Runs what is due in one room, showing `watch` each tick, and returns how many ticks that was.
    pub fn update(&mut self, now: Instant, id: RoomId, watch: &mut impl FnMut(&Sim)) -> u32 {
        let stride = self.snapshot_stride;
        self.contain(id, |room| room.update(now, stride, watch)).unwrap_or(0)
    }

    /// A room that panics is dropped whole, so nothing ever sees the state that it was left in.
    fn contain<T>(&mut self, id: RoomId, work: impl FnOnce(&mut Room) -> T) -> Option<T> {
        let room = self.rooms.get_mut(&id)?;
        let _span = error_span!("room", id = id.0).entered();
        let outcome = catch_unwind(AssertUnwindSafe(|| work(room)));
        match outcome {
            Ok(_) => self.events.extend(room.take_events().map(|event| (id, event))),
            Err(_) => self.fail(id),
        }
        outcome.ok()
    }

    fn fail(&mut self, id: RoomId) {
        error!(room = id.0, "a room panicked and was closed; the others play on");
        if let Some(recorder) = self.rooms.remove(&id).and_then(|mut room| room.recorder().take()) {
            recorder.end_in_panic();
        }
        self.events.push((id, RoomEvent::Failed));
    }
}
