//! A pick, in the words that its cards show.

use hitstop_protocol::state::{Build, Choice, Run};
use hitstop_sim::Content;

/// One for each key that picks.
pub const MAX_CARDS: usize = 3;

pub struct Offer {
    pub cards: Vec<Card>,
    /// The picks that wait behind this one.
    pub queued: u32,
}

pub struct Card {
    pub choice: Choice,
    pub name: String,
    pub blurb: String,
    /// 0 for something new.
    pub held_level: u8,
    pub top_level: u8,
}

impl Card {
    pub fn of(choice: Choice, build: &Build, content: &Content) -> Card {
        let (name, blurb, top_level) = match choice {
            Choice::Weapon(kind) => {
                (&content[kind].name, &content[kind].blurb, content.weapon_rules.top_level)
            }
            Choice::Artifact(kind) => {
                (&content[kind].name, &content[kind].blurb, content.artifact_rules.top_level)
            }
            Choice::Upgrade(kind) => {
                (&content[kind].name, &content[kind].blurb, content[kind].top_level)
            }
        };
        let held_level = build.level_of(choice);
        Card { choice, name: name.clone(), blurb: blurb.clone(), held_level, top_level }
    }
}

impl Offer {
    pub fn of(build: &Build, run: &Run, content: &Content) -> Offer {
        let picks = &build.picks;
        let cards = picks.offer.iter().take(MAX_CARDS).map(|&it| Card::of(it, build, content));
        let level_ups = u32::from(run.level_ups.saturating_sub(picks.levels_offered));
        let boxes = u32::from(picks.weapon_boxes) + u32::from(picks.artifact_boxes);
        Offer { cards: cards.collect(), queued: level_ups + boxes }
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::WeaponKind;
    use hitstop_protocol::state::{Held, Picks};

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
