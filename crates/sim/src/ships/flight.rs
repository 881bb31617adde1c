use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::{TICK_SECONDS, ticks};
use hitstop_protocol::state::{Build, Flight, Vitals};
use hitstop_protocol::{Controls, Drive};

use crate::content::{FlightSpec, ShipSpec};
use crate::space::SPEED_LIMIT;
use crate::tick::Setting;

/// The share of any speed above the top speed that a thrusting ship sheds each second.
const OVERSPEED_DRAG: f32 = 3.0;
/// How quickly a boost wins back the speed that a ram took, as a share each second.
const BOOST_PICKUP: f32 = 12.0;
const WRECK_DRAG: f32 = 3.0;

pub(crate) fn pilot(
    mut ships: Query<(&Build, &Controls, &Vitals, &mut Flight)>,
    setting: Res<Setting>,
) {
    for (build, controls, vitals, mut flight) in &mut ships {
        if vitals.is_flying() {
            fly(&setting[build.class], controls, &mut flight);
        } else {
            flight.velocity *= 1.0 - WRECK_DRAG * TICK_SECONDS;
            flight.boost_left = 0;
        }
        flight.acted_on = controls.presses;
    }
}

/// Outside a fight a press does nothing, and must not go off when the fight begins.
pub(crate) fn ignore_presses(mut ships: Query<(&Controls, &mut Flight)>) {
    for (controls, mut flight) in &mut ships {
        flight.acted_on = controls.presses;
    }
}

fn fly(spec: &ShipSpec, controls: &Controls, flight: &mut Flight) {
    flight.boost_left = flight.boost_left.saturating_sub(1);
    flight.boost_cooldown = flight.boost_cooldown.saturating_sub(1);
    let boosts = controls.presses.boost_since(flight.acted_on) && flight.boost_cooldown == 0;

    if let Drive::Face(aim) | Drive::Fly(aim) = controls.drive {
        // A boost goes where the player points, not where the nose has got to.
        let turned = flight.heading.toward(aim, spec.flight.turn * TICK_SECONDS);
        flight.heading = if boosts { aim } else { turned };
    }
    let nose = flight.heading.direction();
    let velocity = if boosts {
        flight.boost_left = ticks(spec.boost.seconds);
        flight.boost_cooldown = ticks(spec.boost.cooldown);
        nose * spec.boost.speed
    } else if flight.boost_left > 0 {
        flight.velocity.lerp(nose * spec.boost.speed, BOOST_PICKUP * TICK_SECONDS)
    } else if matches!(controls.drive, Drive::Fly(_)) {
        thrust(&spec.flight, nose, flight.velocity)
    } else {
        flight.velocity * (1.0 - spec.flight.drag * TICK_SECONDS)
    };
    flight.velocity = velocity.clamp_length_max(SPEED_LIMIT);
}

fn thrust(spec: &FlightSpec, nose: Vec2, velocity: Vec2) -> Vec2 {
    let excess = (velocity.length() - spec.top_speed).max(0.0);
    let limit = spec.top_speed + excess * (1.0 - OVERSPEED_DRAG * TICK_SECONDS);
    let sideways = velocity.reject_from_normalized(nose);
    (velocity + (nose * spec.thrust - sideways * spec.grip) * TICK_SECONDS).clamp_length_max(limit)
}
