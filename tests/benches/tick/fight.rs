//! Eight bots with four weapons and two artifacts each, in a horde that has had time to close in.

use std::time::{Duration, Instant};

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_pilot::{DECISIONS_PER_SECOND, decide};
use hitstop_protocol::state::{Choice, Path, Role, Scene, Shot};
use hitstop_protocol::{
    AfterSeconds, ArtifactKind, GameMode, RoomRules, ShipClass, ShipId, TICKS_PER_SECOND,
    WeaponKind,
};
use hitstop_sim::{Content, Dice, Sim, grant, new_ship};

use crate::ALLOCATOR;

const SHIPS: u8 = 8;
const FORMING_TICKS: usize = 600;
/// A tenth of the enemies, so 1,000 for 10,000.
const ENEMIES_PER_BULLET: u32 = 10;

pub struct Fight {
    pub sim: Sim,
    pub scene: Scene,
    bullets: usize,
}

pub struct TimedTick {
    pub took: Duration,
    pub allocations: usize,
}

impl Fight {
    pub fn formed(enemies: u32) -> Fight {
        let content = Content::built_in();
        let rules = RoomRules {
            seed: 1,
            arena: true,
            mode: GameMode::Horde(enemies),
            freeze_budget: Default::default(),
        };
        let mut sim = Sim::new(content.clone(), rules, Tick(0));
        for seat in 0..SHIPS {
            let nth = |step: u8, of: usize| (seat + step) % of as u8;
            let (id, class) = (ShipId(seat), ShipClass(nth(0, content.ships.len())));
            let mut ship = new_ship(&content, id, class, sim.entry_point(id));
            let weapons =
                [2, 4, 6].map(|it| Choice::Weapon(WeaponKind(nth(it, content.weapons.len()))));
            let artifacts =
                [0, 4].map(|it| Choice::Artifact(ArtifactKind(nth(it, content.artifacts.len()))));
            weapons.into_iter().chain(artifacts).for_each(|it| grant(&content, &mut ship, it));
            sim.put_ship(ship);
        }
        sim.start(Tick(1));
        let bullets = (enemies / ENEMIES_PER_BULLET) as usize;
        let mut fight = Fight { sim, scene: Scene::default(), bullets };
        fight.skip(FORMING_TICKS);
        fight
    }

    pub fn skip(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.step();
        }
    }

    /// Only the sim's own tick is measured.
    pub fn step(&mut self) -> TimedTick {
        self.sim.capture(&mut self.scene);
        if self.sim.tick().0.is_multiple_of(TICKS_PER_SECOND / DECISIONS_PER_SECOND) {
            for ship in &self.scene.ships {
                let (content, terrain) = (self.sim.content(), self.sim.terrain());
                let controls = decide(&self.scene, ship.id, content, terrain, ship.controls);
                self.sim.set_controls(ship.id, controls);
            }
        }
        self.top_up_bullets();
        let allocations = || ALLOCATOR.stats().allocations + ALLOCATOR.stats().reallocations;
        let (before, start) = (allocations(), Instant::now());
        self.sim.step();
        TimedTick { took: start.elapsed(), allocations: allocations() - before }
    }

    /// Adds ships' bullets to those of the fight, until there are enough in flight.
    fn top_up_bullets(&mut self) {
        let is_bullet = |role: &Role| matches!(role, Role::Shot(_) | Role::EnemyShot(_));
        let flying = self.scene.objects.iter().filter(|it| is_bullet(&it.role)).count();
        let mut dice = Dice::new(1, 0, self.sim.tick());
        for ship in self.scene.ships.iter().cycle().take(self.bullets.saturating_sub(flying)) {
            let velocity: Vec2 = dice.direction() * 760.0;
            let expires = self.sim.tick().after_seconds(1.0);
            let path = Path { position: ship.flight.position, velocity, expires };
            self.sim.add_object(path, Role::Shot(Shot { ship: ship.id, ..Shot::default() }));
        }
    }
}
