use std::io;

use hitstop_progress::DocumentError;
use hitstop_protocol::wire::WireError;
use hitstop_sim::RestoreError;

/// What a server sent that no honest one would. It ends the connection.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Violation {
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error("the room's rules are beyond the limits")]
    Rules,
    #[error("a message names a seat that no room has")]
    Seat,
    #[error("its checkpoint cannot be read: {0}")]
    Checkpoint(#[from] DocumentError),
    #[error("a piece does not fit its full snapshot")]
    Piece,
    #[error("a full snapshot is too large")]
    TooLarge,
    #[error("a full snapshot cannot be inflated: {0}")]
    Inflate(#[from] io::Error),
    #[error(transparent)]
    Restore(#[from] RestoreError),
    #[error("a step or signal has a number out of range, or names something that does not exist")]
    Unsound,
}
