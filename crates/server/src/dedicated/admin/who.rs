//! Whom the host means. Players choose their own names, so any text that could mean two of them, or a
//! player and an address, is refused. A key is longer than any name, and so always means one.

use crate::{Subject, Visitor};
use anyhow::bail;
use hitstop_protocol::{Name, are_twins};

use super::tables;

/// One who left within this many seconds may be the one meant, though a namesake is here now.
const LATELY: u64 = 600;

pub(super) enum Meant {
    /// All have one key.
    Player(Vec<Visitor>),
    Unknown(Subject),
}

/// The console passes on quotes, which may or may not be part of the name.
pub(super) fn is_named(name: &Name, text: &str) -> bool {
    [text, text.trim_matches('"')]
        .iter()
        .any(|it| it.parse().is_ok_and(|typed| are_twins(name, &typed)))
}

/// `visitors` are those who may be meant, the latest first.
pub(super) fn find(text: &str, mut visitors: Vec<Visitor>) -> anyhow::Result<Meant> {
    let unquoted = text.trim_matches('"');
    match unquoted.parse() {
        Ok(Subject::Key(key)) => {
            visitors.retain(|it| it.key == key);
            if visitors.is_empty() {
                return Ok(Meant::Unknown(Subject::Key(key)));
            }
        }
        Ok(range) => {
            visitors.retain(|it| it.left_seconds_ago.is_none() && is_named(&it.name, text));
            if visitors.is_empty() {
                return Ok(Meant::Unknown(range));
            }
            bail!(
                "{text:?} is an address, and also a player's name; give that player's key, or kick them first\n{}",
                tables::visitors(&visitors)
            );
        }
        Err(_) => {
            visitors.retain(|it| unquoted.parse() == Ok(it.id) || is_named(&it.name, text));
            let is_recent = |it: &Visitor| it.left_seconds_ago.is_none_or(|ago| ago < LATELY);
            if visitors.iter().any(|it| it.left_seconds_ago.is_none()) {
                visitors.retain(is_recent);
            }
        }
    }
    match &visitors[..] {
        [] => bail!("{text:?} is no player's id, name or key; `players` and `recent` list them"),
        [first, rest @ ..] if rest.iter().all(|it| it.key == first.key) => {
            Ok(Meant::Player(visitors))
        }
        _ => bail!(
            "{text:?} could mean several players; give a key\n{}",
            tables::visitors(&visitors)
        ),
    }
}
