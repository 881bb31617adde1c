//! Proof that a peer receives at the address that it sends from, at no cost in memory.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use blake2::Blake2sMac;
use blake2::digest::consts::U12;
use blake2::digest::{KeyInit, Mac};

use crate::identity::random_bytes;

/// A cookie is good in the period of its issue and in the next.
const PERIOD: Duration = Duration::from_secs(10);

pub(crate) const COOKIE_LEN: usize = 12;

/// A keyed hash of an address and the period.
pub(crate) type Cookie = [u8; COOKIE_LEN];

pub(crate) struct CookieJar {
    keyed: Blake2sMac<U12>,
    started: Instant,
}

impl CookieJar {
    pub fn new(now: Instant) -> Self {
        Self { keyed: Blake2sMac::new(&random_bytes::<32>().into()), started: now }
    }

    pub fn issue(&self, now: Instant, address: SocketAddr) -> Cookie {
        self.mac(self.period(now), address).finalize().into_bytes().into()
    }

    pub fn verify(&self, now: Instant, address: SocketAddr, cookie: &Cookie) -> bool {
        let current = self.period(now);
        [current, current.wrapping_sub(1)]
            .into_iter()
            .any(|period| self.mac(period, address).verify_slice(cookie).is_ok())
    }

    fn period(&self, now: Instant) -> u64 {
        now.duration_since(self.started).as_secs() / PERIOD.as_secs()
    }

    fn mac(&self, period: u64, address: SocketAddr) -> Blake2sMac<U12> {
        let ip = match address.ip() {
            IpAddr::V4(ip) => ip.to_ipv6_mapped(),
            IpAddr::V6(ip) => ip,
        };
        self.keyed
            .clone()
            .chain_update(period.to_be_bytes())
            .chain_update(ip.octets())
            .chain_update(address.port().to_be_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cookie_holds_for_one_address_and_two_periods() {
        let now = Instant::now();
        let jar = CookieJar::new(now);
        let address = SocketAddr::from(([192, 0, 2, 1], 1000));
        let cookie = jar.issue(now, address);

        assert!(jar.verify(now + PERIOD, address, &cookie));
        assert!(!jar.verify(now + 2 * PERIOD, address, &cookie));
        assert!(!jar.verify(now, SocketAddr::from(([192, 0, 2, 1], 1001)), &cookie));
        assert!(!jar.verify(now, SocketAddr::from(([192, 0, 2, 2], 1000)), &cookie));
    }
}
