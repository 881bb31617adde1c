use std::time::Duration;

use glam::Vec2;
use hitstop_sim::Dice;
use hitstop_sim::content::{DeathHook, WeaponSpec};

use super::Fade;

/// All weapon hits share one pause, or a rapid gun would never let the camera rest.
const IMPACT_PAUSE_SECONDS: f32 = 0.25;

/// One event's call for a shake. The amplitude is in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jolt {
    amplitude: f32,
    seconds: f32,
}

impl Jolt {
    pub const SHIELD_BREAK: Jolt = Jolt { amplitude: 11.0, seconds: 0.45 };

    pub const SLAM: Jolt = Jolt { amplitude: 9.0, seconds: 0.3 };
    pub const BOSS_BLISTER: Jolt = Jolt { amplitude: 6.0, seconds: 0.2 };

    /// Light, medium or heavy.
    pub fn ram(speed: f32) -> Jolt {
        let amplitude = match speed {
            550.0.. => 5.5,
            300.0.. => 3.5,
            _ => 2.0,
        };
        Jolt { amplitude, seconds: 0.13 }
    }

    /// The hardest lasts 0.8 s.
    pub fn boss_death(hook: DeathHook) -> Jolt {
        Jolt { amplitude: hook.shake, seconds: (hook.shake / 30.0).clamp(0.4, 0.8) }
    }

    pub fn weapon_hit(weapon: &WeaponSpec) -> Jolt {
        Jolt { amplitude: weapon.hit_shake(), seconds: 0.09 }
    }

    /// `fraction` is the share of the full shield that the hit took.
    pub fn shield_hit(fraction: f32) -> Jolt {
        let fraction = fraction.clamp(0.0, 1.0);
        Jolt { amplitude: 4.0 + 5.0 * fraction, seconds: 0.18 + 0.12 * fraction }
    }

    /// `fraction` is the share of the full hull that the hit took.
    pub fn hull_hit(fraction: f32) -> Jolt {
        let fraction = fraction.clamp(0.0, 1.0);
        Jolt { amplitude: 6.0 + 8.0 * fraction, seconds: 0.25 + 0.20 * fraction }
    }

    /// Barely felt for one kill, and a thump for three.
    pub fn combo(freeze: Duration) -> Jolt {
        Jolt { amplitude: 70.0 * freeze.as_secs_f32(), seconds: 0.16 }
    }
}

/// The camera has one slot for a shake, so that a hail of hits cannot add up to an earthquake.
#[derive(Default)]
pub struct Shake {
    amplitude: f32,
    fade: Fade,
    impact_pause: Fade,
    /// Within ±1 on each axis, and new each frame.
    jitter: Vec2,
}

impl Shake {
    pub fn jolt(&mut self, jolt: Jolt) {
        if jolt.amplitude * jolt.seconds > self.amplitude * self.fade.seconds_left() {
            (self.amplitude, self.fade) = (jolt.amplitude, Fade::over(jolt.seconds));
        }
    }

    pub fn jolt_on_impact(&mut self, jolt: Jolt) {
        if !self.impact_pause.is_running() {
            self.impact_pause = Fade::over(IMPACT_PAUSE_SECONDS);
            self.jolt(jolt);
        }
    }

    pub fn advance(&mut self, seconds: f32, dice: &mut Dice) {
        self.fade.advance(seconds);
        self.impact_pause.advance(seconds);
        self.jitter = Vec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
    }

    pub fn offset(&self) -> Vec2 {
        self.jitter * self.amplitude * self.fade.strength()
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;

    use super::*;

    fn shield_break_after(seconds: f32) -> Shake {
        let mut shake = Shake::default();
        shake.jolt(Jolt::SHIELD_BREAK);
        shake.advance(seconds, &mut Dice::new(0, 0, Tick(0)));
        shake
    }

    #[test]
    fn a_jolt_takes_the_slot_only_if_it_outweighs_what_is_left() {
        for (age, amplitude) in [(0.0, 11.0), (0.38, 11.0), (0.39, 4.0)] {
            let mut shake = shield_break_after(age);
            shake.jolt(Jolt::shield_hit(0.0));
            assert_eq!(shake.amplitude, amplitude, "after {age} s");
        }
    }

    #[test]
    fn a_shake_decays_evenly_to_rest() {
        let start = shield_break_after(0.0).offset();
        assert_ne!(start, Vec2::ZERO);
        assert_eq!(shield_break_after(0.225).offset(), start / 2.0);
        assert_eq!(shield_break_after(0.45).offset(), Vec2::ZERO);
    }

    #[test]
    fn a_jolt_grows_with_the_share_lost_up_to_the_whole() {
        assert_eq!(Jolt::shield_hit(0.5).amplitude, 6.5);
        assert_eq!(Jolt::hull_hit(0.5).amplitude, 10.0);
        assert_eq!(Jolt::hull_hit(3.0), Jolt::hull_hit(1.0));
    }
}
