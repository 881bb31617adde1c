use hitstop_clock::Scope::{self, Personal, Room};
use hitstop_protocol::FreezeSource::{ComboKill, HullHit, ShieldBreak, ShieldHit};
use hitstop_protocol::ShipId;
use hitstop_sim::Cue;

use crate::arena::{Arena, SHIP, TEAMMATE};

#[test]
fn the_events_of_one_tick_merge_in_their_order() {
    let table = [
        // shield, kills, hits, freeze
        (50.0, 0, &[25.0][..], (ShieldHit, 45)),
        (50.0, 0, &[5.0, 40.0], (ShieldHit, 29)),
        (50.0, 0, &[5.0, 45.0], (ShieldBreak, 100)),
        (0.0, 0, &[50.0], (HullHit, 70)),
        (0.0, 0, &[10.0, 80.0], (HullHit, 46)),
        (0.0, 0, &[900.0], (HullHit, 100)),
        (50.0, 1, &[], (ComboKill, 14)),
        (50.0, 2, &[], (ComboKill, 30)),
        (50.0, 3, &[], (ComboKill, 70)),
        (50.0, 9, &[], (ComboKill, 70)),
        (50.0, 1, &[25.0], (ComboKill, 14)),
        (0.0, 1, &[50.0], (ComboKill, 14)),
        (50.0, 3, &[50.0], (ShieldBreak, 100)),
    ];
    for (shield, kills, hits, freeze) in table {
        let mut arena = Arena::with_ship(|ship| ship.vitals.shield = shield);
        arena.kill(kills);
        hits.iter().for_each(|&damage| arena.hurt(SHIP, damage));
        assert_eq!(arena.freeze(), Some(freeze), "shield {shield}, {kills} kills, hits {hits:?}");
        assert_eq!(arena.freeze(), None);
    }
}

#[test]
fn a_combo_waits_out_its_cooldown_and_counts_the_last_six_ticks() {
    for (earlier_kill, millis) in [(30, 14), (31, 30)] {
        let mut arena = Arena::with_ship(|_| {});
        let freezes: Vec<_> = (0..=40)
            .filter_map(|tick| {
                arena.kill(usize::from([0, earlier_kill, 36].contains(&tick)));
                arena.freeze().map(|(_, millis)| (tick, millis))
            })
            .collect();
        assert_eq!(freezes, [(0, 14), (36, millis)]);
    }
}

fn pair() -> Arena {
    let mut arena = Arena::with_ship(|ship| ship.vitals.shield = 0.0);
    arena.add_ship(TEAMMATE, |ship| ship.vitals.shield = 0.0);
    arena
}

fn freezes(arena: &mut Arena) -> Vec<(ShipId, Scope, u128)> {
    arena
        .sim
        .step()
        .freezes
        .iter()
        .map(|it| (it.ship, it.scope, it.impact.length().as_millis()))
        .collect()
}

#[test]
fn the_room_takes_the_longest_heavy_hit_and_light_ones_are_personal() {
    let table = [
        // the ship's hit, its teammate's, freezes
        (50.0, 75.0, &[(TEAMMATE, Room, 85)][..]),
        (25.0, 75.0, &[(SHIP, Personal, 55), (TEAMMATE, Room, 85)]),
        (25.0, 5.0, &[(SHIP, Personal, 55), (TEAMMATE, Personal, 43)]),
    ];
    for (own, theirs, expected) in table {
        let mut arena = pair();
        arena.hurt(SHIP, own);
        arena.hurt(TEAMMATE, theirs);
        assert_eq!(freezes(&mut arena), expected);
        let is_unplayed = |cue: &&Cue| matches!(cue, Cue::UnplayedFreeze { .. });
        assert_eq!(arena.sim.outcome().cues.iter().filter(is_unplayed).count(), 2 - expected.len());
    }
}

#[test]
fn even_the_longest_combo_is_personal_in_a_squad() {
    let mut arena = pair();
    arena.kill(5);
    assert_eq!(freezes(&mut arena), [(SHIP, Personal, 70)]);
}

#[test]
fn scratches_use_up_neither_a_heavy_hits_freeze_nor_a_teammates() {
    let mut arena = pair();
    let granted = (0..12).flat_map(|_| {
        arena.hurt(SHIP, 1.0);
        freezes(&mut arena)
    });
    assert_eq!(granted.count(), 1);
    arena.hurt(SHIP, 50.0);
    arena.hurt(TEAMMATE, 1.0);
    assert_eq!(freezes(&mut arena), [(SHIP, Room, 70), (TEAMMATE, Personal, 40)]);
}
