//! Enemies that come from other enemies: splits, summons and a boss's next phase.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::AfterSeconds;
use hitstop_protocol::state::{Affixes, Body, Health, Mortality, Species, Status};

use super::spawning::Spawner;
use crate::TickOutcome;
use crate::content::{AffixEffect, OnDeath};
use crate::enemies::species;
use crate::queries::ONE_TABLE;

const NEST_RADIUS: f32 = 45.0;

pub(crate) fn spawn_offspring(
    mut spawner: Spawner,
    mut enemies: Query<(Entity, &Species, &Body, &Health, &mut Status)>,
    outcome: Res<TickOutcome>,
) {
    let content = spawner.content();
    let mut room = spawner.capacity().saturating_sub(enemies.count());
    let mut hatch = |spawner: &mut Spawner, name: &str, count: u8, tier: u8, around: Vec2| {
        let (Some(kind), Some(left)) = (content.enemy_named(name), room.checked_sub(count.into()))
        else {
            return false;
        };
        room = left;
        for _ in 0..count {
            let offset = spawner.dice().in_ring(0.0, NEST_RADIUS);
            spawner.spawn(species(content, kind, tier), around + offset);
        }
        true
    };

    for &(parent, position) in &outcome.handover.deaths {
        if let Some(OnDeath::Split(brood)) = &content[parent.kind].on_death {
            hatch(&mut spawner, &brood.enemy, brood.count, parent.tier, position);
        }
    }
    for &(kind, count, tier, position) in &outcome.handover.summons {
        hatch(&mut spawner, &content[kind].name, count, tier, position);
    }
    let Some((entities, all, bodies, health, mut status)) =
        enemies.contiguous_iter_mut().expect(ONE_TABLE).next()
    else {
        return;
    };
    let can_change =
        |it: &Species| it.affixes != Affixes::default() || content[it.kind].becomes.is_some();
    for (row, &parent) in all.iter().enumerate().filter(|(_, it)| can_change(it)) {
        let (entity, body, health) = (entities[row], &bodies[row], &health[row]);
        let status = &mut status.bypass_change_detection()[row];
        if health.hp >= parent.hp_max || health.mortality == Mortality::Dead {
            continue;
        }
        let share = health.hp / parent.hp_max;
        for affix in content.affixes_in(parent.affixes) {
            if let AffixEffect::Summoner { enemy, count, below } = &affix.effect
                && share <= *below
                && !status.has_summoned
            {
                status.has_summoned =
                    hatch(&mut spawner, enemy, *count, parent.tier, body.position);
            }
        }
        if let Some(change) =
            content[parent.kind].becomes.as_ref().filter(|change| share <= change.below)
            && let Some(kind) = content.enemy_named(&change.enemy)
        {
            let immune_until = spawner.now.0.after_seconds(change.immune_seconds);
            let Species { hp_max, rank, tier, .. } = parent;
            let next = Species { hp_max, rank, ..species(content, kind, tier) };
            spawner.remove(entity);
            spawner.spawn_with(next, body.position, |enemy| {
                (enemy.health.hp, enemy.status.immune_until) = (health.hp, immune_until);
            });
        }
    }
}
