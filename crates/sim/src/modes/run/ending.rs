use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Build, Life, Run, RunPhase, Vitals};
use hitstop_protocol::{AfterSeconds, Controls, EnemyId, ObjectId, ShipId};

use super::Director;
use crate::setting::{Now, Setting};
use crate::ships::{berth, new_ship};

/// Between the start of a run and its first tick of fighting.
pub const COUNTDOWN_SECONDS: f32 = 2.0;

type Leftover = Or<(With<EnemyId>, With<ObjectId>)>;

/// Ends the run when every ship is a wreck, and begins a new one after the results.
pub(crate) fn judge_run(
    ships: Query<(Entity, &ShipId, &Build, &Controls, &Vitals)>,
    leftovers: Query<Entity, Leftover>,
    mut run: ResMut<Run>,
    setting: Res<Setting>,
    now: Res<Now>,
    mut commands: Commands,
) {
    let is_wrecked = |vitals: &Vitals| matches!(vitals.life, Life::Wrecked { .. });
    let all_wrecked = !ships.is_empty() && ships.iter().all(|(.., vitals)| is_wrecked(vitals));
    // A fallen boss counts, even if its last bullet ends the squad.
    let can_be_lost = run.progress().cinematic_until.is_none() && !run.awaits_ship;
    match run.phase {
        RunPhase::Fighting { .. } if all_wrecked && can_be_lost => {
            let until = now.0.after_seconds(setting.director.results_seconds);
            run.phase = RunPhase::Ended { victory: false, until };
        }
        RunPhase::Ended { until, .. } if now.0.has_reached(until) => {
            *run = setting.new_run(&run, now.0.after_seconds(COUNTDOWN_SECONDS));
            commands.insert_resource(Director::default());
            leftovers.iter().for_each(|entity| commands.entity(entity).despawn());
            for (entity, &id, build, &controls, _) in &ships {
                let mut fresh =
                    new_ship(&setting, id, build.class, berth(&setting.terrain, id, Vec2::ZERO));
                // Counting on makes the next run's offers differ, and keeps a late answer from fitting one.
                (fresh.controls, fresh.build.picks.offer_number) =
                    (controls, build.picks.offer_number);
                commands.entity(entity).insert(fresh);
            }
        }
        _ => {}
    }
}
