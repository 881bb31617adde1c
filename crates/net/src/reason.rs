//! Why a connection ended. In a goodbye, a reason is a one-byte code and then the application's bytes.

use crate::{Fingerprint, Version};

/// The size limit of [`CloseReason::Application`]. The rest is not sent.
pub const MAX_CLOSE_REASON: usize = 1024;

/// Why a connection ended or never began.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CloseReason {
    /// What the other end gave to [`Peers::disconnect`](crate::Peers::disconnect).
    #[error("the application closed the connection")]
    Application(Vec<u8>),
    #[error("the other end left")]
    Left,
    #[error("the password is wrong")]
    WrongPassword,
    #[error("the server needs a password")]
    PasswordRequired,
    #[error("a message broke the protocol")]
    ProtocolViolation,
    #[error("the connection went silent")]
    TimedOut,
    #[error("the join request or the welcome is too long")]
    GreetingTooLarge,
    #[error("the server did not answer")]
    Unreachable,
    #[error("the server limits handshakes from this address")]
    Throttled,
    #[error("the client has protocol version {client} and the server {server}")]
    VersionMismatch { client: Version, server: Version },
    #[error("the server's key is {found} instead of {expected}")]
    KeyChanged { expected: Fingerprint, found: Fingerprint },
}

/// The reasons that are a code alone. Each one's code is its index.
const PLAIN: [CloseReason; 6] = [
    CloseReason::Left,
    CloseReason::WrongPassword,
    CloseReason::PasswordRequired,
    CloseReason::ProtocolViolation,
    CloseReason::TimedOut,
    CloseReason::GreetingTooLarge,
];
const APPLICATION: u8 = PLAIN.len() as u8;

impl CloseReason {
    /// A reason that only a dialer finds, before it has keys, is sent as `Left`.
    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::Application(bytes) => {
                out.push(APPLICATION);
                out.extend(bytes.iter().take(MAX_CLOSE_REASON));
            }
            plain => out.push(PLAIN.iter().position(|it| it == plain).unwrap_or(0) as u8),
        }
    }

    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        match bytes.split_first()? {
            (&APPLICATION, rest) => Some(Self::Application(rest.to_vec())),
            (&code, _) => PLAIN.get(usize::from(code)).cloned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reason_that_a_goodbye_can_hold_comes_back() {
        for reason in PLAIN.into_iter().chain([CloseReason::Application(vec![7; MAX_CLOSE_REASON])])
        {
            let mut bytes = Vec::new();
            reason.encode(&mut bytes);
            assert_eq!(CloseReason::decode(&bytes), Some(reason));
        }
    }
}
