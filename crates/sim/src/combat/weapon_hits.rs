//! What a weapon's hit does, in order: the damage chain, `bullet_hit` for each tag, blasts, effects.

use bevy_ecs::prelude::*;
use hitstop_protocol::state::{Bonus, Build, Choice, Path, Shot};
use hitstop_protocol::{EnemyHit, HitKind, ShipId, Signal, WeaponHitRecord, WeaponKind};

use super::Combat;
use crate::content::Reach;
use crate::objects::spend_shot;
use crate::outcome::ShotContact;
use crate::space::GridEntry;
use crate::{Content, Cue};

/// One contact at a time, so that a shot passes through an enemy that an earlier hit has killed.
pub(crate) fn land_shots(mut combat: Combat, mut shots: Query<(&mut Path, &mut Shot)>) {
    let (content, now) = (combat.content(), combat.now.0);
    let mut spent = None;
    combat.outcome.handover.shot_contacts.sort_unstable_by_key(|contact| contact.order);
    for index in 0..combat.outcome.handover.shot_contacts.len() {
        let ShotContact { shot: entity, enemy, .. } = combat.outcome.handover.shot_contacts[index];
        if spent == Some(entity) || !combat.is_alive(enemy.entity) {
            continue;
        }
        let Ok((mut path, mut shot)) = shots.get_mut(entity) else { continue };
        let (rules, earlier_hits) = (content[shot.weapon].mode.rules(), shot.hits);
        if matches!(rules.reach, Reach::Hop { .. }) {
            combat.outcome.cues.push(Cue::Arc {
                ship: shot.ship,
                from: path.position,
                to: enemy.position,
            });
        }
        if spend_shot(&rules, (&mut path, &mut shot), &enemy, now, &mut combat.spare_cooldowns) {
            spent = Some(entity);
        }
        combat.land_hit(shot.ship, shot.weapon, enemy, earlier_hits);
    }
}

/// The damage of one hit, with the weapon's level, the ship's bonus and the global multiplier.
pub(super) fn weapon_damage(content: &Content, build: &Build, weapon: WeaponKind) -> f32 {
    let rules = &content.weapon_rules;
    let levels = f32::from(build.level_of(Choice::Weapon(weapon)).saturating_sub(1));
    content[weapon].damage
        * (1.0 + rules.damage_growth * levels)
        * build.bonuses.factor(Bonus::Damage)
        * rules.damage_multiplier
}

/// The share of a hit's damage that its blast deals at `distance`.
fn blast_share(distance: f32, radius: f32) -> f32 {
    0.5 * (1.0 - 0.7 * (distance / radius).min(1.0))
}

impl Combat<'_, '_> {
    pub(super) fn land_hit(
        &mut self,
        ship: ShipId,
        weapon: WeaponKind,
        enemy: GridEntry,
        earlier_hits: u8,
    ) {
        if self.is_swamped() {
            return;
        }
        let content = self.content();
        let spec = &content[weapon];
        let Some(owner) = self.ship(ship).filter(|_| self.is_alive(enemy.entity)) else { return };
        let full = weapon_damage(content, owner.build, weapon);
        let (damage, explosion) = match spec.mode.rules().falloff {
            Some(_) if earlier_hits == 0 => {
                (full, full * owner.build.bonuses[Bonus::ChainExplosion])
            }
            Some(falloff) => (full * libm::powf(falloff, earlier_hits.into()), 0.0),
            None => (full, 0.0),
        };

        let hit = EnemyHit { ship, amount: damage, tag: spec.tag, kind: HitKind::Weapon(weapon) };
        if self.traced_hit(weapon, enemy, hit) > 0.0
            && !self.outcome.handover.hitters.contains(ship)
        {
            self.outcome.handover.hitters.insert(ship);
            self.outcome.cues.push(Cue::WeaponHit { ship, weapon });
        }
        for tag in [spec.tag].into_iter().chain(spec.secondary_tag.filter(|&tag| tag != spec.tag)) {
            self.emit(Signal::BulletHit { ship, enemy: enemy.id, damage, tag });
        }

        if let Some(radius) = spec.blast_radius.filter(|&radius| radius > 0.0) {
            self.splash(weapon, enemy, radius, hit, |distance| {
                damage * blast_share(distance, radius)
            });
        }
        if explosion > 0.0 {
            self.splash(weapon, enemy, content.weapon_rules.chain_explosion_radius, hit, |_| {
                explosion
            });
        }
        if spec.shreds {
            self.shred(enemy.entity);
        }
        if let Some(echo) = spec.echo.as_ref().filter(|_| earlier_hits == 0) {
            self.light_flames(ship, enemy.position, echo.radius, damage * echo.share, echo.seconds);
        }
    }

    /// Hits the others around `struck`, by their distance from it.
    fn splash(
        &mut self,
        weapon: WeaponKind,
        struck: GridEntry,
        radius: f32,
        hit: EnemyHit,
        amount_at: impl Fn(f32) -> f32,
    ) {
        self.outcome.cues.push(Cue::Blast {
            ship: hit.ship,
            position: struck.position,
            radius,
            tag: hit.tag,
        });
        self.each_within(struck.position, radius, |combat, other| {
            if other.id != struck.id && combat.is_alive(other.entity) {
                let amount = amount_at(other.position.distance(struck.position));
                let hit = EnemyHit { amount, kind: HitKind::Splash(weapon), ..hit };
                combat.traced_hit(weapon, other, hit);
            }
        });
    }

    /// Returns the shield and health that the enemy lost.
    fn traced_hit(&mut self, weapon: WeaponKind, enemy: GridEntry, hit: EnemyHit) -> f32 {
        let dealt = self.damage_enemy(enemy.entity, hit);
        let record =
            WeaponHitRecord { ship: hit.ship, weapon, enemy: enemy.id, amount: hit.amount, dealt };
        self.outcome.weapon_hits.push(record);
        dealt
    }
}
