//! A horde, for load: a fixed number of enemies, and a fight that never lets up.

use bevy_ecs::prelude::*;
use hitstop_protocol::state::{Body, Health, Species};

use super::{Mode, empty};
use crate::content::{Attack, AttackEffect};
use crate::enemies::{Spawner, species};
use crate::setting::ModeRules;

const NEAREST: f32 = 250.0;

pub(super) fn mode(size: u32) -> Mode {
    let rules = ModeRules {
        has_levels: false,
        repairs_ships: true,
        spawns_in_view: true,
        stops_relaunches: true,
        usual_enemies: size as usize,
    };
    Mode { rules, spawn: keep_horde.into_configs(), ..empty::mode() }
}

/// Keeps a fixed number of enemies alive around the squad, in the mix of the level with the most kinds.
fn keep_horde(mut spawner: Spawner, enemies: Query<(Entity, &Species, &Body, &Health)>) {
    let size = spawner.setting.mode.usual_enemies;
    let content = spawner.content();
    let Some(level) =
        content.levels.iter().rev().max_by_key(|level| level.mix_at(f32::INFINITY).count())
    else {
        return;
    };
    let reach = (15.0 * (size as f32).sqrt()).max(800.0);
    let missing = spawner.cull(&enemies, reach)..size;
    if missing.is_empty() {
        return;
    }
    // Those that summon would take the horde past its size.
    let summons = |attack: &Attack| matches!(attack.effect, AttackEffect::Summon(_));
    let mix =
        level.mix.iter().filter_map(|mix| Some((content.enemy_named(&mix.enemy)?, mix.weight)));
    let kinds: Vec<_> =
        mix.filter(|&(kind, _)| !content[kind].attacks.iter().any(summons)).collect();
    for _ in missing {
        let mut dice = spawner.dice();
        let kind = dice.pick(kinds.iter().copied());
        let Some((kind, position)) = kind.zip(spawner.place((NEAREST, reach), &mut dice)) else {
            return;
        };
        spawner.spawn(species(content, kind, 0), position);
    }
}
