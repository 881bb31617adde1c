use bevy_ecs::prelude::*;
use hitstop_protocol::state::{BossPool, Health, Mortality, Rank, Run, Species};

use crate::content::EnemyRole;
use crate::queries::ONE_TABLE;
use crate::setting::Setting;

/// The elites and the bosses' bodies, which weapons may prefer. It is listed anew in each tick.
#[derive(Resource, Default)]
pub(crate) struct Notables(pub Vec<Entity>);

/// Sums up the living bodies, for the cap on hits, for anchored immunity and for the health bar.
pub(crate) fn tally_boss(
    enemies: Query<(Entity, &Species, &Health)>,
    mut notables: ResMut<Notables>,
    mut run: ResMut<Run>,
    setting: Res<Setting>,
) {
    let mut pool = BossPool::default();
    notables.0.clear();
    let (content, (entities, species, health)) =
        (&*setting.content, enemies.contiguous_iter().expect(ONE_TABLE).next().unwrap_or_default());
    for ((&entity, species), health) in entities.iter().zip(species).zip(health) {
        let role = content[species.kind].role;
        if role != EnemyRole::Ordinary || species.rank != Rank::Common {
            notables.0.push(entity);
        }
        match role {
            EnemyRole::Ordinary | EnemyRole::Champion => {}
            _ if health.mortality == Mortality::Dead => {}
            EnemyRole::Anchor => pool.anchors = pool.anchors.saturating_add(1),
            EnemyRole::Sharer => {
                pool.sharers = pool.sharers.saturating_add(1);
                pool.hp = pool.hp.saturating_add(health.hp.ceil() as u32);
                pool.hp_max = pool.hp_max.saturating_add(species.hp_max.ceil() as u32);
            }
        }
    }
    run.boss = pool;
}
