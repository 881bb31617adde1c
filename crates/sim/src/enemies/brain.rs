//! Every enemy runs one cycle: approach, wind up, strike, recover. It hunts whichever ship is nearest
//! at the moment, so it has no target to remember.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Body, Brain, Health, Phase, Species, Status};
use hitstop_protocol::{AfterSeconds, Angle, EnemyId, TICK_SECONDS, TICKS_PER_SECOND};

use super::approach::{Approach, Approaches, BATCH};
use crate::content::EnemySpec;
use crate::queries::ONE_TABLE;
use crate::setting::{Now, Setting};
use crate::ships::Squad;
use crate::{LifeStage, life_stage};

/// The share of its knockback that an enemy sheds each second.
const PUSH_DRAG: f32 = 6.0;
const SLOWEST_PUSH: f32 = 4.0;

pub(crate) fn steer(
    mut enemies: Query<(&EnemyId, &Species, &Health, &Status, &mut Brain, &mut Body)>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let (content, terrain, now) = (&*setting.content, &*setting.terrain, now.0);
    let mut approaches = Approaches::new();
    for (ids, species, health, status, mut brains, mut bodies) in
        enemies.contiguous_iter_mut().expect(ONE_TABLE)
    {
        let batches = brains
            .bypass_change_detection()
            .chunks_mut(BATCH)
            .zip(bodies.bypass_change_detection().chunks_mut(BATCH));
        for (first, (brains, bodies)) in (0..).step_by(BATCH).zip(batches) {
            approaches.find(&ids[first..], &species[first..], bodies, &squad, content);
            for (lane, (brain, body)) in brains.iter_mut().zip(bodies).enumerate() {
                let row = first + lane;
                if life_stage(&health[row], now) != LifeStage::Alive {
                    (body.velocity, body.jostle) = Default::default();
                    continue;
                }
                let steering = match status[row].stunned_until.is_after(now) {
                    true => Vec2::ZERO,
                    false => think(&content[species[row].kind], brain, approaches.at(lane), now),
                };
                let moved = body.position + (steering + body.push) * TICK_SECONDS;
                let position = terrain.push_off(moved, species[row].radius);
                *body = Body {
                    position,
                    velocity: (position - body.position) * TICKS_PER_SECOND as f32,
                    push: fade(body.push),
                    jostle: Vec2::ZERO,
                };
            }
        }
    }
}

/// Moves an enemy on in its cycle, and returns the velocity that it steers at.
fn think(spec: &EnemySpec, brain: &mut Brain, approach: Option<Approach>, now: Tick) -> Vec2 {
    if now.has_reached(brain.until) {
        *brain = next_phase(spec, *brain, approach.map(|it| it.to_prey), now);
    }
    match brain.phase {
        Phase::Approach => approach.map_or(Vec2::ZERO, |it| it.velocity),
        Phase::Strike | Phase::FollowThrough => {
            brain.aim.direction() * spec.attack(brain).timing.strike_speed
        }
        Phase::WindUp | Phase::Recover | Phase::Inert => Vec2::ZERO,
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
