//! What enemies' attacks do when they land.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::{Impact, Tick};
use hitstop_protocol::state::{EnemyShot, EnemyShotRound, Path, Phase, Species};
use hitstop_protocol::{Angle, DamageSource, PlayerHit, ShipId};

use super::Combat;
use super::player_damage::is_vulnerable;
use crate::content::{AttackEffect, Volley};
use crate::enemies::strike_just_ended;
use crate::objects::{ObjectIds, launch};
use crate::ships::Squad;
use crate::space::touch_hull;
use crate::tick::Setting;
use crate::{LifeStage, life_stage};

/// A ship that a circle touches, and the direction from that ship to the circle.
type Victim = (ShipId, Angle);

impl Combat<'_, '_> {
    fn victim(&self, ship: Entity, centre: Vec2, radius: f32) -> Option<Victim> {
        let ship = self.ships.get(ship).ok().filter(|ship| ship.vitals.is_flying())?;
        touch_hull(&self.setting[ship.build.class], ship.flight, centre, radius)?;
        Some((*ship.id, Angle::of(centre - ship.flight.position)))
    }

    fn first_victim(&self, centre: Vec2, radius: f32) -> Option<Victim> {
        self.squad.flying().find_map(|member| self.victim(member.entity, centre, radius))
    }

    fn slam(&mut self, ship: ShipId, hit: PlayerHit, push: Vec2) {
        if let Some(mut parts) = self.squad.entity_of(ship).and_then(|e| self.ships.get_mut(e).ok())
            && is_vulnerable(&parts.vitals)
        {
            parts.flight.velocity += push;
        }
        self.damage_player(ship, hit);
        self.outcome.call_for_freeze(ship, Impact::CHARGER_SLAM);
    }
}

pub(crate) fn land_enemy_shots(
    mut combat: Combat,
    shots: Query<(Entity, &Path, &EnemyShotRound)>,
    setting: Res<Setting>,
    mut commands: Commands,
) {
    for (entity, path, round) in &shots {
        let armed = combat.now.0.has_reached(round.armed_at);
        let Some(volley) = setting[round.kind].volley().filter(|_| armed) else { continue };
        let Some((ship, angle)) = combat.first_victim(path.position, volley.radius) else {
            continue;
        };
        let amount = volley.damage * setting.waves.damage_factor(round.tier);
        combat.damage_player(
            ship,
            PlayerHit { amount, angle, source: DamageSource::Bullet(round.kind) },
        );
        commands.entity(entity).despawn();
    }
}

pub(crate) fn land_attacks(
    mut combat: Combat,
    squad: Res<Squad>,
    setting: Res<Setting>,
    mut ids: ResMut<ObjectIds>,
    mut commands: Commands,
) {
    let now = combat.now.0;
    let mut strikers: Vec<_> = (combat.enemies.iter())
        .filter(|enemy| enemy.brain.phase == Phase::Strike)
        .filter(|enemy| life_stage(enemy.health, now) == LifeStage::Alive)
        .map(|enemy| (*enemy.id, enemy.entity, *enemy.species, enemy.body.position, *enemy.brain))
        .collect();
    strikers.sort_unstable_by_key(|striker| striker.0);

    for (_, entity, species, position, brain) in strikers {
        let strength = setting.waves.damage_factor(species.tier);
        match setting[species.kind].effect {
            AttackEffect::Slam { damage, push } => {
                let Some((ship, angle)) = combat.first_victim(position, species.radius) else {
                    continue;
                };
                let source = DamageSource::Slam(species.kind);
                let hit = PlayerHit { amount: damage * strength, angle, source };
                combat.slam(ship, hit, brain.aim.direction() * push);
                if let Ok(mut charger) = combat.enemies.get_mut(entity) {
                    charger.brain.phase = Phase::FollowThrough;
                }
            }
            _ if !strike_just_ended(&brain, now) => {}
            AttackEffect::Blast { damage, radius } => {
                let (amount, source) = (damage * strength, DamageSource::Blast(species.kind));
                for member in squad.flying() {
                    if let Some((ship, angle)) = combat.victim(member.entity, position, radius) {
                        combat.damage_player(ship, PlayerHit { amount, angle, source });
                    }
                }
            }
            AttackEffect::Volley(ref volley) => {
                for (path, round) in fan(volley, species, position, brain.aim, now) {
                    commands.spawn(EnemyShot { id: ids.take(), path, round });
                }
            }
        }
    }
}

fn fan(
    volley: &Volley,
    Species { kind, tier, .. }: Species,
    from: Vec2,
    aim: Angle,
    now: Tick,
) -> impl Iterator<Item = (Path, EnemyShotRound)> {
    let armed_at = now.after_seconds(volley.arming_distance / volley.speed);
    let gaps = f32::from(volley.bullets.saturating_sub(1));
    (0..volley.bullets).map(move |bullet| {
        let off_centre = (f32::from(bullet) - gaps / 2.0) * volley.spread / gaps.max(1.0);
        let direction = Vec2::from_angle(aim.radians() + off_centre);
        let path = launch(from, direction, volley.speed, volley.travel, now);
        (path, EnemyShotRound { kind, tier, armed_at })
    })
}
