//! A way for another transport in this process to carry a [`Socket`](crate::Socket)'s datagrams.
//!
//! The two talk over a pair of loopback sockets that are connected to each other, so the socket's owner
//! waits for both kinds of traffic in one call. Each datagram there starts with the 16 bytes of its
//! peer's *bridged address*: a made-up one from `100::/8`, a range that no network routes.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use crate::MAX_DATAGRAM;

const PREFIX: u8 = 0x01;
const HEADER_LEN: usize = 16;
/// It means nothing, but port 0 is not a valid destination.
const PORT: u16 = 1;

/// Whether a peer is reached over a [`Bridge`].
pub fn is_bridged(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V6(ip) if ip.octets()[0] == PREFIX)
}

/// Addresses with the same `source` share a /64, and so count as one [`Source`](crate::Source).
pub fn bridged_address(source: [u8; 7], connection: u64) -> SocketAddr {
    let mut octets = [PREFIX; HEADER_LEN];
    octets[1..8].copy_from_slice(&source);
    octets[8..].copy_from_slice(&connection.to_be_bytes());
    (Ipv6Addr::from(octets), PORT).into()
}

/// One end of a bridge. It never blocks.
#[derive(Debug)]
pub struct Bridge {
    pub(crate) socket: UdpSocket,
}

impl Bridge {
    /// Gives one end to a socket, and the other to the transport.
    pub fn pair() -> io::Result<(Bridge, Bridge)> {
        let open = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
        let (near, far) = (open()?, open()?);
        for (own, other) in [(&near, &far), (&far, &near)] {
            own.connect(other.local_addr()?)?;
            own.set_nonblocking(true)?;
        }
        Ok((Bridge { socket: near }, Bridge { socket: far }))
    }

    /// Another handle of this end, for an event loop to wait on.
    pub fn try_clone_socket(&self) -> io::Result<UdpSocket> {
        self.socket.try_clone()
    }

    /// A datagram that cannot be sent is lost, like any other on the way.
    pub fn send(&self, peer: SocketAddr, bytes: &[u8]) {
        let IpAddr::V6(ip) = peer.ip() else { return };
        if let Err(error) = self.socket.send(&[&ip.octets(), bytes].concat()) {
            tracing::trace!(%error, "could not pass a datagram over the bridge");
        }
    }

    /// Hands over up to `budget` datagrams that are waiting, and returns how many.
    pub fn receive(&self, budget: usize, mut each: impl FnMut(SocketAddr, &[u8])) -> usize {
        let (mut buffer, mut received) = ([0; Self::BUFFER_LEN], 0);
        for _ in 0..budget {
            match self.socket.recv(&mut buffer).map(|length| Self::unpack(&buffer[..length])) {
                Ok(Some((peer, bytes))) => {
                    each(peer, bytes);
                    received += 1;
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Ok(None) | Err(_) => {}
            }
        }
        received
    }

    /// Enough for a datagram of the bridge, and to tell one that is too long.
    pub const BUFFER_LEN: usize = HEADER_LEN + MAX_DATAGRAM + 1;

    /// The peer and the payload of what was read from an end's socket.
    pub fn unpack(datagram: &[u8]) -> Option<(SocketAddr, &[u8])> {
        let (&octets, bytes) = datagram.split_first_chunk::<HEADER_LEN>()?;
        let ip = IpAddr::from(octets);
        (is_bridged(ip) && (1..=MAX_DATAGRAM).contains(&bytes.len()))
            .then_some(((ip, PORT).into(), bytes))
    }
}
