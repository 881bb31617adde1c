//! Making a game hosted at home reachable, and saying plainly when it is not.
//!
//! | Module | Job |
//! |---|---|
//! | `addresses` | This machine's own |
//! | `port_forward`, `router` | A port on the router |
//! | `reach` | Who can join without a relay, in addresses and in words |

mod addresses;
mod port_forward;
mod reach;
mod router;

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Weak};

use hitstop_join::{Code, Invite};
use hitstop_net::Bridge;
use hitstop_relay::{HostDuties, RelayChoice, RelayHost, RelayStatus};
use hitstop_server::{Embedded, Remote};

use self::port_forward::{HomeNetwork, PortForward};
use self::reach::Reachability;
use super::{Invitation, LocalEnv};

/// The ways in to a hosted game.
pub struct Hosting {
    inviter: HostInviter,
    bound: SocketAddr,
    relay_choice: RelayChoice,
    bridge: Arc<Bridge>,
    is_lan_only: bool,
    port_forward: Option<Arc<PortForward>>,
    relay: Option<RelayHost>,
    /// One that friends may have been told, from before the relay was turned off.
    earlier_code: Option<Code>,
}

#[derive(Clone)]
struct HostInviter {
    local_invite: Invite,
    remote: Remote,
    port_forward: Weak<PortForward>,
    /// Where the player has forwarded a port by hand.
    public_address: Option<SocketAddr>,
}

impl Hosting {
    /// Returns at once. `bridge` leads to the server's socket.
    pub fn open(
        server: &Embedded,
        bridge: Bridge,
        local_env: &LocalEnv,
        is_lan_only: bool,
    ) -> Hosting {
        let mut bound = server.local_addr();
        if bound.ip().is_unspecified()
            && server.remote().socket().listens_at(Ipv6Addr::LOCALHOST.into())
        {
            bound.set_ip(Ipv6Addr::UNSPECIFIED.into());
        }
        let inviter = HostInviter {
            local_invite: server.invite(),
            remote: server.remote().clone(),
            port_forward: Weak::new(),
            public_address: local_env.public_address.map(|ip| SocketAddr::new(ip, bound.port())),
        };
        let mut hosting = Hosting {
            inviter,
            bound,
            relay_choice: local_env.relay.clone(),
            bridge: bridge.into(),
            is_lan_only,
            port_forward: None,
            relay: None,
            earlier_code: None,
        };
        hosting.open_ways();
        hosting
    }

    pub fn set_lan_only(&mut self, is_lan_only: bool) {
        if std::mem::replace(&mut self.is_lan_only, is_lan_only) != is_lan_only {
            let rendezvous = self.relay.take().and_then(|relay| relay.rendezvous());
            self.earlier_code = rendezvous.map(|it| it.code).or(self.earlier_code);
            self.port_forward = None;
            self.open_ways();
        }
    }

    fn open_ways(&mut self) {
        let port_forward = PortForward::open(HomeNetwork::default(), self.bound, self.is_lan_only);
        self.inviter.port_forward = Arc::downgrade(self.port_forward.insert(port_forward.into()));
        if !self.is_lan_only {
            let (bridge, inviter) = (self.bridge.clone(), self.inviter.clone());
            self.relay = RelayHost::start(&self.relay_choice, self.earlier_code, bridge, inviter);
        }
    }

    pub fn invitation(&self) -> Invitation {
        let rendezvous = self.relay.as_ref().and_then(RelayHost::rendezvous);
        let status = self.relay.as_ref().map(RelayHost::status);
        let is_settled = self.port_forward.as_ref().is_some_and(|it| it.is_settled());
        let (invite, reach) = self.inviter.invite_and_reach(self.is_lan_only);
        let invite = Invite { rendezvous: rendezvous.clone(), ..invite };
        let (advice, is_public) = reach.map(|it| (it.advice, it.is_public)).unwrap_or_default();
        let (advice, is_limited) = match (status, &rendezvous) {
            (Some(RelayStatus::Connected), Some(rendezvous)) => {
                return Invitation::through_relay(&invite, rendezvous);
            }
            (Some(RelayStatus::Unreachable), _) => {
                (format!("No relay is in reach, so there is no code. {advice}"), !is_public)
            }
            (Some(_), _) => ("Reaching a relay, for a code that works anywhere…".to_owned(), false),
            (None, _) if !is_settled => ("Asking your router to let friends in…".to_owned(), false),
            (None, _) => (advice, !is_public && !self.is_lan_only),
        };
        Invitation {
            code: None,
            invite: is_settled.then(|| invite.to_string()),
            advice,
            is_limited,
        }
    }
}

impl HostInviter {
    fn invite_and_reach(&self, is_lan_only: bool) -> (Invite, Option<Reachability>) {
        let mut invite = self.local_invite.clone();
        let reach = self.port_forward.upgrade().map(|it| it.reach());
        let by_hand = self.public_address.filter(|_| !is_lan_only);
        let reach = reach.map(|it| by_hand.into_iter().fold(it, Reachability::forwarded_by_hand));
        reach.iter().for_each(|reach| invite.addresses.clone_from(&reach.addresses));
        (invite, reach)
    }
}

impl HostDuties for HostInviter {
    fn invite(&self) -> Invite {
        self.invite_and_reach(false).0
    }

    fn note_path(&self, guest: SocketAddr, ip: Option<IpAddr>) {
        self.remote.with_sessions(|sessions, now| sessions.note_direct_path(now, guest, ip));
    }
}

#[cfg(test)]
mod mock_router;
#[cfg(test)]
mod tests;
