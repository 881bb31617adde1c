//! Two builds can share a world only if they simulate alike. Each plays one short fight to find out.

use std::sync::LazyLock;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::Choice;
use hitstop_protocol::{
    Angle, ArtifactKind, Controls, Drive, EnemyKind, FreezeBudget, GameMode, RoomRules, ShipClass,
    ShipId, WeaponKind,
};

use crate::{Content, Dice, Sim, grant, new_ship};

const TICKS: u32 = 240;
const TICKS_PER_TURN: u32 = 40;

/// The checksum after a fight of every built-in ship, weapon, artifact and enemy, among asteroids.
/// The first call takes some milliseconds.
pub fn rules_fingerprint() -> u64 {
    static FINGERPRINT: LazyLock<u64> = LazyLock::new(|| play().checksum());
    *FINGERPRINT
}

fn play() -> Sim {
    let content = Content::built_in();
    let rules = RoomRules {
        seed: 1,
        arena: true,
        mode: GameMode::Run,
        freeze_budget: FreezeBudget::default(),
    };
    let mut sim = Sim::new(content.clone(), rules, Tick(0));
    sim.start(Tick(1));
    let centre = sim.terrain().asteroids().nth(40).map_or(Vec2::ZERO, |rock| rock.centre);
    let mut dice = Dice::new(1, 0, Tick(0));

    let ships = || (0..content.ships.len() as u8).map(ShipId);
    let weapons = (0..content.weapons.len() as u8).map(WeaponKind).map(Choice::Weapon);
    let artifacts = (0..content.artifacts.len() as u8).map(ArtifactKind).map(Choice::Artifact);
    for id in ships() {
        let mut ship = new_ship(&content, id, ShipClass(id.0), centre + dice.in_ring(120.0, 160.0));
        let share = weapons.clone().chain(artifacts.clone()).skip(id.0.into());
        share.step_by(content.ships.len()).for_each(|choice| grant(&content, &mut ship, choice));
        sim.put_ship(ship);
    }
    for kind in (0..content.enemies.len() as u8).map(EnemyKind) {
        sim.add_enemy(kind, centre + dice.in_ring(100.0, 400.0), |_| {});
    }

    let mut controls = Controls::default();
    for tick in 0..TICKS {
        if tick % TICKS_PER_TURN == 0 {
            controls.presses.press_boost();
            if tick == TICKS / 2 {
                controls.presses.press_warp();
            }
            for ship in sim.scene().ships {
                controls.drive = Drive::Fly(Angle::of(centre - ship.flight.position));
                sim.set_controls(ship.id, controls);
            }
        }
        sim.step();
    }
    sim
}
