use std::f32::consts::TAU;

use glam::Vec2;
use hitstop_clock::Tick;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Random numbers from (seed, subject, tick). There is no shared stream, so a wrong guess in one
/// part of a prediction does not change the rolls in another.
#[derive(Clone, Debug)]
pub struct Dice {
    key: u64,
    rolls: u64,
}

impl Dice {
    pub fn new(seed: u64, subject: u32, tick: Tick) -> Dice {
        let occasion = u64::from(subject) << 32 | u64::from(tick.0);
        Dice { key: xxh3_64_with_seed(&occasion.to_le_bytes(), seed), rolls: 0 }
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        self.rolls += 1;
        (xxh3_64_with_seed(&self.rolls.to_le_bytes(), self.key) >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction()
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    /// A point spread evenly over the ring between two radii.
    pub fn in_ring(&mut self, inner: f32, outer: f32) -> Vec2 {
        self.direction() * self.between(inner * inner, outer * outer).sqrt()
    }

    /// One of `choices`, each as likely as its weight.
    pub fn pick<T>(&mut self, choices: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let mut left = self.fraction() * choices.clone().map(|(_, weight)| weight).sum::<f32>();
        let mut picked = None;
        for (choice, weight) in choices.filter(|&(_, weight)| weight > 0.0) {
            picked = Some(choice);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        picked
    }
}
