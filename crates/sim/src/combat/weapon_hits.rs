//! What a weapon's hit does, in order: the damage chain, `bullet_hit` for each tag, blasts, effects.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Bonus, Build, Choice, Path, Shot};
use hitstop_protocol::{EnemyHit, HitKind, ShipId, Signal, WeaponHitRecord, WeaponKind};

use super::Combat;
use crate::content::{Launch, Reach};
use crate::objects::{course, spend_shot};
use crate::outcome::ShotContact;
use crate::space::GridEntry;
use crate::{Content, Cue};

/// One hit of a weapon, before it is known on whom.
#[derive(Clone, Copy)]
pub(super) struct WeaponHit {
    pub ship: ShipId,
    pub weapon: WeaponKind,
    /// Of the same shot.
    pub earlier_hits: u8,
    /// Of the weapon's damage.
    pub share: f32,
}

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
        let (spec, earlier_hits) = (&content[shot.weapon], shot.hits);
        let rules = spec.mode.rules();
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
        let share = spec.splits.as_ref().filter(|_| shot.is_fragment).map_or(1.0, |it| it.share);
        combat.land_hit(
            WeaponHit { ship: shot.ship, weapon: shot.weapon, earlier_hits, share },
            enemy,
        );
        if spec.pull > 0.0 {
            let inward = (path.position - enemy.position).normalize_or_zero();
            combat.stagger(enemy.entity, inward * spec.pull, 0.0);
        }
        if earlier_hits == 0 && !shot.is_fragment {
            combat.split(&shot, &path, enemy);
        }
    }
}

pub(super) fn weapon_damage(content: &Content, build: &Build, weapon: WeaponKind) -> f32 {
    let level = build.level_of(Choice::Weapon(weapon));
    content.weapon_rules.damage(&content[weapon], level, &build.bonuses)
}

/// The share of a hit's damage that its blast deals at `distance`.
fn blast_share(distance: f32, radius: f32) -> f32 {
    0.5 * (1.0 - 0.7 * (distance / radius).min(1.0))
}

impl Combat<'_, '_> {
    /// Sends a shot's fragments all around the enemy that it has hit.
    fn split(&mut self, shot: &Shot, path: &Path, struck: GridEntry) {
        let spec = &self.content()[shot.weapon];
        let (Some(splits), Launch::Projectile { speed, .. }) =
            (&spec.splits, spec.mode.rules().launch)
        else {
            return;
        };
        for fragment in 0..splits.count {
            let turn = TAU * (f32::from(fragment) + 0.5) / f32::from(splits.count);
            let direction = Vec2::from_angle(turn).rotate(path.velocity.normalize_or(Vec2::X));
            let path = course(struck.position, direction, speed, splits.travel, self.now.0);
            let mut shot =
                Shot { ship: shot.ship, weapon: shot.weapon, is_fragment: true, ..Shot::default() };
            self.spare_cooldowns.push_onto(&mut shot.cooldowns.0, (struck.id, path.expires + 1));
            self.launcher.launch(path, shot);
        }
    }

    pub(super) fn land_hit(
        &mut self,
        WeaponHit { ship, weapon, earlier_hits, share }: WeaponHit,
        enemy: GridEntry,
    ) {
        if self.is_swamped() {
            return;
        }
        let content = self.content();
        let spec = &content[weapon];
        let Some(owner) = self.ship(ship).filter(|_| self.is_alive(enemy.entity)) else { return };
        let full = weapon_damage(content, owner.build, weapon) * share;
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
        if let Some(forks) = &spec.forks
            && let Some(other) = self.grid.nearest(enemy.position, forks.range, |other| {
                other.id != enemy.id && self.is_alive(other.entity)
            })
        {
            self.outcome.cues.push(Cue::Arc { ship, from: enemy.position, to: other.position });
            let hit =
                EnemyHit { amount: damage * forks.share, kind: HitKind::Splash(weapon), ..hit };
            self.traced_hit(weapon, other, hit);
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
