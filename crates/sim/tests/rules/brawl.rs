//! Real fights under wild controls, for the tests of what must hold in any fight.

use std::sync::Arc;

use hitstop_clock::Tick;
use hitstop_protocol::state::{Choice, Role, Scene};
use hitstop_protocol::{
    Angle, Answer, ArtifactKind, Controls, Drive, EnemyKind, GameMode, ShipId, UpgradeKind,
    WeaponKind,
};
use hitstop_sim::{Content, Dice, Sim, grant, new_ship};

use crate::arena::Arena;

const SHIPS: u8 = 3;

/// A directed run, whose squad holds everything in the content between its ships.
pub fn squad(content: &Arc<Content>, seed: u64, asteroids: bool) -> Sim {
    let mut sim = Arena::new(content.clone(), seed, asteroids, GameMode::Run).sim;
    let weapons = (0..content.weapons.len() as u8).map(WeaponKind).map(Choice::Weapon);
    let artifacts = (0..content.artifacts.len() as u8).map(ArtifactKind).map(Choice::Artifact);
    let upgrades = (0..content.upgrades.len() as u8).map(UpgradeKind).map(Choice::Upgrade);
    let choices = weapons.chain(artifacts).chain(upgrades);
    for id in (0..SHIPS).map(ShipId) {
        let mut ship = new_ship(content, id, Default::default(), sim.entry_point(id));
        let share = choices.clone().skip(id.0.into()).step_by(SHIPS.into());
        share.for_each(|choice| grant(content, &mut ship, choice));
        sim.put_ship(ship);
    }
    sim
}

/// Puts one enemy of every kind among the squad.
pub fn add_every_enemy(sim: &mut Sim) {
    let centre = sim.entry_point(ShipId(0));
    for kind in 0..sim.content().enemies.len() as u8 {
        let place = centre + Dice::new(0, kind.into(), sim.tick()).in_ring(40.0, 240.0);
        sim.add_enemy(EnemyKind(kind), place, |_| {});
    }
}

/// Runs one tick with controls and picks that follow from `style` and the state alone.
pub fn step(sim: &mut Sim, style: u64) {
    let beat = Tick(sim.tick().0 / 45);
    for ship in (0..SHIPS).map(ShipId) {
        let mut dice = Dice::new(style, ship.0.into(), beat);
        let drive = Drive::Fly(Angle::of(dice.direction()));
        let mut controls = Controls { drive, ..Controls::default() };
        (0..beat.0 % 2).for_each(|_| controls.presses.press_boost());
        (0..beat.0 / 3 % 2).for_each(|_| controls.presses.press_warp());
        sim.set_controls(ship, controls);
        let offer = sim.ship(ship).unwrap().build.picks.offer_number;
        let others = [Answer::Reroll, Answer::Banish(1), Answer::Skip];
        let answers = (0..3).map(Answer::Take).chain(others).map(|answer| (answer, 1.0));
        sim.pick(ship, offer, dice.pick(answers).unwrap());
    }
    sim.step();
}

pub fn is_finite(scene: &Scene) -> bool {
    let ships = scene.ships.iter().map(|ship| {
        let (flight, vitals, record) = (ship.flight, ship.vitals, ship.record);
        let totals = (record.damage_dealt + record.damage_taken) as f32;
        (flight.position + flight.velocity).element_sum() + vitals.hp + vitals.shield + totals
    });
    let enemies = scene.enemies.iter().map(|enemy| {
        (enemy.body.position + enemy.body.push).element_sum()
            + enemy.health.hp
            + enemy.health.shield
    });
    let objects = scene.objects.iter().map(|object| {
        let amount = match object.role {
            Role::EnemyShot(shot) => shot.damage,
            Role::Zone(zone) => zone.damage,
            Role::Prop(prop) => prop.hp,
            Role::Launched(ref body) => body.damage,
            Role::Shot(_) | Role::Pickup(_) => 0.0,
        };
        (object.path.position + object.path.velocity).element_sum() + amount
    });
    ships.chain(enemies).chain(objects).all(f32::is_finite)
}
