use bevy_ecs::prelude::*;
use hitstop_clock::{Speed, Tick};
use hitstop_protocol::AfterSeconds;
use hitstop_protocol::state::{LevelProgress, Run, RunPhase};

use super::Director;
use crate::Content;
use crate::content::LevelSpec;
use crate::loot::orb_value;

/// A bot's XP over that of the orbs of all that spawns: streaks add to it, and orbs are left behind.
const USUAL_XP_SHARE: f32 = 1.3;
use crate::setting::{Now, Setting};

/// The level-speed and slow-motion channels of the clock.
pub(crate) fn pace(content: &Content, run: &Run, now: Tick) -> (Speed, Speed) {
    let Some(level) = run.level.filter(|_| run.is_fighting(now)) else {
        return (Speed::NORMAL, Speed::NORMAL);
    };
    let speed = content[level].speed.unwrap_or(1.0);
    let slow_motion =
        level.cinematic_until.map_or(1.0, |_| content.cinematic_of(&content[level]).slow_motion);
    (speed.into(), slow_motion.into())
}

/// About how many level-ups a run has earned when the level at `index` begins.
pub(crate) fn usual_level_ups(content: &Content, index: u8) -> u16 {
    let xp_of = |level: &LevelSpec| {
        let tier = ((level.tiers[0] + level.tiers[1]) / 2.0) as u8;
        let mix = level.mix_at(level.seconds);
        let worth = mix.clone().filter_map(|mix| {
            let species = crate::enemies::species(content, content.enemy_named(&mix.enemy)?, tier);
            Some(orb_value(content, level, &species) as f32 * mix.weight)
        });
        let mean_worth =
            worth.sum::<f32>() / mix.map(|mix| mix.weight).sum::<f32>().max(f32::MIN_POSITIVE);
        mean_worth * level.spawn_rate_at(level.seconds / 2.0) * level.seconds
    };
    let mut xp =
        (content.levels.iter().take(index.into()).map(xp_of).sum::<f32>() * USUAL_XP_SHARE) as u32;
    let mut level_ups = 0;
    content.levelling.spend(&mut xp, &mut level_ups);
    level_ups
}

pub(crate) fn advance_level(
    mut run: ResMut<Run>,
    mut director: ResMut<Director>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let (progress, now) = (run.progress(), now.0);
    let level = &setting[progress];
    let is_over = match (&level.boss, progress.cinematic_until) {
        (None, _) => (now + 1).has_reached(progress.began.after_seconds(level.seconds)),
        (Some(_), Some(until)) => now.has_reached(until),
        (Some(_), None) => {
            if run.boss.sharers == 0
                && director.boss_arrived.is_some_and(|arrived| now.is_after(arrived))
            {
                let cinematic_until = Some(now.after_seconds(setting.cinematic_of(level).seconds));
                run.level = Some(LevelProgress { cinematic_until, ..progress });
            }
            false
        }
    };
    if is_over && usize::from(progress.index) + 1 < setting.levels.len() {
        director.boss_arrived = None;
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
