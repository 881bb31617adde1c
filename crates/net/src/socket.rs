//! A UDP socket that never blocks, and hides the difference between IPv4 and IPv6.

use std::cell::RefCell;
use std::io::{self, ErrorKind, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use socket2::{Domain, Type};

use crate::{Bridge, Datagram, MAX_DATAGRAM, Route, is_bridged};

/// The system may join many datagrams of one peer into one read.
const READ_BYTES: usize = 1 << 16;
/// Reads in one call, where the system can batch them. Only the memory that they fill is ever touched.
const READS: usize = 16;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; READS * READ_BYTES]);
}

/// Room for a burst while a tick runs. The system may grant less.
const KERNEL_BUFFER: usize = 4 << 20;

/// Why a socket could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot open UDP {address}: {}", explain(.cause))]
pub struct BindError {
    pub address: SocketAddr,
    pub cause: io::Error,
}

fn explain(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::AddrInUse => {
            "the port is already in use; stop the other program or pick another port".into()
        }
        ErrorKind::AddrNotAvailable => {
            "this machine has no such address; use one of its own, or 0.0.0.0 for all".into()
        }
        ErrorKind::PermissionDenied => "permission denied; pick a port above 1023".into(),
        _ => format!("{cause}; check the address and this machine's network settings"),
    }
}

#[derive(Debug)]
pub struct Socket {
    /// One, or one for each family. Never empty.
    bindings: Vec<Binding>,
    bridge: Option<Bridge>,
}

impl Socket {
    /// Port 0 picks a free one. `[::]` receives IPv4 as well.
    pub fn bind(address: SocketAddr) -> Result<Self, BindError> {
        Ok(Self { bindings: vec![Binding::open(address, true)?], bridge: None })
    }

    /// From now on it also exchanges datagrams with the peers that have bridged addresses.
    pub fn with_bridge(self, bridge: Bridge) -> Self {
        Self { bridge: Some(bridge), ..self }
    }

    /// Every IPv4 address of this machine, and every IPv6 address if it has that protocol.
    pub fn bind_everywhere(port: u16) -> Result<Self, BindError> {
        let mut socket = Self::bind((Ipv4Addr::UNSPECIFIED, port).into())?;
        match Binding::open((Ipv6Addr::UNSPECIFIED, socket.local_addr().port()).into(), false) {
            Ok(binding) => socket.bindings.push(binding),
            Err(error) => tracing::info!(%error, "serving IPv4 only"),
        }
        Ok(socket)
    }

    pub(crate) fn broadcasting(self) -> Result<Self, BindError> {
        let allowed = self.bindings[0].socket.set_broadcast(true);
        allowed.map_err(|cause| BindError { address: self.local_addr(), cause }).map(|()| self)
    }

    /// A socket on a free port that can reach these addresses. It is bound to loopback if they all
    /// are loopback. A family that this machine lacks is left out, unless nothing else remains.
    pub fn for_reaching(addresses: &[SocketAddr]) -> Result<Self, BindError> {
        let ips = || addresses.iter().map(|address| address.ip().to_canonical());
        let (v4, v6) = if ips().all(|ip| ip.is_loopback()) {
            (Ipv4Addr::LOCALHOST, Ipv6Addr::LOCALHOST)
        } else {
            (Ipv4Addr::UNSPECIFIED, Ipv6Addr::UNSPECIFIED)
        };
        let (v4, v6) = (SocketAddr::from((v4, 0)), SocketAddr::from((v6, 0)));

        match (ips().any(|ip| ip.is_ipv4()), ips().any(|ip| ip.is_ipv6())) {
            (_, false) => Self::bind(v4),
            (false, true) => Self::bind(v6),
            (true, true) => {
                let mut socket = Self::bind(v4)?;
                socket.bindings.extend(Binding::open(v6, false).ok());
                Ok(socket)
            }
        }
    }

    pub fn local_addr(&self) -> SocketAddr {
        self.bindings[0].address
    }

