//! The enemy damage chain: immunities, shield, shred, shell, affixes, boss caps, the damage itself, and then
//! knockback, stun, life steal and death.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Bonus, Mortality, Rank, Status};
use hitstop_protocol::{AfterSeconds, DamageTag, EnemyHit, HitKind, Signal, ticks};

use super::{Combat, affixes};
use crate::content::{EnemyRole, WeaponRules};
use crate::enemies::{is_lunging, strike_just_ended};
use crate::{Cue, LifeStage, life_stage};

/// A hit can set off artifacts, whose hits set off more. Any nested deeper than this are dropped.
const MAX_DEPTH: u8 = 8;

/// What is left of a hit before it reaches an enemy's health, and what its shield took.
struct Mitigated {
    damage: f32,
    absorbed: f32,
}

impl Combat<'_, '_> {
    /// The grid is older than this tick's kills, so a hit must ask.
    pub fn is_alive(&self, enemy: Entity) -> bool {
        self.enemies
            .get(enemy)
            .is_ok_and(|it| life_stage(it.health, self.now.0) == LifeStage::Alive)
    }

    /// The only way in which an enemy is hurt. Returns the shield and health that it lost to this hit.
    pub fn damage_enemy(&mut self, enemy: Entity, hit: EnemyHit) -> f32 {
        if hit.amount <= 0.0 || *self.depth >= MAX_DEPTH || !self.is_alive(enemy) {
            return 0.0;
        }
        let Some(Mitigated { damage, absorbed }) = self.mitigate(enemy, hit) else { return 0.0 };
        *self.depth += 1;
        let lost = if damage > 0.0 { self.wound(enemy, hit, damage) } else { None };
        *self.depth -= 1;

        let dealt = absorbed + lost.unwrap_or(0.0);
        self.outcome.note_damage(hit.ship, hit.kind, dealt);
        if let Some(mut ship) = self.ship_mut(hit.ship) {
            ship.record.damage_dealt += f64::from(dealt);
        }
        dealt
    }

    /// `None` if the hit is turned away whole.
    fn mitigate(&mut self, entity: Entity, hit: EnemyHit) -> Option<Mitigated> {
        let (content, now) = (self.content(), self.now.0);
        let attacker = self.ship(hit.ship).map(|ship| ship.flight.position);
        let mut enemy = self.enemies.get_mut(entity).ok()?;
        let (id, position, spec) = (*enemy.id, enemy.body.position, &content[enemy.species.kind]);

        let is_guarded = spec.role == EnemyRole::Champion && self.run.champion_guard > 0;
        if is_lunging(spec, &enemy.brain) || enemy.status.immune_until.is_after(now) || is_guarded {
            self.outcome.cues.push(Cue::Immune { enemy: id, position });
            return None;
        }

        let absorbed =
            if hit.tag == DamageTag::True { 0.0 } else { hit.amount.min(enemy.health.shield) };
        enemy.health.shield -= absorbed;
        let shredded =
            (hit.amount - absorbed) * shred_factor(&content.weapon_rules, &enemy.status, now);
        let is_closed = hit.kind != HitKind::Ram && !enemy.status.cracked_until.is_after(now);
        let shredded =
            shredded * spec.shell.as_ref().filter(|_| is_closed).map_or(1.0, |it| it.factor);

        let target = affixes::Target {
            id,
            species: enemy.species,
            position,
            anchors: self.run.boss.anchors,
        };
        let (filtered, retaliation) = affixes::filter(content, &target, shredded, attacker, now);
        let is_the_ships_own = hit.kind != HitKind::Environment;
        let retaliation = retaliation.filter(|_| is_the_ships_own);
        self.outcome.handover.retaliations.extend(retaliation.map(|back| (hit.ship, back)));
        if filtered <= 0.0 {
            self.outcome.cues.push(Cue::Ping { enemy: id, position });
            return Some(Mitigated { damage: 0.0, absorbed });
        }

        let damage = match spec.role {
            EnemyRole::Ordinary | EnemyRole::Anchor => filtered,
            EnemyRole::Sharer if !is_the_ships_own => 0.0,
            EnemyRole::Sharer => {
                let cap = &content.boss_rules.shared_cap;
                filtered.min(cap.flat + cap.share * self.run.boss.hp_max as f32)
            }
            EnemyRole::Champion => {
                let cap = &content.boss_rules.champion_cap;
                enemy.status.immune_until = now.after_seconds(cap.part_cooldown);
                self.run.champion_guard = ticks(cap.global_cooldown) as u8;
                filtered.min(cap.share * enemy.species.hp_max)
            }
        };
        Some(Mitigated { damage, absorbed })
    }

