//! What a server tells anyone who asks. Its layout is the same in every protocol version:
//!
//! ```text
//! players (2)   most players (2)   1 if it has a password (1)   length (1), release   length (1), name
//! ```

use crate::Version;
use crate::datagram::take;

/// A query is padded to this, and an answer never exceeds it.
pub(crate) const STATUS_LEN: usize = 256;
const MAX_RELEASE_LENGTH: usize = 32;
const MAX_NAME_LENGTH: usize = STATUS_LEN - MAX_RELEASE_LENGTH - 7;

/// It is not authenticated: anyone on the path could have written it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerStatus {
    /// Holds nothing that a terminal would act on.
    pub name: String,
    /// The server's release.
    pub version: String,
    pub protocol: Version,
    pub players: u16,
    pub max_players: u16,
    pub has_password: bool,
}

impl ServerStatus {
    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut bytes = [self.players.to_be_bytes(), self.max_players.to_be_bytes()].concat();
        bytes.push(self.has_password.into());
        for (text, longest) in [(&self.version, MAX_RELEASE_LENGTH), (&self.name, MAX_NAME_LENGTH)]
        {
            let length = text.floor_char_boundary(longest);
            bytes.push(length as u8);
            bytes.extend(&text.as_bytes()[..length]);
        }
        bytes
    }

    /// A later release may add to the end.
    pub(crate) fn decode(protocol: Version, mut bytes: &[u8]) -> Option<ServerStatus> {
        let (players, max_players, [flags]) =
            (take(&mut bytes)?, take(&mut bytes)?, take(&mut bytes)?);
        Some(ServerStatus {
            version: take_text(&mut bytes)?,
            name: take_text(&mut bytes)?,
            protocol,
            players: u16::from_be_bytes(players),
            max_players: u16::from_be_bytes(max_players),
            has_password: flags & 1 == 1,
        })
    }
}

fn take_text(bytes: &mut &[u8]) -> Option<String> {
    let [length] = take(bytes)?;
    printable(bytes.split_off(..usize::from(length))?)
}

/// A stranger's text, with nothing left in it that a terminal would act on.
pub(crate) fn printable(bytes: &[u8]) -> Option<String> {
    let shown = str::from_utf8(bytes).ok()?.chars().map(|character| match character {
        // The spaces that a word processor types, and the joiners of emoji and of Persian.
        '\'' | '"' | '\\' | '\u{a0}' | '\u{202f}' | '\u{3000}' | '\u{200c}' | '\u{200d}' => {
            character
        }
        // A leading letter keeps combining marks from counting as unprintable.
        _ if format!("a{character}").escape_debug().count() == 2 => character,
        _ => char::REPLACEMENT_CHARACTER,
    });
    Some(shown.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(name: &str) -> ServerStatus {
        ServerStatus {
            name: name.into(),
            version: "9".repeat(99),
            protocol: Version(3),
            players: 1,
            max_players: 2,
            has_password: true,
        }
    }

    fn as_heard(name: &str) -> String {
        ServerStatus::decode(Version(3), &named(name).encode()).unwrap().name
    }

    #[test]
    fn no_status_is_longer_than_a_query() {
        assert!(named(&"星".repeat(999)).encode().len() <= STATUS_LEN);
        assert!(as_heard(&"星".repeat(999)).starts_with("星星"));
    }

    #[test]
    fn a_strangers_name_stays_text() {
        assert_eq!(as_heard("Zoe\u{308}'s 星"), "Zoe\u{308}'s 星");
        assert_eq!(as_heard("a\u{a0}👩\u{200d}🔬"), "a\u{a0}👩\u{200d}🔬");
        assert_eq!(as_heard("a\u{1b}[2J\n\u{202e}"), "a\u{fffd}[2J\u{fffd}\u{fffd}");
    }
}
