use std::collections::HashMap;
use std::sync::Arc;

use hitstop_clock::Tick;
use hitstop_protocol::block::{EntityBlock, Quantised};
use hitstop_protocol::state::{Build, Enemy, Scene, Ship};
use hitstop_protocol::{EnemyId, ShipId, Snapshot, Welcome};
use hitstop_sim::{Content, Sim, Stages};
use serde::{Deserialize, Serialize};

use crate::input_log::InputLog;

/// Of a longer gap between snapshots, only this many ticks are simulated.
const LONGEST_CATCH_UP: i32 = 60;

/// The world at the confirmed tick. The sim's motion rules carry it from one snapshot to the next, and
/// only snapshots hurt or remove things in it.
pub(crate) struct Replica {
    pub sim: Sim,
    ship: Option<ShipId>,
    /// Updates are relative to what was last received, never to what was simulated since.
    received_enemies: HashMap<EnemyId, Enemy>,
    received_ships: HashMap<ShipId, Ship>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedReplica {
    scene: Scene,
    received_enemies: Vec<Enemy>,
    received_ships: Vec<Ship>,
}

impl Replica {
    pub fn new(content: Arc<Content>, welcome: &Welcome, tick: Tick) -> Replica {
        Replica {
            sim: Sim::new(content, welcome.rules, Stages::Motion, tick),
            ship: welcome.ship,
            received_enemies: HashMap::new(),
            received_ships: HashMap::new(),
        }
    }

    /// `None` if the snapshot refers to something that does not exist.
    pub fn apply(&mut self, snapshot: Snapshot, inputs: &InputLog) -> Option<()> {
        let Snapshot { header, entities } = snapshot;
        let content = self.sim.content();
        let mut signals = header.signals.events.iter().chain(&header.sights);
        if !content.admits_run(&header.run) || !signals.all(|it| content.admits_signal(&it.signal))
        {
            return None;
        }
        self.advance_to(header.clock.tick, inputs);

        let centre = Quantised::of(header.viewed_ship.flight.position);
        for update in header.teammates.into_iter().chain([header.viewed_ship]) {
            let held = self.received_ships.get(&update.id);
            let ship =
                update.into_ship(held).filter(|ship| self.sim.content().admits_ship(ship))?;
            self.received_ships.insert(ship.id, ship.clone());
            self.sim.put_ship(ship);
        }
        self.sim.patch_run(header.run);
        self.patch_entities(entities, centre)
    }

    pub fn save(&mut self) -> SavedReplica {
        SavedReplica {
            scene: self.sim.scene(),
            received_enemies: self.received_enemies.values().cloned().collect(),
            received_ships: self.received_ships.values().cloned().collect(),
        }
    }

    /// Fills an empty replica. `None` if what was saved refers to something that does not exist.
    pub fn restore(&mut self, saved: SavedReplica) -> Option<()> {
        let (Scene { tick, run, ships, enemies, objects }, content) =
            (saved.scene, self.sim.content());
        let is_sound = content.admits_run(&run)
            && ships.iter().all(|ship| content.admits_ship(ship))
            && enemies.iter().all(|enemy| content.admits_enemy(enemy))
            && objects.iter().all(|object| content.admits_object(object));
        is_sound.then(|| {
            self.received_enemies =
                saved.received_enemies.into_iter().map(|it| (it.id, it)).collect();
            self.received_ships = saved.received_ships.into_iter().map(|it| (it.id, it)).collect();
            self.sim.skip_to(tick);
            ships.into_iter().for_each(|ship| self.sim.put_ship(ship));
            self.sim.patch_run(run);
            self.sim.patch_enemies(enemies, &[]);
            self.sim.patch_objects(objects, &[]);
        })
    }

    pub fn own_build(&self) -> Option<&Build> {
        self.received_ships.get(&self.ship?).map(|ship| &ship.build)
    }

    pub fn enemy_count(&self) -> usize {
        self.received_enemies.len()
    }

    fn advance_to(&mut self, tick: Tick, inputs: &InputLog) {
        self.sim.skip_to(tick - tick.since(self.sim.tick()).clamp(0, LONGEST_CATCH_UP));
        while self.sim.tick() != tick {
            let controls = inputs.at(self.sim.tick() + 1);
            self.ship.into_iter().for_each(|ship| self.sim.set_controls(ship, controls));
            self.sim.step();
        }
    }

    fn patch_entities(&mut self, block: EntityBlock, centre: Quantised) -> Option<()> {
        let content = self.sim.content();
        for id in &block.enemies_gone {
            self.received_enemies.remove(id);
        }
        let enemies = block.enemies.into_iter().map(|update| {
            let held = self.received_enemies.get(&update.id);
            let enemy =
                update.complete(held, centre).filter(|enemy| content.admits_enemy(enemy))?;
            self.received_enemies.insert(enemy.id, enemy.clone());
            Some(enemy)
        });
        let enemies = enemies.collect::<Option<_>>()?;
        let objects = (block.launches.into_iter())
            .map(|launch| launch.complete(centre).filter(|object| content.admits_object(object)))
            .collect::<Option<_>>()?;
        self.sim.patch_enemies(enemies, &block.enemies_gone);
        self.sim.patch_objects(objects, &block.objects_gone);
        self.sim.remove_foretold();
        self.received_enemies.retain(|_, enemy| !enemy.health.is_gone(self.sim.tick()));
        Some(())
    }
}
