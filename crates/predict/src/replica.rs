use std::sync::Arc;

use hitstop_clock::Tick;
use hitstop_protocol::block::Quantised;
use hitstop_protocol::state::{Enemy, Run, Scene, Ship};
use hitstop_protocol::{ShipId, Snapshot, Welcome};
use hitstop_sim::{Content, Sim, Stages};
use serde::{Deserialize, Serialize};

use crate::Foresight;
use crate::effort::Effort;
use crate::input_log::InputLog;
use crate::received::Received;

/// Of a longer gap between snapshots, only this many ticks are simulated.
const LONGEST_CATCH_UP: i32 = 60;
/// Enemies and objects together: several times what fits around one ship.
const MOST_KNOWN: usize = 100_000;

/// The world at the confirmed tick. The sim's motion rules carry it from one snapshot to the next, and
/// only snapshots hurt or remove things in it.
pub(crate) struct Replica {
    pub sim: Sim,
    ship: Option<ShipId>,
    received: Received,
    /// A light client leaves its sim empty.
    simulates: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedReplica {
    scene: Scene,
    received_enemies: Vec<Enemy>,
    received_ships: Vec<Ship>,
}

impl Replica {
    pub fn new(
        content: Arc<Content>,
        welcome: &Welcome,
        foresight: Foresight,
        tick: Tick,
    ) -> Replica {
        Replica {
            sim: Sim::new(content, welcome.rules, Stages::Motion, tick),
            ship: welcome.ship,
            received: Received::default(),
            simulates: foresight != Foresight::Sketch,
        }
    }

    /// `None` if the snapshot refers to something that does not exist, or overfills the world.
    pub fn apply(
        &mut self,
        snapshot: Snapshot,
        inputs: &InputLog,
        effort: &mut Effort,
    ) -> Option<()> {
        let Snapshot { header, entities } = snapshot;
        let content = self.sim.content().clone();
        let mut signals = header.signals.events.iter().chain(&header.sights);
        if !content.admits_run(&header.run) || !signals.all(|it| content.admits_signal(&it.signal))
        {
            return None;
        }
        let (tick, simulates) = (header.clock.tick, self.simulates);
        if simulates {
            self.advance_to(tick, inputs, effort);
        }

        let centre = Quantised::of(header.viewed_ship.flight.position);
        for update in header.teammates.into_iter().chain([header.viewed_ship]) {
            let ship = self.received.update_ship(update, &content)?;
            if simulates {
                self.sim.put_ship(ship.clone());
            }
        }
        let mut enemies = Vec::new();
        let gone = &entities.enemies_gone;
        self.received.update_enemies(gone, entities.enemies, centre, &content, |enemy| {
            if simulates {
                enemies.push(enemy.clone());
            }
        })?;
        let objects = (entities.launches.into_iter())
            .map(|launch| launch.complete(centre).filter(|object| content.admits_object(object)))
            .collect::<Option<_>>()?;

        if simulates {
            self.sim.patch_run(header.run);
            self.sim.patch_enemies(enemies, gone);
            self.sim.patch_objects(objects, &entities.objects_gone);
            self.sim.remove_foretold();
        } else {
            self.received.update_objects(tick, objects, &entities.objects_gone);
        }
        self.received.settle(tick, header.run);
        let Scene { enemies, objects, .. } = self.received.scene();
        (self.sim.population().max(enemies.len() + objects.len()) <= MOST_KNOWN).then_some(())
    }

    pub fn sketch(&self) -> Option<&Scene> {
        (!self.simulates).then(|| self.received.scene())
    }

    pub fn save(&mut self) -> SavedReplica {
        SavedReplica {
            scene: self.sim.scene(),
            received_enemies: self.received.scene().enemies.clone(),
            received_ships: self.received.ships().cloned().collect(),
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
            self.received = Received::holding(saved.received_ships, saved.received_enemies);
            self.sim.skip_to(tick);
            ships.into_iter().for_each(|ship| self.sim.put_ship(ship));
            self.sim.patch_run(run);
            self.sim.patch_enemies(enemies, &[]);
            self.sim.patch_objects(objects, &[]);
        })
    }

    pub fn own_ship(&self) -> Option<&Ship> {
        self.received.ships().find(|ship| Some(ship.id) == self.ship)
    }

    pub fn run(&self) -> Run {
        self.received.scene().run
    }

    pub fn enemy_count(&self) -> usize {
        self.received.scene().enemies.len()
    }

    fn advance_to(&mut self, tick: Tick, inputs: &InputLog, effort: &mut Effort) {
        self.sim.skip_to(tick - tick.since(self.sim.tick()).clamp(0, LONGEST_CATCH_UP));
        while self.sim.tick() != tick && !effort.is_spent() {
            let controls = inputs.at(self.sim.tick() + 1);
            self.ship.into_iter().for_each(|ship| self.sim.set_controls(ship, controls));
            effort.step(&mut self.sim);
        }
        self.sim.skip_to(tick);
    }
}
