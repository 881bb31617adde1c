//! The three laminar packets that may cross the wire. Integers are big-endian.
//!
//! ```text
//!              protocol (2)   type, delivery, ordering (3)
//! unreliable   ..             0 0 0   message
//! acks         ..             0 1 0   stamp (8)
//! ordered      ..             0 1 2   stamp (8)   message id (2)   stream 255 (1)   message
//!
//! stamp        sequence (2)   newest sequence received (2)   bits for the 32 before it (4)
//! ```
//!
//! laminar trusts whatever it is given, so nothing else may reach it: fragments are corrupted by
//! reordering, sequenced packets can arrive twice, and each further stream can pin memory.

use std::ops::Range;

use crate::MAX_RELIABLE;
use crate::datagram::take;

const UNRELIABLE: [u8; 3] = [0, 0, 0];
const ACKS: [u8; 3] = [0, 1, 0];
const ORDERED: [u8; 3] = [0, 1, 2];
const STREAM: u8 = 255;

pub(crate) const UNRELIABLE_HEADER_LEN: usize = 5;
pub(crate) const ACKS_LEN: usize = 13;
const STAMP: Range<usize> = UNRELIABLE_HEADER_LEN..ACKS_LEN;

/// An empty reliable packet. laminar acknowledges only in reliable packets.
pub(crate) type AckPacket = [u8; ACKS_LEN];

/// The header of a packet that is allowed.
pub(crate) enum PacketHeader {
    Unreliable,
    Acks(AckBits),
    Ordered { receipt: AckBits, id: u16 },
}

/// The sequence numbers that a packet acknowledges.
#[derive(Clone, Copy)]
pub(crate) struct AckBits {
    pub newest: u16,
    pub earlier: u32,
}

impl AckBits {
    pub fn covers(self, sequence: u16) -> bool {
        match self.newest.wrapping_sub(sequence) {
            0 => true,
            age => self.earlier.unbounded_shr(u32::from(age) - 1) & 1 == 1,
        }
    }
}

/// The allow-list.
pub(crate) fn inspect(mut packet: &[u8]) -> Option<PacketHeader> {
    let _protocol: [u8; 2] = take(&mut packet)?;
    let kind = take(&mut packet)?;
    if kind == UNRELIABLE {
        return Some(PacketHeader::Unreliable);
    }

    let _sequence: [u8; 2] = take(&mut packet)?;
    let newest = u16::from_be_bytes(take(&mut packet)?);
    let receipt = AckBits { newest, earlier: u32::from_be_bytes(take(&mut packet)?) };
    match (kind, packet) {
        (ACKS, []) => Some(PacketHeader::Acks(receipt)),
        (ORDERED, [high, low, STREAM, message @ ..]) if message.len() <= MAX_RELIABLE => {
            Some(PacketHeader::Ordered { receipt, id: u16::from_be_bytes([*high, *low]) })
        }
        _ => None,
    }
}

/// The sequence number of a reliable packet that is our own, or has passed the allow-list.
pub(crate) fn sequence(packet: &[u8]) -> u16 {
    u16::from_be_bytes([packet[STAMP.start], packet[STAMP.start + 1]])
}

/// Readies an ordered packet to go again, in place of `fresh`. It keeps its message id.
pub(crate) fn restamp(packet: &mut [u8], fresh: &AckPacket) {
    packet[STAMP].copy_from_slice(&fresh[STAMP]);
}
