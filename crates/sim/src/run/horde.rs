use bevy_ecs::prelude::*;
use hitstop_protocol::Opposition;
use hitstop_protocol::state::{Body, Health, Species};

use super::spawning::Spawner;
use crate::enemies::species;

const NEAREST: f32 = 250.0;

/// Keeps a fixed number of enemies alive around the squad, in the mix of the level with the most kinds.
pub(crate) fn keep_horde(mut spawner: Spawner, enemies: Query<(Entity, &Species, &Body, &Health)>) {
    let Opposition::Horde(size) = spawner.setting.rules.opposition else { return };
    let content = spawner.content();
    let Some(level) =
        content.levels.iter().rev().max_by_key(|level| level.mix_at(f32::INFINITY).count())
    else {
        return;
    };
    let reach = (15.0 * (size as f32).sqrt()).max(800.0);
    for _ in spawner.cull(&enemies, reach)..size as usize {
        let mut dice = spawner.dice();
        let name = dice.pick(level.mix.iter().map(|mix| (&mix.enemy, mix.weight)));
        let kind = name.and_then(|name| content.enemy_named(name));
        let Some((kind, position)) = kind.zip(spawner.place((NEAREST, reach), &mut dice)) else {
            return;
        };
        spawner.spawn(species(content, kind, 0), position);
    }
}
