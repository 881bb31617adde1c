//! A body that a ram has killed flies on, and hurts what it hits. What it kills may fly on in turn.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Launched, Path};
use hitstop_protocol::{
    AfterSeconds, DamageTag, EnemyHit, HitKind, ObjectId, ShipId, TICK_SECONDS,
};

use super::Combat;
use crate::content::EnemyRole;
use crate::space::{SPEED_LIMIT, sweep_circle};

/// A body tumbles, and so sweeps this much more than its own radius.
const TUMBLE: f32 = 10.0;
/// What the ship itself has rammed covers this much of its flight at once. A combo is judged on its first
/// tick, so later kills would come too late to count.
const FIRST_STRETCH_SECONDS: f32 = 0.1;
/// The share of its speed that a body passes on.
const SPEED_PASSED_ON: f32 = 0.8;

/// A ram, or the blow of a launched body.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub ship: ShipId,
    pub damage: f32,
    /// Of the body, if the blow kills.
    pub velocity: Vec2,
    /// `None` if that body stays where it is.
    pub relaunches: Option<u8>,
}

/// Between the way of what hits and the line through both centres, as with billiard balls.
pub(super) fn deflected(velocity: Vec2, normal: Vec2) -> Vec2 {
    (velocity.normalize_or_zero() + normal * 0.6).normalize_or(normal) * velocity.length()
}

impl Combat<'_, '_> {
    /// Returns whether the enemy died of it.
    pub(super) fn strike(&mut self, entity: Entity, blow: Blow) -> bool {
        let (content, Blow { ship, damage, .. }) = (self.content(), blow);
        let was_alive = self.is_alive(entity);
        self.damage_enemy(
            entity,
            EnemyHit { ship, amount: damage, tag: DamageTag::Ram, kind: HitKind::Ram },
        );
        let has_died = was_alive && !self.is_alive(entity);
        if let (true, Ok(enemy), Some(rules), Some(relaunches)) =
            (has_died, self.enemies.get(entity), &content.abilities.launch, blow.relaunches)
            && content[enemy.species.kind].role == EnemyRole::Ordinary
        {
            let (kind, radius, damage) =
                (enemy.species.kind, enemy.species.radius, damage * rules.share);
            let path = Path {
                position: enemy.body.position,
                velocity: blow.velocity.clamp_length_max(SPEED_LIMIT),
                expires: self.now.0.after_seconds(rules.seconds),
            };
            let mut body =
                Launched { ship, kind, radius, damage, relaunches, ..Launched::default() };
            if relaunches == rules.relaunches {
                let ahead = path.position + path.velocity * FIRST_STRETCH_SECONDS;
                self.sweep(&mut body, [path.position, ahead], path.velocity);
            }
            self.launcher.launch(path, body);
        }
        has_died
    }

    fn sweep(&mut self, body: &mut Launched, [from, to]: [Vec2; 2], velocity: Vec2) {
        let reach = body.radius + TUMBLE;
        self.each_within(from.midpoint(to), from.distance(to) / 2.0 + reach, |combat, enemy| {
            let is_hit = sweep_circle(from, to, enemy.position, enemy.radius + reach).is_some()
                && combat.is_alive(enemy.entity)
                && !body.struck.contains(&enemy.id);
            if is_hit && body.struck.try_push(enemy.id).is_ok() {
                let normal = (enemy.position - from).normalize_or_zero();
                let velocity = deflected(velocity, normal) * SPEED_PASSED_ON;
                let relaunches = body
                    .relaunches
                    .checked_sub(1)
                    .filter(|_| !combat.setting.mode.stops_relaunches);
                combat.strike(
                    enemy.entity,
                    Blow { ship: body.ship, damage: body.damage, velocity, relaunches },
                );
            }
        });
    }
}

pub(crate) fn land_launched(
    mut combat: Combat,
    mut bodies: Query<(Entity, &ObjectId, &mut Path, &mut Launched)>,
    mut in_order: Local<Vec<(ObjectId, Entity)>>,
) {
    in_order.extend(bodies.iter().map(|(entity, &id, ..)| (id, entity)));
    in_order.sort_unstable_by_key(|&(id, _)| id);
    for (_, entity) in in_order.drain(..) {
        let Ok((.., mut path, mut body)) = bodies.get_mut(entity) else { continue };
        let (from, to) = (path.position - path.velocity * TICK_SECONDS, path.position);
        combat.sweep(&mut body, [from, to], path.velocity);
        if body.struck.is_full() || combat.setting.terrain.is_solid(to) {
            path.expires = combat.now.0;
        }
    }
}
