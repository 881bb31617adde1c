use bevy_ecs::prelude::*;
use hitstop_clock::{Speed, TICK_SECONDS, Tick};
use hitstop_protocol::Opposition;
use hitstop_protocol::state::{LevelProgress, Run, RunPhase};

use crate::Content;
use crate::tick::{Now, Setting};

/// A fresh run for the same seats, with `from` as its first tick.
pub(crate) fn begin_run(run: &mut Run, opposition: Opposition, from: Tick) {
    let first = LevelProgress { index: 0, began: from, cinematic_until: None };
    let level = (opposition == Opposition::Director).then_some(first);
    *run = Run { phase: RunPhase::Fighting { from }, seats: run.seats, level, ..Run::default() };
}

/// The tier of the enemies that arrive now.
pub(crate) fn present_tier(setting: &Setting, run: &Run, now: Tick) -> u8 {
    run.level.map_or(0, |level| {
        let seconds = now.since(level.began) as f32 * TICK_SECONDS;
        setting.director.tier(&setting[level], seconds, run.seats.count(), setting.rules.difficulty)
    })
}

/// The level-speed and slow-motion channels of the clock.
pub(crate) fn pace(content: &Content, run: &Run, now: Tick) -> (Speed, Speed) {
    let Some(level) = run.level.filter(|_| run.is_fighting(now)) else {
        return (Speed::NORMAL, Speed::NORMAL);
    };
    let speed = content[level].speed.unwrap_or(1.0);
    let slow_motion =
        level.cinematic_until.map_or(1.0, |_| content.boss_rules.cinematic.slow_motion);
    (speed.into(), slow_motion.into())
}

pub(crate) fn advance_level(mut run: ResMut<Run>, setting: Res<Setting>, now: Res<Now>) {
    let (Some(progress), now) = (run.level, now.0) else { return };
    let level = &setting[progress];
    let is_over = match (&level.boss, progress.cinematic_until) {
        (None, _) => now.has_reached(progress.began.after_seconds(level.seconds)),
        (Some(_), Some(until)) => now.has_reached(until),
        (Some(_), None) => {
            if run.boss.sharers == 0 && now.is_after(progress.began) {
                let cinematic_until = Some(now.after_seconds(setting.boss_rules.cinematic.seconds));
                run.level = Some(LevelProgress { cinematic_until, ..progress });
            }
            false
        }
    };
    if is_over && usize::from(progress.index) + 1 < setting.levels.len() {
        run.level = Some(LevelProgress {
            index: progress.index + 1,
            began: now + 1,
            cinematic_until: None,
        });
    } else if is_over {
        run.phase = RunPhase::Ended {
            victory: true,
            until: now.after_seconds(setting.director.results_seconds),
        };
    }
}
