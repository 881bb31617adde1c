//! What enemies' attacks do when they land.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Body, Brain, EnemyShot, Path, Phase, Species, Zone, ZoneOwner};
use hitstop_protocol::{AfterSeconds, Angle, DamageSource, EnemyId, Impact, PlayerHit, ShipId};

use super::Combat;
use super::player_damage::is_vulnerable;
use crate::content::{AttackEffect, EnemyRole, Volley};
use crate::enemies::strike_just_ended;
use crate::objects::{after_warning, course};
use crate::ships::SquadShip;
use crate::space::touch_hull;
use crate::{Cue, LifeStage, life_stage};

/// A ship that a circle touches, and the direction from that ship to the circle.
type Victim = (ShipId, Angle);
type Striker = (EnemyId, Entity, Species, Body, Brain);

pub(crate) fn land_enemy_shots(mut combat: Combat, shots: Query<(Entity, &Path, &EnemyShot)>) {
    let now = combat.now.0;
    for (entity, path, shot) in &shots {
        if !now.has_reached(shot.armed_at) || now.is_after(path.expires) {
            continue;
        }
        if let Some((ship, angle)) = combat.first_victim(path.position, shot.radius, path.velocity)
        {
            let hit = PlayerHit::new(shot.damage, angle, DamageSource::Bullet(shot.kind));
            combat.damage_player(ship, PlayerHit { hull_multiplier: shot.hull_multiplier, ..hit });
            combat.launcher.remove(entity);
        }
    }
}

pub(crate) fn land_attacks(mut combat: Combat, mut strikers: Local<Vec<Striker>>) {
    let now = combat.now.0;
    let striking = (combat.enemies.iter())
        .filter(|enemy| {
            enemy.brain.phase == Phase::Strike && !enemy.status.stunned_until.is_after(now)
        })
        .filter(|enemy| life_stage(enemy.health, now) == LifeStage::Alive);
    strikers.extend(striking.map(|it| (*it.id, it.entity, *it.species, *it.body, *it.brain)));
    strikers.sort_unstable_by_key(|striker| striker.0);
    for (_, entity, species, body, brain) in strikers.drain(..) {
        // An earlier attack may have set off an artifact that killed this one.
        if combat.is_alive(entity) {
            combat.land_attack(entity, &species, &body, &brain);
        }
    }
}

/// Near enough, after one correction for the way that the prey makes meanwhile.
fn interception(prey: &SquadShip, from: Vec2, speed: f32) -> Angle {
    let ahead = |way: Vec2| prey.position + prey.velocity * (way.length() / speed) - from;
    Angle::of(ahead(ahead(prey.position - from)))
}

