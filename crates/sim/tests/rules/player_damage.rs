use hitstop_protocol::{DamageOutcome, DamageRecord, Layer, Signal};
use hitstop_sim::Dice;

use crate::arena::{Arena, SHIP, assert_near, names};

fn hit(arena: &mut Arena, damage: f32) -> DamageRecord {
    arena.hurt(SHIP, damage);
    let records = &arena.sim.step().damage_records;
    assert_eq!(records.len(), 1, "every call leaves one record");
    records[0]
}

#[test]
fn armour_and_threshold_multiply_and_apply_to_the_shield_too() {
    let mut arena = Arena::with_ship(|ship| (ship.build.armor, ship.vitals.hp) = (50.0, 5.0));
    let record = hit(&mut arena, 100.0);
    assert_near(record.final_damage, 38.0);
    assert_near(arena.ship().vitals.shield, 12.0);
    assert_near(arena.ship().flight.velocity.x, -12.22);
}

#[test]
fn a_break_absorbs_only_what_was_left_and_gives_half_a_second_of_grace() {
    let mut arena = Arena::with_ship(|ship| ship.vitals.shield = 10.0);
    assert_eq!(hit(&mut arena, 999.0).outcome, DamageOutcome::ShieldBreak);
    let signals = arena.sim.outcome().signals.clone();
    assert_eq!(names(&signals), ["shield_hit", "shield_break", "player_damage"]);
    assert_eq!(signals[2], Signal::PlayerDamage { ship: SHIP, damage: 10.0, tag: Layer::Shield });

    for _ in 1..30 {
        let record = hit(&mut arena, 10.0);
        assert_eq!((record.outcome, record.knockback), (DamageOutcome::Invulnerable, 0.0));
        assert!(arena.sim.outcome().signals.is_empty() && arena.sim.outcome().freezes.is_empty());
    }
    assert_eq!(hit(&mut arena, 10.0).hp_after, 90.0);
    assert_eq!(names(&arena.sim.outcome().signals), ["hull_damage", "player_damage"]);
}

#[test]
fn a_hit_that_armour_zeroes_still_pushes_and_is_traced() {
    let mut arena = Arena::with_ship(|ship| ship.build.armor = 100.0);
    let record = hit(&mut arena, 40.0);
    assert_eq!((record.outcome, record.armor_factor), (DamageOutcome::Nullified, 0.0));
    assert_near(arena.ship().flight.velocity.x, -5.0);
}

#[test]
fn a_shield_never_leaks_into_the_hull() {
    for seed in 0..100 {
        let mut dice = Dice::new(seed, 0, Default::default());
        let mut arena = Arena::with_ship(|ship| ship.vitals.shield = dice.between(0.001, 50.0));
        while arena.ship().vitals.shield > 0.0 {
            assert_eq!(hit(&mut arena, dice.between(0.0, 80.0)).hp_after, 100.0, "seed {seed}");
        }
    }
}

#[test]
fn a_worn_shield_regains_three_a_second_after_four_quiet_seconds() {
    let mut arena = Arena::with_ship(|_| {});
    hit(&mut arena, 10.0);
    arena.run(200);
    hit(&mut arena, 10.0);
    arena.run(240);
    assert_near(arena.ship().vitals.shield, 30.0);
    arena.run(60);
    assert_near(arena.ship().vitals.shield, 33.0);
    arena.run(600);
    assert_eq!(arena.ship().vitals.shield, 50.0);
}

#[test]
fn a_broken_shield_returns_whole_after_a_hidden_fill_that_damage_wipes() {
    let mut arena = Arena::with_ship(|_| {});
    hit(&mut arena, 50.0);
    arena.run(300);
    assert_eq!(hit(&mut arena, 1.0).outcome, DamageOutcome::Hull);
    arena.run(359);
    assert_eq!(arena.ship().vitals.shield, 0.0);
    arena.run(1);
    let vitals = arena.ship().vitals;
    assert_eq!((vitals.shield, vitals.invulnerable_left), (50.0, 0));
}

#[test]
fn invulnerability_is_cleared_after_five_unbroken_seconds() {
    let mut arena = Arena::with_ship(|ship| ship.vitals.invulnerable_left = 6000);
    arena.run(299);
    assert_eq!(hit(&mut arena, 1.0).outcome, DamageOutcome::Invulnerable);
    assert_eq!(hit(&mut arena, 1.0).outcome, DamageOutcome::Shield);
}
