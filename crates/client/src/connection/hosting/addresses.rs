//! This machine's addresses, and who can reach each.

use std::net::{IpAddr, SocketAddr};

use hitstop_net::is_public;

pub fn of_interfaces() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    // A tunnel need not say that it is up, so only what says that it is down is left out.
    let is_down = |interface: &if_addrs::Interface| {
        use if_addrs::IfOperStatus::{Down, LowerLayerDown, NotPresent};
        matches!(interface.oper_status, Down | LowerLayerDown | NotPresent)
    };
    interfaces
        .filter(|interface| !interface.is_loopback() && !is_down(interface))
        // Such an IPv6 address means nothing without its interface, which an invite cannot carry.
        .filter(|interface| interface.ip().is_ipv4() || !interface.is_link_local())
        .map(|interface| interface.ip())
        .collect()
}

/// Where a socket bound to `bound` can be reached, the most useful address first.
pub fn serving(bound: SocketAddr, mut interfaces: Vec<IpAddr>) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    interfaces.retain(|ip| ip.is_ipv4() || bound.is_ipv6());
    interfaces.sort_by_key(|&ip| (ip.is_ipv6(), !is_public(ip), unlikeliness_as_home_network(ip)));
    // However many bridges and tunnels there are, an IPv6 address fits in the invite.
    if let Some(index @ 1..) = interfaces.iter().position(IpAddr::is_ipv6) {
        interfaces[1..=index].rotate_right(1);
    }
    interfaces.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect()
}

fn unlikeliness_as_home_network(ip: IpAddr) -> u8 {
    let IpAddr::V4(ip) = ip else { return 0 };
    match ip.octets() {
        // The first address of a network is its gateway's: here, a bridge for virtual machines.
        [.., 1] => 3,
        [192, 168, ..] => 0,
        _ if ip.is_private() => 1,
        _ => 2,
    }
}
