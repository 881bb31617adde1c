//! A world that has been through bytes is the same world.

use glam::Vec2;
use hitstop_protocol::state::Ship;
use hitstop_protocol::{Angle, Controls, Drive, GameMode, ShipId};
use hitstop_sim::{Content, Dice, Sim};

use crate::arena::{Arena, SHIP};
use crate::{brawl, kit};

fn through_bytes(sim: &mut Sim) -> Sim {
    Sim::restore(sim.content().clone(), sim.rules(), &sim.save()).unwrap()
}

#[test]
fn a_fight_that_is_restored_at_many_ticks_goes_on_bit_for_bit() {
    for seed in 1..=3 {
        let mut original = brawl::squad(&Content::built_in(), seed, true);
        let mut copy = through_bytes(&mut original);
        for tick in 0..1500 {
            for sim in [&mut original, &mut copy] {
                if tick % 400 == 0 {
                    brawl::add_every_enemy(sim);
                }
                brawl::step(sim, seed);
            }
            assert_eq!(copy.checksum(), original.checksum(), "seed {seed}, tick {tick}");
            if tick % 7 == 0 {
                copy = through_bytes(&mut copy);
            }
        }
    }
}

#[test]
fn a_ship_that_is_restored_while_it_grinds_on_an_asteroid_moves_the_same() {
    let mut touching = 0;
    for index in [3, 30, 60] {
        let mut arena = Arena::new(kit::plain(), 1, true, GameMode::Empty);
        let rock = arena.sim.terrain().asteroids().nth(index).unwrap().clone();
        arena.add_ship(SHIP, |ship| {
            ship.flight.position = rock.centre - Vec2::X * (rock.radius + 60.0)
        });
        for _ in 0..200 {
            let drive = Drive::Fly(Angle::of(rock.centre - arena.ship().flight.position));
            arena.sim.set_controls(SHIP, Controls { drive, ..Controls::default() });
            let mut copy = through_bytes(&mut arena.sim);
            copy.step();
            arena.run(1);
            assert_eq!(copy.ship(SHIP), Some(arena.ship()));
            touching += usize::from(arena.ship().flight.is_touching);
        }
        assert!(arena.ship().flight.velocity.length() < 60.0, "it has stopped bouncing");
    }
    assert!(touching > 200, "{touching}");
}

#[test]
fn a_refused_save_names_the_part_at_fault() {
    let refusal = |spoil: fn(&mut Ship), trim: fn(&mut Vec<u8>)| {
        let arena = Arena::with_ship(spoil);
        let mut bytes = arena.sim.save();
        trim(&mut bytes);
        Sim::restore(arena.sim.content().clone(), arena.sim.rules(), &bytes)
            .err()
            .unwrap()
            .to_string()
    };
    assert!(
        refusal(|it| it.vitals.hp = f32::NAN, |_| {})
            .contains("the ships: a number is out of range")
    );
    assert!(refusal(|_| {}, |it| it.push(0)).contains("1 stray bytes"));
    assert!(refusal(|_| {}, |it| it.truncate(9)).contains("the run: malformed"));
    let claim_millions =
        |bytes: &mut Vec<u8>| drop(bytes.splice(bytes.len() - 1.., [252, 0, 0, 0, 1]));
    assert!(
        refusal(|_| {}, claim_millions)
            .contains("there are 16777216, and a world holds at most 30000")
    );
}

#[test]
fn a_damaged_save_is_refused_or_can_be_run() {
    let mut sim = brawl::squad(&Content::built_in(), 1, true);
    brawl::add_every_enemy(&mut sim);
    (0..300).for_each(|_| brawl::step(&mut sim, 1));
    let (honest, mut accepted) = (sim.save(), 0);
    let extremes = [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 1e23, 4e8, 1e-30, 0.0];
    for seed in 0..1500 {
        let (mut bytes, mut dice) = (honest.clone(), Dice::new(seed, 0, Default::default()));
        // The run, the director and the ships come first, and have the most kinds of field.
        let reach = if seed % 2 == 0 { 900 } else { bytes.len() - 4 };
        let (at, byte) = (dice.between(0.0, reach as f32) as usize, dice.between(0.0, 256.0) as u8);
        match dice.fraction() < 0.5 {
            true => bytes[at] = byte,
            false => {
                bytes[at..at + 4].copy_from_slice(&extremes[usize::from(byte) % 8].to_le_bytes())
            }
        }
        if let Ok(mut restored) = Sim::restore(Content::built_in(), sim.rules(), &bytes) {
            (0..20).for_each(|_| restored.apply(&hitstop_protocol::Step::Tick));
            restored.remove_ship(ShipId(0));
            restored.step();
            accepted += 1;
        }
    }
    assert!((300..1400).contains(&accepted), "{accepted}");
}
