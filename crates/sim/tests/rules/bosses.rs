use hitstop_protocol::state::Rank;

use crate::arena::{Arena, assert_near};

#[test]
fn a_hit_on_a_sharer_is_capped_by_the_living_pool() {
    let mut arena = Arena::with_ship(|_| {});
    let core = arena.add_inert("core", 500.0, 0.0, |_| {});
    let limb = arena.add_inert("limb", -500.0, 0.0, |enemy| enemy.health.hp = 1.0);
    arena.hit(core, 999.0);
    assert_near(arena.lost(core), 60.0);
    arena.strike(limb, 1.0);
    arena.hit(core, 999.0);
    assert_near(arena.lost(core), 110.0);
    arena.run(1);
    let pool = arena.sim.run().boss;
    assert_eq!((pool.hp, pool.hp_max, pool.sharers), (890, 1000, 1));
}

#[test]
fn a_champion_takes_capped_hits_with_a_cooldown_of_its_own_and_one_for_all() {
    for (second, wait) in [(0, 12), (1, 3)] {
        let mut arena = Arena::with_ship(|_| {});
        let champions = [500.0, -500.0].map(|x| arena.add_inert("champion", x, 0.0, |_| {}));
        arena.hit(champions[0], 999.0);
        assert_eq!(arena.lost(champions[0]), 50.0);
        assert_eq!((1..30).find(|_| !arena.hit(champions[second], 1.0).is_empty()), Some(wait));
    }
}

#[test]
fn anchors_guard_a_boss_until_the_last_falls() {
    let mut arena = Arena::with_ship(|_| {});
    let core = arena.add_inert("core", 500.0, 0.0, |_| {});
    for pylon in [200.0, -200.0].map(|y| arena.add_inert("pylon", 0.0, y, |_| {})) {
        assert!(arena.hit(core, 10.0).is_empty());
        assert_eq!(arena.hit(pylon, 100.0), ["damage_dealt", "boss_anchor_destroyed"]);
    }
    assert_eq!(arena.hit(core, 10.0), ["damage_dealt"]);
    assert_eq!(arena.ship().tally.kills, 0);
}

#[test]
fn only_the_last_sharer_is_the_boss_kill_even_within_one_tick() {
    let mut arena = Arena::with_ship(|_| {});
    let limbs = [500.0, -500.0].map(|x| arena.add_inert("limb", x, 0.0, |it| it.health.hp = 1.0));
    arena.strike(limbs[0], 1.0);
    let body = ["damage_dealt", "boss_body_kill"];
    assert_eq!(arena.hit(limbs[1], 1.0), [&body[..], &body, &["boss_kill"]].concat());
    assert_eq!(arena.ship().tally.streak, 0);
}

#[test]
fn a_new_phase_keeps_the_health_and_begins_immune() {
    let mut arena = Arena::with_ship(|_| {});
    let larva = arena.add_inert("larva", 900.0, 0.0, |_| {});
    for _ in 0..2 {
        assert_eq!(arena.hit(larva, 25.0), ["damage_dealt"]);
    }
    let [next] = &arena.sim.scene().enemies[..] else { panic!("expected one body") };
    assert_eq!(Some(next.species.kind), arena.sim.content().enemy_named("limb"));
    assert_eq!((next.health.hp, next.species.hp_max), (50.0, 100.0));
    assert_eq!((1..99).find(|_| !arena.hit(next.id, 1.0).is_empty()), Some(60));
}

#[test]
fn a_new_phase_keeps_its_rank() {
    let mut arena = Arena::with_ship(|_| {});
    arena.add_inert("larva", 900.0, 0.0, |it| (it.health.hp, it.species.rank) = (9.0, Rank::Elite));
    arena.run(1);
    let species = arena.sim.scene().enemies[0].species;
    assert_eq!(
        (Some(species.kind), species.rank),
        (arena.sim.content().enemy_named("limb"), Rank::Elite)
    );
}
