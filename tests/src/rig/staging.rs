//! Builds the room that a scenario describes.

use std::time::Instant;

use hitstop_clock::{Rates, Speed, Tick};
use hitstop_pilot::choose;
use hitstop_protocol::state::{Choice, Phase, RunPlan, RunPoint, Ship};
use hitstop_protocol::{
    Angle, EnemyId, FreezeBudget, GameMode, Intervention, RoomRules, RunOptions, Scripted, ShipId,
};
use hitstop_server::{Room, Settings};
use hitstop_sim::{Sim, grant};

use crate::Scenario;
use crate::scenario::bounded::{Bounded, vector};
use crate::scenario::{EnemyEntry, ShipEntry, number};

/// So near the end of the count that all but the shortest scenarios play across the wrap.
const FIRST_TICK: Tick = Tick(u32::MAX - 200);

/// The enemies are in place, and nothing moves until [`start`].
pub(crate) fn room(scenario: &Scenario, settings: &Settings, now: Instant) -> Room {
    let (seed, RunOptions { difficulty, danger, .. }) = (settings.seed, settings.options);
    let freeze_budget =
        if scenario.hit_stop == Some(false) { FreezeBudget::Off } else { settings.freeze_budget };
    let mode = match scenario.horde_size() {
        0 if scenario.director => GameMode::Run,
        0 => GameMode::Empty,
        size => GameMode::Horde(size),
    };
    let rules = RoomRules { seed, arena: scenario.director, mode, freeze_budget };
    let mut sim = Sim::new(settings.content.clone(), rules, FIRST_TICK);
    sim.prepare(RunPlan { seed, difficulty, danger, is_endless: false }, RunPoint::default());
    scenario.enemies.iter().for_each(|entry| add_enemy(entry, &mut sim));
    let mut room = Room::new(false, sim, settings, now);
    let speed = |factor: Option<f32>| factor.map_or(Speed::NORMAL, Speed::from);
    room.rates = Rates {
        test_speed: speed(scenario.test_speed.map(Bounded::get)),
        level_speed: speed(scenario.level_speed.map(Bounded::get)),
        slow_motion: speed(scenario.slow_motion.map(Bounded::get)),
    };

    room
}

/// Makes `from` the scenario's tick 0.
pub(crate) fn start(scenario: &Scenario, room: &mut Room, from: Tick) {
    room.start_as_staged(from);
    if let Some(level) = &scenario.level {
        room.intervene(Intervention::SkipToLevel(*level.get_ref() as u8 - 1));
        room.sim().lives().into_iter().for_each(|(ship, _)| make_picks(room, ship));
    }
    let mut plan = |tick: u32, hit| room.plan(from + tick as i32, Intervention::Script(hit));
    for strike in &scenario.strikes {
        // Listed enemies are the first to be added, so their ids are their numbers.
        let (ship, enemy) =
            (ShipId(number(&strike.ship) as u8), EnemyId(number(&strike.enemy) as u32));
        plan(strike.tick, Scripted::Strike { ship, enemy, damage: strike.damage.get() });
    }
    for hurt in &scenario.hurts {
        let ship = ShipId(number(&hurt.ship) as u8);
        plan(hurt.tick, Scripted::Hurt { ship, damage: hurt.damage.get() });
    }
}

/// As a bot would, and all at once, so that the ship meets its level with a build.
fn make_picks(room: &mut Room, ship: ShipId) {
    while let Some(state) = room.sim().ship(ship)
        && let Some(answer) = choose(room.sim().content(), &state)
    {
        let offer_number = state.build.picks.offer_number;
        room.intervene(Intervention::Pick { ship, offer_number, answer });
    }
}

pub(crate) fn ship(entry: &ShipEntry, id: ShipId, spread_out: bool, sim: &Sim) -> Ship {
    let default_position = if spread_out { sim.entry_point(id) } else { Default::default() };
    let content = &sim.content().clone();
    let class = entry.class.as_ref().and_then(|name| content.ship_named(name.get_ref()));
    let position = entry.position.map_or(default_position, vector);
    let mut ship = sim.newcomer(id, class.unwrap_or_default());
    ship.flight.position = position;
    ship.flight.velocity = vector(entry.velocity);
    ship.flight.heading = Angle::from_radians(entry.heading.get());

    let (build, vitals) = (&mut ship.build, &mut ship.vitals);
    (vitals.hp, build.hp_max) =
        pool(entry.hp.map(Bounded::get), entry.hp_max.map(Bounded::get), build.hp_max);
    (vitals.shield, build.shield_max) =
        pool(entry.shield.map(Bounded::get), entry.shield_max.map(Bounded::get), build.shield_max);
    build.armor = entry.armor.map_or(build.armor, Bounded::get);
    if entry.weapons.is_some() {
        build.weapons.clear();
    }
    let weapons =
        entry.weapons.iter().flatten().filter_map(|name| content.weapon_named(name.get_ref()));
    let artifacts =
        entry.artifacts.iter().filter_map(|name| content.artifact_named(name.get_ref()));
    for choice in weapons.map(Choice::Weapon).chain(artifacts.map(Choice::Artifact)) {
        grant(content, &mut ship, choice);
    }
    ship
}

/// A level left out is full, and a maximum left out is the class's, or the level if that is higher.
fn pool(level: Option<f32>, most: Option<f32>, of_class: f32) -> (f32, f32) {
    let most = most.unwrap_or(level.unwrap_or(0.0).max(of_class));
    (level.unwrap_or(most), most)
}

fn add_enemy(entry: &EnemyEntry, sim: &mut Sim) {
    let kind = entry.kind.as_ref().and_then(|name| sim.content().enemy_named(name.get_ref()));
    sim.add_enemy(kind.unwrap_or_default(), vector(entry.position), |enemy| {
        enemy.health.hp = entry.hp.map_or(enemy.health.hp, Bounded::get);
        enemy.health.shield *= enemy.health.hp / enemy.species.hp_max;
        enemy.species.hp_max = enemy.health.hp;
        enemy.species.radius = entry.radius.map_or(enemy.species.radius, Bounded::get);
        if entry.ai == Some(false) {
            enemy.brain.phase = Phase::Inert;
        }
    });
}
