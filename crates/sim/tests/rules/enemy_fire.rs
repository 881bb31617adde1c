use glam::Vec2;
use hitstop_protocol::state::{EnemyShot, Role};
use hitstop_protocol::{DamageRecord, GameMode, Signal};

use crate::arena::{Arena, SHIP, assert_near};
use crate::kit;

fn bullet(arena: &Arena) -> EnemyShot {
    let armed_at = arena.sim.tick();
    EnemyShot { damage: 10.0, hull_multiplier: 2.0, radius: 1.0, armed_at, ..EnemyShot::default() }
}

fn shoot(arena: &mut Arena, shot: EnemyShot, from: Vec2, velocity: Vec2) -> Vec<DamageRecord> {
    arena.add_object(from, velocity, Role::EnemyShot(shot));
    arena.hits_taken(60).into_iter().map(|(_, record)| record).collect()
}

#[test]
fn a_bullet_must_touch_the_hull_and_not_just_its_bounding_circle() {
    for (place, hits) in [(Vec2::new(20.0, 0.0), 1), (Vec2::new(14.0, 14.0), 0)] {
        let mut arena = Arena::with_ship(|_| {});
        let shot = bullet(&arena);
        assert_eq!(shoot(&mut arena, shot, place, Vec2::ZERO).len(), hits, "at {place}");
    }
}

#[test]
fn a_bullet_is_harmless_until_it_is_armed() {
    let mut arena = Arena::with_ship(|_| {});
    let shot = EnemyShot { armed_at: arena.sim.tick() + 30, ..bullet(&arena) };
    assert_eq!(shoot(&mut arena, shot, Vec2::X * 50.0, Vec2::X * -300.0), []);
}

#[test]
fn a_hit_reports_its_angle_and_pushes_the_ship_away() {
    let mut arena = Arena::with_ship(|_| {});
    arena.add_object(Vec2::Y * 100.0, Vec2::Y * -300.0, Role::EnemyShot(bullet(&arena)));
    let Signal::ShieldHit { angle, .. } = arena.run_until("shield_hit") else { panic!() };
    assert_near(angle.direction().y, 1.0);
    assert_near(arena.ship().flight.velocity.y, -6.9);
    assert_eq!(arena.roles(), []);
}

#[test]
fn the_hull_multiplier_spares_the_shield() {
    for (shield, after) in [(50.0, (40.0, 100.0)), (0.0, (0.0, 80.0))] {
        let mut arena = Arena::with_ship(|ship| ship.vitals.shield = shield);
        let shot = bullet(&arena);
        let record = shoot(&mut arena, shot, Vec2::X * 50.0, Vec2::X * -300.0)[0];
        assert_eq!((record.shield_after, record.hp_after), after);
    }
}

#[test]
fn the_fastest_bullet_does_not_pass_through_a_ship() {
    for y in (100..190).step_by(6) {
        let mut arena = Arena::with_ship(|_| {});
        let shot = bullet(&arena);
        assert_eq!(
            shoot(&mut arena, shot, Vec2::Y * y as f32, Vec2::Y * -5000.0).len(),
            1,
            "from {y}"
        );
    }
}

#[test]
fn an_asteroid_stops_a_bullet_unless_it_flies_through_terrain() {
    for through_terrain in [false, true] {
        let mut arena = Arena::new(kit::plain(), 1, true, GameMode::Empty);
        let rock = arena.sim.terrain().asteroids().nth(30).unwrap().clone();
        let beside = Vec2::X * (rock.radius + 40.0);
        arena.add_ship(SHIP, |ship| ship.flight.position = rock.centre + beside);
        let shot = EnemyShot { through_terrain, ..bullet(&arena) };
        let hits = shoot(&mut arena, shot, rock.centre - beside, Vec2::X * 600.0);
        assert_eq!(hits.len(), usize::from(through_terrain));
    }
}

#[test]
fn a_volley_fans_out_arms_by_distance_and_grows_with_the_tier() {
    let mut arena = Arena::with_ship(|_| {});
    let needler = arena.sim.content().enemy_named("needler").unwrap();
    arena.sim.add_enemy(needler, Vec2::X * -300.0, |enemy| enemy.species.tier = 2);
    arena.run(36);
    let objects = arena.sim.scene().objects;
    assert_eq!(objects.len(), 3);
    for (object, slope) in objects.iter().zip([-0.42, 0.0, 0.42]) {
        let Role::EnemyShot(shot) = object.role else { panic!() };
        assert_near(object.path.velocity.y / object.path.velocity.x, slope);
        assert_eq!((shot.damage, shot.hull_multiplier), (16.0, 1.5));
        assert_eq!(shot.armed_at, arena.sim.tick() + 10);
    }
}

#[test]
fn a_hazard_warns_and_then_pulses_on_a_ship_that_stays() {
    for (flees_to, pulses) in [(0.0, vec![75, 90]), (70.0, vec![])] {
        let mut arena = Arena::with_ship(|_| {});
        arena.add_enemy("lobber", 390.0, 0.0);
        arena.run(36);
        arena.change_ship(|ship| ship.flight.position.y = flees_to);
        assert_eq!(arena.hits_taken(150).iter().map(|hit| hit.0).collect::<Vec<_>>(), pulses);
    }
}

#[test]
fn a_zone_of_three_seconds_pulses_twelve_times() {
    let content = kit::edited(&[("enemies.toml", "seconds = 0.5, lead", "seconds = 3, lead")]);
    let mut arena = Arena::new(content, 1, false, GameMode::Empty);
    arena.add_ship(SHIP, |_| {});
    arena.add_enemy("lobber", 390.0, 0.0);
    assert_eq!(arena.hits_taken(400).len(), 12);
}

#[test]
fn a_blast_pushes_by_itself_before_the_damage_does() {
    let speed_after = |push: &str| {
        let content = kit::edited(&[(
            "enemies.toml",
            "radius = 34 }",
            &format!("radius = 34, push = {push} }}"),
        )]);
        let mut arena = Arena::new(content, 1, false, GameMode::Empty);
        arena.add_ship(SHIP, |_| {});
        arena.add_enemy("mite", 80.0, 0.0);
        arena.run_until("shield_hit");
        arena.ship().flight.velocity.x
    };
    assert_near(speed_after("30") - speed_after("0"), -30.0);
}
