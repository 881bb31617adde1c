use glam::Vec2;
use hitstop_protocol::state::Pickup;
use hitstop_protocol::{EnemyId, RamTag};

use super::{Fade, Fades};

const RAM_SECONDS: f32 = 0.7;
const IMMUNE_SECONDS: f32 = 0.8;
const MAX_IMMUNE: usize = 4;
const FIND_SECONDS: f32 = 1.4;
const FEAT_SECONDS: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feat {
    Cracked,
    Pincer,
}

/// Rams in quick succession share one text, or a boost through a crowd would bury the ship in them.
#[derive(Clone, Copy)]
pub struct RamText {
    pub tag: RamTag,
    pub count: u32,
    pub origin: Vec2,
    pub life: Fade,
}

/// Names what the player has just picked up.
#[derive(Clone, Copy)]
pub struct FindText {
    pub pickup: Pickup,
    pub origin: Vec2,
    pub life: Fade,
}

/// The words that float up from the fight.
pub struct Callouts {
    pub ram: Option<RamText>,
    /// Where each enemy was when it turned a hit away.
    pub immune: Fades<EnemyId, Vec2>,
    pub find: Option<FindText>,
    /// A word for each feat, and where it was done.
    pub feats: Fades<Feat, Vec2>,
}

impl Default for Callouts {
    fn default() -> Callouts {
        Callouts {
            ram: None,
            immune: Fades::lasting(IMMUNE_SECONDS),
            find: None,
            feats: Fades::lasting(FEAT_SECONDS),
        }
    }
}

impl Callouts {
    pub fn announce_ram(&mut self, tag: RamTag, origin: Vec2) {
        let count = self.ram.map_or(1, |earlier| earlier.count + 1);
        self.ram = Some(RamText { tag, count, origin, life: Fade::over(RAM_SECONDS) });
    }

    pub fn announce_immune(&mut self, enemy: EnemyId, origin: Vec2) {
        if self.immune.get(enemy).is_none() && self.immune.iter().count() < MAX_IMMUNE {
            self.immune.start(enemy, origin);
        }
    }

    pub fn announce_find(&mut self, pickup: Pickup, origin: Vec2) {
        self.find = Some(FindText { pickup, origin, life: Fade::over(FIND_SECONDS) });
    }

    pub fn advance(&mut self, seconds: f32) {
        self.immune.advance(seconds);
        self.feats.advance(seconds);
        self.find.take_if(|find| !find.life.outlasts(seconds));
        self.ram.take_if(|ram| !ram.life.outlasts(seconds));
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

    #[test]
    fn an_enemy_is_called_immune_again_only_once_the_word_has_faded() {
        let mut callouts = Callouts::default();
        for (pause, x, shown_x) in [(0.0, 1.0, 1.0), (0.1, 2.0, 1.0), (IMMUNE_SECONDS, 3.0, 3.0)] {
            callouts.advance(pause);
            callouts.announce_immune(EnemyId(0), Vec2::X * x);
            assert_eq!(callouts.immune.get(EnemyId(0)).map(|(at, _)| at.x), Some(shown_x));
        }
    }
}
