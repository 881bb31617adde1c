use std::sync::Arc;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Choice, Enemy, Path, Phase, Pickup, Role, Ship};
use hitstop_protocol::{
    Answer, DamageRecord, EnemyId, FreezeBudget, FreezeSource, GameMode, Presses, RoomRules,
    Scripted, ShipId, Signal,
};
use hitstop_sim::{Content, Cue, Sim, grant, new_ship};

use crate::kit::{self, Edit};

pub const SHIP: ShipId = ShipId(0);
pub const TEAMMATE: ShipId = ShipId(1);

/// A sim under test. Its clock starts just below the wrap.
pub struct Arena {
    pub sim: Sim,
}

impl Arena {
    pub fn new(content: Arc<Content>, seed: u64, asteroids: bool, mode: GameMode) -> Arena {
        let freeze_budget = FreezeBudget::default();
        let rules = RoomRules { seed, arena: asteroids, mode, freeze_budget };
        let mut sim = Sim::new(content, rules, Tick(u32::MAX - 9));
        sim.start(sim.tick() + 1);
        Arena { sim }
    }

    /// Empty space with one unarmed ship at the origin.
    pub fn with_ship(adjust: impl FnOnce(&mut Ship)) -> Arena {
        let mut arena = Arena::new(kit::plain(), 1, false, GameMode::Empty);
        arena.add_ship(SHIP, adjust);
        arena
    }

    /// The same, with every optional rule and a mod.
    pub fn modded(mode: GameMode, the_mod: &str) -> Arena {
        let mut arena = Arena::new(kit::modded(&[], the_mod), 1, mode == GameMode::Run, mode);
        arena.add_ship(SHIP, |_| {});
        arena
    }

    /// The same, in a directed run of the edited content.
    pub fn directed(edits: &[Edit]) -> Arena {
        let mut arena = Arena::new(kit::edited(edits), 1, false, GameMode::Run);
        arena.add_ship(SHIP, |_| {});
        arena
    }

    /// The same as `with_ship`, holding the named weapons, artifacts and upgrades.
    pub fn holding(names: &[&str]) -> Arena {
        let mut arena = Arena::with_ship(|_| {});
        names.iter().for_each(|name| arena.grant(name));
        arena
    }

    pub fn add_ship(&mut self, id: ShipId, adjust: impl FnOnce(&mut Ship)) {
        let mut ship = new_ship(self.sim.content(), id, Default::default(), Vec2::ZERO);
        ship.build.weapons.clear();
        adjust(&mut ship);
        self.sim.put_ship(ship);
    }

    /// In the next tick.
    pub fn press(&mut self, ship: ShipId, press: fn(&mut Presses)) {
        let mut controls = self.sim.ship(ship).unwrap().controls;
        press(&mut controls.presses);
        self.sim.set_controls(ship, controls);
    }

    pub fn answer(&mut self, ship: ShipId, answer: Answer) {
        let offer_number = self.sim.ship(ship).unwrap().build.picks.offer_number;
        self.sim.pick(ship, offer_number, answer);
    }

    pub fn change_ship(&mut self, change: impl FnOnce(&mut Ship)) {
        let mut ship = self.ship();
        change(&mut ship);
        self.sim.put_ship(ship);
    }

    pub fn grant(&mut self, name: &str) {
        let content = self.sim.content().clone();
        let choice = (content.weapon_named(name).map(Choice::Weapon))
            .or(content.artifact_named(name).map(Choice::Artifact))
            .or(content.upgrade_named(name).map(Choice::Upgrade));
        self.change_ship(|ship| grant(&content, ship, choice.unwrap()));
    }

    pub fn add_enemy(&mut self, kind: &str, x: f32, y: f32) -> EnemyId {
        let kind = self.sim.content().enemy_named(kind).unwrap();
        self.sim.add_enemy(kind, Vec2::new(x, y), |_| {})
    }

    /// An enemy that neither moves nor attacks.
    pub fn add_inert(
        &mut self,
        kind: &str,
        x: f32,
        y: f32,
        adjust: impl FnOnce(&mut Enemy),
    ) -> EnemyId {
        let kind = self.sim.content().enemy_named(kind).unwrap();
        self.sim.add_enemy(kind, Vec2::new(x, y), |enemy| {
            enemy.brain.phase = Phase::Inert;
            adjust(enemy);
        })
    }

