use glam::Vec2;
use hitstop_protocol::GameMode;
use hitstop_protocol::state::{Life, Pickup, Prop, Rank, Role};
use hitstop_sim::Cue;

use crate::arena::{Arena, SHIP, TEAMMATE};
use crate::kit;

fn pickups(arena: &mut Arena) -> Vec<Pickup> {
    let pickup = |role| if let Role::Pickup(loot) = role { Some(loot.pickup) } else { None };
    arena.roles().into_iter().filter_map(pickup).collect()
}

fn add_prop(arena: &mut Arena, name: &str, x: f32) {
    let kind = arena.sim.content().prop_named(name).unwrap();
    arena.add_object(Vec2::X * x, Vec2::ZERO, Role::Prop(Prop { kind, hp: 60.0 }));
}

#[test]
fn an_orb_grows_with_depth_tier_and_rank() {
    let table = [
        ("2", 0, Rank::Common, 10),
        ("4", 0, Rank::Common, 20),
        ("2", 4, Rank::Common, 20),
        ("2", 0, Rank::Elite, 30),
    ];
    for (depth, tier, rank, value) in table {
        let mut arena =
            Arena::directed(&[("run.toml", "depth_xp = 2", &format!("depth_xp = {depth}"))]);
        let enemy = arena
            .add_inert("mite", 500.0, 0.0, |it| (it.species.tier, it.species.rank) = (tier, rank));
        arena.hit(enemy, 99.0);
        assert_eq!(pickups(&mut arena)[0], Pickup::Xp(value));
    }
}

#[test]
fn elites_and_champions_give_a_bonus_and_a_box_of_either_kind() {
    let table = [
        ("mite", Rank::Elite, 15, 1),
        ("mite", Rank::PackLeader, 15, 2),
        ("champion", Rank::Common, 50, 2),
    ];
    for (kind, rank, bonus, each) in table {
        let mut arena = Arena::directed(&[]);
        for _ in 0..9 {
            let enemy = arena
                .add_inert(kind, 500.0, 0.0, |it| (it.health.hp, it.species.rank) = (1.0, rank));
            assert!(arena.hit(enemy, 1.0).contains(&"enemy_kill"));
            arena.run(3);
        }
        let mut boxes = pickups(&mut arena);
        boxes.retain(|pickup| !matches!(pickup, Pickup::Xp(_)));
        assert_eq!((arena.sim.run().xp, boxes.len()), (9 * bonus, 9 * each));
        assert!(boxes.contains(&Pickup::WeaponBox) && boxes.contains(&Pickup::ArtifactBox));
    }
}

#[test]
fn a_boss_gives_each_ship_its_own_gifts_even_one_that_is_down() {
    let mut arena = Arena::directed(&[]);
    arena.change_ship(|ship| ship.vitals.hp = 10.0);
    arena.add_ship(TEAMMATE, |ship| {
        (ship.flight.position.x, ship.vitals.life) = (-900.0, Life::Defying { left: 200 });
    });
    let limb = arena.add_inert("limb", 100.0, 0.0, |enemy| enemy.health.hp = 1.0);
    arena.hit(limb, 1.0);
    arena.run(300);
    let gifts =
        arena.sim.scene().ships.into_iter().map(|it| (it.vitals.hp, it.build.picks.boss_boxes));
    assert_eq!(gifts.collect::<Vec<_>>(), [(40.0, 1), (80.0, 1)]);
}

#[test]
fn each_milestone_gives_its_xp_at_once() {
    let mut arena = Arena::directed(&[]);
    for (kills, xp) in [(9, 0), (1, 10), (15, 40), (25, 120), (50, 320), (100, 820)] {
        arena.kill(kills);
        arena.run(1);
        assert_eq!(arena.sim.run().xp, xp);
    }
}

#[test]
fn past_the_most_orbs_xp_goes_straight_to_the_squad() {
    let mut arena = Arena::directed(&[("loot.toml", "most_orbs = 400", "most_orbs = 2")]);
    arena.kill(5);
    arena.run(1);
    assert_eq!((pickups(&mut arena).len(), arena.sim.run().xp), (2, 30));
}

#[test]
fn orbs_fly_to_a_ship_only_within_its_magnet_range() {
    for (held, xp) in [(&[][..], 1), (&["tithe"], 3)] {
        let mut arena = Arena::holding(held);
        arena.add_object(Vec2::X * 95.0, Vec2::ZERO, Role::Pickup(Pickup::Xp(1).into()));
        arena.add_object(Vec2::Y * 105.0, Vec2::ZERO, Role::Pickup(Pickup::Xp(2).into()));
        arena.run(60);
        assert_eq!(arena.sim.run().xp, xp);
    }
}

#[test]
fn a_repair_mends_a_share_of_the_hull() {
    let mut arena = Arena::with_ship(|ship| ship.vitals.hp = 50.0);
    for hp in [80.0, 100.0] {
        arena.collect(Pickup::Repair);
        assert_eq!(arena.ship().vitals.hp, hp);
        assert!(arena.cued(|cue| matches!(cue, Cue::Collected { pickup: Pickup::Repair, .. })));
    }
}

#[test]
fn bullets_chip_a_prop_until_it_breaks_and_drops_its_loot() {
    let mut arena = Arena::directed(&[]);
    arena.grant("pulse");
    add_prop(&mut arena, "scrap", 200.0);
    let [behind] = arena.add_targets([(290.0, 0.0)]);
    let mut cues: Vec<_> = (0..42).flat_map(|_| arena.sim.step().cues.clone()).collect();
    cues.retain(|cue| !matches!(cue, Cue::Fired { .. }));
    let position = Vec2::X * 200.0;
    let hit = Cue::PropHit { position, damage: 25.0 };
    assert_eq!(cues, [hit, hit, hit, Cue::PropBroken { kind: Default::default(), position }]);
    assert_eq!(pickups(&mut arena), [&[Pickup::Xp(125); 4][..], &[Pickup::Repair]].concat());
    assert_eq!(arena.lost(behind), 0.0);
}

#[test]
fn a_touch_breaks_a_prop_whose_explosion_spares_a_shared_health_boss() {
    let mut arena = Arena::with_ship(|_| {});
    add_prop(&mut arena, "fuel", 30.0);
    let [target] = arena.add_targets([(200.0, 0.0)]);
    let limb = arena.add_inert("limb", 0.0, 200.0, |_| {});
    arena.run(1);
    assert_eq!((arena.lost(target), arena.lost(limb), arena.roles()), (120.0, 0.0, vec![]));
}

#[test]
fn props_are_scattered_up_to_their_limit() {
    let mut arena = Arena::directed(&[("loot.toml", "most_props = 0", "most_props = 3")]);
    for props in [1, 2, 3, 3] {
        arena.run(30);
        assert_eq!(arena.roles().len(), props);
    }
}

#[test]
fn loot_that_would_fall_in_an_asteroid_is_moved_out() {
    let mut arena = Arena::new(kit::plain(), 1, true, GameMode::Run);
    let rock = arena.sim.terrain().asteroids().nth(30).unwrap().clone();
    arena
        .add_ship(SHIP, |ship| ship.flight.position = rock.centre - Vec2::X * (rock.radius + 40.0));
    let scrap = Role::Prop(Prop { kind: Default::default(), hp: 1.0 });
    arena.add_object(rock.centre - Vec2::X * (rock.radius + 5.0), Vec2::ZERO, scrap);
    arena.run(1);
    let loot = arena.sim.scene().objects;
    assert_eq!(loot.len(), 5);
    assert!(loot.iter().all(|it| it.path.position.distance(rock.centre) > rock.radius + 11.0));
}
