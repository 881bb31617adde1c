use std::ops::Range;

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::Dice;

use super::Fade;
use crate::paint::Mark;

/// More would add cost and nothing that an eye could count.
const MAX_PARTICLES: usize = 1400;
/// Kills leave these free, for what happens to a ship or a boss.
const RESERVE: usize = 300;

/// How one sort of particle is thrown.
pub struct Spray {
    mark: Mark,
    speed: Range<f32>,
    seconds: Range<f32>,
    size: Range<f32>,
}

impl Spray {
    pub const SHARDS: Spray =
        Spray { mark: Mark::Shard, speed: 220.0..400.0, seconds: 0.18..0.32, size: 3.0..6.5 };
    pub const SPARKS: Spray =
        Spray { mark: Mark::Streak, speed: 200.0..620.0, seconds: 0.25..0.55, size: 1.4..2.2 };
    pub const EMBERS: Spray =
        Spray { mark: Mark::Glint, speed: 60.0..420.0, seconds: 0.8..1.8, size: 4.0..11.0 };
}

pub struct Particle {
    pub mark: Mark,
    pub origin: Vec2,
    /// From the origin to where it comes to rest.
    pub throw: Vec2,
    pub size: f32,
    pub color: Color,
    pub life: Fade,
}

#[derive(Default)]
pub struct Debris {
    particles: Vec<Particle>,
}

impl Debris {
    pub fn spray(&mut self, spray: &Spray, count: usize, at: Vec2, color: Color, dice: &mut Dice) {
        for _ in 0..count {
            let mut roll = |range: &Range<f32>| dice.between(range.start, range.end);
            let (speed, seconds, size) =
                (roll(&spray.speed), roll(&spray.seconds), roll(&spray.size));
            // It slows evenly to a stop.
            let (throw, life) = (dice.direction() * speed * seconds / 2.0, Fade::over(seconds));
            self.add(Particle { mark: spray.mark, origin: at, throw, size, color, life });
        }
    }

    /// A mark that stays in its place.
    pub fn pop(&mut self, mark: Mark, origin: Vec2, size: f32, color: Color, seconds: f32) {
        let (throw, life) = (Vec2::ZERO, Fade::over(seconds));
        self.add(Particle { mark, origin, throw, size, color, life });
    }

    pub fn has_room_for_kills(&self) -> bool {
        self.particles.len() + RESERVE < MAX_PARTICLES
    }

    pub fn advance(&mut self, seconds: f32) {
        self.particles.retain_mut(|particle| particle.life.outlasts(seconds));
    }

    pub fn particles(&self) -> &[Particle] {
        &self.particles
    }

    fn add(&mut self, particle: Particle) {
        if self.particles.len() < MAX_PARTICLES {
            self.particles.push(particle);
        }
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;

    use super::*;

    #[test]
    fn debris_is_bounded_in_number_and_in_time() {
        let (mut debris, mut dice) = (Debris::default(), Dice::new(0, 0, Tick(0)));
        debris.spray(&Spray::SHARDS, 10_000, Vec2::ZERO, Color::WHITE, &mut dice);
        assert_eq!(debris.particles().len(), MAX_PARTICLES);
        debris.advance(0.32);
        assert!(debris.particles().is_empty());
    }
}
