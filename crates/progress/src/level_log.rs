//! A player's own count of the level in progress, so that leaving in the middle of it loses nothing.

use std::sync::Arc;

use hitstop_clock::Tick;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::Ship;
use hitstop_sim::{Content, Sim};

use crate::{Checkpoint, Document, Profile, RunLog, RunUpdate};

/// Counts on from a checkpoint in a client's confirmed world. It misses the ticks that the client does, so
/// it can fall short of the room's count, which takes its place with the next checkpoint.
pub struct LevelLog {
    log: RunLog,
    pilot: u32,
    /// A repaired world runs some ticks again.
    counted_through: Tick,
    /// As of that tick. `None` before the first.
    flown: Option<(Ship, Arc<Content>)>,
}

impl LevelLog {
    /// For pilot number `pilot`, from a checkpoint that was made after the tick `made_at`.
    pub fn new(checkpoint: Checkpoint, made_at: Tick, pilot: u32) -> LevelLog {
        LevelLog { log: RunLog::of(checkpoint), pilot, counted_through: made_at, flown: None }
    }

    /// Call this after each confirmed tick.
    pub fn observe(&mut self, sim: &Sim, seat: ShipId) {
        // A checkpoint and the world travel apart, so one of them may still be of the run before.
        if !sim.tick().is_after(self.counted_through) || sim.run().plan != self.log.head().plan() {
            return;
        }
        self.counted_through = sim.tick();
        self.log.seat(self.pilot, seat);
        self.log.observe(sim);
        if let Some(ship) = sim.ship(seat) {
            self.flown = Some((ship, sim.content().clone()));
        }
    }

    /// What the run so far adds to `profile`. Only the room's own results end a run.
    pub fn update_for(&mut self, profile: &Profile) -> Option<RunUpdate> {
        let (ship, content) = self.flown.as_ref()?;
        let so_far = self.log.checkpoint(content, std::slice::from_ref(ship));
        let so_far = Checkpoint { outcome: None, ..so_far };
        // The ship is a stranger's input, as a checkpoint is.
        so_far.check().ok()?;
        Some(profile.update_from(&so_far, self.pilot, content))
    }
}
