use bevy_ecs::prelude::*;
use hitstop_clock::ticks;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Build, Flight, Life, Vitals};

use super::Squad;
use crate::Opposition;
use crate::run::Spawner;

/// A teammate revives a wreck by staying within this range for this long.
pub const REVIVAL_RANGE: f32 = 120.0;
pub const REVIVAL_TICKS: u16 = ticks(3.0);
/// The invulnerability of a ship that returns to a fight in progress.
const ARRIVAL_GRACE: u16 = ticks(3.0);

pub(crate) fn revive(
    mut ships: Query<(&ShipId, &Build, &Flight, &mut Vitals)>,
    squad: Res<Squad>,
    spawner: Res<Spawner>,
) {
    for (&id, build, flight, mut vitals) in &mut ships {
        let Life::Wrecked { tended_for } = vitals.life else { continue };
        if matches!(spawner.opposition, Opposition::Horde(_)) {
            // A horde is for load, which must not let up.
            (vitals.life, vitals.hp, vitals.shield) =
                (Life::Flying, build.hp_max, build.shield_max);
            continue;
        }
        let mut teammates = squad.flying().filter(|member| member.id != id);
        let tended = teammates.any(|mate| mate.position.distance(flight.position) <= REVIVAL_RANGE);
        let tended_for = if tended { tended_for + 1 } else { 0 };
        if tended_for < REVIVAL_TICKS {
            vitals.life = Life::Wrecked { tended_for };
        } else {
            (vitals.life, vitals.hp) = (Life::Flying, build.hp_max / 2.0);
            vitals.invulnerable_left = ARRIVAL_GRACE;
        }
    }
}
