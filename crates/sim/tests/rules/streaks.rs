use hitstop_protocol::Signal;
use hitstop_protocol::state::Rank;

use crate::arena::{Arena, SHIP, TEAMMATE, names};

#[test]
fn a_weapon_fires_by_itself_and_its_signals_come_in_order() {
    let mut arena = Arena::holding(&["pulse"]);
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

#[test]
fn each_ship_keeps_its_own_statistics() {
    let mut arena = Arena::with_ship(|_| {});
    arena.add_ship(TEAMMATE, |_| {});
    let elite = arena.add_inert("mite", 500.0, 0.0, |enemy| enemy.species.rank = Rank::Elite);
    arena.kill(2);
    arena.hurt(SHIP, 80.0);
    arena.hit(elite, 999.0);
    arena.run(130);
    arena.kill(1);
    arena.hurt(SHIP, 25.0);
    arena.run(1);
    let record = arena.ship().record;
    assert_eq!((record.kills, record.elite_kills, record.best_streak), (4, 1, 3));
    assert_eq!((record.damage_dealt, record.damage_taken, record.lowest_hull), (43.0, 75.0, 0.75));
    assert_eq!(arena.sim.ship(TEAMMATE).unwrap().record, Default::default());
}
