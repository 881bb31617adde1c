//! What challenges open. An entry of any content is locked only if a challenge names it.

use hitstop_protocol::Unlocks;
use hitstop_protocol::state::Picks;
use hitstop_sim::Content;

use crate::CHALLENGES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unlock<'a> {
    Ship(&'a str),
    Weapon(&'a str),
    Artifact(&'a str),
    /// With those below it. Like `Endless` it opens a choice in the menus, and is no concern of a server.
    Danger(u8),
    Endless,
}

impl<'a> Unlock<'a> {
    /// `None` unless it is an entry of the content.
    pub fn name(self) -> Option<&'a str> {
        match self {
            Unlock::Ship(name) | Unlock::Weapon(name) | Unlock::Artifact(name) => Some(name),
            Unlock::Danger(_) | Unlock::Endless => None,
        }
    }
}

/// Whether an entry of the content is open to a player who claims `unlocks`.
pub fn is_open(entry: Unlock, unlocks: &Unlocks) -> bool {
    let Unlocks::Named(names) = unlocks else { return true };
    CHALLENGES.iter().all(|challenge| challenge.unlock != Some(entry))
        || names.iter().any(|name| Some(name.as_str()) == entry.name())
}

/// Keeps from a ship's offers all that its player has yet to unlock.
pub fn lock_cards(content: &Content, unlocks: &Unlocks, picks: &mut Picks) {
    let weapons = content.weapons.iter().map(|it| Unlock::Weapon(&it.name));
    let artifacts = content.artifacts.iter().map(|it| Unlock::Artifact(&it.name));
    let locked = |(index, entry)| (!is_open(entry, unlocks)).then_some(index);
    picks.locked_weapons = (0..).zip(weapons).filter_map(locked).collect();
    picks.locked_artifacts = (0..).zip(artifacts).filter_map(locked).collect();
}
