//! Whom the host means. Players choose their own names, so any text that could mean two of them, or a
//! player and an address, is refused. A key is longer than any name, and so always means one.

use anyhow::bail;
use hitstop_protocol::{Name, are_twins};

use super::tables;
use crate::{RecentPlayer, Subject};

/// One who left within this many seconds may be the one meant, though a namesake is here now.
const LATELY: u64 = 600;

pub(super) enum Named {
    /// Visits that all have one key.
    Player(Vec<RecentPlayer>),
    Unknown(Subject),
}

/// The console passes on quotes, which may or may not be part of the name.
pub(super) fn is_named(name: &Name, text: &str) -> bool {
    [text, text.trim_matches('"')]
        .iter()
        .any(|it| it.parse().is_ok_and(|typed| are_twins(name, &typed)))
}

/// `recent_players` are those who may be meant, the latest first.
pub(super) fn find(text: &str, mut recent_players: Vec<RecentPlayer>) -> anyhow::Result<Named> {
    let unquoted = text.trim_matches('"');
    match unquoted.parse() {
        Ok(Subject::Key(key)) => {
            recent_players.retain(|it| it.key == key);
            if recent_players.is_empty() {
                return Ok(Named::Unknown(Subject::Key(key)));
            }
        }
        Ok(range) => {
            recent_players.retain(|it| it.left_seconds_ago.is_none() && is_named(&it.name, text));
            if recent_players.is_empty() {
                return Ok(Named::Unknown(range));
            }
            bail!(
                "{text:?} is an address, and also a player's name; give that player's key, or kick them first\n{}",
                tables::recent_players(&recent_players)
            );
        }
        Err(_) => {
            recent_players.retain(|it| unquoted.parse() == Ok(it.id) || is_named(&it.name, text));
            let is_recent = |it: &RecentPlayer| it.left_seconds_ago.is_none_or(|ago| ago < LATELY);
            if recent_players.iter().any(|it| it.left_seconds_ago.is_none()) {
                recent_players.retain(is_recent);
            }
        }
    }
    match &recent_players[..] {
        [] => bail!("{text:?} is no player's id, name or key; `players` and `recent` list them"),
        [first, rest @ ..] if rest.iter().all(|it| it.key == first.key) => {
            Ok(Named::Player(recent_players))
        }
        _ => bail!(
            "{text:?} could mean several players; give a key\n{}",
            tables::recent_players(&recent_players)
        ),
    }
}
