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
        IpAddr::V4(v4) => {
            // Hamachi and Radmin, which many players have, number their VPNs from 25 and 26.
            let is_unrouted =
                matches!(v4.octets(), [0 | 25 | 26 | 127 | 224.., ..] | [198, 18 | 19, ..]);
            !(is_unrouted || v4.is_private() || v4.is_link_local() || is_carrier_grade(ip))
        }
        IpAddr::V6(v6) => matches!(v6.segments(), [0x2000..0x4000, ..]),
    }
}

/// Whether it is from the ranges in which a provider puts the customers who share one address.
pub fn is_carrier_grade(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..] | [192, 0, 0, _]))
}
