//! The server's recent handshakes, bounded in number, in age and for each source.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use ipnet::IpNet;

use super::noise::{Initiation, JoinAttempt, Responder};
use crate::connection::TIMEOUT;
use crate::framing::tunnel::{ConnectionId, Tunnel};
use crate::identity::random_bytes;
use crate::{ListenerConfig, Rate, RateLimiter, Route, Source};

/// Past this the oldest handshake makes way: an honest one needs its place for only a round trip.
const MAX_HANDSHAKES: usize = 4096;

/// A finished handshake counts until it expires, so this also limits guesses at the password.
const MAX_HANDSHAKES_PER_SOURCE: usize = 32;

/// From all limited sources together. These bound the time spent on key exchange, and guesses likewise.
/// Sources that have a recent handshake share the second, so that a few cannot shut out everyone else.
const NEWCOMERS: Rate = Rate { per_second: 100, burst: 300 };
const REPEATERS: Rate = Rate { per_second: 20, burst: 100 };

/// The limit on tries at Noise message 3, each of which may cost a key exchange.
const MAX_FORGERIES: u8 = 8;

struct Handshake {
    address: SocketAddr,
    initiation: Initiation,
    source: Option<Source>,
    forgeries: u8,
    /// `None` once finished.
    responder: Option<Box<Responder>>,
}

pub(crate) struct PendingHandshakes {
    handshakes: HashMap<ConnectionId, Handshake>,
    by_initiation: HashMap<(SocketAddr, Initiation), ConnectionId>,
    per_source: HashMap<Source, usize>,
    /// Soonest first.
    expiries: VecDeque<(Instant, ConnectionId)>,
    newcomers: RateLimiter,
    repeaters: RateLimiter,
    pub trusted_sources: Vec<IpNet>,
}

/// The answer to Noise message 1.
#[derive(Debug, PartialEq)]
pub(crate) enum HandshakeAnswer {
    Response(Vec<u8>),
    Throttled,
}

impl Default for PendingHandshakes {
    fn default() -> PendingHandshakes {
        PendingHandshakes {
            handshakes: HashMap::new(),
            by_initiation: HashMap::new(),
            per_source: HashMap::new(),
            expiries: VecDeque::new(),
            newcomers: RateLimiter::new(NEWCOMERS),
            repeaters: RateLimiter::new(REPEATERS),
            trusted_sources: Vec::new(),
        }
    }
}

impl PendingHandshakes {
    /// Answers a client whose address is proven, with the same Noise message 2 at each repeat.
    pub fn respond(
        &mut self,
        now: Instant,
        config: &ListenerConfig,
        address: SocketAddr,
        initiation: Initiation,
        in_use: impl Fn(&ConnectionId) -> bool,
    ) -> Option<HandshakeAnswer> {
        if let Some(id) = self.by_initiation.get(&(address, initiation)) {
            let responder = self.handshakes.get(id)?.responder.as_ref()?;
            return Some(HandshakeAnswer::Response(responder.response.clone()));
        }
        let source = Source::limited(address.ip(), &self.trusted_sources);
        let is_allowed = source.is_none_or(|source| match self.per_source.get(&source) {
            None => self.newcomers.take(now),
            Some(&recent) => recent < MAX_HANDSHAKES_PER_SOURCE && self.repeaters.take(now),
        });
        if !is_allowed {
            return Some(HandshakeAnswer::Throttled);
        }
        if self.handshakes.len() == MAX_HANDSHAKES {
            self.forget_oldest();
        }

        let id = std::iter::repeat_with(random_bytes)
            .find(|id| !in_use(id) && !self.handshakes.contains_key(id))?;
        let responder = Responder::new(config, id, &initiation)?;
        let response = responder.response.clone();
        let responder = Some(Box::new(responder));
        let handshake = Handshake { address, initiation, source, forgeries: 0, responder };
        self.handshakes.insert(id, handshake);
        self.by_initiation.insert((address, initiation), id);
        source.into_iter().for_each(|source| *self.per_source.entry(source).or_default() += 1);
        self.expiries.push_back((now + TIMEOUT, id));
        Some(HandshakeAnswer::Response(response))
    }

