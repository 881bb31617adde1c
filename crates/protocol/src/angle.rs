use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A direction in 4,096ths of a turn, from +x toward +y. Being whole, it crosses the wire exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u16")]
pub struct Angle(u16);

impl Angle {
    pub(crate) const BITS: u32 = 12;
    const TURN: i32 = 1 << Self::BITS;

    pub fn from_radians(radians: f32) -> Angle {
        Angle::default().turned(steps(radians % TAU))
    }

    /// The direction of `vector`.
    pub fn of(vector: Vec2) -> Angle {
        Angle::from_radians(vector.to_angle())
    }

    /// From 0 to 2π.
    pub fn radians(self) -> f32 {
        f32::from(self.0) * TAU / Self::TURN as f32
    }

    /// The unit vector that points this way.
    pub fn direction(self) -> Vec2 {
        Vec2::from_angle(self.radians())
    }

    /// Turns along the shorter arc, by at most `limit` radians.
    pub fn toward(self, target: Angle, limit: f32) -> Angle {
        let half = Self::TURN / 2;
        let arc = (i32::from(target.0) - i32::from(self.0) + half).rem_euclid(Self::TURN) - half;
        self.turned(arc.clamp(-steps(limit), steps(limit)))
    }

    pub(crate) fn steps(self) -> u16 {
        self.0
    }

    fn turned(self, steps: i32) -> Angle {
        Angle((i32::from(self.0) + steps).rem_euclid(Self::TURN) as u16)
    }
}

fn steps(radians: f32) -> i32 {
    (radians / TAU * Angle::TURN as f32).round() as i32
}

impl From<u16> for Angle {
    fn from(steps: u16) -> Angle {
        Angle::default().turned(steps.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_takes_the_shorter_arc_and_stops_at_the_target() {
        let (above, below) = (Angle::from_radians(0.2), Angle::from_radians(-0.2));
        assert_eq!(above.toward(below, 0.2), Angle::default());
        assert_eq!(below.toward(above, 0.2), Angle::default());
        assert_eq!(above.toward(below, 1.0), below);
    }
}
