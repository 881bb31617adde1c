//! Destructibles: a ship breaks one by touching it, or for some by staying beside it, and bullets chip
//! all but landmarks.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Path, Prop, Shot};
use hitstop_protocol::{DamageTag, EnemyHit, HitKind, ShipId, TICK_SECONDS};

use super::Combat;
use super::weapon_hits::weapon_damage;
use crate::Cue;
use crate::content::{PropSpec, Reach, ShotRules, Solidity};
use crate::space::sweep_circle;

/// Each prop is tested against every shot, and a test costs about this many comparisons.
const WORK_PER_SHOT: usize = 4;

pub(crate) fn break_props(
    mut combat: Combat,
    mut props: Query<(Entity, &Path, &mut Prop), Without<Shot>>,
    mut shots: Query<(&mut Path, &Shot)>,
) {
    let (content, now) = (combat.content(), combat.now.0);
    for (entity, &Path { position, .. }, mut prop) in &mut props {
        let (spec, radius) = (&content[prop.kind], content[prop.kind].radius);
        let mut breaker = match spec.hold_seconds {
            None => combat.first_victim(position, radius, Vec2::ZERO).map(|(ship, _)| ship),
            Some(seconds) => {
                let holder = combat.squad.nearest(position);
                let holder =
                    holder.filter(|it| it.position.distance(position) <= PropSpec::HOLD_RANGE);
                prop.hp -= holder.map_or(0.0, |_| spec.hp * TICK_SECONDS / seconds);
                holder.filter(|_| prop.hp <= 0.0).map(|ship| ship.id)
            }
        };
        let can_be_shot = !spec.is_landmark()
            && !combat.is_swamped()
            && combat.grid.afford(WORK_PER_SHOT * shots.count());
        for (mut path, shot) in shots.iter_mut().take_while(|_| can_be_shot) {
            let Some(stops) = chips(&content[shot.weapon].mode.rules(), &path, position, radius)
            else {
                continue;
            };
            let Some(owner) = combat.ship(shot.ship) else { continue };
            if breaker.is_some() || now.has_reached(path.expires) {
                continue;
            }
            let damage = weapon_damage(content, owner.build, shot.weapon);
            combat.outcome.cues.push(Cue::PropHit { position, damage });
            prop.hp -= damage;
            breaker = (prop.hp <= 0.0).then_some(shot.ship);
            if stops {
                path.expires = now;
            }
        }
        if let Some(ship) = breaker {
            combat.launcher.remove(entity);
            combat.shatter(*prop, position, ship);
        }
    }
}

/// If a bullet entered the circle in this tick, whether that stops it.
fn chips(rules: &ShotRules, path: &Path, centre: Vec2, radius: f32) -> Option<bool> {
    let (Reach::Sweep { radius: own }, Solidity::Piercing | Solidity::Solid) =
        (rules.reach, rules.solidity)
    else {
        return None;
    };
    let (reach, stops) = (radius + own, rules.solidity == Solidity::Solid);
    let from = path.position - path.velocity * TICK_SECONDS;
    sweep_circle(from, path.position, centre, reach).filter(|&along| along > 0.0).map(|_| stops)
}

impl Combat<'_, '_> {
    fn shatter(&mut self, Prop { kind, .. }: Prop, position: Vec2, ship: ShipId) {
        let content = self.content();
        self.outcome.cues.push(Cue::PropBroken { kind, position });
        self.outcome.handover.broken_props.push((kind, position));
        if let Some(explosion) = &content[kind].explosion {
            let tier = self.setting.present_tier(&self.run, self.now.0);
            let amount = explosion.damage * content.enemy_rules.hp_factor(tier);
            let hit = EnemyHit { ship, amount, tag: DamageTag::Fire, kind: HitKind::Environment };
            self.nova(position, explosion.radius, hit, 0.0, 0.0);
        }
    }
}
