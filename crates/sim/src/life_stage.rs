use hitstop_clock::Tick;
use hitstop_protocol::state::{Health, Mortality};
use hitstop_protocol::ticks;

pub(crate) const PROTECTED_TICKS: i32 = ticks(0.15) as i32;
const LAG_TICKS: i32 = ticks(0.1) as i32;
const DYING_TICKS: i32 = ticks(0.15) as i32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LifeStage {
    /// Fading in and untouchable. `progress` runs from 0 to 1.
    Arriving {
        progress: f32,
    },
    Alive,
    /// Killed, and held still while its health bar catches up.
    FrozenForLag,
    /// Shrinking away. `progress` runs from 0 to 1.
    Dying {
        progress: f32,
    },
}

#[inline]
pub fn life_stage(health: &Health, now: Tick) -> LifeStage {
    let left = health.until.since(now);
    let progress = |of: i32| (1.0 - left as f32 / of as f32).clamp(0.0, 1.0);
    match health.mortality {
        Mortality::Living if left > 0 => {
            LifeStage::Arriving { progress: progress(PROTECTED_TICKS) }
        }
        Mortality::Living => LifeStage::Alive,
        Mortality::Dead if left > DYING_TICKS => LifeStage::FrozenForLag,
        Mortality::Dead => LifeStage::Dying { progress: progress(DYING_TICKS) },
    }
}

pub(crate) fn begin_dying(health: &mut Health, now: Tick) {
    let until = now + LAG_TICKS + DYING_TICKS;
    *health = Health { hp: 0.0, shield: 0.0, mortality: Mortality::Dead, until };
}
