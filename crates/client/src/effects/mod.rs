//! Cosmetic state. It is driven by events and runs on wall time, so it goes on through a freeze.

mod boss_bar;
mod callouts;
mod comfort;
mod cues;
mod debris;
mod fade;
mod flares;
mod numbers;
mod shake;
mod signals;

use hitstop_clock::{FreezeSource, Tick};
use hitstop_protocol::{Angle, ArtifactKind, DamageTag, EnemyId, ShipId};
use hitstop_sim::Dice;

use self::boss_bar::BossBar;
pub use self::callouts::Callouts;
pub use self::comfort::{Comfort, Flashing};
use self::debris::Debris;
pub use self::fade::{Fade, Fades};
pub use self::flares::{Flares, Shape};
pub use self::numbers::{Numbers, Victim};
use self::shake::Shake;

const ENEMY_HIT_SECONDS: f32 = 0.15;
const SHIP_HIT_SECONDS: f32 = 0.3;
const MUZZLE_SECONDS: f32 = 0.1;
const TRIGGER_SECONDS: f32 = 0.5;
/// Far longer than the freeze itself, which is over before anyone could read a name.
const FREEZE_MARK_SECONDS: f32 = 0.8;

pub struct Effects {
    dice: Dice,
    pub comfort: Comfort,
    pub shake: Shake,
    pub debris: Debris,
    pub callouts: Callouts,
    pub numbers: Numbers,
    /// From the squad's weapons. Each set has its own limits, so that none crowds out another.
    pub flares: Flares,
    pub enemy_blasts: Flares,
    /// Rare, and not to be missed: a warp, a slam, a boss's death.
    pub highlights: Flares,
    /// What each ship has just fired.
    pub muzzles: Fades<ShipId, DamageTag>,
    /// The player's artifacts that have just acted.
    pub triggers: Fades<ArtifactKind, ()>,
    pub xp_glint: Fade,
    pub boss_bar: BossBar,
    pub enemy_hits: Fades<EnemyId, ()>,
    /// From each ship toward what hit it.
    pub shield_hits: Fades<ShipId, Angle>,
    pub hull_hits: Fades<ShipId, ()>,
    /// The teammates who have just frozen the room, and how.
    pub freeze_marks: Fades<ShipId, FreezeSource>,
    pub red_edge: Fade,
    pub inversion: Fade,
    /// The length of the streak last reached.
    pub milestone: (u32, Fade),
}

impl Effects {
    pub fn new() -> Effects {
        Effects {
            dice: Dice::new(0, 0, Tick(0)),
            comfort: Comfort::default(),
            shake: Shake::default(),
            debris: Debris::default(),
            callouts: Callouts::new(),
            numbers: Numbers::default(),
            flares: Flares::default(),
            enemy_blasts: Flares::default(),
            highlights: Flares::default(),
            muzzles: Fades::lasting(MUZZLE_SECONDS),
            triggers: Fades::lasting(TRIGGER_SECONDS),
            xp_glint: Fade::default(),
            boss_bar: BossBar::default(),
            enemy_hits: Fades::lasting(ENEMY_HIT_SECONDS),
            shield_hits: Fades::lasting(SHIP_HIT_SECONDS),
            hull_hits: Fades::lasting(SHIP_HIT_SECONDS),
            freeze_marks: Fades::lasting(FREEZE_MARK_SECONDS),
            red_edge: Fade::default(),
            inversion: Fade::default(),
            milestone: (0, Fade::default()),
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.shake.advance(seconds, &mut self.dice);
        self.debris.advance(seconds);
        self.callouts.advance(seconds);
        self.numbers.advance(seconds);
        self.flares.advance(seconds);
        self.enemy_blasts.advance(seconds);
        self.highlights.advance(seconds);
        self.muzzles.advance(seconds);
        self.triggers.advance(seconds);
        self.xp_glint.advance(seconds);
        self.enemy_hits.advance(seconds);
        self.shield_hits.advance(seconds);
        self.hull_hits.advance(seconds);
        self.freeze_marks.advance(seconds);
        self.red_edge.advance(seconds);
        self.inversion.advance(seconds);
        self.milestone.1.advance(seconds);
    }
}

#[cfg(test)]
mod tests;
