use bevy_ecs::prelude::*;
use hitstop_protocol::state::{BossPool, Health, Mortality, Run, Species};

use crate::content::EnemyRole;
use crate::queries::ONE_TABLE;
use crate::setting::Setting;

/// Sums up the living bodies, for the cap on hits, for anchored immunity and for the health bar.
pub(crate) fn tally_boss(
    enemies: Query<(&Species, &Health)>,
    mut run: ResMut<Run>,
    setting: Res<Setting>,
) {
    let mut pool = BossPool::default();
    let (content, (species, health)) =
        (&*setting.content, enemies.contiguous_iter().expect(ONE_TABLE).next().unwrap_or_default());
    for (species, health) in species.iter().zip(health) {
        match content[species.kind].role {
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
