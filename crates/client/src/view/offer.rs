//! The pick or the vote that waits for the player's answer.

use hitstop_protocol::state::{Build, Occasion, Run};
use hitstop_sim::Content;

use crate::view::card::Card;

/// One for each key that picks.
pub const MAX_CARDS: usize = 3;

#[derive(Default)]
pub struct Offer {
    pub cards: Vec<Card>,
    /// `None` for a vote.
    pub occasion: Option<Occasion>,
    /// The picks that wait behind this one.
    pub queued: u32,
    /// How many the player has left.
    pub rerolls: u8,
    pub banishes: u8,
}

impl Offer {
    pub fn of(build: &Build, run: &Run, content: &Content) -> Offer {
        let (picks, rules) = (&build.picks, &content.levelling);
        let cards = picks.offer.iter().take(MAX_CARDS).map(|&it| Card::of(it, build, content));
        let level_ups = u32::from(run.level_ups.saturating_sub(picks.levels_offered));
        let boxes = u32::from(picks.weapon_boxes) + u32::from(picks.artifact_boxes);
        Offer {
            cards: cards.collect(),
            occasion: (!picks.is_ballot()).then_some(picks.occasion),
            queued: level_ups + boxes,
            rerolls: rules.rerolls_left(picks),
            banishes: rules.banishes_left(picks),
        }
    }

    pub fn can_banish(&self) -> bool {
        self.occasion.is_some() && self.banishes > 0
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::WeaponKind;
    use hitstop_protocol::state::{Choice, Held, Picks};

    use super::*;

    #[test]
    fn an_offer_tells_what_is_held_and_counts_the_level_ups_and_boxes_behind_it() {
        let offer = [0, 1].map(|kind| Choice::Weapon(WeaponKind(kind))).into();
        let build = Build {
            weapons: vec![Held { kind: WeaponKind(1), level: 4 }],
            picks: Picks { levels_offered: 3, artifact_boxes: 1, offer, ..Picks::default() },
            ..Build::default()
        };
        let run = Run { level_ups: 5, ..Run::default() };
        let offer = Offer::of(&build, &run, &Content::built_in());
        assert_eq!(offer.cards.iter().map(|card| card.held_level).collect::<Vec<_>>(), [0, 4]);
        assert_eq!(offer.queued, 3);
    }
}
