//! Why a connection ended.
//!
//! On the wire a reason is a one-byte code, then its fields in order.

use crate::datagram::take;
use crate::{Fingerprint, Version};

/// Why a connection ended or never began. It displays as one sentence for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("You were removed from the game by its host.")]
    Kicked,
    #[error("You are banned from this server; ask its host if you think that is a mistake.")]
    Banned,
    #[error("This game is by invitation only; ask its host for an invite.")]
    NotInvited,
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
}

impl DisconnectReason {
    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::Left => out.push(0),
            Self::ShuttingDown => out.push(1),
            Self::ServerFull => out.push(2),
            Self::RoomFull => out.push(3),
            Self::WrongPassword => out.push(4),
            Self::PasswordRequired => out.push(5),
            Self::Replaced => out.push(6),
            Self::ContentMismatch => out.push(7),
            Self::ProtocolViolation => out.push(8),
            Self::TimedOut => out.push(9),
            Self::Unreachable => out.push(10),
            Self::GreetingTooLarge => out.push(11),
            Self::VersionMismatch { client, server } => {
                out.push(12);
                out.extend([client, server].into_iter().flat_map(|side| side.0.to_be_bytes()));
            }
            Self::KeyChanged { expected, found } => {
                out.push(13);
                out.extend([expected, found].into_iter().flat_map(|key| key.0));
            }
            Self::Kicked => out.push(14),
            Self::Banned => out.push(15),
            Self::NotInvited => out.push(16),
            Self::Busy => out.push(17),
            Self::Draining => out.push(18),
            Self::NoSuchRoom => out.push(19),
            Self::RoomFailed => out.push(20),
            Self::Throttled => out.push(21),
            Self::Flooding => out.push(22),
            Self::GameFailed => out.push(23),
        }
    }

    pub(crate) fn decode(mut bytes: &[u8]) -> Option<Self> {
        let [code] = take(&mut bytes)?;
        Some(match code {
            0 => Self::Left,
            1 => Self::ShuttingDown,
            2 => Self::ServerFull,
            3 => Self::RoomFull,
            4 => Self::WrongPassword,
            5 => Self::PasswordRequired,
            6 => Self::Replaced,
            7 => Self::ContentMismatch,
            8 => Self::ProtocolViolation,
            9 => Self::TimedOut,
            10 => Self::Unreachable,
            11 => Self::GreetingTooLarge,
            12 => Self::VersionMismatch {
                client: Version(u16::from_be_bytes(take(&mut bytes)?)),
                server: Version(u16::from_be_bytes(take(&mut bytes)?)),
            },
            13 => Self::KeyChanged {
                expected: Fingerprint(take(&mut bytes)?),
                found: Fingerprint(take(&mut bytes)?),
            },
            14 => Self::Kicked,
            15 => Self::Banned,
            16 => Self::NotInvited,
            17 => Self::Busy,
            18 => Self::Draining,
            19 => Self::NoSuchRoom,
            20 => Self::RoomFailed,
            21 => Self::Throttled,
            22 => Self::Flooding,
            23 => Self::GameFailed,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_decodes_to_the_reason_that_encodes_to_it() {
        let fields: Vec<u8> = (1..=32).collect();
        for code in 0..=u8::MAX {
            let wire = [&[code], &fields[..]].concat();
            let Some(reason) = DisconnectReason::decode(&wire) else { continue };
            let mut encoded = Vec::new();
            reason.encode(&mut encoded);
            assert!(wire.starts_with(&encoded), "{reason:?}");
        }
    }
}
