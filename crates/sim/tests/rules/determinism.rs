use hitstop_protocol::{Angle, Controls, Drive, ShipId};
use hitstop_sim::{Dice, Opposition, Sim, new_ship};

use crate::arena::Arena;

const SHIPS: u8 = 3;
const TICKS: usize = 2400;

fn squad(seed: u64) -> Sim {
    let mut sim = Arena::new(seed, true, Opposition::Waves).sim;
    for id in (0..SHIPS).map(ShipId) {
        let position = sim.entry_point(id);
        sim.put_ship(new_ship(sim.content(), id, Default::default(), position));
    }
    sim
}

/// Runs one tick with wild controls that follow from `style` and the tick alone.
fn step(sim: &mut Sim, style: u64) {
    let beat = hitstop_clock::Tick(sim.tick().0 / 45);
    for ship in 0..SHIPS {
        let heading = Angle::of(Dice::new(style, ship.into(), beat).direction());
        let mut controls = Controls { drive: Drive::Fly(heading), ..Controls::default() };
        (0..beat.0 % 2).for_each(|_| controls.presses.press_boost());
        sim.set_controls(ShipId(ship), controls);
    }
    sim.step();
}

fn checksums(seed: u64, style: u64) -> Vec<u64> {
    let mut sim = squad(seed);
    let after_each_tick = (0..TICKS).map(|_| {
        step(&mut sim, style);
        sim.checksum()
    });
    let checksums = after_each_tick.collect();
    assert!(sim.scene().ships.iter().any(|ship| ship.tally.kills > 5), "there was no fight");
    checksums
}

#[test]
fn the_checksum_follows_from_the_seed_and_the_inputs() {
    let first = checksums(1, 1);
    assert_eq!(first, checksums(1, 1));
    assert_ne!(first.last(), checksums(2, 1).last());
    assert_ne!(first.last(), checksums(1, 2).last());
}

#[test]
fn rewinding_every_tick_changes_nothing() {
    for seed in 1..=3 {
        let (mut sim, mut saved) = (squad(seed), squad(seed));
        for (tick, expected) in checksums(seed, 1).into_iter().enumerate() {
            saved.copy_from(&mut sim);
            // A wrong guess at the future, which must leave no trace.
            (0..3).for_each(|_| step(&mut sim, 99));
            sim.copy_from(&mut saved);
            step(&mut sim, 1);
            assert_eq!(sim.checksum(), expected, "seed {seed}, tick {tick}");
        }
    }
}
