//! What the game sends and receives, and how large it may be.

use crate::MAX_DATAGRAM;
use crate::framing::packet::{ACKS_LEN, UNRELIABLE_HEADER_LEN};
use crate::framing::{frame, tunnel};

/// The bytes added to an unreliable message to make its datagram.
pub const DATAGRAM_OVERHEAD: usize =
    tunnel::OVERHEAD + frame::KIND_LEN + ACKS_LEN + UNRELIABLE_HEADER_LEN;

/// The size limit of an unreliable message.
pub const MAX_UNRELIABLE: usize = MAX_DATAGRAM - DATAGRAM_OVERHEAD;

/// The size limit of a reliable message. laminar would fragment a larger one, and its fragments
/// are corrupted by reordering.
pub const MAX_RELIABLE: usize = 1024;

/// A message from the other end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// Arrives exactly once, in order.
    Reliable(Vec<u8>),
    /// Arrives at most once, in any order.
    Unreliable(Vec<u8>),
}

/// Why a message was not sent. The connection is unaffected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SendError {
    #[error("a message of {size} bytes exceeds the limit of {limit}")]
    TooLarge { size: usize, limit: usize },
    #[error("too many reliable messages are waiting to be sent")]
    BacklogFull,
    #[error("not connected")]
    NotConnected,
}

pub(crate) fn check_size(message: &[u8], limit: usize) -> Result<(), SendError> {
    match message.len() {
        size if size > limit => Err(SendError::TooLarge { size, limit }),
        _ => Ok(()),
    }
}
