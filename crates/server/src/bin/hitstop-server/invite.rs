//! The addresses that the server's invite holds.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::Context;
use hitstop_net::{Socket, is_public};
use tracing::warn;

use crate::config::Config;

/// More would make the invite too long to pass on.
const MOST_OWN_ADDRESSES: usize = 4;

pub fn addresses(config: &Config, socket: &Socket) -> anyhow::Result<Vec<SocketAddr>> {
    let bound = socket.local_addr();
    if !config.public_address.is_empty() {
        return public_addresses(config, bound.port());
    }
    if !bound.ip().is_unspecified() {
        return Ok(vec![bound]);
    }
    let interfaces = if_addrs::get_if_addrs().context("cannot list this machine's addresses")?;
    let usable = interfaces.iter().filter(|it| !it.is_loopback() && !it.is_link_local());
    let mut ips: Vec<IpAddr> =
        usable.map(|it| it.ip()).filter(|&ip| socket.listens_at(ip)).collect();
    ips.sort_by_key(|&ip| (!is_public(ip), ip.is_ipv6()));
    ips.truncate(MOST_OWN_ADDRESSES);
    if !ips.iter().any(|&ip| ip.is_ipv4() && is_public(ip)) && config.agones != Some(true) {
        warn!(
            "this machine has no public IPv4 address, so its invite may only work on its own \
             network; forward UDP port {} to it, and set --public-address",
            bound.port()
        );
    }
    if ips.is_empty() {
        ips.push(Ipv4Addr::LOCALHOST.into());
    }
    Ok(ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect())
}

/// `port` is for those that name none.
pub fn public_addresses(config: &Config, port: u16) -> anyhow::Result<Vec<SocketAddr>> {
    let each = config.public_address.iter().map(|address| address.resolve(port));
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}
