use glam::Vec2;
use hitstop_protocol::state::{Phase, Role};
use hitstop_protocol::{DamageSource, EnemyId, FreezeSource};
use hitstop_sim::{Cue, LifeStage, life_stage};

use crate::arena::{Arena, SHIP, names};

fn run_to_phase(arena: &mut Arena, id: EnemyId, phase: Phase) {
    let reached = (0..600).any(|_| {
        arena.run(1);
        arena.enemy(id).unwrap().brain.phase == phase
    });
    assert!(reached, "never reached {phase:?}");
}

#[test]
fn each_kind_closes_in_and_lands_its_attack() {
    for (name, source) in [
        ("mite", DamageSource::Blast as fn(_) -> _),
        ("needler", DamageSource::Bullet),
        ("charger", DamageSource::Slam),
        ("lobber", DamageSource::Zone),
    ] {
        let mut arena = Arena::with_ship(|_| {});
        arena.add_enemy(name, 600.0, 100.0);
        arena.run_until("shield_hit");
        let kind = arena.sim.content().enemy_named(name).unwrap();
        assert_eq!(arena.sim.outcome().damage_records[0].hit.source, source(kind));
    }
}

#[test]
fn a_slam_hits_once_and_overwrites_the_freeze_of_the_shield_that_it_breaks() {
    let mut arena = Arena::with_ship(|ship| ship.vitals.shield = 1.0);
    arena.add_enemy("charger", 100.0, 0.0);
    let freezes: Vec<_> = (0..150).filter_map(|_| arena.freeze()).collect();
    assert_eq!(freezes, [(FreezeSource::ChargerSlam, 120)]);
    assert_eq!(arena.ship().vitals.hp, 100.0);
    assert!(arena.ship().flight.position.x < -100.0, "the slam throws the ship");
}

#[test]
fn a_charger_aims_at_the_end_of_its_wind_up_and_is_immune_while_it_lunges() {
    let mut arena = Arena::with_ship(|_| {});
    let charger = arena.add_enemy("charger", 200.0, 0.0);
    run_to_phase(&mut arena, charger, Phase::WindUp);
    arena.add_ship(SHIP, |ship| ship.flight.position = Vec2::new(200.0, 900.0));
    run_to_phase(&mut arena, charger, Phase::Strike);
    assert!(arena.enemy(charger).unwrap().brain.aim.direction().y > 0.99);

    arena.strike(charger, 10.0);
    assert_eq!(arena.run(1), []);
    assert!(arena.cued(|cue| matches!(cue, Cue::Immune { .. })));
    run_to_phase(&mut arena, charger, Phase::Recover);
    arena.strike(charger, 10.0);
    assert_eq!(names(&arena.run(1)), ["damage_dealt"]);
}

#[test]
fn an_enemy_dies_once_and_in_stages() {
    let mut arena = Arena::with_ship(|_| {});
    let dummy = arena.add_dummy(300.0, 0.0, 10.0, 5.0);
    (0..2).for_each(|_| arena.strike(dummy, 5.0));
    assert_eq!(names(&arena.run(1)), ["damage_dealt", "enemy_kill", "tagged_kill"]);

    let stage =
        |arena: &mut Arena| arena.enemy(dummy).map(|it| life_stage(&it.health, arena.sim.tick()));
    assert_eq!(stage(&mut arena), Some(LifeStage::FrozenForLag));
    arena.run(10);
    assert!(matches!(stage(&mut arena), Some(LifeStage::Dying { .. })));
    arena.run(10);
    assert_eq!(stage(&mut arena), None);
}

#[test]
fn enemies_in_one_place_part() {
    let mut arena = Arena::with_ship(|_| {});
    let pair = [arena.add_enemy("mite", 2000.0, 0.0), arena.add_enemy("mite", 2000.0, 0.0)];
    arena.run(40);
    let [a, b] = pair.map(|id| arena.enemy(id).unwrap().body.position);
    assert!(a.distance(b) > 19.0, "{a} and {b}");
}

#[test]
fn a_slam_is_cued_for_the_ship_that_it_hits() {
    let mut arena = Arena::with_ship(|_| {});
    arena.add_enemy("charger", 100.0, 0.0);
    arena.run_until("shield_hit");
    assert!(arena.cued(|&cue| cue == Cue::Slam { ship: SHIP }));
}

#[test]
fn the_dead_are_neither_shot_nor_rammed() {
    let mut arena = Arena::with_ship(|_| {});
    let dummy = arena.add_dummy(40.0, 0.0, 10.0, 5.0);
    arena.hit(dummy, 5.0);
    arena.grant("prism");
    arena.change_ship(|ship| ship.flight.velocity = Vec2::X * 400.0);
    assert_eq!(arena.run(10), []);
    assert_eq!(arena.ship().guns.cooldowns, [0]);
}

#[test]
fn a_split_leaves_offspring_that_are_untouchable_at_first() {
    let mut arena = Arena::with_ship(|_| {});
    let parent = arena.add_enemy("lobber", 200.0, 0.0);
    arena.hit(parent, 999.0);
    let mut young = arena.sim.scene().enemies;
    young.retain(|enemy| enemy.id != parent);
    assert_eq!(young.len(), 3);
    arena.grant("prism");
    for _ in 0..8 {
        assert!(arena.hit(young[0].id, 1.0).is_empty());
    }
    assert!(arena.hit(young[0].id, 1.0).contains(&"bullet_hit"));
}

#[test]
fn a_parting_volley_is_fired_on_death() {
    let mut arena = Arena::with_ship(|_| {});
    let needler = arena.add_enemy("needler", 900.0, 0.0);
    arena.hit(needler, 999.0);
    assert_eq!(arena.roles().iter().filter(|role| matches!(role, Role::EnemyShot(_))).count(), 4);
}
