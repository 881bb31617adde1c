//! Why a connection ended.
//!
//! On the wire a reason is a one-byte code, then its fields in order.

use std::time::Duration;

use strum::{EnumDiscriminants, FromRepr};

use crate::datagram::take;
use crate::status::printable;
use crate::{Fingerprint, Version};

/// In bytes. The rest of a host's reason is not sent.
const LONGEST_TEXT: usize = 640;

/// Why a connection ended or never began. It displays as one sentence for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, EnumDiscriminants)]
#[strum_discriminants(name(Code), derive(FromRepr), repr(u8), vis(pub(self)))]
pub enum DisconnectReason {
    #[error("The other side closed the connection; join again to keep playing.")]
    Left,
    #[error("The server is shutting down; join again once it is back.")]
    ShuttingDown,
    #[error("The server is full; try again when someone has left.")]
    ServerFull,
    #[error("That room is full; pick another, or try again when someone has left.")]
    RoomFull,
    #[error("The password is wrong; check it with the host and try again.")]
    WrongPassword,
    #[error("This server needs a password; ask the host for it.")]
    PasswordRequired,
    #[error("You joined again from somewhere else; carry on there, or rejoin here.")]
    Replaced,
    #[error(
        "The server sent game content that cannot be read; install the same release as the host."
    )]
    ContentMismatch,
    #[error("A message broke the protocol; check that both sides run the same release.")]
    ProtocolViolation,
    #[error("The connection went silent; check your network and join again.")]
    TimedOut,
    #[error(
        "The server did not answer; check the address, that the server is running, \
         and that its UDP port is open."
    )]
    Unreachable,
    #[error("The request to join, or its answer, is too long; try a shorter name or room name.")]
    GreetingTooLarge,
    #[error(
        "Your game speaks protocol version {client} and the server version {server}; {}.",
        if client < server { "update your game" } else { "ask the host to update the server" }
    )]
    VersionMismatch { client: Version, server: Version },
    #[error(
        "The server's key is {found} instead of {expected}, so it was reinstalled or is an \
         impostor; ask the host for a new invite."
    )]
    KeyChanged { expected: Fingerprint, found: Fingerprint },
    #[error("You were removed from the game by its host.{}", because(reason))]
    Kicked { reason: Option<String> },
    #[error("The other players voted to remove you from their room.")]
    VotedOut,
    #[error("You are banned from this server {}.{}", term(*seconds_left), because(reason))]
    Banned { seconds_left: Option<u64>, reason: Option<String> },
    #[error(
        "This server admits only the players on its list; ask its host to add your key, {key}."
    )]
    NotAllowed { key: Fingerprint },
    #[error("This game is by invitation only; ask its host for an invite.")]
    NotInvited,
    #[error("That invite is for a game that has ended; ask its host for a new one.")]
    InviteLapsed,
    #[error("The server is too busy to open another room; try again in a minute.")]
    Busy,
    #[error("The server is about to restart and takes no new players; try again in a few minutes.")]
    Draining,
    #[error("There is no game to watch: its players have left, or the room has another name.")]
    NoSuchRoom,
    #[error("A fault in the server ended this room; join again to start a new run.")]
    RoomFailed,
    #[error(
        "The server limits players and joins from one address; wait a little, or ask its host to \
         add yours to trusted_sources."
    )]
    Throttled,
    #[error("The server was sent too many messages at once; join again to keep playing.")]
    Flooding,
    #[error("The game could not run what this server sent; join again, or try another server.")]
    GameFailed,
    #[error(
        "Your game and the server play by different rules; install the same release as the host."
    )]
    RulesMismatch,
}

fn because(reason: &Option<String>) -> String {
    reason.as_ref().map_or(String::new(), |reason| format!(" The reason given: {reason}"))
}

fn term(seconds_left: Option<u64>) -> String {
    let Some(seconds) = seconds_left else { return "for good".to_owned() };
    let rounded = if seconds > 600 { seconds.div_ceil(60).saturating_mul(60) } else { seconds };
    format!("for another {}", humantime::format_duration(Duration::from_secs(rounded)))
}

