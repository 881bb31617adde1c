//! Cosmetic state. It is driven by events and runs on wall time, so it goes on through a freeze.

mod boss_deaths;
mod callouts;
mod comfort;
mod cues;
mod deaths;
mod debris;
mod fade;
mod flares;
mod flashes;
mod glide;
mod numbers;
mod picture_diff;
mod shake;
mod ship_sparks;
mod signals;
mod trails;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::{
    Angle, ArtifactKind, DamageTag, EnemyId, FreezeSource, Layer, ObjectId, ShipId, WeaponKind,
};
use hitstop_sim::Dice;

pub use self::boss_deaths::BossDeath;
pub use self::callouts::{Callouts, Feat};
pub use self::comfort::{Comfort, DamageNumbers, Flashing};
use self::deaths::Deaths;
use self::debris::Debris;
pub use self::fade::{Fade, Fades};
pub use self::flares::{Flares, Shape};
use self::flashes::FlashGate;
use self::glide::Glide;
pub use self::numbers::{NumberKind, Numbers};
use self::picture_diff::PictureDiff;
use self::shake::Shake;
use self::trails::Trails;

const ENEMY_HIT_SECONDS: f32 = 0.15;
const WOUND_SECONDS: f32 = 0.55;
const SHIP_HIT_SECONDS: f32 = 0.3;
const SHIELD_PULSE_SECONDS: f32 = 0.55;
const BROKEN_SHIELD_SECONDS: f32 = 2.5;
const HIT_MARK_SECONDS: f32 = 0.7;
const MUZZLE_SECONDS: f32 = 0.1;
const PING_SECONDS: f32 = 5.0;
const TRIGGER_SECONDS: f32 = 0.5;
const SHIP_TRAIL_SECONDS: f32 = 0.8;
const MISSILE_TRAIL_SECONDS: f32 = 0.4;
/// Far longer than the freeze itself, which is over before anyone could read a name.
const FREEZE_MARK_SECONDS: f32 = 0.8;

/// The latest freeze, which is drawn as a blow and not left to look like a stall.
#[derive(Clone, Copy, Default)]
pub struct ImpactFrame {
    pub ship: ShipId,
    pub is_own: bool,
    /// From 0 to 1, by the freeze's length.
    pub weight: f32,
    pub seed: Tick,
    pub life: Fade,
}

pub struct Effects {
    dice: Dice,
    watch: PictureDiff,
    deaths: Deaths,
    flash_gate: FlashGate,
    boss_hit_pause: Fade,
    pub comfort: Comfort,
    pub shake: Shake,
    pub glide: Glide,
    pub impact: ImpactFrame,
    pub debris: Debris,
    pub boss_deaths: Vec<BossDeath>,
    pub callouts: Callouts,
    pub numbers: Numbers,
    /// From the squad's weapons. Each set has its own limits, so that none crowds out another.
    pub flares: Flares,
    pub enemy_blasts: Flares,
    /// Rare, and not to be missed: a warp, a slam, a boss's death.
    pub highlights: Flares,
    pub ship_trails: Trails<ShipId>,
    pub missile_trails: Trails<(ObjectId, ShipId, WeaponKind)>,
    /// What each ship has just fired.
    pub muzzles: Fades<ShipId, DamageTag>,
    /// The player's artifacts that have just acted.
    pub triggers: Fades<ArtifactKind, ()>,
    /// Where each player has pointed the squad.
    pub pings: Fades<ShipId, Vec2>,
    pub xp_glint: Fade,
    pub enemy_hits: Fades<EnemyId, ()>,
    /// By place, since destructibles do not move.
    pub prop_hits: Fades<(i32, i32), ()>,
    /// The health that each enemy has lately lost.
    wounds: Fades<EnemyId, f32>,
    /// From each ship toward what hit it.
    pub shield_hits: Fades<ShipId, Angle>,
    pub shield_breaks: Fades<ShipId, ()>,
    pub broken_shields: Fades<ShipId, ()>,
    pub shield_returns: Fades<ShipId, ()>,
    pub hull_hits: Fades<ShipId, ()>,
    /// Where the player was hit from, by sector.
    pub hit_marks: Fades<u8, (Angle, Layer)>,
    /// The teammates who have just frozen the room, and how.
    pub freeze_marks: Fades<ShipId, FreezeSource>,
    /// These three cover the screen, and start only if `flash_gate` admits them.
    pub red_edge: Fade,
    pub inversion: Fade,
    pub whiteout: Fade,
    /// The length of the streak last reached.
    pub milestone: (u32, Fade),
}

