//! The enemy damage chain.

use bevy_ecs::prelude::*;
use hitstop_protocol::{EnemyHit, Signal};

use super::{Combat, streak};
use crate::enemies::{is_lunging, kill};
use crate::{LifeStage, life_stage};

impl Combat<'_, '_> {
    /// Whether an enemy can be hit now. The grid is older than this tick's kills.
    pub fn is_targetable(&self, enemy: Entity) -> bool {
        self.enemies.get(enemy).is_ok_and(|enemy| {
            life_stage(enemy.health, self.now.0) == LifeStage::Alive
                && !is_lunging(&self.setting[enemy.species.kind], enemy.brain)
        })
    }

    /// The only way in which an enemy is hurt.
    pub fn damage_enemy(&mut self, entity: Entity, hit: EnemyHit) {
        if hit.amount <= 0.0 || !self.is_targetable(entity) {
            return;
        }
        let Ok(mut parts) = self.enemies.get_mut(entity) else { return };
        let EnemyHit { ship, amount: damage, tag } = hit;
        let (enemy, kind, position) = (*parts.id, parts.species.kind, parts.body.position);
        let signals = &mut self.outcome.signals;

        parts.health.hp -= damage;
        signals.push(Signal::DamageDealt { ship, enemy, damage, position, tag });
        if parts.health.hp > 0.0 {
            return;
        }
        kill(&mut parts.health, self.now.0);
        signals.push(Signal::EnemyKill { ship, enemy, kind, position });
        signals.push(Signal::TaggedKill { ship, enemy, position, tag });
        let killer = self.squad.entity_of(ship).and_then(|entity| self.ships.get_mut(entity).ok());
        if let Some(kills) = killer.and_then(|mut killer| streak::count_kill(&mut killer.tally)) {
            signals.push(Signal::KillStreakMilestone { ship, kills });
        }
    }
}
