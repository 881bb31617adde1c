//! Who can join a hosted game, in addresses for the invite and in words for the host.

use std::net::{Ipv4Addr, SocketAddr};

use hitstop_net::is_carrier_grade;

use super::router::Obstacle;

/// Each address makes the invite longer.
const MOST_ADDRESSES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The public address first, if it is known, and then those on the LAN. Never empty.
    pub addresses: Vec<SocketAddr>,
    /// Whether the way in from the internet is open.
    pub is_public: bool,
    pub advice: String,
}

impl Reach {
    pub(super) fn bound_to_loopback(bound: SocketAddr) -> Reach {
        let advice = format!("Only this machine can join, because the game is bound to {bound}.");
        Reach::new([bound], false, advice)
    }

    pub(super) fn offline(port: u16) -> Reach {
        let advice = "Only this machine can join, because it is on no network. \
                      Connect it and host again.";
        Reach::new([(Ipv4Addr::LOCALHOST, port).into()], false, advice.into())
    }

    pub(super) fn direct(own: &[SocketAddr]) -> Reach {
        let advice = "Friends anywhere can join: this machine has a public address. \
                      If they cannot, let Hitstop through its firewall.";
        Reach::new(own.iter().copied(), true, advice.into())
    }

    pub(super) fn forwarded(outside: SocketAddr, inside: SocketAddr, own: &[SocketAddr]) -> Reach {
        let advice = format!(
            "Friends anywhere can join: your router has opened UDP port {}. \
             If they cannot, let Hitstop through this machine's firewall.",
            outside.port()
        );
        Reach::new([outside, inside].iter().chain(own).copied(), true, advice)
    }

    pub fn forwarded_by_hand(self, outside: SocketAddr) -> Reach {
        let advice = format!(
            "The invite holds {outside}, as you asked. Friends anywhere can join if your router \
             forwards that UDP port to this machine."
        );
        Reach::new([outside].into_iter().chain(self.addresses), true, advice)
    }

    pub(super) fn blocked(obstacle: &Obstacle, inside: SocketAddr, own: &[SocketAddr]) -> Reach {
        let (port, ip) = (inside.port(), inside.ip());
        let forward = format!("forward UDP port {port} to {ip}");
        let by_hand = format!("{forward} in its settings, and this same invite will work");
        let or_join = "Or meet on a dedicated server (hitstop-server) elsewhere";
        // No router has told the public address, so the player must.
        let and_tell = format!("and start Hitstop with --public-address YOUR_IP. {or_join}");
        let (cause, remedy) = match *obstacle {
            Obstacle::NoAnswer => (
                "no router answered".into(),
                format!("turn on UPnP in your router and host again. Or {forward} {and_tell}"),
            ),
            Obstacle::NoOutsideAddress => (
                "your router reports no internet address".into(),
                format!("check its connection and host again. Or {forward} {and_tell}"),
            ),
            Obstacle::Refused { .. } => {
                ("your router refused to open a port".into(), format!("{by_hand}. {or_join}"))
            }
            Obstacle::PortTaken { .. } => (
                format!("your router has given port {port} to another device"),
                format!("{by_hand}. {or_join}"),
            ),
            Obstacle::BehindAnother { outside } if is_carrier_grade(outside) => (
                "your provider shares one address among its customers (carrier-grade NAT)".into(),
                format!("ask it for a public IPv4 address, or let a friend host. {or_join}"),
            ),
            Obstacle::BehindAnother { outside } => (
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
            Obstacle::Refused { outside } | Obstacle::PortTaken { outside } => {
                Some(SocketAddr::new(outside, port))
            }
            _ => None,
        };
        Reach::new(public.iter().chain([&inside]).chain(own).copied(), false, advice)
    }

    fn new(all: impl IntoIterator<Item = SocketAddr>, is_public: bool, advice: String) -> Reach {
        let mut addresses = Vec::new();
        for address in all {
            if addresses.len() < MOST_ADDRESSES && !addresses.contains(&address) {
                addresses.push(address);
            }
        }
        Reach { addresses, is_public, advice }
    }
}
