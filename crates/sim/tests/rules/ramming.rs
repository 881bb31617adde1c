use glam::Vec2;
use hitstop_protocol::{Angle, FreezeSource, GameMode, HitKind, Presses, RamTag, Signal};
use hitstop_sim::weak_point;

use crate::arena::{Arena, SHIP, TEAMMATE, assert_near};

fn coasting_at(speed: f32) -> Arena {
    Arena::with_ship(|ship| ship.flight.velocity = Vec2::X * speed)
}

#[test]
fn a_ram_hurts_by_speed_throws_the_enemy_and_bleeds_the_ship() {
    let mut arena = coasting_at(400.0);
    let dummy = arena.add_dummy(120.0, 0.0, 10.0, 500.0);
    let Signal::TboneHit { tag, speed, damage, .. } = arena.run_until("tbone_hit") else {
        panic!()
    };
    assert_eq!(tag, RamTag::Tbone);
    assert_eq!(damage, (40.0 + (speed - 150.0) / 4850.0 * 960.0).round());

    let enemy = arena.enemy(dummy).unwrap();
    assert_eq!(enemy.health.hp, 500.0 - damage);
    assert!(enemy.body.push.x > speed * 0.8);
    assert_near(arena.ship().flight.velocity.length(), speed * 0.8);
}

#[test]
fn rapier_goes_on_from_where_the_contact_left_the_ship() {
    let mut arena = coasting_at(600.0);
    arena.add_dummy(120.0, 0.0, 60.0, 5000.0);
    arena.run_until("tbone_hit");
    let after = arena.ship().flight;
    arena.run(1);
    let next = arena.ship().flight;
    assert_near(next.velocity.x, after.velocity.x * 0.99);
    assert_near(next.position.x, after.position.x + next.velocity.x / 60.0);
}

#[test]
fn the_lighter_body_is_pushed_out_further() {
    for (radius, ship_share) in [(10.0, 0.2), (40.0, 0.8)] {
        let mut arena = coasting_at(0.0);
        // Five units into the flat stern.
        let x = -(0.8 * 0.8 * 28.0 + radius - 5.0);
        let dummy = arena.add_dummy(x, 0.0, radius, 500.0);
        assert_eq!(arena.run(1), [], "a bump does no damage");
        assert_near(arena.ship().flight.position.x, 5.0 * ship_share);
        assert_near(x - arena.enemy(dummy).unwrap().body.position.x, 5.0 * (1.0 - ship_share));
    }
}

#[test]
fn a_ram_outside_the_forward_arc_is_not_a_t_bone() {
    let mut arena = Arena::with_ship(|ship| {
        (ship.flight.velocity, ship.flight.heading) = (Vec2::X * 400.0, Angle::of(Vec2::Y));
    });
    arena.add_dummy(100.0, 0.0, 10.0, 500.0);
    assert!(matches!(arena.run_until("tbone_hit"), Signal::TboneHit { tag: RamTag::Ram, .. }));
}

#[test]
fn the_contact_cooldown_is_kept_for_each_pair_of_enemy_and_ship() {
    let mut arena = coasting_at(0.0);
    let dummies = [arena.add_dummy(25.0, 14.0, 10.0, 9e3), arena.add_dummy(25.0, -14.0, 10.0, 9e3)];
    // Throws a ship at the first enemy, and lists what it rams in that tick.
    let ram = |arena: &mut Arena, id, at: Vec2| -> Vec<_> {
        arena.add_ship(id, |ship| {
            (ship.flight.position, ship.flight.velocity) = (at, Vec2::X * 400.0)
        });
        let rammed = arena.run(1).into_iter().filter_map(|signal| match signal {
            Signal::TboneHit { ship, enemy, .. } if ship == id => Some(enemy),
            _ => None,
        });
        rammed.collect()
    };
    let behind_first = |arena: &mut Arena| {
        let body = arena.enemy(dummies[0]).unwrap().body;
        body.position + body.push / 60.0 - Vec2::X * 34.0
    };
    assert_eq!(ram(&mut arena, SHIP, Vec2::X * 8.0), dummies, "two enemies both register");

    let at = behind_first(&mut arena);
    assert!(ram(&mut arena, TEAMMATE, at).contains(&dummies[0]), "another ship is not let through");
    arena.sim.remove_ship(TEAMMATE);
    let next_hit = (2..30).find(|_| {
        let at = behind_first(&mut arena);
        ram(&mut arena, SHIP, at).contains(&dummies[0])
    });
    assert_eq!(next_hit, Some(15));
}