impl Combat<'_, '_> {
    fn land_attack(&mut self, entity: Entity, species: &Species, body: &Body, brain: &Brain) {
        let (content, now, position) = (self.content(), self.now.0, body.position);
        let strength = content.enemy_rules.damage_factor(species);
        match content[species.kind].attack(brain).effect {
            AttackEffect::Slam { damage, push } => {
                let Some((ship, angle)) =
                    self.first_victim(position, species.radius, body.velocity)
                else {
                    return;
                };
                let hit =
                    PlayerHit::new(damage * strength, angle, DamageSource::Slam(species.kind));
                let Ok(mut striker) = self.enemies.get_mut(entity) else { return };
                striker.brain.phase = Phase::FollowThrough;
                self.slam(ship, hit, brain.aim.direction() * push);
            }
            _ if !strike_just_ended(brain, now) => {}
            AttackEffect::Blast { damage, radius, push } => {
                self.outcome.cues.push(Cue::EnemyBlast { position, radius });
                for member in self.squad().flying() {
                    if let Some((ship, angle)) =
                        self.victim(member, position, radius, member.velocity)
                    {
                        let source = DamageSource::Blast(species.kind);
                        self.shove(ship, -angle.direction() * push);
                        self.damage_player(ship, PlayerHit::new(damage * strength, angle, source));
                    }
                }
            }
            AttackEffect::Volley(ref volley) => {
                let prey = self.squad.nearest(position).filter(|_| volley.intercepts);
                let aim = prey.map_or(brain.aim, |prey| interception(prey, position, volley.speed));
                self.fire_volley(volley, species, position, aim)
            }
            AttackEffect::Zone { damage, radius, warning, seconds, lead, beneath } => {
                let Some(prey) = self.squad.nearest(position) else { return };
                let place = if beneath { position } else { prey.position + prey.velocity * lead };
                let (path, armed_at) = after_warning(place, now, warning, seconds);
                let owner = ZoneOwner::Enemy(species.kind);
                self.launcher
                    .launch(path, Zone { owner, radius, damage: damage * strength, armed_at });
            }
            AttackEffect::Summon(ref brood) => {
                self.outcome.cues.push(Cue::EnemyAid { position, radius: 2.0 * species.radius });
                let summon = |kind| {
                    (
                        kind,
                        brood.count,
                        species.tier,
                        position + brain.aim.direction() * species.radius,
                    )
                };
                self.outcome.handover.summons.extend(content.enemy_named(&brood.enemy).map(summon));
            }
            AttackEffect::Mend { share, radius } => {
                self.outcome.cues.push(Cue::EnemyAid { position, radius });
                self.each_within(position, radius, |combat, other| {
                    if combat.is_alive(other.entity)
                        && let Ok(mut other) = combat.enemies.get_mut(other.entity)
                        && content[other.species.kind].role == EnemyRole::Ordinary
                    {
                        let most = other.species.hp_max;
                        other.health.hp = most.min(other.health.hp + most * share);
                    }
                });
            }
        }
    }

    fn victim(
        &self,
        member: &SquadShip,
        centre: Vec2,
        radius: f32,
        velocity: Vec2,
    ) -> Option<Victim> {
        if !member.might_touch(centre, radius, velocity) {
            return None;
        }
        let ship = self.ships.get(member.entity).ok().filter(|ship| ship.vitals.is_flying())?;
        let touch =
            touch_hull(&self.setting[ship.build.class], ship.flight, centre, radius, velocity)?;
        Some((member.id, Angle::of(touch.offset)))
    }

    /// The first ship that a circle, moving at `velocity`, touched in this tick.
    pub(super) fn first_victim(&self, centre: Vec2, radius: f32, velocity: Vec2) -> Option<Victim> {
        self.squad.flying().find_map(|member| self.victim(member, centre, radius, velocity))
    }

    /// An attack's own push, which comes before the damage chain's.
    fn shove(&mut self, ship: ShipId, push: Vec2) {
        if let Some(mut parts) = self.ship_mut(ship).filter(|parts| is_vulnerable(&parts.vitals)) {
            parts.flight.velocity += push;
        }
    }

    fn slam(&mut self, ship: ShipId, hit: PlayerHit, push: Vec2) {
        self.shove(ship, push);
        self.damage_player(ship, hit);
        self.outcome.cues.push(Cue::Slam { ship });
        self.outcome.call_for_freeze(ship, Impact::CHARGER_SLAM);
    }

    pub(super) fn fire_volley(
        &mut self,
        volley: &Volley,
        species: &Species,
        from: Vec2,
        aim: Angle,
    ) {
        let now = self.now.0;
        let shot = EnemyShot {
            kind: species.kind,
            damage: volley.damage * self.setting.enemy_rules.damage_factor(species),
            hull_multiplier: volley.hull_multiplier.unwrap_or(1.0),
            radius: volley.radius,
            through_terrain: volley.through_terrain,
            armed_at: now.after_seconds(volley.arming_distance / volley.speed),
        };
        let gaps = f32::from(volley.bullets.saturating_sub(1));
        for bullet in 0..volley.bullets {
            let off_centre = (f32::from(bullet) - gaps / 2.0) * volley.spread / gaps.max(1.0);
            let direction = Vec2::from_angle(aim.radians() + off_centre);
            self.launcher.launch(course(from, direction, volley.speed, volley.travel, now), shot);
        }
    }
}
