//! What an address says about where traffic comes from.

use std::net::IpAddr;

use ipnet::IpNet;

/// What one subscriber controls: an IPv4 address, or a whole IPv6 /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(IpNet);

impl Source {
    /// `None` for loopback and for the `trusted` ranges, which no limit applies to.
    pub fn limited(ip: IpAddr, trusted: &[IpNet]) -> Option<Source> {
        let ip = ip.to_canonical();
        let is_exempt = ip.is_loopback() || trusted.iter().any(|range| range.contains(&ip));
        (!is_exempt).then(|| Source(Source::range_of(ip)))
    }

    pub fn range_of(ip: IpAddr) -> IpNet {
        let ip = ip.to_canonical();
        IpNet::new_assert(ip, if ip.is_ipv4() { 32 } else { 64 }).trunc()
    }
}

/// Whether the internet routes to it: not private, carrier-grade NAT, link-local or loopback.
pub fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let is_special = matches!(ip.octets(), [0 | 224.., ..] | [100, 64..128, ..]);
            !(is_special || ip.is_private() || ip.is_loopback() || ip.is_link_local())
        }
        IpAddr::V6(ip) => ip.segments()[0] >> 13 == 1,
    }
}