    /// Whether it can be reached at `ip`, supposing that is one of this machine's addresses.
    pub fn listens_at(&self, ip: IpAddr) -> bool {
        self.bindings.iter().any(|binding| match binding.address.ip() {
            own if own.is_unspecified() => binding.route((ip, 1).into()).is_some(),
            own => own == ip,
        })
    }

    /// Never blocks. A datagram that cannot be sent is lost, like any other on the way.
    pub fn send(&self, datagram: &Datagram) {
        if is_bridged(datagram.peer.ip()) {
            return self.bridge.iter().for_each(|it| it.send(datagram.peer, &datagram.bytes));
        }
        let route = self.bindings.iter().find_map(|via| Some((via.route(datagram.peer)?, via)));
        let Some((destination, binding)) = route else { return };
        let send_from = |src_ip| {
            let transmit = Transmit {
                destination,
                ecn: None,
                contents: &datagram.bytes,
                segment_size: None,
                src_ip,
            };
            match &binding.state {
                Some(state) => state.try_send((&binding.socket).into(), &transmit),
                None => binding.socket.send_to(&datagram.bytes, destination).map(drop),
            }
        };
        // The question may have come by broadcast, which no answer can leave from.
        let sent = send_from(datagram.local).or_else(|error| match datagram.local {
            Some(_) if error.kind() != ErrorKind::WouldBlock => send_from(None),
            _ => Err(error),
        });
        if let Err(error) = sent {
            tracing::trace!(%destination, %error, "could not send a datagram");
        }
    }

    /// Hands over the datagrams that are waiting, and returns how many. Never blocks.
    ///
    /// Oversized datagrams and errors use up `budget` too, so that no flood can prolong the call.
    /// Each family has its own, so that a flood on one does not starve the other.
    pub fn receive(&self, budget: usize, mut each: impl FnMut(SocketAddr, &[u8])) -> usize {
        self.receive_routed(budget, |route, bytes| each(route.peer, bytes))
    }

    /// The same for a server, which must answer by the route that each datagram came by.
    pub fn receive_routed(&self, budget: usize, mut each: impl FnMut(Route, &[u8])) -> usize {
        let direct: usize = BUFFER.with_borrow_mut(|buffer| {
            self.bindings.iter().map(|it| it.receive(buffer, budget, &mut each)).sum()
        });
        let bridged = |it: &Bridge| it.receive(budget, |peer, bytes| each(peer.into(), bytes));
        direct + self.bridge.as_ref().map_or(0, bridged)
    }

    /// For waiting on many sockets at once.
    pub fn poll_fds(&self) -> impl Iterator<Item = PollFd<'_>> {
        let sockets = self.bindings.iter().map(|binding| &binding.socket);
        let bridge = self.bridge.iter().map(|bridge| &bridge.socket);
        sockets.chain(bridge).map(|socket| PollFd::new(socket, PollFlags::IN))
    }

    /// Sleeps until a datagram is waiting, `timeout` has passed or a signal arrives.
    pub fn wait(&self, timeout: Duration) {
        let mut sockets: Vec<_> = self.poll_fds().collect();
        if let Err(error) = poll(&mut sockets, Timespec::try_from(timeout).ok().as_ref()) {
            tracing::trace!(%error, "woke early");
        }
    }
}

#[derive(Debug)]
struct Binding {
    socket: UdpSocket,
    /// Batches reads, and chooses a reply's source. `None` where the system refuses its options, as Wine does.
    state: Option<UdpSocketState>,
    address: SocketAddr,
}

