use glam::Vec2;
use hitstop_clock::FreezeSource;
use hitstop_protocol::state::Phase;
use hitstop_protocol::{DamageSource, EnemyId};
use hitstop_sim::{LifeStage, Scripted, life_stage};

use crate::arena::{Arena, SHIP, names};

fn run_to_phase(arena: &mut Arena, id: EnemyId, phase: Phase) {
    let reached = (0..600).any(|_| {
        arena.run(1);
        arena.enemy(id).unwrap().brain.phase == phase
    });
    assert!(reached, "never reached {phase:?}");
}

fn strike(arena: &mut Arena, enemy: EnemyId, damage: f32) {
    arena.sim.script(arena.sim.tick() + 1, Scripted::Strike { ship: SHIP, enemy, damage });
}

#[test]
fn each_kind_closes_in_and_lands_its_attack() {
    for (name, source) in [
        ("mite", DamageSource::Blast as fn(_) -> _),
        ("needler", DamageSource::Bullet),
        ("charger", DamageSource::Slam),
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

    strike(&mut arena, charger, 10.0);
    assert_eq!(arena.run(1), []);
    run_to_phase(&mut arena, charger, Phase::Recover);
    strike(&mut arena, charger, 10.0);
    assert_eq!(names(&arena.run(1)), ["damage_dealt"]);
}

#[test]
fn an_enemy_dies_once_and_in_stages() {
    let mut arena = Arena::with_ship(|_| {});
    let dummy = arena.add_dummy(300.0, 0.0, 10.0, 5.0);
    (0..2).for_each(|_| strike(&mut arena, dummy, 5.0));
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
