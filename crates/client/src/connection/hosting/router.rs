//! Asking a router to forward a UDP port, by UPnP.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use hitstop_net::is_public;
use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, SearchOptions, search_gateway};
use xmltree::{Element, XMLNode};

/// A game that crashes leaves its port forwarded for no longer than this.
pub const LEASE: Duration = Duration::from_secs(20 * 60);
const PERMANENT: u32 = 0;
const PORTS_TO_TRY: usize = 8;
const CONNECTIONS_TO_TRY: usize = 8;
const MAX_DESCRIPTION_BYTES: u64 = 1 << 20;

/// Why the internet cannot reach the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreachable {
    NoAnswer,
    /// The router has no address on the outside, or will not tell it. miniupnpd hides a private one.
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
        let gateway = connected(search_gateway(options).ok()?, time);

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

/// A router may list a connection for each kind of line, and the library takes the first, even if it is
/// down. This prefers one that has an address.
fn connected(first: Gateway, time: Duration) -> Gateway {
    let agent = ureq::Agent::config_builder().proxy(None).max_redirects(0);
    let agent = agent.timeout_global(Some(time)).build().new_agent();
    let read_description = || {
        let mut answer =
            agent.get(format!("http://{}{}", first.addr, first.root_url)).call().ok()?;
        Element::parse(answer.body_mut().with_config().limit(MAX_DESCRIPTION_BYTES).reader()).ok()
    };
    // The library has parsed the same text, within its limit on nesting.
    let (description, mut all) = (read_description(), Vec::new());
    description.iter().for_each(|root| list_connections(root, &first, &mut all));
    let has_address = |it: &Gateway| it.get_external_ip().is_ok_and(|ip| !ip.is_unspecified());
    let several = if all.len() > 1 { all } else { Vec::new() };
    several.into_iter().take(CONNECTIONS_TO_TRY).find(has_address).unwrap_or(first)
}

fn list_connections(element: &Element, first: &Gateway, found: &mut Vec<Gateway>) {
    let text = |name| Some(element.get_child(name)?.get_text()?.trim().to_owned());
    if let (Some(service_type), Some(control_url)) = (text("serviceType"), text("controlURL"))
        && [":WANIPConnection:", ":WANPPPConnection:"].iter().any(|it| service_type.contains(it))
    {
        found.push(Gateway { service_type, control_url, ..first.clone() });
    }
    let children = element.children.iter().filter_map(XMLNode::as_element);
    children.for_each(|child| list_connections(child, first, found));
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
