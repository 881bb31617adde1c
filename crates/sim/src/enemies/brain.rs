//! Every enemy runs one cycle: approach, wind up, strike, recover. It hunts whichever ship is nearest
//! at the moment, so there is no target to replicate.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Body, Brain, Health, Phase, Species, Status};
use hitstop_protocol::{AfterSeconds, Angle, EnemyId, TICK_SECONDS, TICKS_PER_SECOND};

use crate::content::EnemySpec;
use crate::setting::{Now, Setting};
use crate::ships::Squad;
use crate::{LifeStage, life_stage};

/// The share of its knockback that an enemy sheds each second.
const PUSH_DRAG: f32 = 6.0;
const SLOWEST_PUSH: f32 = 4.0;
/// Over this distance an approach blends into circling, so that a small error in place stays small.
const EASING_DISTANCE: f32 = 50.0;
const CIRCLING_SHARE: f32 = 0.5;

pub(crate) fn steer(
    mut enemies: Query<(&EnemyId, &Species, &Health, &Status, &mut Brain, &mut Body)>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    for (&id, species, health, status, mut brain, mut body) in &mut enemies {
        if life_stage(health, now.0) != LifeStage::Alive {
            (body.velocity, body.jostle) = Default::default();
            continue;
        }
        let spec = &setting[species.kind];
        let to_prey = squad.way_to_nearest(body.position);
        let is_stunned = status.stunned_until.is_after(now.0);
        if !is_stunned && now.0.has_reached(brain.until) {
            *brain = next_phase(spec, *brain, to_prey, now.0);
        }
        let steering = match brain.phase {
            _ if is_stunned => Vec2::ZERO,
            Phase::Approach => to_prey.map_or(Vec2::ZERO, |way| approach(spec, id, way)),
            Phase::Strike | Phase::FollowThrough => {
                brain.aim.direction() * spec.attack(&brain).timing.strike_speed
            }
            Phase::WindUp | Phase::Recover | Phase::Inert => Vec2::ZERO,
        };
        let moved = body.position + (steering + body.push) * TICK_SECONDS;
        let position = setting.terrain.push_off(moved, species.radius);
        *body = Body {
            position,
            velocity: (position - body.position) * TICKS_PER_SECOND as f32,
            push: fade(body.push),
            jostle: Vec2::ZERO,
        };
    }
}

fn next_phase(spec: &EnemySpec, brain: Brain, to_prey: Option<Vec2>, now: Tick) -> Brain {
    let attack = &spec.attack(&brain).timing;
    let enter = |phase, seconds| Brain { phase, until: now.after_seconds(seconds), ..brain };
    let in_range = |way: Vec2| way.length_squared() <= attack.range * attack.range;
    match (brain.phase, to_prey) {
        (Phase::Approach, Some(way)) if in_range(way) => enter(Phase::WindUp, attack.wind_up),
        (Phase::Approach | Phase::Inert, _) => brain,
        (Phase::WindUp, Some(way)) => {
            Brain { aim: Angle::of(way), ..enter(Phase::Strike, attack.strike) }
        }
        (Phase::Strike | Phase::FollowThrough, _) => enter(Phase::Recover, attack.recover),
        (Phase::WindUp, None) | (Phase::Recover, _) => {
            let next = (brain.attack + 1) % spec.attacks.len() as u8;
            Brain { attack: next, ..enter(Phase::Approach, attack.cooldown) }
        }
    }
}

fn approach(spec: &EnemySpec, id: EnemyId, to_prey: Vec2) -> Vec2 {
    let distance = to_prey.length();
    let inward = to_prey * distance.max(1.0).recip();
    let closing = ((distance - spec.keep_distance) * EASING_DISTANCE.recip()).clamp(-1.0, 1.0);
    let around = if id.0.is_multiple_of(2) { inward.perp() } else { -inward.perp() };
    (inward * closing + around * CIRCLING_SHARE * (1.0 - closing.abs())) * spec.speed
}

fn fade(push: Vec2) -> Vec2 {
    let spent = push.length_squared() < SLOWEST_PUSH * SLOWEST_PUSH;
    if spent { Vec2::ZERO } else { push * (1.0 - PUSH_DRAG * TICK_SECONDS) }
}

/// A lunging charger takes no damage, push or contact.
pub(crate) fn is_lunging(spec: &EnemySpec, brain: &Brain) -> bool {
    matches!(brain.phase, Phase::Strike | Phase::FollowThrough)
        && spec.attack(brain).effect.is_lunge()
}

/// Whether this is the strike's last tick, on which a blast or a volley goes off.
pub(crate) fn strike_just_ended(brain: &Brain, now: Tick) -> bool {
    brain.phase == Phase::Strike && (now + 1).has_reached(brain.until)
}
