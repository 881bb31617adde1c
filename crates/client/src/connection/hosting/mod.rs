//! Making a game hosted at home reachable, and saying plainly when it is not.

mod addresses;
mod reach;
mod router;

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hitstop_net::is_public;
use igd_next::SearchOptions;

pub use self::reach::Reachability;
use self::router::{Mapping, Router, Unreachable};

/// How long closing waits for the router to take the port back.
const RELEASE_TIMEOUT: Duration = Duration::from_secs(1);

/// The way in to a hosted game: a port on the router, held for as long as this lives.
pub struct PortForward {
    status: Arc<SharedStatus>,
    asks_until: Instant,
    /// Dropped to tell the keeper to finish.
    keep_open: Option<Sender<()>>,
    /// Disconnects when the keeper has finished.
    keeper_alive: Receiver<()>,
}

impl PortForward {
    /// Returns at once. `local_addr` is the address that the server is bound to, with its real port.
    pub fn open(local_addr: SocketAddr) -> PortForward {
        PortForward::open_in(HomeNetwork::default(), local_addr)
    }

    /// `None` for the first few seconds at most. It changes if the router later changes its mind.
    pub fn reach(&self) -> Option<Reachability> {
        let status = self.status.lock();
        status.reach.clone().filter(|_| status.is_settled || Instant::now() >= self.asks_until)
    }

    fn open_in(network: HomeNetwork, bound: SocketAddr) -> PortForward {
        let asks_until = Instant::now() + network.timeout;
        let status = Arc::<SharedStatus>::default();
        let (keep_open, closing) = mpsc::channel();
        let (alive, keeper_alive) = mpsc::channel();
        let keeper = Keeper { network, bound, status: status.clone(), closing, _alive: alive };
        thread::spawn(move || keeper.run());
        PortForward { status, asks_until, keep_open: Some(keep_open), keeper_alive }
    }
}

impl Drop for PortForward {
    fn drop(&mut self) {
        self.keep_open = None;
        let may_hold_port = self.status.lock().may_hold_port;
        if may_hold_port {
            self.keeper_alive.recv_timeout(RELEASE_TIMEOUT).unwrap_or_default();
        }
    }
}

/// The network around this machine, and how long to give it.
struct HomeNetwork {
    interfaces: fn() -> Vec<IpAddr>,
    search_address: SocketAddr,
    search_time: Duration,
    /// After this a router that is still thinking counts as silent, until it answers.
    timeout: Duration,
    /// Well within the lease. It also wins the port back from a router that has restarted.
    renew_every: Duration,
}

impl Default for HomeNetwork {
    fn default() -> HomeNetwork {
        HomeNetwork {
            interfaces: addresses::of_interfaces,
            search_address: SearchOptions::default().broadcast_address,
            search_time: Duration::from_secs(2),
            timeout: Duration::from_secs(4),
            renew_every: router::LEASE / 4,
        }
    }
}

#[derive(Default)]
struct RouterStatus {
    reach: Option<Reachability>,
    is_settled: bool,
    may_hold_port: bool,
}

#[derive(Default)]
struct SharedStatus(Mutex<RouterStatus>);

impl SharedStatus {
    fn lock(&self) -> MutexGuard<'_, RouterStatus> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The thread that talks to the router.
struct Keeper {
    network: HomeNetwork,
    bound: SocketAddr,
    status: Arc<SharedStatus>,
    closing: Receiver<()>,
    _alive: Sender<()>,
}

impl Keeper {
    fn run(&self) {
        if self.bound.ip().to_canonical().is_loopback() {
            return self.settle(Reachability::bound_to_loopback(self.bound));
        }
        let own = addresses::serving(self.bound, (self.network.interfaces)());
        match own.first() {
            None => self.settle(Reachability::offline(self.bound.port())),
            Some(best) if is_public(best.ip()) => self.settle(Reachability::direct(&own)),
            Some(&best) => self.keep_port(best, &own),
        }
    }

    fn keep_port(&self, best: SocketAddr, own: &[SocketAddr]) {
        self.status.lock().reach = Some(Reachability::blocked(&Unreachable::NoAnswer, best, own));
        let mut held: Option<Mapping> = None;
        loop {
            let renewed = held.as_ref().and_then(|mapping| mapping.renew().ok());
            let asked = renewed.map_or_else(|| self.ask_afresh(best), Ok);
            match asked {
                Ok(mapping) => {
                    self.settle(Reachability::forwarded(
                        mapping.outside,
                        mapping.router.inside,
                        own,
                    ));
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
        if !status.is_settled || status.reach.as_ref() != Some(&reach) {
            tracing::info!(addresses = ?reach.addresses, "{}", reach.advice);
        }
        (status.reach, status.is_settled) = (Some(reach), true);
    }
}

#[cfg(test)]
mod mock_router;
#[cfg(test)]
mod tests;