    pub fn add_dummy(&mut self, x: f32, y: f32, radius: f32, hp: f32) -> EnemyId {
        self.add_inert("mite", x, y, |enemy| {
            (enemy.species.radius, enemy.species.hp_max, enemy.health.hp) = (radius, hp, hp);
        })
    }

    /// Small dummies that outlast any test.
    pub fn add_targets<const N: usize>(&mut self, places: [(f32, f32); N]) -> [EnemyId; N] {
        places.map(|(x, y)| self.add_dummy(x, y, 5.0, 1000.0))
    }

    /// An object that lasts ten seconds.
    pub fn add_object(&mut self, position: Vec2, velocity: Vec2, role: Role) {
        self.sim.add_object(Path { position, velocity, expires: self.sim.tick() + 600 }, role);
    }

    /// Lets the ship take a pickup, in one tick.
    pub fn collect(&mut self, pickup: Pickup) {
        let position = self.ship().flight.position;
        self.add_object(position, Vec2::ZERO, Role::Pickup(pickup.into()));
        self.run(1);
    }

    pub fn ship(&mut self) -> Ship {
        self.sim.ship(SHIP).unwrap()
    }

    pub fn enemy(&mut self, id: EnemyId) -> Option<Enemy> {
        self.sim.scene().enemies.into_iter().find(|enemy| enemy.id == id)
    }

    /// The health that it has lost.
    pub fn lost(&mut self, id: EnemyId) -> f32 {
        self.enemy(id).map(|enemy| enemy.species.hp_max - enemy.health.hp).unwrap()
    }

    pub fn roles(&mut self) -> Vec<Role> {
        self.sim.scene().objects.into_iter().map(|object| object.role).collect()
    }

    /// Whether the last tick gave such a cue.
    pub fn cued(&self, is_it: impl Fn(&Cue) -> bool) -> bool {
        self.sim.outcome().cues.iter().any(is_it)
    }

    /// In the next tick.
    pub fn hurt(&mut self, ship: ShipId, damage: f32) {
        self.sim.script(self.sim.tick() + 1, Scripted::Hurt { ship, damage });
    }

    /// In the next tick.
    pub fn strike(&mut self, enemy: EnemyId, damage: f32) {
        self.sim.script(self.sim.tick() + 1, Scripted::Strike { ship: SHIP, enemy, damage });
    }

    /// Runs one tick with a strike in it, and names its signals.
    pub fn hit(&mut self, enemy: EnemyId, damage: f32) -> Vec<&'static str> {
        self.strike(enemy, damage);
        names(&self.run(1))
    }

    /// In the next tick.
    pub fn kill(&mut self, count: usize) {
        for _ in 0..count {
            let enemy = self.add_dummy(5000.0, 0.0, 5.0, 1.0);
            self.strike(enemy, 1.0);
        }
    }

    /// Runs one tick, and returns its freeze with the length in milliseconds.
    pub fn freeze(&mut self) -> Option<(FreezeSource, u128)> {
        self.sim.step().room_freeze().map(|it| (it.impact.source, it.impact.length().as_millis()))
    }

    pub fn run(&mut self, ticks: usize) -> Vec<Signal> {
        (0..ticks).flat_map(|_| self.sim.step().signals.clone()).collect()
    }

    /// Runs, and lists the hits on ships, each with its tick counted from 1.
    pub fn hits_taken(&mut self, ticks: usize) -> Vec<(usize, DamageRecord)> {
        let each =
            |tick| self.sim.step().damage_records.clone().into_iter().map(move |it| (tick, it));
        (1..=ticks).flat_map(each).collect()
    }

    /// Runs until a tick yields the named signal.
    pub fn run_until(&mut self, name: &str) -> Signal {
        let find = |_| self.sim.step().signals.iter().find(|it| it.name() == name).copied();
        (0..1200).find_map(find).unwrap_or_else(|| panic!("no {name} in 20 seconds"))
    }
}

pub fn names(signals: &[Signal]) -> Vec<&'static str> {
    signals.iter().map(Signal::name).collect()
}

pub fn count(signals: &[Signal], name: &str) -> usize {
    signals.iter().filter(|signal| signal.name() == name).count()
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.02, "found {found}, expected {expected}");
}
