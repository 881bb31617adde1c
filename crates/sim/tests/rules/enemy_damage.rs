use glam::Vec2;
use hitstop_protocol::state::{Bonus, Rank};
use hitstop_protocol::{DamageTag, Signal};
use hitstop_sim::Cue;

use crate::arena::{Arena, SHIP, assert_near};

#[test]
fn damage_dealt_carries_the_amount_the_place_and_the_tag() {
    let mut arena = Arena::with_ship(|_| {});
    let [enemy] = arena.add_targets([(100.0, 0.0)]);
    arena.strike(enemy, 7.0);
    let (position, tag) = (Vec2::X * 100.0, DamageTag::Bullet);
    assert_eq!(
        arena.run(1),
        [Signal::DamageDealt { ship: SHIP, enemy, damage: 7.0, position, tag }]
    );
}

#[test]
fn an_immunity_window_turns_a_hit_away_before_the_shield() {
    let mut arena = Arena::with_ship(|_| {});
    let until = arena.sim.tick() + 2;
    let enemy = arena.add_inert("lobber", 100.0, 0.0, |enemy| enemy.status.immune_until = until);
    for (shield, is_immune) in [(50.0, true), (40.0, false)] {
        arena.hit(enemy, 10.0);
        assert_eq!(arena.enemy(enemy).unwrap().health.shield, shield);
        assert_eq!(arena.cued(|cue| matches!(cue, Cue::Immune { .. })), is_immune);
    }
}

#[test]
fn an_enemys_shield_pings_and_passes_on_what_it_cannot_hold() {
    let mut arena = Arena::with_ship(|_| {});
    let enemy = arena.add_inert("lobber", 100.0, 0.0, |_| {});
    assert!(arena.hit(enemy, 30.0).is_empty());
    assert!(arena.cued(|cue| matches!(cue, Cue::Ping { .. })));
    assert_eq!(arena.hit(enemy, 30.0), ["damage_dealt"]);
    assert_eq!(arena.lost(enemy), 10.0);
}

#[test]
fn true_damage_skips_the_shield() {
    let mut arena = Arena::holding(&["spike"]);
    let enemy = arena.add_inert("lobber", 100.0, 0.0, |_| {});
    arena.run(10);
    assert_eq!((arena.lost(enemy), arena.enemy(enemy).unwrap().health.shield), (40.0, 50.0));
}

#[test]
fn shred_stacks_to_its_cap_and_wears_off() {
    let mut arena = Arena::holding(&["rasp"]);
    let [enemy] = arena.add_targets([(100.0, 0.0)]);
    let dealt = (0..20).filter_map(|_| arena.sim.step().weapon_hits.first().map(|hit| hit.dealt));
    assert_eq!(dealt.collect::<Vec<_>>(), [40.0, 50.0, 60.0, 60.0]);
    arena.change_ship(|ship| ship.build.weapons.clear());
    arena.run(60);
    arena.hit(enemy, 40.0);
    assert_eq!(arena.lost(enemy), 250.0);
}

#[test]
fn shred_comes_after_the_shield_and_before_the_cap() {
    for (kind, lost) in [("lobber", 15.0), ("champion", 50.0)] {
        let mut arena = Arena::with_ship(|_| {});
        let until = arena.sim.tick() + 9;
        let enemy = arena.add_inert(kind, 100.0, 0.0, |enemy| {
            (enemy.status.shred_stacks, enemy.status.shredded_until) = (2, until);
        });
        arena.hit(enemy, 60.0);
        assert_eq!(arena.lost(enemy), lost, "{kind}");
    }
}

#[test]
fn a_weapon_hit_pushes_and_stuns_all_but_pack_leaders_and_bosses() {
    let table = [
        ("mite", Rank::Common, true),
        ("mite", Rank::Elite, true),
        ("mite", Rank::PackLeader, false),
        ("champion", Rank::Common, false),
        ("limb", Rank::Common, false),
    ];
    for (kind, rank, yields) in table {
        let mut arena = Arena::with_ship(|ship| {
            ship.build.bonuses[Bonus::Knockback] = 100.0;
            ship.build.bonuses[Bonus::Stun] = 0.5;
        });
        let enemy = arena.add_inert(kind, 0.0, 200.0, |enemy| enemy.species.rank = rank);
        assert_eq!(arena.hit(enemy, 1.0), ["damage_dealt"]);
        let enemy = arena.enemy(enemy).unwrap();
        assert_near(enemy.body.push.y, if yields { 100.0 } else { 0.0 });
        assert_eq!(
            enemy.status.stunned_until.is_after(arena.sim.tick()),
            yields,
            "{kind} {rank:?}"
        );
    }
}

#[test]
fn stuns_delay_an_attack_and_do_not_add_up() {
    let first_hit = |stuns| {
        let mut arena = Arena::with_ship(|ship| ship.build.bonuses[Bonus::Stun] = 0.5);
        let enemy = arena.add_enemy("mite", 80.0, 0.0);
        (0..stuns).for_each(|_| arena.strike(enemy, 1.0));
        arena.hits_taken(200)[0].0
    };
    assert_eq!([first_hit(1), first_hit(3)], [first_hit(0) + 30; 2]);
}

#[test]
fn a_stun_that_an_attack_provokes_does_not_repeat_the_attack() {
    let mut arena = Arena::holding(&["failsafe"]);
    arena.add_enemy("mite", 80.0, 0.0);
    assert_eq!(arena.hits_taken(200).len(), 1);
}

#[test]
fn life_steal_mends_the_hull_up_to_full() {
    let mut arena = Arena::with_ship(|ship| {
        (ship.vitals.hp, ship.build.bonuses[Bonus::LifeSteal]) = (50.0, 0.25);
    });
    let [enemy] = arena.add_targets([(100.0, 0.0)]);
    for (damage, hp) in [(40.0, 60.0), (400.0, 100.0)] {
        arena.hit(enemy, damage);
        assert_eq!(arena.ship().vitals.hp, hp);
    }
}