    /// Reads Noise message 3. It succeeds at most once for a handshake.
    pub fn finish(
        &mut self,
        config: &ListenerConfig,
        local: Option<IpAddr>,
        id: ConnectionId,
        finish: &[u8],
    ) -> Option<(Tunnel, JoinAttempt)> {
        let handshake = self.handshakes.get_mut(&id).filter(|it| it.forgeries < MAX_FORGERIES)?;
        handshake.forgeries += 1;
        let attempt =
            handshake.responder.as_mut()?.read_finish(finish, config.password.as_ref())?;
        let keys = handshake.responder.take()?.into_keys();
        Some((Tunnel::new(id, Route { peer: handshake.address, local }, keys), attempt))
    }

    pub fn expire(&mut self, now: Instant) {
        while self.expiries.front().is_some_and(|&(expiry, _)| expiry <= now) {
            self.forget_oldest();
        }
    }

    fn forget_oldest(&mut self) {
        let oldest = self.expiries.pop_front().and_then(|(_, id)| self.handshakes.remove(&id));
        let Some(Handshake { address, initiation, source, .. }) = oldest else { return };
        self.by_initiation.remove(&(address, initiation));
        if let Some(Entry::Occupied(mut count)) = source.map(|it| self.per_source.entry(it)) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Keypair, Version};

    /// Starts a handshake from each address and counts the answers.
    fn answered(
        pending: &mut PendingHandshakes,
        now: Instant,
        from: impl Iterator<Item = SocketAddr>,
    ) -> usize {
        let config =
            ListenerConfig { version: Version(1), keypair: Keypair::generate(), password: None };
        let answers =
            from.map(|address| pending.respond(now, &config, address, [9; 32], |_| false));
        answers.filter(|answer| matches!(answer, Some(HandshakeAnswer::Response(_)))).count()
    }

    fn ports(ip: &str, count: u16) -> impl Iterator<Item = SocketAddr> + use<> {
        let ip: IpAddr = ip.parse().unwrap();
        (0..count).map(move |port| (ip, port).into())
    }

    #[test]
    fn one_source_is_limited_until_its_handshakes_expire() {
        let (mut pending, now) = (PendingHandshakes::default(), Instant::now());
        assert_eq!(answered(&mut pending, now, ports("192.0.2.1", 40)), MAX_HANDSHAKES_PER_SOURCE);
        assert_eq!(answered(&mut pending, now, ports("192.0.2.2", 1)), 1);

        pending.expire(now + TIMEOUT);
        assert!(pending.handshakes.is_empty());
        assert!(pending.by_initiation.is_empty() && pending.per_source.is_empty());
    }

    #[test]
    fn an_ipv6_subnet_is_one_source() {
        let from = ports("2001:db8::1", 20).chain(ports("2001:db8::2", 20));
        let count = answered(&mut PendingHandshakes::default(), Instant::now(), from);
        assert_eq!(count, MAX_HANDSHAKES_PER_SOURCE);
    }

    #[test]
    fn loopback_and_trusted_sources_are_exempt() {
        let mut pending = PendingHandshakes {
            trusted_sources: vec!["192.0.2.0/24".parse().unwrap()],
            ..PendingHandshakes::default()
        };
        let from = ports("192.0.2.1", 40).chain(ports("127.0.0.1", 40));
        assert_eq!(answered(&mut pending, Instant::now(), from), 80);
    }

    #[test]
    fn many_sources_are_limited_together_and_loopback_is_still_answered() {
        let (mut pending, now) = (PendingHandshakes::default(), Instant::now());
        let many = (0..1000u32).map(|host| (IpAddr::from((10 << 24 | host).to_be_bytes()), 1));
        assert_eq!(answered(&mut pending, now, many.map(Into::into)), NEWCOMERS.burst as usize);
        assert_eq!(answered(&mut pending, now, ports("127.0.0.1", 1)), 1);
    }

    #[test]
    fn sources_that_keep_trying_do_not_shut_out_a_newcomer() {
        let (mut pending, now) = (PendingHandshakes::default(), Instant::now());
        let tries = (1..=50).flat_map(|host| ports(&format!("198.51.100.{host}"), 32));
        assert_eq!(answered(&mut pending, now, tries), 50 + REPEATERS.burst as usize);
        assert_eq!(answered(&mut pending, now, ports("192.0.2.1", 1)), 1);
    }

    #[test]
    fn a_full_lobby_still_answers_and_does_not_grow() {
        let mut pending = PendingHandshakes::default();
        let count = MAX_HANDSHAKES + 10;
        assert_eq!(answered(&mut pending, Instant::now(), ports("127.0.0.1", count as u16)), count);
        assert_eq!(pending.handshakes.len(), MAX_HANDSHAKES);
    }
}
