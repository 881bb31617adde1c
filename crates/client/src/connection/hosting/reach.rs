//! Who can join a hosted game, in addresses for the invite and in words for the host.

use std::net::{Ipv4Addr, SocketAddr};

use hitstop_net::{is_carrier_grade, is_public};

use super::router::Unreachable;

/// Each address makes the invite longer.
const MAX_ADDRESSES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reachability {
    /// The public address first, if it is known, and then those on the LAN. Never empty.
    pub addresses: Vec<SocketAddr>,
    /// Whether the way in from the internet is open.
    pub is_public: bool,
    pub advice: String,
}

impl Reachability {
    pub(super) fn bound_to_loopback(bound: SocketAddr) -> Reachability {
        let advice = format!("Only this machine can join, because the game is bound to {bound}.");
        Reachability::new([bound], false, advice)
    }

    pub(super) fn offline(port: u16) -> Reachability {
        let advice = "Only this machine can join, because it is on no network. \
                      Connect it and host again.";
        Reachability::new([(Ipv4Addr::LOCALHOST, port).into()], false, advice.into())
    }

    pub(super) fn direct(own: &[SocketAddr]) -> Reachability {
        let advice = "Friends anywhere can join: this machine has a public address. \
                      If they cannot, let Hitstop through its firewall.";
        Reachability::new(own.iter().copied(), true, advice.into())
    }

    pub(super) fn ipv6_only(own: &[SocketAddr]) -> Reachability {
        let advice = "This machine has only IPv6, so this invite works on your own network, and \
                      for friends with IPv6 if your router's firewall lets them in.";
        Reachability::new(own.iter().copied(), false, advice.into())
    }

    pub(super) fn lan_only(own: &[SocketAddr]) -> Reachability {
        let advice = "This invite is for your own network. No relay is contacted, and your router \
                      is not asked to open a port.";
        let has_private = own.iter().any(|it| !is_public(it.ip()));
        let listed = own.iter().filter(|it| !has_private || !is_public(it.ip()));
        Reachability::new(listed.copied(), false, advice.into())
    }

    pub(super) fn forwarded(outside: SocketAddr, own: &[SocketAddr]) -> Reachability {
        let advice = format!(
            "Friends anywhere can join: your router has opened UDP port {}. \
             If they cannot, let Hitstop through this machine's firewall.",
            outside.port()
        );
        Reachability::new([outside].iter().chain(own).copied(), true, advice)
    }

    pub fn forwarded_by_hand(self, outside: SocketAddr) -> Reachability {
        let advice = format!(
            "The invite holds {outside}, as you asked. Friends anywhere can join if your router \
             forwards that UDP port to this machine."
        );
        Reachability::new([outside].into_iter().chain(self.addresses), true, advice)
    }

    pub(super) fn blocked(
        obstacle: &Unreachable,
        inside: SocketAddr,
        own: &[SocketAddr],
    ) -> Reachability {
        let (port, ip) = (inside.port(), inside.ip());
        let forward = format!("forward UDP port {port} to {ip}");
        let by_hand = format!("{forward} in its settings, and this same invite will work");
        // No forwarding at home can open a port in the provider's network.
        let elsewhere = "let a friend host, or meet on a dedicated server (hitstop-server)";
        // No router has told the public address, so the player must.
        let and_tell = "and start Hitstop with --public-address YOUR_IP";
        let (cause, remedy) = match *obstacle {
            Unreachable::NoAnswer => (
                "no router answered".into(),
                format!("turn on UPnP in your router and host again. Or {forward} {and_tell}"),
            ),
            Unreachable::NoOutsideAddress => (
                "your router reports no internet address, so it is offline, or behind another \
                 router or carrier-grade NAT"
                    .into(),
                elsewhere.into(),
            ),
            Unreachable::Refused { .. } => ("your router refused to open a port".into(), by_hand),
            Unreachable::PortTaken { .. } => {
                (format!("your router has given port {port} to another device"), by_hand)
            }
            Unreachable::BehindAnother { outside } if is_carrier_grade(outside) => (
                "your provider shares one address among its customers (carrier-grade NAT)".into(),
                elsewhere.into(),
            ),
            Unreachable::BehindAnother { outside } => (
                format!("your router is behind another one, with the private address {outside}"),
                format!("forward UDP port {port} to {outside} there and to {ip} here, {and_tell}"),
            ),
        };
        let advice = format!(
            "This invite only works on your own network (LAN): {cause}. For friends elsewhere, \
             {remedy}."
        );
        // With the public address in it, the invite works as soon as the port is forwarded by hand.
        let public = match *obstacle {
            Unreachable::Refused { outside } | Unreachable::PortTaken { outside } => {
                Some(SocketAddr::new(outside, port))
            }
            _ => None,
        };
        Reachability::new(public.iter().chain([&inside]).chain(own).copied(), false, advice)
    }

    fn new(
        all: impl IntoIterator<Item = SocketAddr>,
        is_public: bool,
        advice: String,
    ) -> Reachability {
        let mut addresses = Vec::new();
        for address in all {
            if addresses.len() < MAX_ADDRESSES && !addresses.contains(&address) {
                addresses.push(address);
            }
        }
        Reachability { addresses, is_public, advice }
    }
}
