//! Limits for each source of traffic, and who is exempt from them.

use std::net::{IpAddr, Ipv6Addr};

use ipnet::IpNet;

/// What one subscriber controls: an IPv4 address, or a whole IPv6 /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(IpAddr);

impl Source {
    /// `None` for loopback and for the `trusted` ranges, which no limit applies to.
    pub fn limited(ip: IpAddr, trusted: &[IpNet]) -> Option<Source> {
        match ip.to_canonical() {
            ip if ip.is_loopback() || trusted.iter().any(|range| range.contains(&ip)) => None,
            IpAddr::V6(ip) => Some(Source(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into())),
            ip => Some(Source(ip)),
        }
    }
}
