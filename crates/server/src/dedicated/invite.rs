//! The server's invite. It is made anew each time, since a machine's addresses can change.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Weak;

use hitstop_join::{Invite, ResolveError, look_up_all};
use hitstop_net::{Fingerprint, is_public};
use hitstop_relay::{HostDuties, RelayHost};
use tracing::warn;

use crate::Remote;
use crate::dedicated::config::{Config, PublicAddress};

/// More would make the invite too long to pass on.
const MAX_OWN_ADDRESSES: usize = 4;

#[derive(Clone)]
pub struct Inviter {
    pub public: Vec<PublicAddress>,
    pub relay: Weak<RelayHost>,
    pub fingerprint: Fingerprint,
    pub remote: Remote,
}

impl Inviter {
    pub fn invite(&self) -> Invite {
        let port = self.remote.socket().local_addr().port();
        let (mut addresses, hosts) = split(&self.public, port);
        if self.public.is_empty() {
            addresses.extend(self.own_ips().into_iter().map(|ip| SocketAddr::new(ip, port)));
        }
        let rendezvous = self.relay.upgrade().and_then(|relay| relay.rendezvous());
        let fingerprint = self.fingerprint;
        Invite { addresses, hosts, rendezvous, fingerprint, room: None, secret: None }
    }

    /// Logs what would keep players out. A name that is not found now may be a minute later.
    pub fn warn_of_trouble(&self, config: &Config) {
        let bound = self.remote.socket().local_addr();
        let is_reachable = || self.own_ips().iter().any(|&ip| ip.is_ipv4() && is_public(ip));
        if let Err(error) = check_names(config) {
            warn!(%error, "the invite will not work until its name is found");
        } else if self.public.is_empty()
            && bound.ip().is_unspecified()
            && config.agones != Some(true)
            && self.relay.strong_count() == 0
            && !is_reachable()
        {
            warn!(
                "this machine has no public IPv4 address, so its invite may only work on its own \
                 network; start it with --relay public, or forward UDP port {} to it and set \
                 --public-address",
                bound.port()
            );
        }
    }

    fn own_ips(&self) -> Vec<IpAddr> {
        let socket = self.remote.socket();
        if !socket.local_addr().ip().is_unspecified() {
            return vec![socket.local_addr().ip()];
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces.iter().filter(|it| !it.is_loopback() && !it.is_link_local());
        let mut ips: Vec<IpAddr> =
            usable.map(|it| it.ip()).filter(|&ip| socket.listens_at(ip)).collect();
        ips.sort_by_key(|&ip| (!is_public(ip), ip.is_ipv6()));
        ips.truncate(MAX_OWN_ADDRESSES);
        if ips.is_empty() {
            ips.push(Ipv4Addr::LOCALHOST.into());
        }
        ips
    }
}

impl HostDuties for Inviter {
    fn invite(&self) -> Invite {
        Inviter::invite(self)
    }

    fn note_path(&self, guest: SocketAddr, ip: Option<IpAddr>) {
        self.remote.with_sessions(|sessions, now| sessions.note_direct_path(now, guest, ip));
    }
}

pub fn check_names(config: &Config) -> Result<(), ResolveError> {
    split(&config.public_address, 1).1.chunks(1).try_for_each(|host| look_up_all(host).map(drop))
}

/// Into addresses and names. `port` is for those that have none.
fn split(public: &[PublicAddress], port: u16) -> (Vec<SocketAddr>, Vec<String>) {
    let (mut addresses, mut hosts) = (Vec::new(), Vec::new());
    for PublicAddress { host, port: own_port } in public {
        let port = own_port.unwrap_or(port);
        match host.parse() {
            Ok(ip) => addresses.push(SocketAddr::new(ip, port)),
            Err(_) => hosts.push(format!("{host}:{port}")),
        }
    }
    (addresses, hosts)
}
