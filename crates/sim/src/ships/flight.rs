use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Bonus, Bonuses, Build, Flight, Life, Vitals};
use hitstop_protocol::{Controls, Drive, ShipId, TICK_SECONDS, ticks};

use super::revival::defy;
use crate::TickOutcome;
use crate::content::{FlightSpec, ShipSpec};
use crate::setting::Setting;
use crate::space::SPEED_LIMIT;

/// The share of any speed above the top speed that a thrusting ship sheds each second.
const OVERSPEED_DRAG: f32 = 3.0;
/// How quickly a boost wins back the speed that a ram took, as a share each second.
const BOOST_PICKUP: f32 = 12.0;
const WRECK_DRAG: f32 = 3.0;

pub(crate) fn pilot(
    mut ships: Query<(&ShipId, &Build, &Controls, &mut Vitals, &mut Flight)>,
    setting: Res<Setting>,
    mut outcome: ResMut<TickOutcome>,
) {
    for (&id, build, controls, mut vitals, mut flight) in &mut ships {
        let (spec, handover) = (&setting[build.class], &mut outcome.handover);
        flight.warp_cooldown = flight.warp_cooldown.saturating_sub(1);
        if vitals.is_flying() {
            let starred =
                if vitals.star_power_left > 0 { setting.abilities.star_power.speed } else { 1.0 };
            if fly(spec, &build.bonuses, starred, controls, &mut flight) {
                handover.boosters.insert(id);
            }
            if controls.presses.warp_since(flight.acted_on) && flight.warp_cooldown == 0 {
                let cooldown = spec.ability_cooldown(&setting.abilities);
                flight.warp_cooldown = ticks(cooldown / build.bonuses.factor(Bonus::AbilityRate));
                handover.ability_users.insert(id);
                let jump = spec.warps().then(|| warp(&setting, spec, controls, &mut flight));
                handover.warps.extend(jump.map(|from| (id, from, flight.position)));
            }
        } else {
            flight.velocity *= 1.0 - WRECK_DRAG * TICK_SECONDS;
            flight.boost_left = 0;
            let is_pressed = controls.presses != flight.acted_on;
            if let (Life::Wrecked { .. }, Some(pulse)) =
                (vitals.life, &setting.abilities.wreck_pulse)
                && is_pressed
                && flight.warp_cooldown == 0
            {
                flight.warp_cooldown = ticks(pulse.cooldown);
                handover.ability_users.insert(id);
            }
            defy(build, &mut vitals, is_pressed);
        }
        flight.acted_on = controls.presses;
    }
}

/// Jumps, and returns where from.
fn warp(setting: &Setting, spec: &ShipSpec, controls: &Controls, flight: &mut Flight) -> Vec2 {
    if let Drive::Face(aim) | Drive::Fly(aim) = controls.drive {
        flight.heading = aim;
    }
    let (warp, from) = (&setting.abilities.warp, flight.position);
    flight.position =
        setting.terrain.push_off(from + flight.heading.direction() * warp.distance, spec.reach());
    from
}

/// Outside a fight a press does nothing, and must not go off when the fight begins.
pub(crate) fn ignore_presses(mut ships: Query<(&Controls, &mut Flight)>) {
    for (controls, mut flight) in &mut ships {
        flight.acted_on = controls.presses;
    }
}

/// `starred` multiplies thrust and top speed. Returns whether a boost has begun.
fn fly(
    spec: &ShipSpec,
    bonuses: &Bonuses,
    starred: f32,
    controls: &Controls,
    flight: &mut Flight,
) -> bool {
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
        flight.boost_cooldown = ticks(spec.boost.cooldown / bonuses.factor(Bonus::BoostRate));
        nose * spec.boost.speed
    } else if flight.boost_left > 0 {
        flight.velocity.lerp(nose * spec.boost.speed, BOOST_PICKUP * TICK_SECONDS)
    } else if matches!(controls.drive, Drive::Fly(_)) {
        thrust(&spec.flight, bonuses.factor(Bonus::Speed) * starred, nose, flight.velocity)
    } else {
        flight.velocity * (1.0 - spec.flight.drag * TICK_SECONDS)
    };
    flight.velocity = velocity.clamp_length_max(SPEED_LIMIT);
    boosts
}

fn thrust(spec: &FlightSpec, vigour: f32, nose: Vec2, velocity: Vec2) -> Vec2 {
    let (thrust, top_speed) = (spec.thrust * vigour, spec.top_speed * vigour);
    let excess = (velocity.length() - top_speed).max(0.0);
    let limit = top_speed + excess * (1.0 - OVERSPEED_DRAG * TICK_SECONDS);
    let sideways = velocity.reject_from_normalized(nose);
    (velocity + (nose * thrust - sideways * spec.grip) * TICK_SECONDS).clamp_length_max(limit)
}