impl Binding {
    fn open(address: SocketAddr, takes_ipv4: bool) -> Result<Self, BindError> {
        let open = || {
            let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
            if address.ip() == Ipv6Addr::UNSPECIFIED {
                socket.set_only_v6(!takes_ipv4)?;
            }
            let resized = socket.set_recv_buffer_size(KERNEL_BUFFER);
            if let Err(error) = resized.and(socket.set_send_buffer_size(KERNEL_BUFFER)) {
                tracing::debug!(%error, "kept the system's socket buffer size");
            }
            socket.bind(&address.into())?;
            let socket = UdpSocket::from(socket);
            socket.set_nonblocking(true)?;
            let state = UdpSocketState::new((&socket).into())
                .inspect_err(|error| tracing::debug!(%error, "using plain socket calls"))
                .ok();
            Ok(Self { address: socket.local_addr()?, socket, state })
        };
        open().map_err(|cause| BindError { address, cause })
    }

    fn receive(
        &self,
        buffer: &mut [u8],
        budget: usize,
        each: &mut impl FnMut(Route, &[u8]),
    ) -> usize {
        let (mut spent, mut received, mut metas) = (0, 0, [RecvMeta::default(); READS]);
        while spent < budget {
            let (wanted, mut parts) = (READS.min(budget - spent), buffer.chunks_mut(READ_BYTES));
            let mut reads = [(); READS].map(|()| IoSliceMut::new(parts.next().unwrap_or_default()));
            let count = match self.read(&mut reads[..wanted], &mut metas) {
                Ok(count) => count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports one peer's closed port here. Others' datagrams follow it.
                Err(_) => 0,
            };
            let received_before = received;
            for (&RecvMeta { addr, len, stride, dst_ip, .. }, read) in
                metas[..count].iter().zip(&reads)
            {
                // A bridged address on the network is a forged one.
                if (1..=MAX_DATAGRAM).contains(&stride) && !is_bridged(addr.ip()) {
                    let local = dst_ip.filter(|_| self.address.ip().is_unspecified());
                    for bytes in read[..len].chunks(stride) {
                        each(Route { peer: canonical(addr), local }, bytes);
                        received += 1;
                    }
                }
            }
            spent += (received - received_before).max(count).max(1);
            // A batch that was not filled has emptied the socket.
            if self.state.is_some() && (1..wanted.min(quinn_udp::BATCH_SIZE)).contains(&count) {
                break;
            }
        }
        received
    }

    fn read(&self, reads: &mut [IoSliceMut], metas: &mut [RecvMeta]) -> io::Result<usize> {
        if let Some(state) = &self.state {
            return state.recv((&self.socket).into(), reads, metas);
        }
        let meta = &mut metas[0];
        (meta.len, meta.addr) = self.socket.recv_from(&mut reads[0])?;
        meta.stride = meta.len;
        Ok(1)
    }

    /// `peer` as this socket must spell it, if it may send there at all.
    fn route(&self, peer: SocketAddr) -> Option<SocketAddr> {
        let (local, peer) = (self.address.ip(), canonical(peer));
        match peer.ip() {
            ip if local.is_loopback() && !ip.is_loopback() => None,
            IpAddr::V4(ip) if local == Ipv6Addr::UNSPECIFIED => {
                Some((ip.to_ipv6_mapped(), peer.port()).into())
            }
            ip => (ip.is_ipv4() == local.is_ipv4()).then_some(peer),
        }
    }
}

/// Unwraps an IPv4 address that a dual-stack socket reports as IPv6.
fn canonical(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(address.ip().to_canonical());
    address
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Linux reports a closed port as Windows does only on a connected socket.
    #[test]
    fn a_receive_error_does_not_hold_up_the_datagrams_behind_it() {
        let loopback = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        let (socket, peer) = (Socket::bind(loopback).unwrap(), UdpSocket::bind(loopback).unwrap());
        let own = &socket.bindings[0].socket;
        own.connect(peer.local_addr().unwrap()).unwrap();
        peer.send_to(b"input", socket.local_addr()).unwrap();
        socket.wait(Duration::from_secs(5));
        drop(peer);
        own.send(b"snapshot").unwrap();
        assert_eq!(socket.receive(8, |_, bytes| assert_eq!(bytes, b"input")), 1);
    }
}