impl Default for Effects {
    fn default() -> Effects {
        Effects::new()
    }
}

impl Effects {
    pub fn new() -> Effects {
        Effects {
            dice: Dice::new(0, 0, Tick(0)),
            watch: PictureDiff::default(),
            deaths: Deaths::default(),
            flash_gate: FlashGate::default(),
            pings: Fades::lasting(PING_SECONDS),
            boss_hit_pause: Fade::default(),
            comfort: Comfort::default(),
            shake: Shake::default(),
            glide: Glide::default(),
            impact: ImpactFrame::default(),
            debris: Debris::default(),
            boss_deaths: Vec::new(),
            callouts: Callouts::default(),
            numbers: Numbers::default(),
            flares: Flares::default(),
            enemy_blasts: Flares::default(),
            highlights: Flares::default(),
            ship_trails: Trails::lasting(SHIP_TRAIL_SECONDS),
            missile_trails: Trails::lasting(MISSILE_TRAIL_SECONDS),
            muzzles: Fades::lasting(MUZZLE_SECONDS),
            triggers: Fades::lasting(TRIGGER_SECONDS),
            xp_glint: Fade::default(),
            enemy_hits: Fades::lasting(ENEMY_HIT_SECONDS),
            prop_hits: Fades::lasting(ENEMY_HIT_SECONDS),
            broken_shields: Fades::lasting(BROKEN_SHIELD_SECONDS),
            wounds: Fades::lasting(WOUND_SECONDS),
            shield_hits: Fades::lasting(SHIP_HIT_SECONDS),
            shield_breaks: Fades::lasting(SHIELD_PULSE_SECONDS),
            shield_returns: Fades::lasting(SHIELD_PULSE_SECONDS),
            hull_hits: Fades::lasting(SHIP_HIT_SECONDS),
            hit_marks: Fades::lasting(HIT_MARK_SECONDS),
            freeze_marks: Fades::lasting(FREEZE_MARK_SECONDS),
            red_edge: Fade::default(),
            inversion: Fade::default(),
            whiteout: Fade::default(),
            milestone: (0, Fade::default()),
        }
    }

    /// Begins a frame.
    pub fn advance(&mut self, seconds: f32) {
        self.watch.wall_seconds += seconds;
        self.flash_gate.advance(seconds);
        self.shake.advance(seconds, &mut self.dice);
        self.glide.advance(seconds);
        self.debris.advance(seconds);
        self.callouts.advance(seconds);
        self.numbers.advance(seconds);
        for flares in [&mut self.flares, &mut self.enemy_blasts, &mut self.highlights] {
            flares.advance(seconds);
        }
        for pulses in [&mut self.shield_breaks, &mut self.shield_returns, &mut self.hull_hits] {
            pulses.advance(seconds);
        }
        self.muzzles.advance(seconds);
        self.pings.advance(seconds);
        self.triggers.advance(seconds);
        self.enemy_hits.advance(seconds);
        self.prop_hits.advance(seconds);
        self.broken_shields.advance(seconds);
        self.wounds.advance(seconds);
        self.shield_hits.advance(seconds);
        self.hit_marks.advance(seconds);
        self.freeze_marks.advance(seconds);
        let flashes = [&mut self.red_edge, &mut self.inversion, &mut self.whiteout];
        let others = [&mut self.xp_glint, &mut self.milestone.1, &mut self.boss_hit_pause];
        for fade in flashes.into_iter().chain(others).chain([&mut self.impact.life]) {
            fade.advance(seconds);
        }
        // Last, so that what these start is drawn at its beginning.
        self.deaths.begin_frame(&mut self.debris, &mut self.dice);
        self.advance_hulks(seconds);
    }

    /// The white end of an enemy's health bar: it holds for a moment, and then drains.
    pub fn lagging_hp(&self, enemy: EnemyId) -> f32 {
        self.wounds.get(enemy).map_or(0.0, |(lost, fade)| lost * (1.5 * fade.strength()).min(1.0))
    }

    /// From 0 to 1: how hard the player's own freeze jars the lens.
    pub fn punch(&self) -> f32 {
        let ImpactFrame { is_own, weight, life, .. } = self.impact;
        f32::from(is_own) * weight * weight * life.opacity() * self.comfort.shake
    }
}

#[cfg(test)]
mod tests;
