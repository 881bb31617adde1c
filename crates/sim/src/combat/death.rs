//! What a lethal hit does at once. Loot and offspring follow later in the tick.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Rank, Species, Status, Zone, ZoneOwner};
use hitstop_protocol::{AfterSeconds, Angle, EnemyHit, EnemyId, ShipId, Signal};

use super::{Combat, streak};
use crate::content::{AffixEffect, EnemyRole, OnDeath};
use crate::danger::{Blast, SPITE_BLAST, SPITE_ONE_IN};
use crate::life_stage::begin_dying;
use crate::objects::at_rest;
use crate::{Content, DangerRule};

/// A boss whose body splits into more sharers has not fallen yet.
fn sharers_left_by(content: &Content, species: &Species) -> u8 {
    let Some(OnDeath::Split(brood)) = &content[species.kind].on_death else { return 0 };
    let heir = content.enemy_named(&brood.enemy);
    if heir.is_some_and(|kind| content[kind].role == EnemyRole::Sharer) { brood.count } else { 0 }
}

impl Combat<'_, '_> {
    pub(super) fn kill(&mut self, entity: Entity, hit @ EnemyHit { ship, tag, .. }: EnemyHit) {
        let Ok(mut parts) = self.enemies.get_mut(entity) else { return };
        let (enemy, species, position) = (*parts.id, *parts.species, parts.body.position);
        begin_dying(&mut parts.health, self.now.0);
        *parts.status = Status::clear(self.now.0);
        self.outcome.handover.deaths.push((species, position));

        let heirs = sharers_left_by(self.content(), &species);
        let (kind, pool) = (species.kind, &mut self.run.boss);
        match self.setting[kind].role {
            EnemyRole::Anchor => {
                pool.anchors = pool.anchors.saturating_sub(1);
                self.emit(Signal::BossAnchorDestroyed { ship, enemy, kind, position });
            }
            EnemyRole::Sharer => {
                pool.sharers = pool.sharers.saturating_sub(1).saturating_add(heirs);
                pool.hp_max = pool.hp_max.saturating_sub(species.hp_max.ceil() as u32);
                let was_last = pool.sharers == 0;
                self.emit(Signal::BossBodyKill { ship, enemy, kind, position });
                if was_last {
                    self.emit(Signal::BossKill { ship, enemy, kind, position });
                }
            }
            EnemyRole::Ordinary | EnemyRole::Champion => {
                let milestone = self.credit_kill(ship, species.rank);
                self.outcome.kills.push((ship, hit.kind));
                self.emit(Signal::EnemyKill { ship, enemy, kind, position });
                self.emit(Signal::TaggedKill { ship, enemy, position, tag });
                if let Some(kills) = milestone {
                    self.emit(Signal::KillStreakMilestone { ship, kills });
                }
            }
        }
        self.strike_from_the_grave(enemy, &species, position);
    }

    /// Returns the streak milestone that this kill reaches, if any.
    fn credit_kill(&mut self, ship: ShipId, rank: Rank) -> Option<u32> {
        let mut killer = self.ship_mut(ship)?;
        let milestone = streak::count_kill(&mut killer.tally);
        killer.record.kills = killer.tally.kills;
        killer.record.elite_kills += u32::from(rank != Rank::Common);
        killer.record.best_streak = killer.record.best_streak.max(killer.tally.streak);
        milestone
    }

    fn strike_from_the_grave(&mut self, enemy: EnemyId, species: &Species, position: Vec2) {
        let content = self.content();
        let of_affixes =
            content.affixes_in(species.affixes).filter_map(|affix| match affix.effect {
                AffixEffect::Volatile { damage, radius, warning } => {
                    Some(Blast { damage, radius, warning })
                }
                _ => None,
            });
        let is_spiteful =
            DangerRule::Spite.holds_in(&self.run) && enemy.0.is_multiple_of(SPITE_ONE_IN);
        for Blast { damage, radius, warning } in
            of_affixes.chain(is_spiteful.then_some(SPITE_BLAST))
        {
            let armed_at = self.now.0.after_seconds(warning).later(self.now.0 + 1);
            let damage = damage * content.enemy_rules.damage_factor(species);
            let zone = Zone { owner: ZoneOwner::Enemy(species.kind), radius, damage, armed_at };
            self.launcher.launch(at_rest(position, armed_at), zone);
        }
        if let Some(OnDeath::Volley(volley)) = &content[species.kind].on_death {
            self.fire_volley(volley, species, position, Angle::default());
        }
    }
}
