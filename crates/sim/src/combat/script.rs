//! Hits that a scenario sends through the real damage chains.

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::{
    Angle, DamageSource, DamageTag, EnemyHit, EnemyId, HitKind, PlayerHit, Scripted,
};
use serde::{Deserialize, Serialize};

use crate::Content;
use crate::combat::Combat;
use crate::content::Admissible;
use crate::setting::Now;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ScriptedHits(pub Vec<(Tick, Scripted)>);

impl Admissible for ScriptedHits {
    fn is_admissible(&self, content: &Content) -> bool {
        self.0.iter().all(|(_, hit)| hit.is_admissible(content))
    }
}

impl ScriptedHits {
    fn due(&self, now: Tick) -> impl Iterator<Item = Scripted> {
        self.0.iter().filter(move |(tick, _)| *tick == now).map(|&(_, hit)| hit)
    }
}

pub(crate) fn strike_by_script(
    mut combat: Combat,
    enemies: Query<(Entity, &EnemyId)>,
    script: Res<ScriptedHits>,
    now: Res<Now>,
) {
    for hit in script.due(now.0) {
        if let Scripted::Strike { ship, enemy, damage } = hit
            && let Some((entity, _)) = enemies.iter().find(|&(_, &id)| id == enemy)
        {
            combat.damage_enemy(
                entity,
                EnemyHit {
                    ship,
                    amount: damage,
                    tag: DamageTag::Bullet,
                    kind: HitKind::Weapon(Default::default()),
                },
            );
        }
    }
}

pub(crate) fn hurt_by_script(mut combat: Combat, script: Res<ScriptedHits>, now: Res<Now>) {
    for hit in script.due(now.0) {
        if let Scripted::Hurt { ship, damage } = hit {
            let (angle, source) = (Angle::default(), DamageSource::Script);
            combat.damage_player(ship, PlayerHit::new(damage, angle, source));
        }
    }
}
