//! The encryption of every datagram after the handshake.
//!
//! ```text
//! 0xE5 (1)   connection id (4)   number (2)   encrypted frame   tag (16)
//! ```
//!
//! The tag covers the header too. The number is the low bits of a 64-bit count, which is the nonce.
//! A connection is found by its id and never by its address, so it survives a change of address.

use snow::StatelessTransportState;

use super::frame::TunnelFrame;
use super::replay_window::ReplayWindow;
use crate::{Datagram, MAX_DATAGRAM, Route};

const MARKER: u8 = 0xE5;
const HEADER_LEN: usize = 7;
pub(crate) const TAG_LEN: usize = 16;
pub(crate) const OVERHEAD: usize = HEADER_LEN + TAG_LEN;

pub(crate) type ConnectionId = [u8; 4];

/// The connection that a datagram claims to belong to.
pub(crate) fn connection_id(datagram: &[u8]) -> Option<ConnectionId> {
    datagram.strip_prefix(&[MARKER])?.first_chunk().copied()
}

pub(crate) struct Tunnel {
    pub id: ConnectionId,
    /// Where datagrams go. The peer has shown that it receives there.
    pub route: Route,
    keys: StatelessTransportState,
    sent: u64,
    received: ReplayWindow,
}

impl Tunnel {
    pub fn new(id: ConnectionId, route: Route, keys: StatelessTransportState) -> Self {
        Self { id, route, keys, sent: 0, received: ReplayWindow::default() }
    }

    pub fn seal(&mut self, frame: &TunnelFrame) -> Datagram {
        let plaintext = frame.encode();
        let mut bytes = Vec::with_capacity(OVERHEAD + plaintext.len());
        bytes.push(MARKER);
        bytes.extend(self.id);
        bytes.extend((self.sent as u16).to_be_bytes());
        bytes.resize(OVERHEAD + plaintext.len(), 0);
        debug_assert!(bytes.len() <= MAX_DATAGRAM);

        let (header, body) = bytes.split_at_mut(HEADER_LEN);
        self.keys
            .write_message_with_additional_data(self.sent, header, &plaintext, body)
            .expect("the datagram has room for the frame and its tag");
        self.sent += 1;
        Datagram::new(self.route, bytes)
    }

    /// Decrypts a datagram into `buffer`. A forgery or a replay yields `None` and changes nothing.
    pub fn open<'a>(&mut self, datagram: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let (header, body) = datagram.split_first_chunk::<HEADER_LEN>()?;
        let number = self.received.unseen(u16::from_be_bytes(*header.last_chunk()?))?;
        let length =
            self.keys.read_message_with_additional_data(number, header, body, buffer).ok()?;
        self.received.record(number);
        Some(&buffer[..length])
    }
}
