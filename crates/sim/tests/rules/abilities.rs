use hitstop_protocol::state::{Life, Role};
use hitstop_protocol::{GameMode, Presses, ShipId};

use crate::arena::{Arena, SHIP, TEAMMATE};

#[test]
fn an_ability_acts_once_for_each_cooldown() {
    let mut arena =
        Arena::modded(GameMode::Empty, "[[ship]]\nname = 'kestrel'\nability.warps = false");
    for _ in 0..2 {
        arena.press(SHIP, Presses::press_warp);
        arena.run(1);
        assert_eq!(arena.roles().iter().filter(|it| matches!(it, Role::Shot(_))).count(), 4);
    }
    assert_eq!(arena.ship().flight.position.length(), 0.0);
}

#[test]
fn a_passive_with_a_radius_helps_the_teammates_within_it() {
    let mut arena = Arena::modded(GameMode::Empty, "");
    arena.change_ship(|ship| ship.vitals.hp = 50.0);
    for (id, y) in [(TEAMMATE, 250.0), (ShipId(2), 350.0)] {
        arena.add_ship(id, |ship| (ship.flight.position.y, ship.vitals.hp) = (y, 50.0));
    }
    arena.press(SHIP, Presses::press_boost);
    arena.run(1);
    let hulls: Vec<_> = arena.sim.scene().ships.iter().map(|ship| ship.vitals.hp).collect();
    assert_eq!(hulls, [60.0, 60.0, 50.0]);
}

#[test]
fn a_wreck_can_still_strike_what_is_near() {
    let mut arena = Arena::modded(GameMode::Empty, "");
    let [near, far] = arena.add_targets([(150.0, 0.0), (250.0, 0.0)]);
    arena.change_ship(|ship| {
        (ship.vitals.hp, ship.vitals.life) = (0.0, Life::Wrecked { tended_for: 0 })
    });
    for _ in 0..2 {
        arena.press(SHIP, Presses::press_warp);
        arena.run(1);
    }
    assert_eq!([arena.lost(near), arena.lost(far)], [30.0, 0.0]);
}

#[test]
fn an_artifacts_cost_is_paid_once() {
    let mut arena = Arena::modded(GameMode::Empty, "");
    for _ in 0..2 {
        arena.grant("pact");
        let ship = arena.ship();
        assert_eq!((ship.build.hp_max, ship.vitals.hp), (75.0, 75.0));
    }
}
