//! A port on the router, held for as long as a game is hosted.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hitstop_net::is_public;
use hitstop_relay::PortMapping;
use igd_next::SearchOptions;

use super::addresses;
use super::reach::Reachability;
use super::router::{self, Mapping, Router, Unreachable};

/// How long closing waits for the router to take the port back.
const RELEASE_TIMEOUT: Duration = Duration::from_secs(1);

/// Gives the outside address that PCP or NAT-PMP has granted so far, and holds it while it lives.
type GatewayPort = Box<dyn Fn() -> Option<SocketAddr> + Send + Sync>;

pub struct PortForward {
    status: Arc<SharedStatus>,
    asks_until: Instant,
    gateway_port: Option<GatewayPort>,
    /// Dropped to tell the keeper to finish.
    keep_open: Option<Sender<()>>,
    /// Disconnects when the keeper has finished.
    keeper_alive: Mutex<Receiver<()>>,
}

impl PortForward {
    /// Returns at once. `bound` is the server's address, with its real port. With `is_lan_only` no router
    /// is asked.
    pub fn open(network: HomeNetwork, bound: SocketAddr, is_lan_only: bool) -> PortForward {
        let own = addresses::serving(bound, (network.interfaces)());
        let (reach, is_settled) = match own.first() {
            _ if bound.ip().to_canonical().is_loopback() => {
                (Reachability::bound_to_loopback(bound), true)
            }
            None => (Reachability::offline(bound.port()), true),
            Some(_) if is_lan_only => (Reachability::lan_only(&own), true),
            Some(best) if best.is_ipv6() => (Reachability::ipv6_only(&own), true),
            Some(best) if is_public(best.ip()) => (Reachability::direct(&own), true),
            Some(&best) => (Reachability::blocked(&Unreachable::NoAnswer, best, &own), false),
        };
        let status = RouterStatus { reach, is_settled, may_hold_port: false };
        let status = Arc::new(SharedStatus(status.into()));
        let asks_until = Instant::now() + network.timeout;
        let port = NonZero::new(bound.port()).filter(|_| !is_settled);
        let gateway_port = port.map(network.ask_gateway);
        let (keep_open, closing) = mpsc::channel();
        let (alive, keeper_alive) = mpsc::channel();
        if !is_settled {
            let keeper = Keeper { network, bound, status: status.clone(), closing, _alive: alive };
            thread::spawn(move || keeper.keep_port(own[0], &own));
        }
        let (keep_open, keeper_alive) = (Some(keep_open), keeper_alive.into());
        PortForward { status, asks_until, gateway_port, keep_open, keeper_alive }
    }

    /// As far as is known now. It changes when the router answers, and if it later changes its mind.
    pub fn reach(&self) -> Reachability {
        let reach = self.status.lock().reach.clone();
        match self.gateway_outside() {
            Some(outside) if !reach.is_public => Reachability::forwarded(outside, &reach.addresses),
            _ => reach,
        }
    }

    /// False for the first few seconds at most.
    pub fn is_settled(&self) -> bool {
        self.status.lock().is_settled
            || self.gateway_outside().is_some()
            || Instant::now() >= self.asks_until
    }

    fn gateway_outside(&self) -> Option<SocketAddr> {
        self.gateway_port.as_ref()?().filter(|outside| is_public(outside.ip()))
    }
}

impl Drop for PortForward {
    fn drop(&mut self) {
        self.keep_open = None;
        let may_hold_port = self.status.lock().may_hold_port;
        if let (true, Ok(keeper_alive)) = (may_hold_port, self.keeper_alive.get_mut()) {
            keeper_alive.recv_timeout(RELEASE_TIMEOUT).unwrap_or_default();
        }
    }
}

/// The network around this machine, and how long to give it.
pub struct HomeNetwork {
    pub interfaces: fn() -> Vec<IpAddr>,
    pub ask_gateway: fn(NonZero<u16>) -> GatewayPort,
    pub search_address: SocketAddr,
    pub search_time: Duration,
    /// After this a router that is still thinking counts as silent, until it answers.
    pub timeout: Duration,
    /// Well within the lease. It also wins the port back from a router that has restarted.
    pub renew_every: Duration,
}

impl Default for HomeNetwork {
    fn default() -> HomeNetwork {
        HomeNetwork {
            interfaces: addresses::of_interfaces,
            ask_gateway: |port| {
                let mapping = PortMapping::ask(port);
                Box::new(move || mapping.outside())
            },
            search_address: SearchOptions::default().broadcast_address,
            // The search lets a router wait for 3 s, and its description is fetched within the same time.
            search_time: Duration::from_secs(5),
            timeout: Duration::from_secs(4),
            renew_every: router::LEASE / 4,
        }
    }
}

struct RouterStatus {
    reach: Reachability,
    is_settled: bool,
    may_hold_port: bool,
}

struct SharedStatus(Mutex<RouterStatus>);

impl SharedStatus {
    fn lock(&self) -> MutexGuard<'_, RouterStatus> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The thread that talks UPnP to the router.
struct Keeper {
    network: HomeNetwork,
    bound: SocketAddr,
    status: Arc<SharedStatus>,
    closing: Receiver<()>,
    _alive: Sender<()>,
}

impl Keeper {
    fn keep_port(&self, best: SocketAddr, own: &[SocketAddr]) {
        let mut held: Option<Mapping> = None;
        loop {
            let renewed = held.as_ref().and_then(|mapping| mapping.renew().ok());
            let asked = renewed.map_or_else(|| self.ask_afresh(best), Ok);
            match asked {
                Ok(mapping) => {
                    let inside = [&[mapping.router.inside], own].concat();
                    self.settle(Reachability::forwarded(mapping.outside, &inside));
                    held = Some(mapping);
                }
                Err((obstacle, inside)) => {
                    // A port that has passed to another device is not ours to release.
                    held.take_if(|_| matches!(obstacle, Unreachable::PortTaken { .. }));
                    self.settle(Reachability::blocked(&obstacle, inside, own));
                }
            }
            let rest = self.closing.recv_timeout(self.network.renew_every);
            if rest != Err(RecvTimeoutError::Timeout) {
                return held.into_iter().for_each(Mapping::release);
            }
        }
    }

    /// A failure comes with the address that the player should forward to.
    fn ask_afresh(&self, best: SocketAddr) -> Result<Mapping, (Unreachable, SocketAddr)> {
        let HomeNetwork { search_address, search_time, .. } = self.network;
        // A search can be lost, and the default route can lead into a VPN. So the second one
        // leaves from the address that is likeliest to be on the home network.
        let find =
            |from: SocketAddr| Router::find(from.ip(), search_address, search_time, self.bound);
        let router = find(self.bound).or_else(|| self.is_open().then(|| find(best))?);
        let router = router.ok_or((Unreachable::NoAnswer, best))?;

        // Taken before the check, so that a port forward which closes after it knows to wait.
        self.status.lock().may_hold_port = true;
        let inside = router.inside;
        let asked =
            if self.is_open() { router.map(inside.port()) } else { Err(Unreachable::NoAnswer) };
        asked.map_err(|obstacle| (obstacle, inside))
    }

    fn is_open(&self) -> bool {
        self.closing.try_recv() == Err(TryRecvError::Empty)
    }

    fn settle(&self, reach: Reachability) {
        let mut status = self.status.lock();
        if !status.is_settled || status.reach != reach {
            tracing::info!(addresses = ?reach.addresses, "{}", reach.advice);
        }
        (status.reach, status.is_settled) = (reach, true);
    }
}
