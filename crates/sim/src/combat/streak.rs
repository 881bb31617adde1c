//! A streak is a ship's kills with no long gap or hull damage between them. A combo is its kills in
//! the last tenth of a second.

use bevy_ecs::prelude::*;
use hitstop_protocol::state::{Run, Tally};
use hitstop_protocol::{Impact, ShipId, ticks};

use crate::TickOutcome;

const STREAK_TIMEOUT: u8 = ticks(2.0) as u8;
pub(crate) const MILESTONES: [u32; 5] = [10, 25, 50, 100, 200];
const COMBO_COOLDOWN: u8 = ticks(0.6) as u8;

pub(crate) fn age_tallies(mut tallies: Query<&mut Tally>, mut run: ResMut<Run>) {
    run.champion_guard = run.champion_guard.saturating_sub(1);
    for mut tally in &mut tallies {
        tally.recent_kills.rotate_right(1);
        tally.recent_kills[0] = 0;
        tally.combo_cooldown = tally.combo_cooldown.saturating_sub(1);
        tally.last_ram =
            tally.last_ram.and_then(|(enemy, left)| Some((enemy, left.checked_sub(1)?)));
        tally.streak_left = tally.streak_left.saturating_sub(1);
        if tally.streak_left == 0 {
            end(&mut tally);
        }
    }
}

/// Returns the milestone that this kill reaches, if any.
pub(super) fn count_kill(tally: &mut Tally) -> Option<u32> {
    tally.kills = tally.kills.saturating_add(1);
    tally.streak = tally.streak.saturating_add(1);
    tally.streak_left = STREAK_TIMEOUT;
    tally.recent_kills[0] = tally.recent_kills[0].saturating_add(1);
    MILESTONES.contains(&tally.streak).then_some(tally.streak)
}

pub(super) fn end(tally: &mut Tally) {
    (tally.streak, tally.streak_left) = (0, 0);
}

/// Judged once a tick, so that a burst of kills makes one freeze of the right size.
pub(crate) fn judge_combos(
    mut ships: Query<(&ShipId, &mut Tally)>,
    mut outcome: ResMut<TickOutcome>,
) {
    for (&ship, mut tally) in &mut ships {
        let kills = tally.recent_kills.into_iter().map(u32::from).sum();
        let due = tally.recent_kills[0] > 0 && tally.combo_cooldown == 0;
        if let Some(impact) = Impact::combo_kill(kills).filter(|_| due) {
            tally.combo_cooldown = COMBO_COOLDOWN;
            outcome.call_for_freeze(ship, impact);
        }
    }
}