    /// Returns the health that the enemy lost.
    fn wound(&mut self, entity: Entity, hit: EnemyHit, damage: f32) -> Option<f32> {
        let mut parts = self.enemies.get_mut(entity).ok()?;
        let (enemy, position) = (*parts.id, parts.body.position);
        let lost = damage.min(parts.health.hp);
        parts.health.hp -= lost;
        self.emit(Signal::DamageDealt { ship: hit.ship, enemy, damage, position, tag: hit.tag });

        if let Some(mut ship) = self.ship_mut(hit.ship).filter(|_| hit.kind != HitKind::Environment)
        {
            let (bonuses, away) = (ship.build.bonuses, position - ship.flight.position);
            if ship.vitals.is_flying() {
                ship.vitals.hp = ship
                    .build
                    .hp_max
                    .min(ship.vitals.hp + damage * bonuses[Bonus::LifeSteal].max(0.0));
            }
            if matches!(hit.kind, HitKind::Weapon(_)) {
                let push = away.normalize_or_zero() * bonuses[Bonus::Knockback];
                self.stagger(entity, push, bonuses[Bonus::Stun]);
            }
        }

        // A hit nested in the signal may have finished it already.
        let health = self.enemies.get(entity).ok()?.health;
        if health.hp <= 0.0 && health.mortality == Mortality::Living {
            self.kill(entity, hit);
        }
        Some(lost)
    }

    /// Pushes and stuns an enemy, unless it is a pack leader, a boss or in a lunge. Stuns do not add up.
    pub(super) fn stagger(&mut self, entity: Entity, push: Vec2, stun_seconds: f32) {
        let (content, now) = (self.content(), self.now.0);
        let Ok(mut enemy) = self.enemies.get_mut(entity) else { return };
        let spec = &content[enemy.species.kind];
        let is_exempt = enemy.species.rank == Rank::PackLeader
            || spec.role != EnemyRole::Ordinary
            || is_lunging(spec, &enemy.brain);
        if is_exempt || enemy.health.mortality == Mortality::Dead {
            return;
        }
        enemy.body.push += push;
        let extension =
            now.after_seconds(stun_seconds).since(enemy.status.stunned_until.later(now));
        if extension > 0 {
            enemy.status.stunned_until = now.after_seconds(stun_seconds);
            // Its attack goes on from where the stun stopped it, unless it may have gone off already.
            if enemy.brain.until.is_after(now) && !strike_just_ended(&enemy.brain, now) {
                enemy.brain.until = enemy.brain.until + extension;
            }
        }
    }

    /// Adds a stack of shred, and renews those that the enemy has.
    pub(super) fn shred(&mut self, entity: Entity) {
        let (rules, now) = (&self.content().weapon_rules.shred, self.now.0);
        let Ok(mut enemy) = self.enemies.get_mut(entity) else { return };
        if enemy.health.mortality == Mortality::Living {
            let stacks = shred_stacks(&enemy.status, now).saturating_add(1);
            enemy.status.shred_stacks = stacks.min(rules.most_stacks);
            enemy.status.shredded_until = now.after_seconds(rules.seconds);
        }
    }
}

fn shred_stacks(status: &Status, now: Tick) -> u8 {
    if status.shredded_until.is_after(now) { status.shred_stacks } else { 0 }
}

fn shred_factor(rules: &WeaponRules, status: &Status, now: Tick) -> f32 {
    1.0 + f32::from(shred_stacks(status, now)) * rules.shred.per_stack
}
