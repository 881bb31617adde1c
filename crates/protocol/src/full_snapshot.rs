//! A full snapshot is a whole world, deflated and cut into pieces of one datagram each. It starts a
//! joiner, and repairs a client whose copy of the world cannot go on.

use arrayvec::ArrayVec;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::StepNumber;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Which of this connection's full snapshots it belongs to, from 0 and wrapping.
    pub transfer: u8,
    /// The first step that the world has yet to take.
    pub next_step: StepNumber,
    pub index: u16,
    pub count: u16,
    pub bytes: Vec<u8>,
}

impl Piece {
    /// The most bytes in all the pieces of a full snapshot: four times the largest horde's.
    pub const MAX_DEFLATED_BYTES: usize = 12 << 20;
}

/// Why a client asks for another full snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RepairCause {
    /// Its world differed from the server's after this tick. That is always a bug.
    Digest(Tick),
    TooFarBehind,
}

/// The pieces that a client has. Naming a new transfer is how it asks for one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PieceAck {
    pub transfer: u8,
    /// `None` for a connection's first.
    pub cause: Option<RepairCause>,
    first_missing: u16,
    /// A bit for each piece from that one on, set if it has arrived.
    later: ArrayVec<u8, { PieceAck::WINDOW / 8 }>,
}

impl PieceAck {
    /// How many pieces it can tell of, from the first that is missing.
    pub const WINDOW: usize = 512;

    /// `arrived` says of each piece, in order, whether it is here.
    pub fn new(transfer: u8, cause: Option<RepairCause>, arrived: &[bool]) -> PieceAck {
        let first_missing = arrived.iter().take_while(|&&it| it).count();
        let pack = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let later = arrived[first_missing..].chunks(8).take(Self::WINDOW / 8).map(pack).collect();
        PieceAck { transfer, cause, first_missing: first_missing as u16, later }
    }

    /// For a transfer that has arrived whole.
    pub fn complete(transfer: u8) -> PieceAck {
        PieceAck { transfer, cause: None, first_missing: u16::MAX, later: ArrayVec::new() }
    }

    pub fn has(&self, index: usize) -> bool {
        let Some(bit) = index.checked_sub(self.first_missing.into()) else { return true };
        self.later.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
    }
}
