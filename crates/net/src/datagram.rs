//! What the cores and the socket hand each other.

use std::collections::VecDeque;
use std::net::SocketAddr;

/// The largest UDP payload sent or accepted. It crosses any IPv6 path without fragmenting.
pub const MAX_DATAGRAM: usize = 1200;

/// A UDP payload and the address at its other end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datagram {
    pub peer: SocketAddr,
    pub bytes: Vec<u8>,
}

/// Datagrams that wait for `poll_datagram`.
pub(crate) type Outbox = VecDeque<Datagram>;

/// Removes the first `N` bytes of `input`, if it has that many.
pub(crate) fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    let (head, rest) = input.split_first_chunk()?;
    *input = rest;
    Some(*head)
}
