use hitstop_protocol::state::{EventProgress, Loot, Phase, Pickup, Role};
use hitstop_protocol::{DamageSource, GameMode};

use crate::arena::Arena;

const NAMES: [&str; 6] = ["ring", "stampede", "meteors", "courier", "beacon", "ambush"];
const LONG_LEVEL: &str = "[[level]]\nname = 'Calm'\nseconds = 200\n";

/// At the start of the only event that there is.
fn during(name: &str) -> (Arena, EventProgress) {
    let others = NAMES.iter().filter(|it| **it != name);
    let removals: String =
        others.map(|it| format!("[[event]]\nname = '{it}'\nremove = true\n")).collect();
    let mut arena = Arena::modded(GameMode::Run, &format!("{LONG_LEVEL}{removals}"));
    let event = (0..300).find_map(|_| (arena.run(1), arena.sim.run().event).1).unwrap();
    (arena, event)
}

/// Whether the squad won it.
fn finish(arena: &mut Arena) -> bool {
    (0..400).find_map(|_| (arena.run(1), arena.sim.run().event.unwrap().result).1).unwrap().1
}

fn boxes(arena: &mut Arena) -> usize {
    let is_box = |it: &&Role| {
        matches!(it, Role::Pickup(Loot { pickup: Pickup::WeaponBox | Pickup::ArtifactBox, .. }))
    };
    arena.roles().iter().filter(is_box).count()
        + usize::from(!arena.ship().build.picks.offer.is_empty())
}

#[test]
fn a_ring_hurts_only_those_outside_it() {
    for is_inside in [true, false] {
        let (mut arena, event) = during("ring");
        if is_inside {
            arena.change_ship(|ship| ship.flight.position = event.centre);
        }
        let hits = arena.hits_taken(290);
        assert_eq!(hits.is_empty(), is_inside);
        assert!(hits.iter().all(|(_, hit)| hit.hit.source == DamageSource::Hazard));
    }
}

#[test]
fn a_stampede_is_a_line_of_enemies_that_all_strike_one_way() {
    let (mut arena, _) = during("stampede");
    arena.run(122);
    let enemies = arena.sim.scene().enemies;
    assert_eq!(enemies.len(), 4);
    assert!(
        enemies
            .iter()
            .all(|it| it.brain.phase == Phase::Strike && it.brain.aim == enemies[0].brain.aim)
    );
}

#[test]
fn the_first_meteor_is_aimed_at_the_ship_and_warns_before_it_lands() {
    let (mut arena, _) = during("meteors");
    assert!(arena.hits_taken(170).is_empty());
    assert_eq!(arena.roles().iter().filter(|it| matches!(it, Role::Zone(_))).count(), 3);
    assert_eq!(arena.hits_taken(30).len(), 1);
}

#[test]
fn a_courier_pays_if_it_is_killed_and_otherwise_leaves() {
    for is_killed in [true, false] {
        let (mut arena, _) = during("courier");
        arena.run(140);
        let courier = arena.sim.scene().enemies[0].id;
        arena.strike(courier, if is_killed { 1e5 } else { 1.0 });
        assert_eq!(finish(&mut arena), is_killed);
        arena.run(30);
        assert_eq!((arena.enemy(courier), boxes(&mut arena) > 0), (None, is_killed));
    }
}

#[test]
fn a_beacon_pays_only_if_it_is_held() {
    for is_held in [true, false] {
        let (mut arena, event) = during("beacon");
        if is_held {
            arena.change_ship(|ship| ship.flight.position = event.centre);
        }
        assert_eq!(finish(&mut arena), is_held);
        arena.run(5);
        assert_eq!(boxes(&mut arena), usize::from(is_held));
    }
}

#[test]
fn an_ambush_surrounds_the_ship() {
    let (mut arena, _) = during("ambush");
    arena.run(122);
    let (enemies, centre) = (arena.sim.scene().enemies, arena.ship().flight.position);
    let offsets = enemies.iter().map(|it| it.body.position - centre);
    assert_eq!(enemies.len(), 6);
    assert!(
        offsets.clone().all(|it| it.length() > 300.0)
            && offsets.sum::<glam::Vec2>().length() < 200.0
    );
}

#[test]
fn no_event_repeats_until_all_have_come() {
    let mut arena = Arena::modded(GameMode::Run, LONG_LEVEL);
    arena.change_ship(|ship| ship.vitals.star_power_left = 6000);
    let mut kinds: Vec<_> = (0..2800)
        .filter_map(|_| (arena.run(1), arena.sim.run().event).1)
        .map(|it| it.kind)
        .collect();
    kinds.dedup();
    kinds.truncate(NAMES.len());
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds.len(), NAMES.len());
}
