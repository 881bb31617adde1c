use std::time::Duration;

use hitstop_net::{CloseReason, Fingerprint, Version};
use hitstop_protocol::{Line, wire};
use serde::{Deserialize, Serialize};

/// Why a connection ended or never began. It displays as one sentence for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum DisconnectReason {
    #[error("The other side closed the connection; join again to keep playing.")]
    Left,
    #[error("The server is shutting down; join again once it is back.")]
    ShuttingDown,
    #[error("The host has ended the game; ask them for a new code or invite to play again.")]
    HostLeft,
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
    Kicked { reason: Option<Line> },
    #[error("The other players voted to remove you from their room.")]
    VotedOut,
    #[error("You are banned from this server {}.{}", term(*seconds_left), because(reason))]
    Banned { seconds_left: Option<u64>, reason: Option<Line> },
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

fn because(reason: &Option<Line>) -> String {
    reason.as_ref().map_or(String::new(), |reason| format!(" The reason given: {reason}"))
}

fn term(seconds_left: Option<u64>) -> String {
    let Some(seconds) = seconds_left else { return "for good".to_owned() };
    let rounded = if seconds > 600 { seconds.div_ceil(60).saturating_mul(60) } else { seconds };
    format!("for another {}", humantime::format_duration(Duration::from_secs(rounded)))
}

impl From<DisconnectReason> for CloseReason {
    fn from(reason: DisconnectReason) -> CloseReason {
        CloseReason::Application(wire::encode(&reason))
    }
}

impl From<CloseReason> for DisconnectReason {
    fn from(reason: CloseReason) -> DisconnectReason {
        match reason {
            CloseReason::Application(bytes) => {
                wire::decode(&bytes).unwrap_or(Self::ProtocolViolation)
            }
            CloseReason::Left => Self::Left,
            CloseReason::WrongPassword => Self::WrongPassword,
            CloseReason::PasswordRequired => Self::PasswordRequired,
            CloseReason::ProtocolViolation => Self::ProtocolViolation,
            CloseReason::TimedOut => Self::TimedOut,
            CloseReason::GreetingTooLarge => Self::GreetingTooLarge,
            CloseReason::Unreachable => Self::Unreachable,
            CloseReason::Throttled => Self::Throttled,
            CloseReason::VersionMismatch { client, server } => {
                Self::VersionMismatch { client, server }
            }
            CloseReason::KeyChanged { expected, found } => Self::KeyChanged { expected, found },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ban(reason: &str) -> CloseReason {
        DisconnectReason::Banned { seconds_left: Some(7199), reason: reason.parse().ok() }.into()
    }

    #[test]
    fn a_ban_tells_its_term_and_its_reason() {
        assert_eq!(
            DisconnectReason::from(ban("spam")).to_string(),
            "You are banned from this server for another 2h. The reason given: spam"
        );
    }

    #[test]
    fn a_version_refusal_says_who_must_update() {
        for (client, advice) in
            [(Version(6), "update your game"), (Version(900), "update the server")]
        {
            let reason =
                DisconnectReason::from(CloseReason::VersionMismatch { client, server: Version(7) });
            for part in [&format!("version {client}"), "version 7", advice] {
                assert!(reason.to_string().contains(part), "{reason}");
            }
        }
    }

    #[test]
    fn the_longest_reason_fits_a_goodbye() {
        let CloseReason::Application(bytes) = ban(&"😀".repeat(Line::MAX_LENGTH)) else {
            panic!()
        };
        assert!((4 * Line::MAX_LENGTH..=hitstop_net::MAX_CLOSE_REASON).contains(&bytes.len()));
    }

    #[test]
    fn a_reason_that_a_terminal_would_act_on_is_never_shown() {
        let CloseReason::Application(mut bytes) = ban("spam.") else { panic!() };
        *bytes.last_mut().unwrap() = 0x1b;
        let heard = DisconnectReason::from(CloseReason::Application(bytes));
        assert_eq!(heard, DisconnectReason::ProtocolViolation);
    }
}
