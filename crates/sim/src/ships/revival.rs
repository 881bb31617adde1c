//! The ways back into the fight.

use bevy_ecs::prelude::*;
use hitstop_protocol::state::{Build, Flight, Life, Vitals};
use hitstop_protocol::{ShipId, ticks};

use super::Squad;
use crate::TickOutcome;
use crate::setting::Setting;

/// A teammate revives a wreck by staying within this range for this long.
pub const REVIVAL_RANGE: f32 = 120.0;
pub const REVIVAL_TICKS: u16 = ticks(3.0);
/// The share of its hull with which a ship that was down flies again.
pub const REVIVED_HULL: f32 = 0.5;
/// The invulnerability of a ship that is revived, or is new to a fight in progress.
pub const ARRIVAL_GRACE: u16 = ticks(3.0);

/// Spends a Death Defiance token if the ship has one, and returns whether it did.
pub(crate) fn go_down(setting: &Setting, build: &Build, vitals: &mut Vitals) -> bool {
    if setting.mode.repairs_ships {
        (vitals.hp, vitals.shield) = (build.hp_max, build.shield_max);
        return false;
    }
    let defies = vitals.defiance_tokens > 0;
    vitals.defiance_tokens -= u8::from(defies);
    let left = ticks(setting.abilities.defiance.window);
    vitals.life = if defies { Life::Defying { left } } else { Life::Wrecked { tended_for: 0 } };
    defies
}

fn come_back(build: &Build, vitals: &mut Vitals) {
    (vitals.life, vitals.hp) = (Life::Flying, build.hp_max * REVIVED_HULL);
    (vitals.invulnerable_left, vitals.invulnerable_for) = (ARRIVAL_GRACE, 0);
}

/// Counts down a Death Defiance window, which a press cuts short.
pub(super) fn defy(build: &Build, vitals: &mut Vitals, pressed: bool) {
    match vitals.life {
        Life::Defying { left } if pressed || left <= 1 => {
            come_back(build, vitals);
            // Its timers have yet to run in this tick.
            vitals.invulnerable_left += 1;
        }
        Life::Defying { left } => vitals.life = Life::Defying { left: left - 1 },
        Life::Flying | Life::Wrecked { .. } => {}
    }
}

pub(crate) fn revive(
    mut ships: Query<(&ShipId, &Build, &Flight, &mut Vitals)>,
    squad: Res<Squad>,
    mut outcome: ResMut<TickOutcome>,
) {
    for (&id, build, flight, mut vitals) in &mut ships {
        let Life::Wrecked { tended_for } = vitals.life else { continue };
        let tenders = squad.flying().filter(|mate| {
            mate.id != id && mate.position.distance(flight.position) <= REVIVAL_RANGE
        });
        let tended = tenders.clone().next().is_some();
        let tended_for = if tended { tended_for.saturating_add(1) } else { 0 };
        if tended_for < REVIVAL_TICKS {
            vitals.life = Life::Wrecked { tended_for };
        } else {
            come_back(build, &mut vitals);
            outcome.revivers.extend(tenders.map(|mate| mate.id));
        }
    }
}
