use glam::Vec2;
use hitstop_protocol::state::{Life, Pickup};
use hitstop_protocol::{Angle, Controls, DamageOutcome, Drive};

use crate::arena::{Arena, SHIP, TEAMMATE, assert_near, count};

fn shot_down(tokens: u8) -> Arena {
    let mut arena =
        Arena::with_ship(|ship| (ship.vitals.shield, ship.vitals.defiance_tokens) = (0.0, tokens));
    arena.hurt(SHIP, 999.0);
    arena.run(1);
    arena
}

#[track_caller]
fn assert_returns_after(arena: &mut Arena, ticks: usize) {
    arena.run(ticks - 1);
    assert!(!arena.ship().vitals.is_flying());
    arena.run(1);
    let vitals = arena.ship().vitals;
    assert_eq!((vitals.is_flying(), vitals.hp), (true, 50.0));
    assert!((179..=180).contains(&vitals.invulnerable_left));
}

#[test]
fn death_defiance_spends_a_token_and_returns_the_ship_after_seven_seconds() {
    let mut arena = shot_down(1);
    let ship = arena.ship();
    assert_eq!((ship.vitals.defiance_tokens, ship.record.defiances_used), (0, 1));
    arena.hurt(SHIP, 1.0);
    assert_eq!(arena.hits_taken(1)[0].1.outcome, DamageOutcome::AlreadyDown);
    assert_returns_after(&mut arena, 419);
}

#[test]
fn a_press_ends_the_defiance_window_early() {
    let mut arena = shot_down(1);
    let mut controls = Controls::default();
    controls.presses.press_boost();
    arena.sim.set_controls(SHIP, controls);
    assert_returns_after(&mut arena, 1);
}

#[test]
fn tokens_are_collected_up_to_a_limit() {
    let mut arena = Arena::with_ship(|_| {});
    (0..3).for_each(|_| arena.collect(Pickup::DefianceToken));
    assert_eq!(arena.ship().vitals.defiance_tokens, 2);
}

#[test]
fn a_teammate_revives_a_wreck_by_staying_beside_it_for_three_seconds() {
    let mut arena = shot_down(0);
    for (x, ticks) in [(50.0, 100), (500.0, 500)] {
        arena.add_ship(TEAMMATE, |ship| ship.flight.position = Vec2::X * x);
        arena.run(ticks);
    }
    assert_eq!(arena.ship().vitals.life, Life::Wrecked { tended_for: 0 });
    arena.add_ship(TEAMMATE, |ship| ship.flight.position = Vec2::X * 50.0);
    assert_returns_after(&mut arena, 180);
}

#[test]
fn star_power_adds_up_and_outlasts_the_invulnerability_watchdog() {
    let mut arena = Arena::with_ship(|_| {});
    (0..2).for_each(|_| arena.collect(Pickup::StarPower));
    arena.run(1197);
    for outcome in [DamageOutcome::Invulnerable, DamageOutcome::Shield] {
        arena.hurt(SHIP, 1.0);
        assert_eq!(arena.hits_taken(1)[0].1.outcome, outcome);
    }
}

#[test]
fn star_power_multiplies_shots_and_speed() {
    let mut arena = Arena::holding(&["prism"]);
    arena.collect(Pickup::StarPower);
    arena.add_targets([(0.0, 100.0)]);
    arena.sim.set_controls(
        SHIP,
        Controls { drive: Drive::Fly(Angle::default()), ..Controls::default() },
    );
    assert_eq!(count(&arena.run(120), "bullet_hit"), 2);
    assert_near(arena.ship().flight.velocity.x, 264.0);
}
