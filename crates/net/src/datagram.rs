//! What the cores and the socket hand each other.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};

/// The largest UDP payload sent or accepted. It crosses any IPv6 path without fragmenting, even inside
/// a QUIC datagram, which holds 1,162 bytes until its path has been probed.
pub const MAX_DATAGRAM: usize = 1160;

/// A UDP payload and the address at its other end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datagram {
    pub peer: SocketAddr,
    /// See [`Route::local`].
    pub local: Option<IpAddr>,
    pub bytes: Vec<u8>,
}

impl Datagram {
    pub fn new(route: impl Into<Route>, bytes: Vec<u8>) -> Datagram {
        let Route { peer, local } = route.into();
        Datagram { peer, local, bytes }
    }
}

/// The addresses at both ends of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub peer: SocketAddr,
    /// Which of this machine's addresses the peer uses. A reply must leave from it, or a stateful
    /// firewall drops it. `None` leaves the choice to the system.
    pub local: Option<IpAddr>,
}

impl From<SocketAddr> for Route {
    fn from(peer: SocketAddr) -> Route {
        Route { peer, local: None }
    }
}

/// Datagrams that wait for `poll_datagram`.
pub(crate) type Outbox = VecDeque<Datagram>;

/// Removes the first `N` bytes of `input`, if it has that many.
pub(crate) fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    let (head, rest) = input.split_first_chunk()?;
    *input = rest;
    Some(*head)
}
