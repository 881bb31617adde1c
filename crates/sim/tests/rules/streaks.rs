use hitstop_protocol::Signal;

use crate::arena::{Arena, SHIP, names};

#[test]
fn a_weapon_fires_by_itself_and_its_signals_come_in_order() {
    let mut arena = Arena::with_ship(|ship| ship.build.weapons.push(Default::default()));
    arena.add_dummy(-280.0, 0.0, 10.0, 900.0);
    arena.add_dummy(0.0, 100.0, 10.0, 50.0);
    let (hit, kill) = (
        ["damage_dealt", "bullet_hit"],
        ["damage_dealt", "enemy_kill", "tagged_kill", "bullet_hit"],
    );
    assert_eq!(names(&arena.run(24)), [&hit[..], &kill].concat());
}

#[test]
fn each_milestone_fires_once_in_a_streak() {
    let mut arena = Arena::with_ship(|_| {});
    arena.kill(210);
    let milestones = arena.run(1).into_iter().filter_map(|signal| match signal {
        Signal::KillStreakMilestone { kills, .. } => Some(kills),
        _ => None,
    });
    assert!(milestones.eq([10, 25, 50, 100, 200]));
}

#[test]
fn a_streak_ends_after_two_seconds_without_a_kill() {
    let mut arena = Arena::with_ship(|_| {});
    arena.kill(3);
    arena.run(120);
    assert_eq!(arena.ship().tally.streak, 3);
    arena.run(1);
    assert_eq!((arena.ship().tally.streak, arena.ship().tally.kills), (0, 3));
}

#[test]
fn hull_damage_ends_a_streak_and_shield_damage_does_not() {
    for (shield, streak) in [(50.0, 3), (0.0, 0)] {
        let mut arena = Arena::with_ship(|ship| ship.vitals.shield = shield);
        arena.kill(3);
        arena.hurt(SHIP, 5.0);
        arena.run(1);
        assert_eq!(arena.ship().tally.streak, streak);
    }
}
