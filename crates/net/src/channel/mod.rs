//! Reliable and unreliable messages between two authenticated ends, on laminar.
//!
//! Every frame carries acknowledgements. While the game sends regularly they cost no datagram of
//! their own, and no keepalive is needed either.

mod engine;
#[cfg(test)]
mod tests;
mod window;

use std::time::{Duration, Instant};

use self::engine::Engine;
use self::window::{SendWindow, WINDOW};
use crate::framing::frame::{self, ChannelFrame};
use crate::framing::message::check_size;
use crate::framing::packet;
use crate::framing::packet::PacketHeader;
use crate::{MAX_RELIABLE, MAX_UNRELIABLE, Message, SendError};

/// The longest time between two datagrams.
const KEEPALIVE: Duration = Duration::from_millis(250);

/// How long an acknowledgement waits for a datagram to travel in: a little over 1/30 s.
const ACK_DELAY: Duration = Duration::from_millis(40);

/// It waits for no more than this many packets, well before the first is out of a receipt's reach.
const ACK_AFTER_PACKETS: usize = WINDOW / 2;

/// Over a minute of traffic. laminar keeps each packet until it is acknowledged, and sorts them all
/// at every sweep.
const MAX_UNACKNOWLEDGED: u16 = 4096;

/// The window reads every receipt. laminar needs bare ones only to free its copies, at 33 hash lookups
/// each, so it is shown one in so many.
const BARE_ACKS_STRIDE: u16 = 8;

pub(crate) struct Channel {
    engine: Engine,
    window: SendWindow,
    /// The id of the next reliable message to deliver.
    next_id: u16,
    /// When to send acknowledgements on their own, if nothing else has left by then.
    acks_due: Instant,
    /// Packets received since the oldest message that is not yet acknowledged, that one included.
    acks_owed: usize,
}

impl Channel {
    pub fn new(now: Instant) -> Self {
        Self {
            engine: Engine::new(now),
            window: SendWindow::new(),
            next_id: 0,
            acks_due: now + KEEPALIVE,
            acks_owed: 0,
        }
    }

    /// Whether the peer has stopped acknowledging, even if it is still heard.
    pub fn is_stalled(&self) -> bool {
        self.engine.unacknowledged() > MAX_UNACKNOWLEDGED
    }

    pub fn send_unreliable(
        &mut self,
        now: Instant,
        message: &[u8],
        mut emit: impl FnMut(ChannelFrame),
    ) -> Result<(), SendError> {
        check_size(message, MAX_UNRELIABLE)?;
        emit(ChannelFrame::Unreliable(
            self.engine.acks(now),
            &self.engine.unreliable(now, message),
        ));
        self.note_acks_sent(now);
        Ok(())
    }

    pub fn send_reliable(&mut self, message: &[u8]) -> Result<(), SendError> {
        check_size(message, MAX_RELIABLE)?;
        self.window.queue(message)
    }

    pub fn send_acks(&mut self, now: Instant, mut emit: impl FnMut(ChannelFrame)) {
        emit(ChannelFrame::Acks(self.engine.acks(now)));
        self.note_acks_sent(now);
    }

    /// Sends the reliable messages that are due, in as few frames as hold them, or else any
    /// acknowledgements that are.
    pub fn update(&mut self, now: Instant, mut emit: impl FnMut(ChannelFrame)) {
        let due = self.window.take_due(now, &mut self.engine);
        let mut packets = due.iter().map(Vec::as_slice).peekable();
        while packets.peek().is_some() {
            let mut size = 0;
            let mut fits = |packet: &&[u8]| {
                size += frame::LENGTH_LEN + packet.len();
                size <= frame::MAX_BODY
            };
            emit(ChannelFrame::Reliable(
                std::iter::from_fn(|| packets.next_if(&mut fits)).collect(),
            ));
            self.note_acks_sent(now);
        }
        if now >= self.acks_due {
            self.send_acks(now, emit);
        }
    }

    /// Returns the messages that a frame delivers, or `None` if it breaks the rules.
    pub fn receive(
        &mut self,
        now: Instant,
        traffic: &ChannelFrame,
        emit: impl FnMut(ChannelFrame),
    ) -> Option<Vec<Message>> {
        let packets: &[&[u8]] = match traffic {
            ChannelFrame::Acks(acks) => &[acks],
            ChannelFrame::Unreliable(acks, packet) => &[acks, packet],
            ChannelFrame::Reliable(packets) => packets,
        };
        let mut messages = Vec::new();
        for packet in packets {
            let header = packet::inspect(packet)?;
            if matches!(traffic, ChannelFrame::Reliable(_))
                != matches!(header, PacketHeader::Ordered { .. })
            {
                return None;
            }
            let is_needless = matches!(header, PacketHeader::Acks(_))
                && !packet::sequence(packet).is_multiple_of(BARE_ACKS_STRIDE);
            if matches!(header, PacketHeader::Ordered { id, .. } if self.is_beyond_window(id)) {
                return None;
            }
            self.note(now, header);
            if is_needless {
                continue;
            }
            for message in self.engine.decode(now, packet)? {
                if matches!(message, Message::Reliable(_)) {
                    self.next_id = self.next_id.wrapping_add(1);
                }
                messages.push(message);
            }
        }
        if self.acks_owed >= ACK_AFTER_PACKETS {
            self.send_acks(now, emit);
        }
        Some(messages)
    }

    /// Notes what a packet acknowledges, and the acknowledgement that it is owed.
    fn note(&mut self, now: Instant, header: PacketHeader) {
        match header {
            PacketHeader::Unreliable => {}
            PacketHeader::Acks(receipt) => {
                self.window.acknowledge(now, receipt);
                self.acks_owed += usize::from(self.acks_owed > 0);
            }

            PacketHeader::Ordered { receipt, .. } => {
                self.window.acknowledge(now, receipt);
                self.acks_owed += 1;
                self.acks_due = self.acks_due.min(now + ACK_DELAY);
            }
        }
    }

    /// laminar would store any message up to half the id space ahead, and drops the rest as repeats.
    fn is_beyond_window(&self, id: u16) -> bool {
        (WINDOW..=1 << 15).contains(&id.wrapping_sub(self.next_id).into())
    }

    fn note_acks_sent(&mut self, now: Instant) {
        self.acks_due = now + KEEPALIVE;
        self.acks_owed = 0;
    }
}
