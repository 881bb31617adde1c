use bevy_ecs::prelude::*;
use hitstop_protocol::state::{BossPool, Health, Mortality, Run, Species};

use crate::content::EnemyRole;
use crate::setting::Setting;

/// Sums up the living bodies, for the cap on hits, for anchored immunity and for the health bar.
pub(crate) fn tally_boss(
    enemies: Query<(&Species, &Health)>,
    mut run: ResMut<Run>,
    setting: Res<Setting>,
) {
    let mut pool = BossPool::default();
    for (species, health) in
        enemies.iter().filter(|(_, health)| health.mortality == Mortality::Living)
    {
        match setting[species.kind].role {
            EnemyRole::Anchor => pool.anchors = pool.anchors.saturating_add(1),
            EnemyRole::Sharer => {
                pool.sharers = pool.sharers.saturating_add(1);
                pool.hp = pool.hp.saturating_add(health.hp.ceil() as u32);
                pool.hp_max = pool.hp_max.saturating_add(species.hp_max.ceil() as u32);
            }
            EnemyRole::Ordinary | EnemyRole::Champion => {}
        }
    }
    run.boss = pool;
}
