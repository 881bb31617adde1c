//! The death of a boss: its body cracks, burns and flies apart.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::content::{DeathEffect, DeathHook};

use super::debris::Spray;
use super::shake::Jolt;
use super::{Effects, Fade, Shape};
use crate::paint::{Design, Mark, Tint, palette};

const MAX_HULKS: usize = 12;
/// The last body burns for this long first, within the slow motion that follows its death.
const BURNING_SECONDS: f32 = 1.1;
const FLYING_SECONDS: f32 = 1.7;
const SECONDS_BETWEEN_BLASTS: f32 = 0.11;
const WHITEOUT_SECONDS: f32 = 0.6;
/// The radius and the seconds of each shock wave.
const WAVES: [(f32, f32); 3] = [(300.0, 1.7), (600.0, 1.4), (1100.0, 1.1)];

const BOLTS: usize = 10;
const FIREBALLS: usize = 12;

#[derive(Clone, Copy)]
pub struct BossDeath {
    pub hook: DeathHook,
    pub design: &'static Design,
    pub position: Vec2,
    pub facing: Vec2,
    pub radius: f32,
    pub burning: Fade,
    /// Starts once it has burned.
    pub flying: Fade,
}

impl BossDeath {
    pub fn new(design: &'static Design, position: Vec2, facing: Vec2, radius: f32) -> BossDeath {
        let (burning, flying) = (Fade::default(), Fade::over(FLYING_SECONDS));
        BossDeath {
            hook: DeathHook::USUAL_FOR_BODY,
            design,
            position,
            facing,
            radius,
            burning,
            flying,
        }
    }
}

impl Effects {
    /// For a body whose boss fights on.
    pub(super) fn shatter(&mut self, hulk: BossDeath) {
        self.burst(&hulk, 24);
        let ring = Shape::Ring { centre: hulk.position, radius: 5.0 * hulk.radius };
        self.highlights.light(ring, hulk.design.color, 0.7);
        self.play_hook(&hulk, 3.0 * hulk.radius);
        self.keep(hulk);
    }

    /// The last body was shattered a moment ago like any other, and now takes its time instead.
    pub(super) fn begin_finale(&mut self, hulk: BossDeath) {
        self.boss_deaths.retain(|other| other.position.distance(hulk.position) > 1.0);
        self.shake.jolt(Jolt::boss_death(hulk.hook));
        self.keep(BossDeath { burning: Fade::over(BURNING_SECONDS), ..hulk });
    }

    pub(super) fn advance_hulks(&mut self, seconds: f32) {
        let mut boss_deaths = std::mem::take(&mut self.boss_deaths);
        boss_deaths.retain_mut(|hulk| {
            if !hulk.burning.is_running() {
                return hulk.flying.outlasts(seconds);
            }
            let blasts_left =
                |hulk: &BossDeath| (hulk.burning.seconds_left() / SECONDS_BETWEEN_BLASTS) as u8;
            let before = blasts_left(hulk);
            if !hulk.burning.outlasts(seconds) {
                self.detonate(hulk);
            } else if blasts_left(hulk) < before {
                self.blister(hulk);
            }
            true
        });
        self.boss_deaths = boss_deaths;
    }

    fn blister(&mut self, hulk: &BossDeath) {
        let at = hulk.position + self.dice.in_ring(0.3, 1.2) * hulk.radius;
        self.debris.pop(Mark::Glow, at, 0.9 * hulk.radius, palette::FLAME, 0.3);
        self.debris.pop(Mark::Ring, at, 0.9 * hulk.radius, hulk.design.color, 0.35);
        self.debris.spray(&Spray::SPARKS, 10, at, palette::FLAME, &mut self.dice);
        self.shake.jolt(Jolt::BOSS_BLISTER);
    }

    fn detonate(&mut self, hulk: &BossDeath) {
        self.burst(hulk, 80);
        for (radius, seconds) in WAVES {
            let color = hulk.design.color.toward(palette::FLAME, radius / 1100.0);
            self.highlights.light(Shape::Ring { centre: hulk.position, radius }, color, seconds);
        }
        self.play_hook(hulk, 7.0 * hulk.radius);
        if self.flash_gate.admit(self.comfort.flashing) {
            self.whiteout = Fade::over(WHITEOUT_SECONDS);
        }
    }

    /// What this boss does, that others do not, out to `reach`.
    fn play_hook(&mut self, hulk: &BossDeath, reach: f32) {
        let (from, color) = (hulk.position, hulk.design.color);
        self.shake.jolt(Jolt::boss_death(hulk.hook));
        match hulk.hook.effect {
            DeathEffect::Shockwave => {
                self.highlights.light(
                    Shape::Ring { centre: from, radius: reach },
                    Color::WHITE,
                    0.5,
                );
            }
            DeathEffect::Lightning => {
                for _ in 0..BOLTS {
                    let to = from + self.dice.in_ring(reach / 2.0, reach);
                    self.highlights.light(
                        Shape::Lightning { from, to },
                        color.toward(Color::WHITE, 0.4),
                        0.6,
                    );
                }
            }
            DeathEffect::Swarm => {
                for _ in 0..FIREBALLS {
                    let at = from + self.dice.in_ring(hulk.radius, reach);
                    self.debris.pop(Mark::Ring, at, 0.5 * hulk.radius, color, 0.9);
                    self.debris.spray(&Spray::SHARDS, 12, at, color, &mut self.dice);
                }
            }
            DeathEffect::Implosion => {
                for _ in 0..BOLTS {
                    let (far, width) = (from + self.dice.direction() * reach, 0.3 * hulk.radius);
                    self.highlights.light(Shape::Beam { from: far, to: from, width }, color, 0.9);
                }
            }
            DeathEffect::Firestorm => {
                for _ in 0..FIREBALLS {
                    let at = from + self.dice.in_ring(hulk.radius, reach);
                    self.debris.pop(Mark::Glow, at, hulk.radius, palette::FLAME, 0.8);
                    self.debris.spray(&Spray::EMBERS, 5, at, palette::FLAME, &mut self.dice);
                }
            }
        }
    }

    fn burst(&mut self, hulk: &BossDeath, count: usize) {
        let (at, color) = (hulk.position, hulk.design.color);
        self.debris.pop(Mark::Glow, at, 3.0 * hulk.radius, color.toward(Color::WHITE, 0.4), 0.7);
        self.debris.spray(&Spray::SPARKS, count, at, palette::FLAME, &mut self.dice);
        self.debris.spray(&Spray::EMBERS, count, at, color, &mut self.dice);
    }

    fn keep(&mut self, hulk: BossDeath) {
        if self.boss_deaths.len() < MAX_HULKS {
            self.boss_deaths.push(hulk);
        }
    }
}
