use glam::Vec2;
use hitstop_protocol::state::{Mortality, RunPhase};
use hitstop_sim::Opposition;

use crate::arena::{Arena, SHIP, TEAMMATE};

fn tough_ship_against(opposition: Opposition) -> Arena {
    let mut arena = Arena::new(3, true, opposition);
    arena.add_ship(SHIP, |ship| ship.build.armor = 100.0);
    arena
}

#[test]
fn waves_grow() {
    let mut arena = tough_ship_against(Opposition::Waves);
    let totals = [0, 1, 2].map(|_| {
        arena.run(1200);
        arena.sim.scene().enemies.len()
    });
    let sizes = [totals[0], totals[1] - totals[0], totals[2] - totals[1]];
    assert!(0 < sizes[0] && sizes[0] < sizes[1] && sizes[1] < sizes[2], "{sizes:?}");
    assert_eq!(arena.sim.run().wave, 3);
}

#[test]
fn a_horde_replaces_its_dead() {
    let mut arena = tough_ship_against(Opposition::Horde(300));
    let mut ship = arena.ship();
    ship.build.weapons.push(Default::default());
    arena.sim.put_ship(ship);
    arena.run(400);
    let enemies = arena.sim.scene().enemies;
    assert!(arena.ship().tally.kills > 3);
    assert_eq!(enemies.iter().filter(|it| it.health.mortality == Mortality::Living).count(), 300);
}

#[test]
fn a_teammate_revives_a_wreck_by_staying_beside_it_for_three_seconds() {
    let mut arena = Arena::with_ship(|ship| ship.vitals.shield = 0.0);
    arena.add_ship(TEAMMATE, |ship| ship.flight.position = Vec2::X * 500.0);
    arena.hurt(SHIP, 999.0);
    arena.run(300);
    arena.add_ship(TEAMMATE, |ship| ship.flight.position = Vec2::X * 50.0);
    arena.run(179);
    assert!(!arena.ship().vitals.is_flying());
    arena.run(1);
    let vitals = arena.ship().vitals;
    assert_eq!((vitals.is_flying(), vitals.hp, vitals.invulnerable_left), (true, 50.0, 180));
}

#[test]
fn a_run_ends_when_every_ship_is_down_and_a_fresh_one_follows() {
    let mut arena = Arena::new(3, true, Opposition::Waves);
    arena.add_ship(SHIP, |ship| ship.vitals.shield = 0.0);
    arena.hurt(SHIP, 999.0);
    arena.run(1);
    assert!(matches!(arena.sim.run().phase, RunPhase::Defeated { .. }));
    arena.run(300);
    let scene = arena.sim.scene();
    assert!(matches!(scene.run.phase, RunPhase::Fighting { .. }) && scene.enemies.is_empty());
    assert_eq!(arena.ship().vitals.hp, 100.0);
}
