use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use hitstop_clock::Tick;
use hitstop_protocol::state::Scene;
use hitstop_protocol::{RoomRules, StepNumber};
use hitstop_sim::{Content, Sim};

use crate::assembly::Assembled;
use crate::violation::Violation;

/// The server's world as it was at a recent step, bit for bit.
pub struct ConfirmedWorld {
    pub sim: Sim,
    pub(crate) next_step: StepNumber,
    /// The tick at which a digest first showed that it is not the server's after all.
    pub(crate) differs_at: Option<Tick>,
    /// The scene last asked for, and the step that was next then.
    scene: (Arc<Scene>, Option<StepNumber>),
}

impl ConfirmedWorld {
    fn new(sim: Sim, next_step: StepNumber) -> ConfirmedWorld {
        ConfirmedWorld { sim, next_step, differs_at: None, scene: Default::default() }
    }

    /// Is captured once for all who share the world.
    pub(crate) fn scene(&mut self) -> Arc<Scene> {
        let (scene, captured_at) = &mut self.scene;
        if captured_at.replace(self.next_step) != Some(self.next_step) {
            self.sim.capture(Arc::make_mut(scene));
        }
        scene.clone()
    }
}

/// A confirmed world, which light clients in one room can hold together. Whichever of them has a
/// step first takes it for all.
#[derive(Clone)]
pub(crate) struct WorldHandle(Arc<Mutex<ConfirmedWorld>>);

impl WorldHandle {
    pub fn new(sim: Sim, next_step: StepNumber) -> WorldHandle {
        WorldHandle(Arc::new(Mutex::new(ConfirmedWorld::new(sim, next_step))))
    }

    pub fn lock(&self) -> MutexGuard<'_, ConfirmedWorld> {
        self.0.lock().expect("a world that has panicked ends every game that holds it")
    }

    /// Replaces the world, unless it is sound and as far on already.
    pub fn restore(&self, full: &Assembled) -> Result<(), Violation> {
        let mut world = self.lock();
        if world.differs_at.is_some() || world.next_step.since(full.next_step).is_none() {
            let sim = full.restore(world.sim.content().clone(), world.sim.rules())?;
            *world = ConfirmedWorld::new(sim, full.next_step);
        }
        Ok(())
    }
}

/// Lets the light clients of one server simulate each room once between them. Each still downloads
/// and acknowledges all that a player would.
#[derive(Clone, Default)]
pub struct SharedWorlds(Arc<Mutex<HashMap<u64, Weak<Mutex<ConfirmedWorld>>>>>);

impl SharedWorlds {
    /// Rooms are told apart by their seeds, since a server gives each its own.
    pub(crate) fn open(
        &self,
        content: Arc<Content>,
        rules: RoomRules,
        full: &Assembled,
    ) -> Result<WorldHandle, Violation> {
        let mut worlds = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(world) = worlds.get(&rules.seed).and_then(Weak::upgrade).map(WorldHandle) {
            drop(worlds);
            return world.restore(full).map(|()| world);
        }
        let world = WorldHandle::new(full.restore(content, rules)?, full.next_step);
        worlds.retain(|_, world| world.strong_count() > 0);
        worlds.insert(rules.seed, Arc::downgrade(&world.0));
        Ok(world)
    }
}

impl fmt::Debug for SharedWorlds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("SharedWorlds")
    }
}
