use std::collections::VecDeque;

use glam::Vec2;
use hitstop_protocol::RamTag;
use hitstop_sim::Dice;

use super::Fade;

const NUMBER_SECONDS: f32 = 0.6;
const MOST_NUMBERS: usize = 24;
const RAM_SECONDS: f32 = 0.7;

pub struct DamageNumber {
    pub damage: f32,
    pub origin: Vec2,
    /// From the origin to where it comes to rest.
    pub toss: Vec2,
    pub life: Fade,
}

/// Rams in quick succession share one text, or a boost through a crowd would bury the ship in them.
#[derive(Clone, Copy)]
pub struct RamText {
    pub tag: RamTag,
    pub count: u32,
    pub origin: Vec2,
    pub life: Fade,
}

/// The texts that float up from the player's own hits.
#[derive(Default)]
pub struct Callouts {
    pub numbers: VecDeque<DamageNumber>,
    pub ram: Option<RamText>,
}

impl Callouts {
    pub fn count(&mut self, damage: f32, origin: Vec2, dice: &mut Dice) {
        if self.numbers.len() == MOST_NUMBERS {
            self.numbers.pop_front();
        }
        let toss = Vec2::new(dice.between(-24.0, 24.0), dice.between(-44.0, -28.0));
        let life = Fade::over(NUMBER_SECONDS);
        self.numbers.push_back(DamageNumber { damage, origin, toss, life });
    }

    pub fn announce_ram(&mut self, tag: RamTag, origin: Vec2) {
        let count = self.ram.map_or(1, |earlier| earlier.count + 1);
        self.ram = Some(RamText { tag, count, origin, life: Fade::over(RAM_SECONDS) });
    }

    pub fn advance(&mut self, seconds: f32) {
        self.numbers.retain_mut(|number| {
            number.life.advance(seconds);
            number.life.is_running()
        });
        self.ram.take_if(|ram| {
            ram.life.advance(seconds);
            !ram.life.is_running()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rams_are_counted_together_until_the_text_has_faded() {
        let mut callouts = Callouts::default();
        for (pause, count) in [(0.0, 1), (0.1, 2), (RAM_SECONDS, 1)] {
            callouts.advance(pause);
            callouts.announce_ram(RamTag::Tbone, Vec2::ZERO);
            assert_eq!(callouts.ram.map(|ram| ram.count), Some(count));
        }
    }
}
