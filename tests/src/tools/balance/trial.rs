//! One whole run on the bare sim, with no network and no clock.

use std::sync::Arc;

use hitstop_clock::Tick;
use hitstop_pilot::{DECISIONS_PER_SECOND, choose, decide};
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{
    FreezeBudget, GameMode, RoomRules, ShipClass, ShipId, TICK_SECONDS, TICKS_PER_SECOND,
};
use hitstop_sim::{Content, Sim, new_ship};

/// A run that content has made endless counts as lost.
const MAX_SECONDS: f64 = 2400.0;

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub seed: u64,
    pub classes: Vec<ShipClass>,
    pub idle: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RunResult {
    pub won: bool,
    /// Wall time, freezes and slow motion included.
    pub seconds: f64,
    pub level: usize,
    pub level_ups: u16,
    pub most_enemies: usize,
    /// For each weapon, the damage that it dealt while its ship had others too, and what an even split
    /// of that ship's weapon damage would have given it.
    pub weapon_damage: Vec<(f64, f64)>,
}

impl Trial {
    pub fn play(&self, content: &Arc<Content>) -> RunResult {
        let (mode, freeze_budget) = (GameMode::Run, FreezeBudget::default());
        let rules = RoomRules {
            seed: self.seed,
            arena: true,
            mode,
            freeze_budget,
            difficulty: Default::default(),
        };
        let mut sim = Sim::new(content.clone(), rules, Tick(0));
        for (id, &class) in (0..).map(ShipId).zip(&self.classes) {
            let position = sim.entry_point(id);
            sim.put_ship(new_ship(content, id, class, position));
        }
        sim.start(Tick(1));

        let mut result = RunResult {
            weapon_damage: vec![(0.0, 0.0); content.weapons.len()],
            ..RunResult::default()
        };
        let mut scene = Scene::default();
        while matches!(sim.run().phase, RunPhase::Fighting { .. }) && result.seconds < MAX_SECONDS {
            if sim.tick().0.is_multiple_of(TICKS_PER_SECOND / DECISIONS_PER_SECOND) {
                sim.capture(&mut scene);
                result.most_enemies = result.most_enemies.max(scene.enemies.len());
                self.pilot(&mut sim, &scene);
            }
            sim.step();
            result.observe(&sim, &scene);
        }
        let run = sim.run();
        RunResult {
            won: matches!(run.phase, RunPhase::Ended { victory: true, .. }),
            level: run.level.map_or(0, |level| level.index.into()),
            level_ups: run.level_ups,
            ..result
        }
    }

    fn pilot(&self, sim: &mut Sim, scene: &Scene) {
        for ship in &scene.ships {
            if !self.idle {
                let controls = decide(scene, ship.id, sim.content(), sim.terrain(), ship.controls);
                sim.set_controls(ship.id, controls);
            }
            if let Some(index) = choose(ship.id, &ship.build) {
                sim.pick(ship.id, ship.build.picks.offer_number, index);
            }
        }
    }
}

impl RunResult {
    fn observe(&mut self, sim: &Sim, scene: &Scene) {
        let (outcome, (level_speed, slow_motion)) = (sim.outcome(), sim.pace());
        self.seconds += f64::from(TICK_SECONDS / (f32::from(level_speed) * f32::from(slow_motion)));
        self.seconds +=
            outcome.room_freeze().map_or(0.0, |freeze| freeze.impact.length().as_secs_f64());
        for hit in &outcome.weapon_hits {
            let held = scene.ship(hit.ship).map_or(&[][..], |ship| &ship.build.weapons);
            if held.len() > 1 {
                self.weapon_damage[usize::from(hit.weapon.0)].0 += f64::from(hit.dealt);
                for weapon in held {
                    self.weapon_damage[usize::from(weapon.kind.0)].1 +=
                        f64::from(hit.dealt) / held.len() as f64;
                }
            }
        }
    }
}
