//! The deferred death effects: a wave of kills bursts over several frames, and each kill gets its own.

use std::collections::VecDeque;

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::Dice;

use super::debris::{Debris, Spray};
use crate::paint::{Mark, Tint};

pub(super) const MAX_IN_A_FRAME: usize = 16;
/// More than fit in view at once. It only bounds memory, should kills outrun frames for good.
const MAX_WAITING: usize = 8192;
/// An enemy sheds one shard for each so many units of its radius.
const RADIUS_PER_SHARD: f32 = 2.2;
const FULL_LIGHT_PARTICLES: f32 = 60.0;
const MAX_SHARDS: f32 = 16.0;

pub struct Death {
    pub position: Vec2,
    pub radius: f32,
    pub color: Color,
}

#[derive(Default)]
pub struct Deaths {
    waiting: VecDeque<Death>,
    shown_this_frame: usize,
}

impl Deaths {
    /// It bursts on the frame of the kill, if that frame has room.
    pub fn add(&mut self, death: Death, debris: &mut Debris, dice: &mut Dice) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(death);
        }
        self.drain(debris, dice);
    }

    pub fn begin_frame(&mut self, debris: &mut Debris, dice: &mut Dice) {
        self.shown_this_frame = 0;
        self.drain(debris, dice);
    }

    fn drain(&mut self, debris: &mut Debris, dice: &mut Dice) {
        while self.shown_this_frame < MAX_IN_A_FRAME
            && debris.has_room_for_kills()
            && let Some(Death { position, radius, color }) = self.waiting.pop_front()
        {
            self.shown_this_frame += 1;
            // Light adds up, and a massacre would be one white blot.
            let light =
                color.faded((FULL_LIGHT_PARTICLES / debris.particles().len() as f32).min(1.0));
            debris.pop(Mark::Glow, position, 2.2 * radius, light, 0.2);
            debris.pop(Mark::Ring, position, 2.6 * radius, color.faded(light.a.sqrt()), 0.26);
            let shards = (radius / RADIUS_PER_SHARD).min(MAX_SHARDS).ceil() as usize;
            debris.spray(&Spray::SHARDS, shards, position, color, dice);
        }
    }
}
