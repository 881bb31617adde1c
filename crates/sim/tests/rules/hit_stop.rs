use hitstop_clock::FreezeSource::{ComboKill, HullHit, ShieldBreak, ShieldHit};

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

#[test]
fn the_room_takes_the_longest_of_its_ships_freezes() {
    let mut arena = Arena::with_ship(|_| {});
    arena.add_ship(TEAMMATE, |_| {});
    arena.hurt(SHIP, 5.0);
    arena.hurt(TEAMMATE, 25.0);
    let freeze = arena.sim.step().freeze.unwrap();
    assert_eq!((freeze.ship, freeze.impact.length().as_millis()), (TEAMMATE, 45));
}

#[test]
fn one_ships_empty_bucket_does_not_refuse_a_teammates_freeze() {
    let mut arena = Arena::with_ship(|_| {});
    arena.add_ship(TEAMMATE, |_| {});
    let granted = (0..12).filter_map(|_| {
        arena.hurt(SHIP, 1.0);
        arena.freeze()
    });
    assert_eq!(granted.count(), 4);
    arena.hurt(TEAMMATE, 1.0);
    assert_eq!(arena.freeze(), Some((ShieldHit, 25)));
}
