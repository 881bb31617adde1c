//! Weapons choose their own targets and fire when ready.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::ticks;
use hitstop_protocol::state::{Path, Shot, ShotRound};
use hitstop_protocol::{EnemyHit, Signal};

use super::Combat;
use crate::objects::{ObjectIds, launch, previous_position};
use crate::ships::Squad;
use crate::space::{EnemyGrid, sweep_circle};

pub(crate) fn fire_weapons(
    mut combat: Combat,
    grid: Res<EnemyGrid>,
    squad: Res<Squad>,
    mut ids: ResMut<ObjectIds>,
    mut commands: Commands,
) {
    for member in squad.flying() {
        let Ok(mut ship) = combat.ships.get_mut(member.entity) else { continue };
        let from = member.position;
        ship.guns.cooldowns.resize(ship.build.weapons.len(), 0);
        for (&weapon, cooldown) in ship.build.weapons.iter().zip(&mut ship.guns.cooldowns) {
            *cooldown = cooldown.saturating_sub(1);
            let spec = &combat.setting[weapon];
            let nearest =
                || grid.best(from, spec.range, |enemy| Some(enemy.position.distance(from)));
            let Some(target) = (*cooldown == 0).then(nearest).flatten() else { continue };

            *cooldown = ticks(spec.cooldown);
            let aim = (target.position - from).normalize_or(Vec2::X);
            commands.spawn(Shot {
                id: ids.take(),
                path: launch(from, aim, spec.speed, spec.travel, combat.now.0),
                round: ShotRound { ship: member.id, weapon },
            });
        }
    }
}

/// Each bullet hits the first enemy on the stretch that it flew this tick, so none tunnels.
pub(crate) fn land_shots(
    mut combat: Combat,
    grid: Res<EnemyGrid>,
    shots: Query<(Entity, &Path, &ShotRound)>,
    mut commands: Commands,
) {
    for (entity, path, &ShotRound { ship, weapon }) in &shots {
        let spec = &combat.setting[weapon];
        let (from, to) = (previous_position(path), path.position);
        let first = grid.best(from.midpoint(to), from.distance(to) / 2.0 + spec.radius, |enemy| {
            let met = sweep_circle(from, to, enemy.position, enemy.radius + spec.radius)?;
            combat.is_targetable(enemy.entity).then_some(met)
        });
        let Some(enemy) = first else { continue };

        let (damage, tag) = (spec.damage * combat.setting.damage_multiplier, spec.tag);
        combat.damage_enemy(enemy.entity, EnemyHit { ship, amount: damage, tag });
        combat.outcome.signals.push(Signal::BulletHit { ship, enemy: enemy.id, damage, tag });
        commands.entity(entity).despawn();
    }
}
