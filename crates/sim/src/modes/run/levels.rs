use bevy_ecs::prelude::*;
use hitstop_clock::{Speed, Tick};
use hitstop_protocol::AfterSeconds;
use hitstop_protocol::state::{LevelProgress, Run};

use super::Director;
use super::route::{SectorJump, open_vote};
use crate::Content;
use crate::content::LevelSpec;
use crate::loot::orb_value;
use crate::setting::{Now, Setting};

/// A bot's XP over that of the orbs of all that spawns: streaks add to it, and orbs are left behind.
const USUAL_XP_SHARE: f32 = 1.3;

/// The level-speed and slow-motion channels of the clock.
pub(crate) fn pace(content: &Content, run: &Run, now: Tick) -> (Speed, Speed) {
    let Some(level) = run.level.filter(|_| run.is_fighting(now)) else {
        return (Speed::NORMAL, Speed::NORMAL);
    };
    let speed = content[level].speed.unwrap_or(1.0);
    let cinematic = level.cinematic_until.filter(|_| run.vote.is_none());
    let slow_motion = cinematic.map_or(1.0, |_| content.cinematic_of(level).slow_motion);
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
    mut route: SectorJump,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let (progress, now) = (run.progress(), now.0);
    let level = &setting[progress];
    let is_over = match (progress.boss, progress.cinematic_until) {
        (_, Some(until)) => now.has_reached(until),
        (None, None) => (now + 1).has_reached(progress.began.after_seconds(level.seconds)),
        (Some(_), None) => {
            if run.boss.sharers == 0
                && director.boss_arrived.is_some_and(|arrived| now.is_after(arrived))
            {
                let cinematic_until =
                    Some(now.after_seconds(setting.cinematic_of(progress).seconds));
                run.level = Some(LevelProgress { cinematic_until, ..progress });
            }
            false
        }
    };
    if !is_over {
        return;
    }
    run.event = None;
    let is_last = usize::from(progress.index) + 1 == setting.levels.len();
    if is_last && !run.plan.is_endless {
        return super::end(&setting, &mut run, now, true);
    }
    let index = if is_last { setting.first_level_of_lap() } else { progress.index + 1 };
    let next = &setting.levels[usize::from(index)];
    if let (None, Some(seconds)) = (run.vote, next.vote_seconds) {
        run.vote = open_vote(&setting, &run, &director, now, seconds);
        run.level = Some(LevelProgress { cinematic_until: Some(now), ..progress });
    }
    if let Some(vote) = run.vote {
        let Some(sector) = route.winner(vote, now) else { return };
        director.sectors_seen |= 1 << sector.0;
        route.jump(&setting, &mut run, sector);
    }
    (director.boss_arrived, director.next_event) = (None, None);
    run.lap = run.lap.saturating_add(is_last.into());
    run.level = Some(setting.new_level(&run, index, now + 1));
}
