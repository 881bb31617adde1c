//! Which way each player's datagrams come.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use hitstop_join::DisconnectReason;
use hitstop_net::{Fingerprint, is_bridged, is_public};
use hitstop_protocol::NetworkPath;

use super::Sessions;
use crate::messages::RoomCommand;

impl Sessions {
    /// The peer at a bridged address has found a direct path from `ip`, or has none any more. A ban on
    /// that address then holds for them too.
    pub fn note_direct_path(&mut self, now: Instant, bridged: SocketAddr, ip: Option<IpAddr>) {
        match ip {
            Some(ip) => self.direct_ips.insert(bridged, ip),
            None => self.direct_ips.remove(&bridged),
        };
        self.review_path(now, bridged);
    }

    /// For whoever is at `address`, after a change in how they come.
    pub(super) fn review_path(&mut self, now: Instant, address: SocketAddr) {
        let there = self.sessions.iter().filter(|(_, session)| session.address == address);
        for (key, room) in there.map(|(&key, session)| (key, session.room)).collect::<Vec<_>>() {
            match self.check_direct_ip(now, key.key.fingerprint(), address) {
                Ok(()) => self.command(room, RoomCommand::SetPath(key, self.path_of(address))),
                Err(reason) => self.end_session(now, key, reason),
            }
        }
    }

    pub(super) fn check_direct_ip(
        &self,
        now: Instant,
        key: Fingerprint,
        address: SocketAddr,
    ) -> Result<(), DisconnectReason> {
        self.direct_ips.get(&address).map_or(Ok(()), |&ip| self.access.check_bans(now, key, ip))
    }

    pub(super) fn path_of(&self, address: SocketAddr) -> NetworkPath {
        match self.direct_ips.get(&address).copied().unwrap_or(address.ip()) {
            ip if is_bridged(ip) => NetworkPath::Relay,
            ip if ip.is_loopback() => NetworkPath::Local,
            ip if is_public(ip) => NetworkPath::Direct,
            _ => NetworkPath::Lan,
        }
    }
}
