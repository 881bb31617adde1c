use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::Species;
use hitstop_protocol::{AfterSeconds, EnemyKind};

use super::Director;
use crate::DangerRule;
use crate::content::{EnemyRole, squad_factor};
use crate::enemies::{Spawner, species};

/// A boss makes its entrance in sight, in this ring around a ship.
const ARRIVAL_RING: (f32, f32) = (450.0, 600.0);
/// The first body arrives in the middle, and the others around it.
const FORMATION_RADIUS: f32 = 190.0;

/// What each lap of an endless run adds to a boss's health, as a share of the first.
const TOUGHNESS_PER_LAP: f32 = 4.0;

/// Brings in a level's boss on the first of its ticks that has a place for it.
pub(crate) fn summon_boss(mut spawner: Spawner, mut director: ResMut<Director>) {
    let content = spawner.content();
    if director.boss_arrived.is_some() {
        return;
    }
    let Some(boss) = spawner.run.progress().boss.map(|kind| &content[kind]) else { return };
    let Some(centre) = spawner.place(ARRIVAL_RING, &mut spawner.dice()) else { return };
    director.boss_arrived = Some(spawner.now.0);
    let toughness = squad_factor(content.boss_rules.squad_growth, spawner.run.seats.count())
        * spawner.setting.harshness(&spawner.run)
        * (1.0 + TOUGHNESS_PER_LAP * f32::from(spawner.run.lap));
    let bodies =
        boss.bodies.iter().flat_map(|body| std::iter::repeat_n(&body.enemy, body.count.into()));
    let kinds: Vec<_> = bodies.filter_map(|name| content.enemy_named(name)).collect();
    for (index, &kind) in kinds.iter().enumerate() {
        let turn = index as f32 / (kinds.len() - 1).max(1) as f32;
        let offset =
            if index == 0 { Vec2::ZERO } else { Vec2::from_angle(turn * TAU) * FORMATION_RADIUS };
        let hp_max = (content[kind].hp * toughness).ceil();
        let species = Species { hp_max, ..species(content, kind, spawner.tier(0.0)) };
        let until = spawner.now.0.after_seconds(content.boss_rules.entrance_seconds);
        spawner.spawn_with(species, centre + offset, |enemy| {
            (enemy.status.immune_until, enemy.status.stunned_until) = (until, until);
        });
    }
    let champion = content.enemies.iter().position(|it| it.role == EnemyRole::Champion);
    if let Some(index) = champion.filter(|_| DangerRule::Escorts.holds_in(&spawner.run)) {
        let escort = species(content, EnemyKind(index as u8), spawner.tier(0.0));
        spawner.spawn(escort, centre + Vec2::Y * 2.0 * FORMATION_RADIUS);
    }
}
