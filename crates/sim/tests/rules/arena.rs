use glam::Vec2;
use hitstop_clock::{FreezeBudget, FreezeSource, Tick};
use hitstop_protocol::state::{Enemy, Phase, Ship};
use hitstop_protocol::{EnemyId, RoomRules, ShipId, Signal};
use hitstop_sim::{Content, Opposition, Scripted, Sim, Stages, new_ship};

pub const SHIP: ShipId = ShipId(0);
pub const TEAMMATE: ShipId = ShipId(1);

/// A sim under test. Its clock starts just below the wrap.
pub struct Arena {
    pub sim: Sim,
}

impl Arena {
    pub fn new(seed: u64, asteroids: bool, opposition: Opposition) -> Arena {
        let rules = RoomRules { seed, arena: asteroids, freeze_budget: FreezeBudget::default() };
        let mut sim = Sim::new(Content::built_in(), rules, Stages::Authority, Tick(u32::MAX - 9));
        sim.start(sim.tick() + 1, opposition);
        Arena { sim }
    }

    /// Empty space with one unarmed ship at the origin.
    pub fn with_ship(adjust: impl FnOnce(&mut Ship)) -> Arena {
        let mut arena = Arena::new(1, false, Opposition::None);
        arena.add_ship(SHIP, adjust);
        arena
    }

    pub fn add_ship(&mut self, id: ShipId, adjust: impl FnOnce(&mut Ship)) {
        let mut ship = new_ship(self.sim.content(), id, Default::default(), Vec2::ZERO);
        ship.build.weapons.clear();
        adjust(&mut ship);
        self.sim.put_ship(ship);
    }

    pub fn add_enemy(&mut self, kind: &str, x: f32, y: f32) -> EnemyId {
        let kind = self.sim.content().enemy_named(kind).unwrap();
        self.sim.add_enemy(kind, Vec2::new(x, y), |_| {})
    }

    /// An enemy that neither moves nor attacks.
    pub fn add_dummy(&mut self, x: f32, y: f32, radius: f32, hp: f32) -> EnemyId {
        self.sim.add_enemy(Default::default(), Vec2::new(x, y), |enemy| {
            (enemy.species.radius, enemy.health.hp, enemy.brain.phase) = (radius, hp, Phase::Inert);
        })
    }

    pub fn ship(&mut self) -> Ship {
        self.sim.ship(SHIP).unwrap()
    }

    pub fn enemy(&mut self, id: EnemyId) -> Option<Enemy> {
        self.sim.scene().enemies.into_iter().find(|enemy| enemy.id == id)
    }

    /// In the next tick.
    pub fn hurt(&mut self, ship: ShipId, damage: f32) {
        self.sim.script(self.sim.tick() + 1, Scripted::Hurt { ship, damage });
    }

    /// In the next tick.
    pub fn kill(&mut self, count: usize) {
        for _ in 0..count {
            let enemy = self.add_dummy(5000.0, 0.0, 5.0, 1.0);
            self.sim
                .script(self.sim.tick() + 1, Scripted::Strike { ship: SHIP, enemy, damage: 1.0 });
        }
    }

    /// Runs one tick, and returns its freeze with the length in milliseconds.
    pub fn freeze(&mut self) -> Option<(FreezeSource, u128)> {
        self.sim.step().freeze.map(|it| (it.impact.source, it.impact.length().as_millis()))
    }

    pub fn run(&mut self, ticks: usize) -> Vec<Signal> {
        (0..ticks).flat_map(|_| self.sim.step().signals.clone()).collect()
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

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.02, "found {found}, expected {expected}");
}
