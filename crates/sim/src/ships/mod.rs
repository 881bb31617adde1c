//! A ship's own life: flying, mending and being revived. What it does to enemies is in `combat`.

mod flight;
mod fusion;
mod offers;
mod picks;
mod recovery;
mod revival;
mod squad;

use std::f32::consts::TAU;

pub(crate) use flight::{ignore_presses, pilot};
pub use fusion::fusion_parts;
use glam::Vec2;
use hitstop_protocol::state::{Build, Flight, Guns, Held, Record, Ship, Tally, Vitals};
use hitstop_protocol::{Controls, ShipClass, ShipId};
pub use offers::is_useful;
pub use picks::grant;
pub(crate) use picks::{level_up, offer_next, pick};
pub(crate) use recovery::{give_star_power, recover};
pub use revival::{ARRIVAL_GRACE, REVIVAL_RANGE, REVIVAL_TICKS, REVIVED_HULL};
pub(crate) use revival::{go_down, revive};
pub(crate) use squad::{Squad, SquadShip, muster};

use crate::{Content, Terrain};

/// A ship as its class makes it, at rest.
pub fn new_ship(content: &Content, id: ShipId, class: ShipClass, position: Vec2) -> Ship {
    let spec = &content[class];
    let weapons = spec.weapons.iter().filter_map(|name| content.weapon_named(name));
    let mut build = Build {
        class,
        hp_max: spec.hp,
        shield_max: spec.shield,
        armor: spec.armor,
        weapons: weapons.map(|kind| Held { kind, level: 1 }).collect(),
        ..Build::default()
    };
    spec.bonuses.add_to(&mut build.bonuses);
    let defiance_tokens = content.abilities.defiance.tokens;
    Ship {
        id,
        build,
        controls: Controls::default(),
        flight: Flight { position, ..Flight::default() },
        vitals: Vitals { hp: spec.hp, shield: spec.shield, defiance_tokens, ..Vitals::default() },
        guns: Guns::default(),
        tally: Tally::default(),
        record: Record::default(),
    }
}

/// A seat's own place in a ring around `centre`.
pub(crate) fn berth(terrain: &Terrain, ship: ShipId, centre: Vec2) -> Vec2 {
    // Three eighths of a turn apart, any number of ships are spread evenly.
    let (turn, ring) = (f32::from(ship.0) * 0.375, f32::from(ship.0 / 8));
    terrain.push_off(centre + Vec2::from_angle(turn * TAU) * (70.0 + 50.0 * ring), 30.0)
}
