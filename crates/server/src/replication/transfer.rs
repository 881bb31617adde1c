use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_net::{Rate, RateLimiter};
use hitstop_protocol::{Downstream, Piece, PieceAck, RepairCause, SNAPSHOTS_PER_SECOND, wire};

use super::full_snapshot::FullSnapshot;

/// How often one connection can have a full snapshot made.
const FULL_SNAPSHOTS: Rate = Rate { per_second: 1, burst: 3 };
/// Whatever a client asks for or acknowledges, in the long run it gets one piece for each snapshot.
const PIECES: Rate = Rate { per_second: SNAPSHOTS_PER_SECOND, burst: 3000 };
/// Pieces for each snapshot, on a link that loses none.
const FASTEST: f32 = 12.0;
/// What a piece's arrival adds to that rate, and what its loss takes. They balance at 14% loss.
const SPEED_UP: f32 = 0.1;
const BACK_OFF: f32 = 0.6;
/// A piece is lost once another has arrived that was sent this much later.
const REORDERING: Duration = Duration::from_millis(25);
/// What a piece takes besides its bytes.
const FRAMING_BYTES: usize = 16;

/// One connection's full snapshots. The first is sent unasked.
pub(crate) struct Transfer {
    number: u8,
    cause: Option<RepairCause>,
    stage: TransferStage,
    full_snapshots: RateLimiter,
    pieces: RateLimiter,
}

enum TransferStage {
    Wanted,
    /// The full snapshot that the room is making is for this client too.
    Claimed,
    Sending(Sending),
    Done,
}

struct Sending {
    full: Arc<FullSnapshot>,
    piece_bytes: usize,
    fates: Vec<Fate>,
    rate: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Due,
    InFlight { since: Instant },
    Arrived,
}

impl Default for Transfer {
    fn default() -> Transfer {
        Transfer {
            number: 0,
            cause: None,
            stage: TransferStage::Wanted,
            full_snapshots: RateLimiter::new(FULL_SNAPSHOTS),
            pieces: RateLimiter::new(PIECES),
        }
    }
}

impl Transfer {
    /// Returns the cause, if this asks for a repair.
    pub fn hear(&mut self, ack: &PieceAck) -> Option<RepairCause> {
        match &mut self.stage {
            TransferStage::Sending(sending) if ack.transfer == self.number => {
                sending.hear(ack);
                if sending.fates.iter().all(|&fate| fate == Fate::Arrived) {
                    self.stage = TransferStage::Done;
                }
                None
            }
            TransferStage::Sending(_) | TransferStage::Done
                if ack.transfer == self.number.wrapping_add(1) =>
            {
                (self.number, self.cause, self.stage) =
                    (ack.transfer, Some(ack.cause?), TransferStage::Wanted);
                self.cause
            }
            _ => None,
        }
    }

    pub(super) fn claim(&mut self, now: Instant) -> bool {
        let is_claimed =
            matches!(self.stage, TransferStage::Wanted) && self.full_snapshots.take(now);
        if is_claimed {
            self.stage = TransferStage::Claimed;
        }
        is_claimed
    }

    /// A world that only differs is still shown, and still needs its steps, until its repair arrives.
    pub(super) fn can_play_meanwhile(&self) -> bool {
        matches!(self.cause, Some(RepairCause::Digest(_)))
    }

    /// Begins to send `full` in messages of `bytes`, if this client has claimed it.
    pub fn offer(&mut self, full: &Arc<FullSnapshot>, bytes: usize) {
        if matches!(self.stage, TransferStage::Claimed) {
            let piece_bytes = bytes - FRAMING_BYTES;
            let fates = vec![Fate::Due; full.deflated.len().div_ceil(piece_bytes)];
            self.stage = TransferStage::Sending(Sending {
                full: full.clone(),
                piece_bytes,
                fates,
                rate: FASTEST,
            });
        }
    }

