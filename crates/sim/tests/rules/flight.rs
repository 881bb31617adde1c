use glam::Vec2;
use hitstop_protocol::{Angle, Controls, Drive, GameMode};

use crate::arena::{Arena, SHIP, assert_near};
use crate::kit;

fn flying(direction: Vec2) -> Controls {
    Controls { drive: Drive::Fly(Angle::of(direction)), ..Controls::default() }
}

#[test]
fn a_ship_turns_and_settles_at_its_top_speed() {
    let mut arena = Arena::with_ship(|_| {});
    arena.sim.set_controls(SHIP, flying(Vec2::NEG_Y));
    arena.run(180);
    assert_near(arena.ship().flight.velocity.y, -220.0);
}

#[test]
fn a_held_press_boosts_once() {
    let mut arena = Arena::with_ship(|_| {});
    let mut controls = Controls::default();
    controls.presses.press_boost();
    arena.sim.set_controls(SHIP, controls);
    arena.run(1);
    assert_near(arena.ship().flight.velocity.x, 620.0);
    arena.run(400);
    assert_eq!(arena.ship().flight.boost_cooldown, 0);
    assert!(arena.ship().flight.velocity.x < 50.0);
}

#[test]
fn a_ship_bounces_off_an_asteroid_at_any_speed() {
    for speed in [300.0, 1000.0, 5000.0] {
        let mut arena = Arena::new(kit::plain(), 1, true, GameMode::Empty);
        let rock = arena.sim.terrain().asteroids().nth(30).unwrap().clone();
        arena.add_ship(SHIP, |ship| {
            ship.flight.position = rock.centre - Vec2::X * (rock.radius + 60.0);
            ship.flight.velocity = Vec2::X * speed;
        });
        for _ in 0..30 {
            arena.run(1);
            let distance = arena.ship().flight.position.distance(rock.centre);
            assert!(distance > rock.radius * 0.85, "{distance} from the centre at {speed}");
        }
        assert!(arena.ship().flight.velocity.x < speed / 2.0);
    }
}

#[test]
fn the_walls_hold_a_ship_in() {
    let mut arena = Arena::new(kit::plain(), 1, true, GameMode::Empty);
    let wall = arena.sim.terrain().half_size().unwrap();
    arena.add_ship(SHIP, |ship| ship.flight.position = Vec2::new(wall - 60.0, 0.0));
    arena.sim.set_controls(SHIP, flying(Vec2::X));
    arena.run(120);
    assert!((wall - 40.0..wall - 15.0).contains(&arena.ship().flight.position.x));
}
