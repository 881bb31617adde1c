use std::io::Read;
use std::sync::Arc;
use std::time::Instant;

use flate2::read::DeflateDecoder;
use hitstop_clock::Metronome;
use hitstop_protocol::{Piece, PieceAck, RepairCause, RoomRules, SNAPSHOTS_PER_SECOND, StepNumber};
use hitstop_sim::{Content, MAX_SAVE_BYTES, Sim};
use serde::{Deserialize, Serialize};

use crate::violation::Violation;

/// A full snapshot that has arrived whole, and is not yet checked.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Assembled {
    pub next_step: StepNumber,
    deflated: Vec<u8>,
}

impl Assembled {
    pub fn restore(&self, content: Arc<Content>, rules: RoomRules) -> Result<Sim, Violation> {
        let (inflater, mut saved) = (DeflateDecoder::new(&self.deflated[..]), Vec::new());
        if inflater.take(MAX_SAVE_BYTES as u64 + 1).read_to_end(&mut saved)? > MAX_SAVE_BYTES {
            return Err(Violation::TooLarge);
        }
        Ok(Sim::restore(content, rules, &saved)?)
    }
}

/// One connection's full snapshots, as their pieces arrive.
pub(crate) struct Assembly {
    transfer: u8,
    cause: Option<RepairCause>,
    /// Empty until the first piece tells how many there are.
    pieces: Vec<Option<Vec<u8>>>,
    missing: usize,
    bytes: usize,
    next_step: StepNumber,
    is_taken: bool,
    /// A piece has come since the last acknowledgement.
    owes_ack: bool,
    ack_beat: Metronome,
}

impl Assembly {
    /// For the first, which the server sends unasked.
    pub fn new(now: Instant) -> Assembly {
        Assembly {
            transfer: 0,
            cause: None,
            pieces: Vec::new(),
            missing: 0,
            bytes: 0,
            next_step: StepNumber::default(),
            is_taken: false,
            owes_ack: false,
            ack_beat: Metronome::per_second(SNAPSHOTS_PER_SECOND, now),
        }
    }

    /// Asks for another, unless one is on its way. Returns whether it did.
    pub fn ask(&mut self, cause: RepairCause, now: Instant) -> bool {
        let is_idle = self.is_taken;
        if is_idle {
            let transfer = self.transfer.wrapping_add(1);
            *self = Assembly { transfer, cause: Some(cause), ..Assembly::new(now) };
        }
        is_idle
    }

    pub fn add(&mut self, piece: Piece) -> Result<(), Violation> {
        self.owes_ack = true;
        if piece.transfer != self.transfer || self.is_taken {
            return Ok(());
        }
        let count = usize::from(piece.count);
        if self.pieces.is_empty() {
            (self.pieces, self.missing, self.next_step) =
                (vec![None; count], count, piece.next_step);
        }
        let fits = (count, piece.next_step) == (self.pieces.len(), self.next_step);
        let slot = self.pieces.get_mut(usize::from(piece.index)).filter(|_| fits);
        if let slot @ None = slot.ok_or(Violation::Piece)? {
            (self.bytes, self.missing) = (self.bytes + piece.bytes.len(), self.missing - 1);
            *slot = Some(piece.bytes);
        }
        if self.bytes > Piece::MAX_DEFLATED_BYTES { Err(Violation::TooLarge) } else { Ok(()) }
    }

    /// Yields each full snapshot once, when it is whole.
    pub fn take(&mut self) -> Option<Assembled> {
        if self.pieces.is_empty() || self.missing > 0 {
            return None;
        }
        self.is_taken = true;
        let deflated = std::mem::take(&mut self.pieces).into_iter().flatten().flatten().collect();
        Some(Assembled { next_step: self.next_step, deflated })
    }

    /// The server repeats a piece until it hears that all have arrived, so each piece is answered.
    pub fn poll_ack(&mut self, now: Instant) -> Option<PieceAck> {
        let is_asking = self.cause.is_some() && !self.is_taken;
        if !(self.owes_ack || is_asking) || !self.ack_beat.beat(now) {
            return None;
        }
        self.owes_ack = false;
        let arrived: Vec<bool> = self.pieces.iter().map(Option::is_some).collect();
        Some(match self.is_taken {
            true => PieceAck::complete(self.transfer),
            false => PieceAck::new(self.transfer, self.cause, &arrived),
        })
    }
}
