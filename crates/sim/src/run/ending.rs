use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Build, Run, RunPhase, Ship, Vitals};
use hitstop_protocol::{Controls, EnemyId, ObjectId, ShipId};

use super::{Opposition, Spawner};
use crate::ships::{berth, new_ship};
use crate::tick::{Now, Setting};

const DEFEAT_SECONDS: f32 = 4.0;
const COUNTDOWN_SECONDS: f32 = 2.0;

type Leftover = Or<(With<EnemyId>, With<ObjectId>)>;

/// Ends a run of waves when every ship is down, and soon begins the next.
pub(crate) fn judge_run(
    ships: Query<(Entity, &ShipId, &Build, &Controls, &Vitals)>,
    leftovers: Query<Entity, Leftover>,
    mut run: ResMut<Run>,
    spawner: Res<Spawner>,
    setting: Res<Setting>,
    now: Res<Now>,
    mut commands: Commands,
) {
    let all_down = !ships.is_empty() && ships.iter().all(|(.., vitals)| !vitals.is_flying());
    match run.phase {
        RunPhase::Fighting { .. } if all_down && spawner.opposition == Opposition::Waves => {
            run.phase = RunPhase::Defeated { until: now.0.after_seconds(DEFEAT_SECONDS) };
        }
        RunPhase::Defeated { until } if now.0.has_reached(until) => {
            run.phase = RunPhase::Fighting { from: now.0.after_seconds(COUNTDOWN_SECONDS) };
            run.wave = 0;
            leftovers.iter().for_each(|entity| commands.entity(entity).despawn());
            for (entity, &id, build, &controls, _) in &ships {
                let place = berth(&setting.terrain, id, Vec2::ZERO);
                let fresh = new_ship(&setting, id, build.class, place);
                commands.entity(entity).insert(Ship { controls, ..fresh });
            }
        }
        _ => {}
    }
}
