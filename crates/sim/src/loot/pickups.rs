use bevy_ecs::prelude::*;
use hitstop_clock::TICK_SECONDS;
use hitstop_protocol::state::{Build, Path, Pickup, Run, Vitals};

use super::drops::LOOT_RADIUS;
use crate::ships::{Squad, give_star_power};
use crate::tick::Setting;
use crate::{Cue, TickOutcome};

/// On top of the ship's own speed, at the edge of its magnet range and at the ship.
const PULL_SPEEDS: (f32, f32) = (120.0, 520.0);

/// The pull depends only on where things are, so a client needs no news of it.
pub(crate) fn attract(
    mut pickups: Query<&mut Path, With<Pickup>>,
    squad: Res<Squad>,
    setting: Res<Setting>,
) {
    for mut path in &mut pickups {
        let Some(ship) = squad.nearest(path.position) else { continue };
        let distance = ship.position.distance(path.position);
        if distance >= ship.magnet_range {
            continue;
        }
        let nearness = 1.0 - distance / ship.magnet_range;
        let speed =
            ship.velocity.length() + PULL_SPEEDS.0 + (PULL_SPEEDS.1 - PULL_SPEEDS.0) * nearness;
        let pulled = path.position.move_towards(ship.position, speed * TICK_SECONDS);
        path.position = setting.terrain.push_off(pulled, LOOT_RADIUS);
    }
}

pub(crate) fn collect(
    pickups: Query<(Entity, &Path, &Pickup)>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    mut outcome: ResMut<TickOutcome>,
    mut commands: Commands,
) {
    let range = setting.loot.pickup_range;
    for (entity, &Path { position, .. }, &pickup) in &pickups {
        if let Some(ship) =
            squad.flying().find(|ship| ship.position.distance_squared(position) <= range * range)
        {
            outcome.cues.push(Cue::Collected { ship: ship.id, pickup, position });
            outcome.handover.collected.push((ship.id, pickup));
            commands.entity(entity).despawn();
        }
    }
}

/// XP goes to the squad, and all else to the ship that took it.
pub(crate) fn reward(
    mut ships: Query<(&mut Build, &mut Vitals)>,
    mut run: ResMut<Run>,
    outcome: Res<TickOutcome>,
    squad: Res<Squad>,
    setting: Res<Setting>,
) {
    let abilities = &setting.abilities;
    for &(ship, pickup) in &outcome.handover.collected {
        let Some((mut build, mut vitals)) =
            squad.entity_of(ship).and_then(|it| ships.get_mut(it).ok())
        else {
            continue;
        };
        match pickup {
            Pickup::Xp(value) => run.xp = run.xp.saturating_add(value),
            Pickup::WeaponBox => {
                build.picks.weapon_boxes = build.picks.weapon_boxes.saturating_add(1)
            }
            Pickup::ArtifactBox => {
                build.picks.artifact_boxes = build.picks.artifact_boxes.saturating_add(1)
            }
            Pickup::Repair if vitals.is_flying() => {
                vitals.hp = build.hp_max.min(vitals.hp + build.hp_max * setting.loot.repair_share);
            }
            Pickup::Repair => {}
            Pickup::StarPower => give_star_power(&mut vitals, abilities.star_power.seconds),
            Pickup::DefianceToken => {
                vitals.defiance_tokens +=
                    u8::from(vitals.defiance_tokens < abilities.defiance.most_tokens);
            }
        }
    }
}
