use hitstop_protocol::state::{Bonus, Choice, Held, Loot, Picks, Pickup, Role, Ship};
use hitstop_protocol::{Answer, GameMode, ShipId};
use hitstop_sim::is_useful;

use crate::arena::{Arena, SHIP, TEAMMATE};

fn picks(arena: &mut Arena, ship: ShipId) -> Picks {
    arena.sim.ship(ship).unwrap().build.picks
}

/// Takes the first choice of every offer, and returns the offers.
fn answer_all(arena: &mut Arena, ship: ShipId) -> Vec<Vec<Choice>> {
    let answer = |_| {
        let Picks { offer, offer_number, .. } = picks(arena, ship);
        arena.sim.pick(ship, offer_number, Answer::Take(0));
        (!offer.is_empty()).then_some(offer)
    };
    (0..100).map_while(answer).collect()
}

#[test]
fn level_ups_cost_more_each_time_and_queue_up_as_offers_of_three() {
    let mut arena = Arena::with_ship(|_| {});
    arena.collect(Pickup::Xp(1000 + 1110 + 1239));
    assert_eq!((arena.sim.run().level_ups, arena.sim.run().xp), (2, 1239));
    let offers = answer_all(&mut arena, SHIP);
    assert_eq!(offers.len(), 2);
    let build = arena.ship().build;
    for offer in offers {
        assert!(matches!(offer[..], [a, b, c] if a != b && b != c && a != c));
        assert!(build.level_of(offer[0]) > 0);
    }
    assert_eq!(build.bonuses[Bonus::Ram], 1.0);
}

#[test]
fn a_stale_or_impossible_answer_does_nothing() {
    let mut arena = Arena::with_ship(|_| {});
    arena.collect(Pickup::Xp(3000));
    let first = picks(&mut arena, SHIP).offer_number;
    arena.sim.pick(SHIP, first, Answer::Take(0));
    let before = arena.ship();
    for (ship, offer, index) in
        [(SHIP, first, 0), (SHIP, first + 1, 3), (SHIP, first + 2, 0), (TEAMMATE, first + 1, 0)]
    {
        arena.sim.pick(ship, offer, Answer::Take(index));
        assert_eq!(arena.ship(), before);
    }
}

#[test]
fn a_newcomer_is_offered_the_squads_level_ups() {
    let mut arena = Arena::with_ship(|_| {});
    arena.collect(Pickup::Xp(3000));
    arena.add_ship(TEAMMATE, |_| {});
    arena.run(1);
    assert_eq!(answer_all(&mut arena, TEAMMATE).len(), 2);
}

#[test]
fn xp_is_shared_at_a_higher_cost_and_a_box_is_not() {
    let mut arena = Arena::with_ship(|_| {});
    arena.add_ship(TEAMMATE, |ship| ship.flight.position.x = 900.0);
    let orb = Loot { squad_size: 2, ..Pickup::Xp(3000).into() };
    arena.add_object(Default::default(), Default::default(), Role::Pickup(orb));
    arena.collect(Pickup::WeaponBox);
    assert_eq!([SHIP, TEAMMATE].map(|ship| answer_all(&mut arena, ship).len()), [2, 1]);
}

#[test]
fn boxes_offer_their_own_kind_until_the_slots_are_full_and_at_their_top_level() {
    for (pickup, weapons, artifacts) in
        [(Pickup::WeaponBox, vec![3, 3], vec![]), (Pickup::ArtifactBox, vec![], vec![2, 2])]
    {
        let mut arena = Arena::with_ship(|_| {});
        (0..12).for_each(|_| arena.collect(pickup));
        answer_all(&mut arena, SHIP);
        let build = arena.ship().build;
        assert_eq!(build.weapons.iter().map(|held| held.level).collect::<Vec<_>>(), weapons);
        assert_eq!(build.artifacts.iter().map(|held| held.level).collect::<Vec<_>>(), artifacts);
        assert!(build.upgrades.is_empty() && build.picks.offer.is_empty());
    }
}

#[test]
fn upgrades_raise_the_ships_defences_and_mend_it() {
    let mut arena = Arena::holding(&["plating", "overdrive"]);
    let ship = arena.ship();
    assert_eq!((ship.build.hp_max, ship.build.shield_max, ship.build.armor), (125.0, 60.0, 3.0));
    assert_eq!((ship.vitals.hp, ship.vitals.shield), (125.0, 60.0));
    arena.change_ship(|ship| (ship.vitals.hp, ship.vitals.shield) = (10.0, 10.0));
    arena.run(300);
    let vitals = arena.ship().vitals;
    assert_eq!((vitals.hp.round(), vitals.shield.round()), (20.0, 16.0));
}

fn with_an_offer() -> Arena {
    let mut arena = Arena::modded(GameMode::Empty, "");
    arena.collect(Pickup::Xp(1000));
    arena
}

#[test]
fn a_reroll_brings_other_cards_until_there_are_none_left() {
    let mut arena = with_an_offer();
    for is_left in [true, true, false] {
        let before = picks(&mut arena, SHIP).offer;
        arena.answer(SHIP, Answer::Reroll);
        let after = picks(&mut arena, SHIP).offer;
        assert_eq!(
            after.iter().filter(|it| before.contains(it)).count(),
            if is_left { 0 } else { 3 }
        );
    }
}

#[test]
fn a_banished_card_is_replaced_and_never_comes_again() {
    let mut arena = with_an_offer();
    let before = picks(&mut arena, SHIP).offer;
    (0..2).for_each(|_| arena.answer(SHIP, Answer::Banish(0)));
    assert_eq!(picks(&mut arena, SHIP).offer[..2], before[1..]);
    arena.collect(Pickup::Xp(100_000));
    assert!(answer_all(&mut arena, SHIP).iter().all(|offer| !offer.contains(&before[0])));
}

#[test]
fn a_skip_repairs_and_gives_no_card() {
    let mut arena = with_an_offer();
    arena.change_ship(|ship| ship.vitals.hp = 50.0);
    arena.answer(SHIP, Answer::Skip);
    let Ship { build, vitals, .. } = arena.ship();
    assert_eq!(
        (vitals.hp, build.picks.offer.len() + build.weapons.len() + build.upgrades.len()),
        (60.0, 0)
    );
}

#[test]
fn a_fusion_is_offered_first_once_both_parts_are_ready_and_takes_their_place() {
    let mut arena = Arena::modded(GameMode::Empty, "");
    let fused = arena.sim.content().weapon_named("fused").unwrap();
    ["orbit", "orbit", "drone"].into_iter().for_each(|name| arena.grant(name));
    assert!(!is_useful(&arena.sim.content().clone(), &arena.ship().build, Choice::Weapon(fused)));
    arena.grant("drone");
    arena.collect(Pickup::Xp(1000));
    arena.answer(SHIP, Answer::Take(0));
    assert_eq!(arena.ship().build.weapons, [Held { kind: fused, level: 2 }]);
}