impl DisconnectReason {
    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        let text = |reason: &Option<String>| {
            let reason = reason.as_deref().unwrap_or_default();
            reason.as_bytes()[..reason.floor_char_boundary(LONGEST_TEXT)].to_vec()
        };
        out.push(Code::from(self) as u8);
        out.extend(match self {
            Self::VersionMismatch { client, server } => {
                [client.0, server.0].map(u16::to_be_bytes).concat()
            }
            Self::KeyChanged { expected, found } => [expected.0, found.0].concat(),
            Self::Kicked { reason } => text(reason),
            Self::Banned { seconds_left, reason } => {
                [&seconds_left.unwrap_or(u64::MAX).to_be_bytes()[..], &text(reason)].concat()
            }
            Self::NotAllowed { key } => key.0.to_vec(),
            _ => Vec::new(),
        });
    }

    pub(crate) fn decode(mut bytes: &[u8]) -> Option<Self> {
        let [code] = take(&mut bytes)?;
        let text = |bytes: &[u8]| printable(bytes).filter(|text| !text.is_empty());
        Some(match Code::from_repr(code)? {
            Code::Left => Self::Left,
            Code::ShuttingDown => Self::ShuttingDown,
            Code::ServerFull => Self::ServerFull,
            Code::RoomFull => Self::RoomFull,
            Code::WrongPassword => Self::WrongPassword,
            Code::PasswordRequired => Self::PasswordRequired,
            Code::Replaced => Self::Replaced,
            Code::ContentMismatch => Self::ContentMismatch,
            Code::ProtocolViolation => Self::ProtocolViolation,
            Code::TimedOut => Self::TimedOut,
            Code::Unreachable => Self::Unreachable,
            Code::GreetingTooLarge => Self::GreetingTooLarge,
            Code::VotedOut => Self::VotedOut,
            Code::NotInvited => Self::NotInvited,
            Code::InviteLapsed => Self::InviteLapsed,
            Code::Busy => Self::Busy,
            Code::Draining => Self::Draining,
            Code::NoSuchRoom => Self::NoSuchRoom,
            Code::RoomFailed => Self::RoomFailed,
            Code::Throttled => Self::Throttled,
            Code::Flooding => Self::Flooding,
            Code::GameFailed => Self::GameFailed,
            Code::RulesMismatch => Self::RulesMismatch,
            Code::VersionMismatch => Self::VersionMismatch {
                client: Version(u16::from_be_bytes(take(&mut bytes)?)),
                server: Version(u16::from_be_bytes(take(&mut bytes)?)),
            },
            Code::KeyChanged => Self::KeyChanged {
                expected: Fingerprint(take(&mut bytes)?),
                found: Fingerprint(take(&mut bytes)?),
            },
            Code::Kicked => Self::Kicked { reason: text(bytes) },
            Code::Banned => Self::Banned {
                seconds_left: Some(u64::from_be_bytes(take(&mut bytes)?))
                    .filter(|&it| it != u64::MAX),
                reason: text(bytes),
            },
            Code::NotAllowed => Self::NotAllowed { key: Fingerprint(take(&mut bytes)?) },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_decodes_to_the_reason_that_encodes_to_it() {
        let fields: Vec<u8> = (b'A'..).take(32).collect();
        for code in 0..=u8::MAX {
            let wire = [&[code], &fields[..]].concat();
            let Some(reason) = DisconnectReason::decode(&wire) else { continue };
            let mut encoded = Vec::new();
            reason.encode(&mut encoded);
            assert!(wire.starts_with(&encoded), "{reason:?}");
            assert_eq!(DisconnectReason::decode(&encoded), Some(reason));
        }
    }

    #[test]
    fn a_ban_tells_its_term_and_its_reason_as_text() {
        let ban = DisconnectReason::Banned {
            seconds_left: Some(7199),
            reason: Some("spam\u{1b}[2J".into()),
        };
        let mut encoded = Vec::new();
        ban.encode(&mut encoded);
        assert_eq!(
            DisconnectReason::decode(&encoded).unwrap().to_string(),
            "You are banned from this server for another 2h. The reason given: spam\u{fffd}[2J"
        );
    }
}
