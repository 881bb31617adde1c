//! A fallen boss owes each ship a repair and an artifact box. A ship counts those that it has had,
//! so one that is down or away when the boss falls gets its own when it flies again.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Build, Loot, Pickup, Run};
use hitstop_protocol::{AfterSeconds, Signal};

use crate::TickOutcome;
use crate::objects::{Launcher, at_rest};
use crate::setting::{Now, Setting};
use crate::ships::Squad;

/// From where the boss fell, or for a ship that was not there, from where it is.
const OFFSETS: [Vec2; 2] = [Vec2::new(-45.0, -45.0), Vec2::new(45.0, -45.0)];

pub(crate) fn drop_boss_rewards(
    mut launcher: Launcher,
    loot: Query<(Entity, &Loot)>,
    builds: Query<&Build>,
    run: Res<Run>,
    squad: Res<Squad>,
    outcome: Res<TickOutcome>,
    (setting, now): (Res<Setting>, Res<Now>),
) {
    if run.bosses_fallen == 0 {
        return;
    }
    // An owner who has left loses the reward, since their seat may go to someone else.
    for (entity, loot) in &loot {
        if loot.owner.is_some_and(|owner| squad.flying().all(|ship| ship.id != owner)) {
            launcher.remove(entity);
        }
    }
    for ship in squad.flying() {
        let Ok(Build { picks, .. }) = builds.get(ship.entity) else { continue };
        let rewards =
            [(Pickup::Repair, picks.boss_repairs), (Pickup::ArtifactBox, picks.boss_boxes)];
        for ((pickup, had), offset) in rewards.into_iter().zip(OFFSETS) {
            let reward = Loot { owner: Some(ship.id), ..pickup.into() };
            if had >= run.bosses_fallen || loot.iter().any(|(_, lying)| *lying == reward) {
                continue;
            }
            let fell_at = outcome.signals.iter().find_map(|signal| match *signal {
                Signal::BossKill { position, .. } => Some(position),
                _ => None,
            });
            let position = setting.terrain.push_off(fell_at.unwrap_or(ship.position) + offset, 0.0);
            launcher
                .launch(at_rest(position, now.0.after_seconds(setting.loot.box_seconds)), reward);
        }
    }
}
