use hitstop_clock::Tick;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Build, Choice};
use hitstop_sim::Dice;

/// The index of the choice to take from a ship's offer, if it has one.
///
/// A bot leans toward weapons and has no favourites among them, so that a balance table judges the
/// weapons and not the bot's taste.
pub fn choose(ship: ShipId, build: &Build) -> Option<u8> {
    let weights = build.picks.offer.iter().map(|choice| match choice {
        Choice::Weapon(_) => 2.5,
        Choice::Artifact(_) | Choice::Upgrade(_) => 1.0,
    });
    let occasion = Tick(build.picks.offer_number.into());
    Dice::new(build.class.0.into(), ship.0.into(), occasion).pick((0..).zip(weights))
}
