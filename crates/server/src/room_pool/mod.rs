//! The rooms that one thread runs, and their players' connections.

mod connections;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use hitstop_clock::Tick;
use hitstop_net::Route;
use hitstop_replay::Recorder;
use hitstop_sim::Sim;
use tracing::{error, error_span};

use self::connections::Connections;
use crate::messages::{PoolCommand, PoolEvent, RoomCommand, RoomEvent, RoomId};
use crate::{Room, Settings};

/// So many rooms push each other out of the processor's cache. Each then runs the ticks of one snapshot together.
const MANY_ROOMS: usize = 8;

pub(crate) struct RoomPool {
    settings: Arc<Settings>,
    pub rooms: BTreeMap<RoomId, Room>,
    pub connections: Connections,
    /// One snapshot in so many is built.
    pub snapshot_stride: u32,
}

impl RoomPool {
    pub fn new(settings: Arc<Settings>, now: Instant) -> RoomPool {
        RoomPool {
            settings,
            rooms: BTreeMap::new(),
            connections: Connections::new(now),
            snapshot_stride: 1,
        }
    }

    pub fn handle_command(&mut self, now: Instant, command: PoolCommand) {
        match command {
            PoolCommand::Room(id, command) => self.command_room(now, id, command),
            PoolCommand::Adopt { connection, peer, key, room } => {
                self.connections.adopt(connection, peer, key, room)
            }
            PoolCommand::Disconnect(peer, reason) => self.connections.disconnect(now, peer, reason),
        }
    }

    pub fn handle_datagram(&mut self, arrived: Instant, from: Route, bytes: &[u8]) {
        self.connections.peers.handle_datagram(arrived, from, bytes);
        self.deliver(arrived);
    }

    /// Runs the connections' timers.
    pub fn run_timers(&mut self, now: Instant) {
        self.connections.run_timers(now);
        self.deliver(now);
    }

    fn deliver(&mut self, now: Instant) {
        while let Some((id, command)) = self.connections.poll_command(now) {
            self.command_room(now, id, command);
        }
    }

    /// A command for a room that has failed is dropped: `Sessions` is about to hear of that.
    fn command_room(&mut self, now: Instant, id: RoomId, command: RoomCommand) {
        match command {
            RoomCommand::Open { rules, is_named, resumed } => {
                let sim = || Sim::new(self.settings.content.clone(), rules, Tick(0));
                let open = || Room::new(is_named, sim(), &self.settings, now);
                let Ok(mut room) = catch_unwind(AssertUnwindSafe(open)) else {
                    return self.fail(id);
                };
                let handle = self.settings.replays.as_ref();
                *room.recorder() = handle.map(|handle| Recorder::new(handle, id.0, room.sim()));
                self.rooms.insert(id, room);
                if let Some((checkpoint, awaited)) = resumed {
                    self.contain(now, id, |room| room.resume(&checkpoint, awaited));
                } else if !is_named {
                    self.contain(now, id, Room::start);
                }
            }
            RoomCommand::Close => drop(self.rooms.remove(&id)),
            command => drop(self.contain(now, id, |room| room.handle_command(now, command))),
        }
    }

    /// The room that is due soonest.
    pub fn next_due(&self) -> Option<(Instant, RoomId)> {
        let due = if self.rooms.len() < MANY_ROOMS { Room::next_due } else { Room::snapshot_due };
        self.rooms.iter().map(|(&id, room)| (due(room), id)).min()
    }

    /// Runs what is due in one room, showing `watch` each tick, and returns how many ticks that was.
    pub fn update(&mut self, now: Instant, id: RoomId, watch: &mut impl FnMut(&Sim)) -> u32 {
        let stride = self.snapshot_stride;
        self.contain(now, id, |room| room.update(now, stride, watch)).unwrap_or(0)
    }

    /// A room that panics is dropped whole, so nothing ever sees the state that it was left in.
    fn contain<T>(
        &mut self,
        now: Instant,
        id: RoomId,
        work: impl FnOnce(&mut Room) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(&id)?;
        let _span = error_span!("room", id = id.0).entered();
        let outcome = catch_unwind(AssertUnwindSafe(|| work(room)));
        match outcome {
            Ok(_) => {
                room.take_events().for_each(|it| self.connections.handle_room_event(now, id, it))
            }
            Err(_) => self.fail(id),
        }
        outcome.ok()
    }

    fn fail(&mut self, id: RoomId) {
        error!(room = id.0, "a room panicked and was closed; the others play on");
        if let Some(recorder) = self.rooms.remove(&id).and_then(|mut room| room.recorder().take()) {
            recorder.end_in_panic();
        }
        self.connections.events.push(PoolEvent::Room(id, RoomEvent::Failed));
    }
}
