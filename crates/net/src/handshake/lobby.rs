//! The server's recent handshakes, bounded in number, in age and for each source.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Instant;

use super::noise::{Application, Initiation, Responder};
use crate::ListenerConfig;
use crate::connection::TIMEOUT;
use crate::connection::tunnel::{ConnectionId, Tunnel};
use crate::identity::random_bytes;

/// Past this the oldest handshake makes way: an honest one needs its place for only a round trip.
const MAX_HANDSHAKES: usize = 4096;

/// A finished handshake counts until it expires, so this also limits guesses at the password.
const MAX_HANDSHAKES_PER_SOURCE: usize = 32;

struct Handshake {
    address: SocketAddr,
    initiation: Initiation,
    /// `None` once finished.
    responder: Option<Box<Responder>>,
}

#[derive(Default)]
pub(crate) struct Lobby {
    handshakes: HashMap<ConnectionId, Handshake>,
    /// Soonest first.
    expiries: VecDeque<(Instant, ConnectionId)>,
    pub trusted_sources: Vec<IpAddr>,
}

impl Lobby {
    /// Returns Noise message 2 for a client whose address is proven, the same one at each repeat.
    pub fn respond(
        &mut self,
        now: Instant,
        config: &ListenerConfig,
        address: SocketAddr,
        initiation: Initiation,
        in_use: impl Fn(&ConnectionId) -> bool,
    ) -> Option<Vec<u8>> {
        let is_repeat =
            |known: &&Handshake| known.address == address && known.initiation == initiation;
        if let Some(known) = self.handshakes.values().find(is_repeat) {
            return Some(known.responder.as_ref()?.response.clone());
        }
        if self.is_over_limit(address.ip()) {
            return None;
        }
        if self.handshakes.len() == MAX_HANDSHAKES {
            self.forget_oldest();
        }

        let id = std::iter::repeat_with(random_bytes)
            .find(|id| !in_use(id) && !self.handshakes.contains_key(id))?;
        let responder = Responder::new(config.version, &config.keypair, id, &initiation)?;
        let response = responder.response.clone();
        let responder = Some(Box::new(responder));
        self.handshakes.insert(id, Handshake { address, initiation, responder });
        self.expiries.push_back((now + TIMEOUT, id));
        Some(response)
    }

    /// Reads Noise message 3. It succeeds at most once for a handshake.
    pub fn finish(
        &mut self,
        config: &ListenerConfig,
        id: ConnectionId,
        finish: &[u8],
    ) -> Option<(Tunnel, Application)> {
        let handshake = self.handshakes.get_mut(&id)?;
        let application =
            handshake.responder.as_mut()?.read_finish(finish, config.password.as_ref())?;
        let keys = handshake.responder.take()?.into_keys();
        Some((Tunnel::new(id, handshake.address, keys), application))
    }

    pub fn expire(&mut self, now: Instant) {
        while self.expiries.front().is_some_and(|&(expiry, _)| expiry <= now) {
            self.forget_oldest();
        }
    }

    fn forget_oldest(&mut self) {
        if let Some((_, id)) = self.expiries.pop_front() {
            self.handshakes.remove(&id);
        }
    }

    fn is_over_limit(&self, ip: IpAddr) -> bool {
        let ip = ip.to_canonical();
        if ip.is_loopback() || self.trusted_sources.contains(&ip) {
            return false;
        }
        let same_source = |known: &&Handshake| source(known.address.ip()) == source(ip);
        self.handshakes.values().filter(same_source).count() >= MAX_HANDSHAKES_PER_SOURCE
    }
}

/// What one subscriber controls: an IPv4 address, or a whole IPv6 /64.
fn source(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & (u128::MAX << 64)).into(),
        ip => ip,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Keypair, Version};

    /// Starts a handshake from each address and counts the answers.
    fn answered(lobby: &mut Lobby, now: Instant, from: impl Iterator<Item = SocketAddr>) -> usize {
        let config =
            ListenerConfig { version: Version(1), keypair: Keypair::generate(), password: None };
        from.filter_map(|address| lobby.respond(now, &config, address, [9; 32], |_| false)).count()
    }

    fn ports(ip: &str, count: u16) -> impl Iterator<Item = SocketAddr> {
        let ip: IpAddr = ip.parse().unwrap();
        (0..count).map(move |port| (ip, port).into())
    }

    #[test]
    fn one_source_is_limited_until_its_handshakes_expire() {
        let (mut lobby, now) = (Lobby::default(), Instant::now());
        assert_eq!(answered(&mut lobby, now, ports("192.0.2.1", 40)), MAX_HANDSHAKES_PER_SOURCE);
        assert_eq!(answered(&mut lobby, now, ports("192.0.2.2", 1)), 1);

        lobby.expire(now + TIMEOUT);
        assert!(lobby.handshakes.is_empty());
    }

    #[test]
    fn an_ipv6_subnet_is_one_source() {
        let from = ports("2001:db8::1", 20).chain(ports("2001:db8::2", 20));
        let count = answered(&mut Lobby::default(), Instant::now(), from);
        assert_eq!(count, MAX_HANDSHAKES_PER_SOURCE);
    }

    #[test]
    fn loopback_and_trusted_sources_are_exempt() {
        let mut lobby = Lobby { trusted_sources: vec![[192, 0, 2, 1].into()], ..Lobby::default() };
        let from = ports("192.0.2.1", 40).chain(ports("127.0.0.1", 40));
        assert_eq!(answered(&mut lobby, Instant::now(), from), 80);
    }

    #[test]
    fn a_full_lobby_still_answers_and_does_not_grow() {
        let mut lobby = Lobby::default();
        let count = MAX_HANDSHAKES + 10;
        assert_eq!(answered(&mut lobby, Instant::now(), ports("127.0.0.1", count as u16)), count);
        assert_eq!(lobby.handshakes.len(), MAX_HANDSHAKES);
    }
}