#[test]
fn a_ship_at_the_speed_limit_does_not_pass_through_a_small_enemy() {
    for x in (100..190).step_by(6) {
        let mut arena = coasting_at(5000.0);
        arena.add_dummy(x as f32, 0.0, 2.0, 5000.0);
        assert!(arena.run(4).iter().any(|signal| signal.name() == "tbone_hit"), "at {x}");
    }
}

fn boosting(the_mod: &str) -> Arena {
    let mut arena = Arena::modded(GameMode::Empty, the_mod);
    arena.press(SHIP, Presses::press_boost);
    arena
}

fn ram_damages(signals: &[Signal]) -> Vec<f32> {
    let damage =
        |it: &Signal| if let Signal::TboneHit { damage, .. } = *it { Some(damage) } else { None };
    signals.iter().filter_map(damage).collect()
}

#[test]
fn a_rammed_body_flies_on_and_its_kills_are_the_ships() {
    let mut arena = boosting("");
    arena.add_dummy(200.0, 0.0, 10.0, 10.0);
    let beyond = arena.add_dummy(500.0, 0.0, 10.0, 10.0);
    arena.run_until("enemy_kill");
    // The ship goes back, so that only the body gets there.
    arena.change_ship(|ship| ship.flight.position.x = -500.0);
    let kill = arena.run_until("enemy_kill");
    assert_eq!(
        (kill.enemy(), &arena.sim.outcome().kills[..]),
        (Some(beyond), &[(SHIP, HitKind::Ram)][..])
    );
}

#[test]
fn a_ram_into_a_tight_pack_earns_the_longest_combo_freeze() {
    let mut arena = boosting("");
    for (x, y) in [(200.0, 0.0), (222.0, 12.0), (222.0, -12.0)] {
        arena.add_dummy(x, y, 10.0, 10.0);
    }
    let freezes: Vec<_> = (0..30).filter_map(|_| arena.freeze()).collect();
    assert_eq!(freezes, [(FreezeSource::ComboKill, 70)]);
}

#[test]
fn a_ram_kill_refunds_part_of_the_boost() {
    let cooldown_after = |hp| {
        let mut arena = boosting("");
        arena.add_dummy(100.0, 0.0, 10.0, hp);
        arena.run(12);
        arena.ship().flight.boost_cooldown
    };
    assert_eq!(cooldown_after(1000.0) - cooldown_after(10.0), 27);
}

#[test]
fn a_shell_stops_all_but_a_ram_which_opens_it_for_a_while() {
    let mut arena = boosting("");
    let enemy = arena.add_inert("shelled", 150.0, 0.0, |_| {});
    let loss_to_a_hit = |arena: &mut Arena| {
        let before = arena.lost(enemy);
        arena.hit(enemy, 100.0);
        (arena.lost(enemy) - before).round()
    };
    assert_eq!(loss_to_a_hit(&mut arena), 10.0);
    assert!(ram_damages(&[arena.run_until("tbone_hit")])[0] > 350.0);
    arena.change_ship(|ship| ship.flight.position.y = 2000.0);
    assert_eq!(loss_to_a_hit(&mut arena), 100.0);
    arena.run(120);
    assert_eq!(loss_to_a_hit(&mut arena), 10.0);
}

#[test]
fn a_shell_with_a_weak_point_opens_only_from_that_side() {
    let [from_that_side, from_the_other] = [1.0, -1.0].map(|side| {
        let mut arena =
            Arena::modded(GameMode::Empty, "[[enemy]]\nname = 'shelled'\nshell.arc = 0.5");
        let way = -side * weak_point(arena.sim.tick());
        arena.change_ship(|ship| {
            (ship.flight.velocity, ship.flight.heading) = (way * 600.0, Angle::of(way))
        });
        arena.add_inert("shelled", way.x * 100.0, way.y * 100.0, |_| {});
        ram_damages(&arena.run(10))[0]
    });
    assert!(
        (from_that_side / from_the_other - 3.0).abs() < 0.05,
        "{from_that_side} and {from_the_other}"
    );
}

#[test]
fn a_second_ships_ram_on_the_same_enemy_is_a_pincer() {
    let mut arena = boosting("");
    arena.add_ship(TEAMMATE, |ship| {
        (ship.flight.position.x, ship.flight.heading) = (330.0, Angle::of(Vec2::NEG_X));
    });
    arena.press(TEAMMATE, Presses::press_boost);
    arena.add_dummy(150.0, 0.0, 60.0, 5000.0);
    let damages = ram_damages(&arena.run(12));
    assert_eq!(damages, [damages[0], 2.0 * damages[0]]);
    assert_eq!(
        [SHIP, TEAMMATE].map(|it| arena.sim.ship(it).unwrap().flight.boost_cooldown),
        [0, 0]
    );
}
