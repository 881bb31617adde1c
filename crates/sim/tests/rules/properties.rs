use std::collections::HashSet;
use std::mem::discriminant;

use hitstop_protocol::state::Role;
use hitstop_sim::{Content, Sim};

use crate::brawl::{self, is_finite};

const TICKS: usize = 1200;
const DEATHS: [&str; 3] = ["enemy_kill", "boss_body_kill", "boss_anchor_destroyed"];

fn squad(seed: u64) -> Sim {
    brawl::squad(&Content::built_in(), seed, true)
}

fn step(sim: &mut Sim, style: u64) {
    if sim.tick().0.is_multiple_of(400) {
        brawl::add_every_enemy(sim);
    }
    brawl::step(sim, style);
}

fn checksums(seed: u64, style: u64) -> Vec<u64> {
    let mut sim = squad(seed);
    let after_each_tick = (0..TICKS).map(|_| {
        step(&mut sim, style);
        sim.checksum()
    });
    after_each_tick.collect()
}

#[test]
fn in_any_fight_enemies_die_once_loot_lies_clear_and_numbers_stay_finite() {
    for seed in 0..6 {
        let (mut sim, mut dead) = (squad(seed), HashSet::new());
        for _ in 0..TICKS {
            step(&mut sim, seed);
            for death in sim.outcome().signals.iter().filter(|it| DEATHS.contains(&it.name())) {
                assert!(dead.insert(death.enemy()), "seed {seed}: {death:?}");
            }
            let scene = sim.scene();
            assert!(is_finite(&scene), "seed {seed}");
            for loot in
                scene.objects.iter().filter(|it| matches!(it.role, Role::Pickup(_) | Role::Prop(_)))
            {
                assert!(!sim.terrain().is_solid(loot.path.position), "seed {seed}: {loot:?}");
            }
        }
        assert!(dead.len() > 10, "there was no fight");
    }
}

#[test]
fn the_checksum_follows_from_the_seed_and_the_inputs() {
    let first = checksums(1, 1);
    assert_eq!(first, checksums(1, 1));
    assert_ne!(first.last(), checksums(2, 1).last());
    assert_ne!(first.last(), checksums(1, 2).last());
}

#[test]
fn rewinding_every_tick_changes_nothing() {
    let (mut roles, mut modes) = (HashSet::new(), HashSet::new());
    for seed in 1..=2 {
        let (mut sim, mut saved, content) = (squad(seed), squad(seed), Content::built_in());
        for (tick, expected) in checksums(seed, 1).into_iter().enumerate() {
            saved.copy_from(&sim);
            // A wrong guess at the future, which must leave no trace.
            (0..3).for_each(|_| step(&mut sim, 99));
            sim.copy_from(&saved);
            step(&mut sim, 1);
            assert_eq!(sim.checksum(), expected, "seed {seed}, tick {tick}");
            roles.extend(sim.scene().objects.iter().map(|object| discriminant(&object.role)));
            modes.extend(
                sim.outcome().weapon_hits.iter().map(|hit| discriminant(&content[hit.weapon].mode)),
            );
        }
    }
    assert_eq!((roles.len(), modes.len()), (6, 13), "every kind of object and shot was in play");
}
