//! Enemies that were made for one number of ships are made over when that number changes.

use bevy_ecs::prelude::*;
use hitstop_protocol::TICK_SECONDS;
use hitstop_protocol::state::{Health, Mortality, Run, Species};

use super::Director;
use crate::content::{EnemyRole, squad_factor};
use crate::setting::{Now, Setting};

/// Each living enemy keeps its share of its health, so nobody gains or loses by coming and going.
pub(crate) fn follow_squad_size(
    mut enemies: Query<(&mut Species, &mut Health)>,
    mut director: ResMut<Director>,
    run: Res<Run>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let size @ 1.. = run.seats.count() else { return };
    let Some(before) = director.squad_size.replace(size).filter(|&before| before != size) else {
        return;
    };
    let seconds = now.0.since(run.progress().began) as f32 * TICK_SECONDS;
    let tier = |size| setting.tier(&run, seconds, size);
    let tier_change = i16::from(tier(size)) - i16::from(tier(before));
    let toughness = |size| squad_factor(setting.boss_rules.squad_growth, size);

    for (mut species, mut health) in &mut enemies {
        if health.mortality == Mortality::Dead {
            continue;
        }
        let tier = (i16::from(species.tier) + tier_change).clamp(0, u8::MAX.into()) as u8;
        let (new, old) = match setting[species.kind].role {
            EnemyRole::Sharer | EnemyRole::Anchor => (toughness(size), toughness(before)),
            EnemyRole::Ordinary | EnemyRole::Champion => {
                (setting.enemy_rules.hp_factor(tier), setting.enemy_rules.hp_factor(species.tier))
            }
        };
        let scaled = |amount: f32| amount * new / old;
        (species.tier, species.hp_max) = (tier, scaled(species.hp_max));
        (health.hp, health.shield) = (scaled(health.hp), scaled(health.shield));
    }
}
