use glam::Vec2;
use hitstop_protocol::Angle;
use hitstop_protocol::state::{Bonus, Role};
use hitstop_sim::Cue;

use crate::arena::{Arena, SHIP, TEAMMATE, assert_near, count};

#[test]
fn a_nova_hurts_throws_and_stuns_and_then_waits_out_its_cooldown() {
    let mut arena = Arena::holding(&["failsafe"]);
    let [near, far] = arena.add_targets([(100.0, 0.0), (0.0, 220.0)]);
    arena.hurt(SHIP, 0.1);
    arena.run(1);
    assert!(arena.cued(|cue| matches!(cue, Cue::Triggered { ship: SHIP, .. })));
    let enemy = arena.enemy(near).unwrap();
    assert_near(enemy.body.push.x, 20.0);
    assert_eq!(enemy.status.stunned_until, arena.sim.tick() + 30);
    assert_eq!((arena.lost(near), arena.lost(far)), (10.0, 0.0));

    let next = (1..99).find(|_| {
        arena.change_ship(|ship| ship.flight = Default::default());
        arena.hurt(SHIP, 0.1);
        count(&arena.run(1), "damage_dealt") > 0
    });
    assert_eq!(next, Some(60));
}

#[test]
fn an_artifact_hears_only_its_own_ship() {
    let mut arena = Arena::holding(&["failsafe"]);
    arena.add_ship(TEAMMATE, |_| {});
    arena.add_targets([(100.0, 0.0)]);
    arena.hurt(TEAMMATE, 1.0);
    assert_eq!(count(&arena.run(1), "damage_dealt"), 0);
}

#[test]
fn a_tagged_trigger_ignores_other_tags() {
    for (nose, lost) in [(Vec2::X, 90.0), (Vec2::Y, 0.0)] {
        let mut arena = Arena::holding(&["lance"]);
        arena.change_ship(|ship| {
            (ship.flight.velocity, ship.flight.heading) = (Vec2::X * 400.0, Angle::of(nose));
        });
        let [_, ahead] = arena.add_targets([(30.0, 0.0), (nose * 400.0).into()]);
        arena.run_until("tbone_hit");
        assert_eq!(arena.lost(ahead), lost);
    }
}

#[test]
fn levels_strengthen_an_action_and_repeat_its_bonuses() {
    let mut arena = Arena::holding(&["tithe", "tithe"]);
    arena.change_ship(|ship| (ship.vitals.hp, ship.vitals.shield) = (10.0, 10.0));
    arena.kill(1);
    arena.run(1);
    let ship = arena.ship();
    assert_eq!((ship.vitals.hp, ship.vitals.shield), (25.0, 16.0));
    assert_eq!(ship.build.bonuses[Bonus::Magnet], 2.0);
}

#[test]
fn a_milestone_can_grant_star_power() {
    let mut arena = Arena::holding(&["star"]);
    arena.kill(10);
    arena.run(1);
    assert_eq!(arena.ship().vitals.star_power_left, 120);
}

#[test]
fn kills_set_off_kills_eight_deep_and_no_further() {
    let mut arena = Arena::holding(&["powder"]);
    let row: Vec<_> =
        (0..20).map(|i| arena.add_dummy(100.0 + 25.0 * i as f32, 0.0, 5.0, 1.0)).collect();
    for first in [0, 8] {
        arena.strike(row[first], 1.0);
        assert_eq!(count(&arena.run(1), "enemy_kill"), 8);
    }
}

#[test]
fn an_enemy_finished_by_a_nested_hit_dies_once() {
    let mut arena = Arena::holding(&["feedback"]);
    let enemy = arena.add_dummy(100.0, 0.0, 5.0, 5.0);
    arena.strike(enemy, 5.0);
    assert_eq!(count(&arena.run(1), "enemy_kill"), 1);
}

#[test]
fn hits_that_answer_hits_do_so_once_a_tick() {
    let mut arena = Arena::holding(&["feedback"]);
    let targets = arena.add_targets([(100.0, 0.0), (120.0, 0.0), (140.0, 0.0)]);
    assert_eq!(arena.hit(targets[0], 1.0).len(), 1 + 3);
}

#[test]
fn flame_zones_add_up_on_the_centres_inside_them_and_burn_out() {
    let mut arena = Arena::holding(&["torch"]);
    let targets = arena.add_targets([(5045.0, 0.0), (5000.0, 53.0)]);
    arena.kill(2);
    arena.run(90);
    assert_eq!(targets.map(|target| arena.lost(target)), [80.0, 0.0]);
    assert_eq!(arena.roles(), []);
}

#[test]
fn a_ship_keeps_its_sixteen_newest_flame_zones() {
    let mut arena = Arena::holding(&["torch"]);
    for x in 100..120 {
        let enemy = arena.add_dummy(x as f32 * 100.0, 0.0, 5.0, 1.0);
        arena.hit(enemy, 1.0);
    }
    let objects = arena.sim.scene().objects;
    assert_eq!(objects.len(), 16);
    assert!(
        objects.iter().all(|it| matches!(it.role, Role::Zone(_)) && it.path.position.x > 10_350.0)
    );
}
