use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::AfterSeconds;
use hitstop_protocol::state::{Life, Run, RunPhase, Vitals};

use crate::Content;
use crate::setting::{Now, Setting};

/// Between the start of a run and its first tick of fighting.
pub const COUNTDOWN_SECONDS: f32 = 2.0;

/// Ends the run when every ship is a wreck.
pub(crate) fn judge_run(
    ships: Query<&Vitals>,
    mut run: ResMut<Run>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let is_wrecked = |vitals: &Vitals| matches!(vitals.life, Life::Wrecked { .. });
    // A fallen boss counts, even if its last bullet ends the squad.
    let can_be_lost = run.progress().cinematic_until.is_none() && !run.awaits_ship;
    if matches!(run.phase, RunPhase::Fighting { .. })
        && can_be_lost
        && !ships.is_empty()
        && ships.iter().all(is_wrecked)
    {
        end(&setting, &mut run, now.0, false);
    }
}

/// `is_won` if its last level has just been cleared.
pub(crate) fn end(content: &Content, run: &mut Run, now: Tick, is_won: bool) {
    let until = now.after_seconds(content.director.results_seconds);
    run.phase = RunPhase::Ended { victory: is_won || run.lap > 0, until };
}
