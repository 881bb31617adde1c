use bevy_ecs::prelude::*;
use hitstop_protocol::TICK_SECONDS;
use hitstop_protocol::state::{Build, Loot, Path, Pickup, Run, Vitals};

use super::drops::LOOT_RADIUS;
use crate::setting::Setting;
use crate::ships::{Squad, SquadShip, give_star_power};
use crate::{Cue, DangerRule, TickOutcome};

/// On top of the ship's own speed, at the edge of its magnet range and at the ship.
const PULL_SPEEDS: (f32, f32) = (120.0, 520.0);

/// The pull depends only on where things are, so loot needs no state for it.
pub(crate) fn attract(
    mut pickups: Query<(&mut Path, &Loot)>,
    squad: Res<Squad>,
    setting: Res<Setting>,
) {
    for (mut path, loot) in &mut pickups {
        if let Some(owner) = loot.owner {
            if let Some(ship) = squad.flying().find(|ship| ship.id == owner) {
                let step = (ship.velocity.length() + PULL_SPEEDS.1) * TICK_SECONDS;
                path.position = path.position.move_towards(ship.position, step);
            }
            continue;
        }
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
    pickups: Query<(Entity, &Path, &Loot)>,
    vitals: Query<&Vitals>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    mut outcome: ResMut<TickOutcome>,
    mut commands: Commands,
) {
    let range = setting.loot.pickup_range;
    for (entity, &Path { position, .. }, &loot) in &pickups {
        let can_take = |ship: &&SquadShip| {
            ship.position.distance_squared(position) <= range * range
        && loot.owner.is_none_or(|owner| owner == ship.id)
        // It may have gone down since the squad was listed.
        && vitals.get(ship.entity).is_ok_and(Vitals::is_flying)
        };
        if let Some(ship) = squad.flying().find(can_take) {
            outcome.cues.push(Cue::Collected { ship: ship.id, pickup: loot.pickup, position });
            outcome.handover.collected.push((ship.id, loot));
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
    for &(ship, Loot { pickup, owner, squad_size }) in &outcome.handover.collected {
        let Some((mut build, mut vitals)) =
            squad.entity_of(ship).and_then(|it| ships.get_mut(it).ok())
        else {
            continue;
        };
        match pickup {
            Pickup::Xp(value) => setting.levelling.earn(&mut run, value, squad_size),
            Pickup::WeaponBox => {
                build.picks.weapon_boxes = build.picks.weapon_boxes.saturating_add(1)
            }
            Pickup::ArtifactBox => {
                build.picks.artifact_boxes = build.picks.artifact_boxes.saturating_add(1);
                build.picks.boss_boxes =
                    build.picks.boss_boxes.saturating_add(owner.is_some().into());
            }
            Pickup::Repair => {
                vitals.hp = build.hp_max.min(vitals.hp + build.hp_max * setting.loot.repair_share);
                build.picks.boss_repairs =
                    build.picks.boss_repairs.saturating_add(owner.is_some().into());
            }
            Pickup::StarPower => give_star_power(&mut vitals, abilities.star_power.seconds),
            Pickup::DefianceToken if DangerRule::LastLife.holds_in(&run) => {}
            Pickup::DefianceToken => {
                vitals.defiance_tokens +=
                    u8::from(vitals.defiance_tokens < abilities.defiance.most_tokens);
            }
        }
    }
}
