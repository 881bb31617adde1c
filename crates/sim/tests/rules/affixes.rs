use glam::Vec2;
use hitstop_protocol::{DamageSource, EnemyId};
use hitstop_sim::Cue;

use crate::arena::{Arena, assert_near};

/// A ship, and `x` away from it an inert enemy with 100 health.
fn facing(affixes: &[&str], x: f32) -> (Arena, EnemyId) {
    let mut arena = Arena::with_ship(|_| {});
    let content = arena.sim.content().clone();
    let enemy = arena.add_inert("mite", x, 0.0, |enemy| {
        (enemy.health.hp, enemy.species.hp_max) = (100.0, 100.0);
        for name in affixes {
            let index = content.affixes.iter().position(|affix| affix.name == *name).unwrap();
            enemy.species.affixes = enemy.species.affixes.with(index);
        }
    });
    (arena, enemy)
}

#[test]
fn filters_run_by_priority_so_reflection_sees_a_hit_before_armour_halves_it() {
    let (mut arena, enemy) = facing(&["armored", "reflective"], 100.0);
    arena.hit(enemy, 20.0);
    assert_eq!((arena.lost(enemy), arena.ship().vitals.shield), (10.0, 46.0));
}

#[test]
fn a_filter_that_zeroes_a_hit_ends_the_chain_with_only_a_ping() {
    let (mut arena, enemy) = facing(&["anchored", "reflective"], 100.0);
    arena.add_inert("pylon", 900.0, 0.0, |_| {});
    assert!(arena.hit(enemy, 999.0).is_empty());
    assert_eq!(arena.sim.outcome().cues, [Cue::Ping { enemy, position: Vec2::X * 100.0 }]);
    assert_eq!((arena.lost(enemy), arena.sim.outcome().room_freeze()), (0.0, None));
}

#[test]
fn reflection_spares_light_hits_and_distant_ships() {
    for (damage, x) in [(19.0, 100.0), (50.0, 160.0)] {
        let (mut arena, enemy) = facing(&["reflective"], x);
        assert_eq!(arena.hit(enemy, damage), ["damage_dealt"]);
    }
}

#[test]
fn a_phasing_enemy_is_immune_for_its_share_of_each_period() {
    let (mut arena, enemy) = facing(&["phasing"], 100.0);
    arena.run(20);
    assert_eq!((0..60).filter(|_| arena.hit(enemy, 1.0).is_empty()).count(), 15);
}

#[test]
fn an_aura_burns_only_the_ships_within_it() {
    for (x, shield) in [(140.0, 43.6), (160.0, 50.0)] {
        let (mut arena, _) = facing(&["burning"], x);
        arena.run(64);
        assert_near(arena.ship().vitals.shield, shield);
    }
}

#[test]
fn regeneration_mends_up_to_full_health() {
    let (mut arena, enemy) = facing(&["regenerating"], 100.0);
    arena.hit(enemy, 20.0);
    for lost in [12.0, 4.0, 0.0] {
        arena.run(32);
        assert_near(arena.lost(enemy), lost);
    }
}

#[test]
fn a_volatile_enemy_explodes_once_after_its_warning() {
    let (mut arena, enemy) = facing(&["volatile"], 100.0);
    arena.hit(enemy, 100.0);
    let [(30, record)] = arena.hits_taken(30)[..] else { panic!("expected one hit, in tick 30") };
    assert_eq!(
        (record.hit.amount, record.hit.source),
        (22.0, DamageSource::Zone(Default::default()))
    );
    assert!(arena.cued(|cue| matches!(cue, Cue::EnemyBlast { .. })));
    assert_eq!(arena.hits_taken(60), []);
}

#[test]
fn a_summoner_calls_for_help_once() {
    let (mut arena, enemy) = facing(&["summoner"], 500.0);
    for (damage, enemies) in [(49.0, 1), (1.0, 3), (10.0, 3)] {
        arena.hit(enemy, damage);
        assert_eq!(arena.sim.scene().enemies.len(), enemies);
    }
}