    /// The encoded pieces to send beside one snapshot.
    pub fn send(&mut self, now: Instant) -> Vec<Vec<u8>> {
        let TransferStage::Sending(sending) = &mut self.stage else { return Vec::new() };
        let allowed = sending.choose().into_iter().take_while(|_| self.pieces.take(now));
        allowed
            .map(|index| wire::encode(&Downstream::Piece(sending.take(self.number, index, now))))
            .collect()
    }
}

impl Sending {
    fn hear(&mut self, ack: &PieceAck) {
        let mut newest = None;
        for (index, fate) in self.fates.iter_mut().enumerate() {
            if *fate != Fate::Arrived && ack.has(index) {
                if let Fate::InFlight { since } = *fate {
                    newest = newest.max(Some(since));
                }
                (*fate, self.rate) = (Fate::Arrived, self.rate + SPEED_UP);
            }
        }
        for fate in &mut self.fates {
            if matches!(*fate, Fate::InFlight { since } if Some(since + REORDERING) < newest) {
                (*fate, self.rate) = (Fate::Due, self.rate - BACK_OFF);
            }
        }
        self.rate = self.rate.clamp(1.0, FASTEST);
    }

    /// With none due, the piece longest in flight goes again, so that a loss at the end is noticed.
    fn choose(&self) -> Vec<usize> {
        let open = self.fates.iter().enumerate().skip_while(|(_, fate)| **fate == Fate::Arrived);
        let window = open.take(PieceAck::WINDOW);
        let due = window.clone().filter(|(_, fate)| **fate == Fate::Due).map(|(index, _)| index);
        let due: Vec<usize> = due.take(self.rate as usize).collect();
        let oldest = || window.min_by_key(|(_, fate)| **fate).map(|(index, _)| index);
        if due.is_empty() { oldest().into_iter().collect() } else { due }
    }

    fn take(&mut self, transfer: u8, index: usize, now: Instant) -> Piece {
        self.fates[index] = Fate::InFlight { since: now };
        let bytes = self.full.deflated.chunks(self.piece_bytes).nth(index).unwrap_or_default();
        let (index, count) = (index as u16, self.fates.len() as u16);
        Piece { transfer, next_step: self.full.next_step, index, count, bytes: bytes.to_vec() }
    }
}

#[cfg(test)]
mod tests {
    use hitstop_sim::Dice;

    use super::*;

    /// How many pieces go with each snapshot, until all 300 have arrived. A round trip is three snapshots.
    fn bursts(loss: f32) -> Vec<usize> {
        let (mut transfer, mut now) = (Transfer::default(), Instant::now());
        let full = FullSnapshot { next_step: Default::default(), deflated: vec![7; 300_000] };
        assert!(transfer.claim(now));
        transfer.offer(&Arc::new(full), 1000 + FRAMING_BYTES);
        let (mut arrived, mut acks, mut bursts) = ([false; 300], Vec::new(), Vec::new());
        let mut dice = Dice::new(1, 0, Default::default());
        while !matches!(transfer.stage, TransferStage::Done) {
            let pieces = transfer.send(now);
            for bytes in pieces.iter().filter(|_| dice.fraction() >= loss) {
                let Ok(Downstream::Piece(piece)) = wire::decode(bytes) else { panic!() };
                arrived[usize::from(piece.index)] = true;
            }
            bursts.push(pieces.len());
            acks.push(PieceAck::new(0, None, &arrived));
            acks.iter()
                .nth_back(3)
                .into_iter()
                .for_each(|ack| assert_eq!(transfer.hear(ack), None));
            now += Duration::from_millis(33);
            assert!(bursts.len() < 2000, "it never ends");
        }
        assert_eq!(arrived, [true; 300]);
        bursts
    }

    #[test]
    fn the_rate_holds_on_an_ordinary_link_and_backs_off_on_a_bad_one() {
        assert!(bursts(0.02).len() <= 36, "{:?}", bursts(0.02));
        let bad = bursts(0.4);
        assert!(bad[20..].iter().all(|&count| count <= 3), "{bad:?}");
    }
}
