//! Asking a router to forward a UDP port, by UPnP.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use hitstop_net::is_public;
use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, SearchOptions, search_gateway};

/// A game that crashes leaves its port forwarded for no longer than this.
pub const LEASE: Duration = Duration::from_secs(20 * 60);
const PERMANENT: u32 = 0;
const PORTS_TO_TRY: usize = 8;

/// Why the internet cannot reach the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreachable {
    NoAnswer,
    /// The router has no address on the outside, or will not tell it.
    NoOutsideAddress,
    /// The router's own outside address is not a public one.
    BehindAnother {
        outside: IpAddr,
    },
    Refused {
        outside: IpAddr,
    },
    PortTaken {
        outside: IpAddr,
    },
}

#[derive(Clone)]
pub struct Router {
    gateway: Gateway,
    /// The game's address on the router's network.
    pub inside: SocketAddr,
}

impl Router {
    /// Searches from the address `from`, on behalf of a game that is bound to `bound`.
    pub fn find(from: IpAddr, at: SocketAddr, time: Duration, bound: SocketAddr) -> Option<Router> {
        let ipv4 = |ip: IpAddr| if ip.is_unspecified() { Ipv4Addr::UNSPECIFIED.into() } else { ip };
        let mut options = SearchOptions::default();
        options.bind_addr = SocketAddr::new(ipv4(from), 0);
        options.broadcast_address = at;
        options.timeout = Some(time);
        // The library trusts a router on loopback only if told to.
        options.allowed_gateway_ips.extend(Some(at.ip()).filter(IpAddr::is_loopback));
        let gateway = search_gateway(options).ok()?;

        // Connecting sends nothing, and shows which of this machine's addresses faces the router.
        let probe = UdpSocket::bind((ipv4(bound.ip()), 0)).ok()?;
        probe.connect(gateway.addr).ok()?;
        let inside = SocketAddr::new(probe.local_addr().ok()?.ip(), bound.port());
        Some(Router { gateway, inside })
    }

    /// Takes `first_port` on the outside, or if another device has that, one just above it.
    pub fn map(self, first_port: u16) -> Result<Mapping, Unreachable> {
        let outside = self.gateway.get_external_ip().map_err(|_| Unreachable::NoOutsideAddress)?;
        if outside.is_unspecified() {
            return Err(Unreachable::NoOutsideAddress);
        } else if !is_public(outside) {
            return Err(Unreachable::BehindAnother { outside });
        }
        for port in (first_port..=u16::MAX).take(PORTS_TO_TRY) {
            match self.forward(port) {
                Ok(()) => return Ok(Mapping { router: self, outside: (outside, port).into() }),
                Err(AddPortError::PortInUse) => {}
                Err(AddPortError::SamePortValuesRequired) => break,
                Err(error) => {
                    tracing::info!(error = error.to_string(), "the router refused port {port}");
                    return Err(Unreachable::Refused { outside });
                }
            }
        }
        Err(Unreachable::PortTaken { outside })
    }

    fn forward(&self, port: u16) -> Result<(), AddPortError> {
        let add = |seconds| self.gateway.add_port(UDP, port, self.inside, seconds, "Hitstop");
        match add(LEASE.as_secs() as u32) {
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(PERMANENT),
            result => result,
        }
    }
}

pub struct Mapping {
    pub router: Router,
    pub outside: SocketAddr,
}

impl Mapping {
    pub fn renew(&self) -> Result<Mapping, Unreachable> {
        self.router.clone().map(self.outside.port())
    }

    pub fn release(self) {
        let port = self.outside.port();
        if let Err(error) = self.router.gateway.remove_port(UDP, port) {
            tracing::warn!(error = error.to_string(), "the router did not take back port {port}");
        }
    }
}
