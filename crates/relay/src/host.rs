//! The host's end: it waits at a relay, and gives each guest an address on the server's bridge.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hitstop_join::{Code, CodeKeys, CodeRelay, Invite, RelayUrl, Rendezvous};
use hitstop_net::{Bridge, bridged_address};
use iroh::endpoint::{Connection, Incoming};
use iroh::{Endpoint, SecretKey};
use tokio::net::UdpSocket;
use tokio::sync::Semaphore;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{interval, sleep, timeout};
use tracing::{debug, info, warn};

use crate::RelayChoice;
use crate::background::{Stop, Task};
use crate::endpoint::{self, ALPN};
use crate::greeting::{self, AnyError};
use crate::pipe::Pipe;

/// Connections at once, and how many of them may still have to show the pass.
const MAX_CONNECTIONS: usize = 1024;
const MAX_STRANGERS: usize = 128;
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);
/// Longer than the game waits for a silent player.
const IDLE_TIMEOUT: Duration = Duration::from_secs(12);
/// When every guest is silent for this long, the host's own address may have changed. It is longer than a
/// guest takes to come back from a change of theirs.
const SILENCE: Duration = Duration::from_millis(1250);
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// For this long, a relay that has not answered is still awaited.
const RELAY_TIMEOUT: Duration = Duration::from_secs(5);

/// Numbers the connections of all hosts, since a server may outlive one.
static CONNECTIONS: AtomicU64 = AtomicU64::new(1);

/// What a host needs of its server. Both are called on the relay's thread, and must not block.
pub trait HostDuties: Send + Sync + 'static {
    /// For a guest who has shown the pass. Its `rendezvous` is not read.
    fn invite(&self) -> Invite;

    /// The guest at this bridged address now has a direct path from `ip`, or no longer has one.
    fn note_path(&self, guest: SocketAddr, ip: Option<IpAddr>);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelayStatus {
    Connecting,
    Connected,
    /// It is still being tried.
    Unreachable,
}

/// It stops when dropped.
pub struct RelayHost {
    shared: Arc<HostShared>,
    _task: Task,
}

struct HostShared {
    bridge: Arc<Bridge>,
    duties: Box<dyn HostDuties>,
    state: Mutex<HostState>,
}

struct HostState {
    code: Code,
    /// Several only until the nearest is known.
    relays: Vec<(CodeRelay, RelayUrl)>,
    status: RelayStatus,
    guests: HashMap<SocketAddr, Pipe>,
    /// The last datagram, and whose it was.
    last_heard: Option<(Instant, SocketAddr)>,
}

impl RelayHost {
    /// Returns at once, with `None` if `choice` allows no relay. The host keeps the secret of an
    /// `earlier` code, and its relay too if `choice` allows that one.
    pub fn start(
        choice: &RelayChoice,
        earlier: Option<Code>,
        bridge: Arc<Bridge>,
        duties: impl HostDuties,
    ) -> Option<RelayHost> {
        RelayHost::start_among(choice.for_host(), earlier, bridge, duties)
    }

    pub(crate) fn start_among(
        mut relays: Vec<(CodeRelay, RelayUrl)>,
        earlier: Option<Code>,
        bridge: Arc<Bridge>,
        duties: impl HostDuties,
    ) -> Option<RelayHost> {
        if let Some(kept) = relays.iter().find(|it| Some(it.0) == earlier.map(Code::relay)) {
            relays = vec![kept.clone()];
        }
        let code = earlier.unwrap_or(Code::generate(relays.first()?.0)).at(relays.first()?.0);
        let (status, guests) = (RelayStatus::Connecting, HashMap::new());
        let state = HostState { code, relays, status, guests, last_heard: None };
        let shared = Arc::new(HostShared { bridge, duties: Box::new(duties), state: state.into() });
        let host = shared.clone();
        let _task = Task::spawn(|stop| async move {
            if let Err(error) = host.run(stop).await {
                warn!(%error, "cannot host through a relay");
                host.state().status = RelayStatus::Unreachable;
            }
        });
        Some(RelayHost { shared, _task })
    }

    /// `None` until the nearest of several relays is known. It then stays the same.
    pub fn rendezvous(&self) -> Option<Rendezvous> {
        let state = self.shared.state();
        let [(relay, url)] = &state.relays[..] else { return None };
        Some(Rendezvous::new(state.code.at(*relay), url))
    }

    pub fn status(&self) -> RelayStatus {
        self.shared.state().status
    }
}

impl HostState {
    /// A guest who has closed their connection has left, and is not silent.
    fn is_silent(&self) -> bool {
        (self.last_heard)
            .is_some_and(|(at, guest)| at.elapsed() > SILENCE && self.guests.contains_key(&guest))
    }
}

impl HostShared {
    fn state(&self) -> MutexGuard<'_, HostState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn run(self: &Arc<Self>, mut stop: Stop) -> Result<(), AnyError> {
        let outgoing = UdpSocket::from_std(self.bridge.try_clone_socket()?)?;
        let code = self.state().code;
        let keys = spawn_blocking(move || code.derive_keys()).await?;
        let mut endpoint = self.bind(&keys).await?;
        loop {
            let fresh = tokio::select! {
                fresh = self.bind_after_silence(&keys) => fresh,
                _ = &mut stop => break,
                () = self.accept(&endpoint, keys.pass) => break,
                () = self.watch_relay(&endpoint) => break,
                () = self.forward(&outgoing) => break,
            };
            debug!("every guest was silent, so the relay has been called afresh");
            let stale = std::mem::replace(&mut endpoint, fresh);
            self.state().last_heard = None;
            tokio::spawn(async move { stale.close().await });
        }
        self.bridge.receive(MAX_CONNECTIONS, |guest, bytes| self.send(guest, bytes));
        let pipes: Vec<Pipe> = self.state().guests.values().cloned().collect();
        pipes.into_iter().map(Pipe::linger).collect::<JoinSet<()>>().join_all().await;
        endpoint.close().await;
        Ok(())
    }

    async fn bind(&self, keys: &CodeKeys) -> Result<Endpoint, AnyError> {
        let relays: Vec<RelayUrl> = self.state().relays.iter().map(|it| it.1.clone()).collect();
        let builder = endpoint::builder(&relays).secret_key(SecretKey::from_bytes(&keys.host_key));
        Ok(builder.alpns(vec![ALPN.into()]).bind().await?)
    }

    /// iroh takes 20 s to notice that a router has dropped its connection to the relay. This returns
    /// another endpoint once that is at the relay, and only if the guests are then still silent.
    async fn bind_after_silence(&self, keys: &CodeKeys) -> Endpoint {
        let mut fresh = None;
        loop {
            sleep(WATCH_INTERVAL).await;
            if !self.state().is_silent() {
                fresh = None;
            } else if let Some(ready) = fresh.take_if(|it| endpoint::home_relay(it).is_some()) {
                return ready;
            } else if fresh.is_none() {
                fresh = self.bind(keys).await.ok();
            }
        }
    }

    /// Keeps the status true, and the host at the first relay that it chose, which its code names.
    async fn watch_relay(&self, endpoint: &Endpoint) {
        let mut last_connected = Instant::now();
        loop {
            let home = endpoint::home_relay(endpoint);
            let is_elsewhere = |it: &mut (CodeRelay, RelayUrl)| {
                home.as_ref().is_some_and(|home| *home != endpoint::iroh_url(&it.1))
            };
            let others: Vec<_> = self.state().relays.extract_if(.., is_elsewhere).collect();
            for (_, other) in others {
                endpoint.remove_relay(&endpoint::iroh_url(&other)).await;
            }
            let status = match &home {
                Some(_) => {
                    last_connected = Instant::now();
                    RelayStatus::Connected
                }
                None if last_connected.elapsed() < RELAY_TIMEOUT => RelayStatus::Connecting,
                None => RelayStatus::Unreachable,
            };
            match (std::mem::replace(&mut self.state().status, status) != status, status) {
                (true, RelayStatus::Connected) => {
                    info!(relay = home.map(|it| it.to_string()), "waiting at the relay")
                }
                (true, RelayStatus::Unreachable) => {
                    warn!("no relay is in reach, so the code does not work; still trying")
                }
                _ => {}
            }
            sleep(WATCH_INTERVAL).await;
        }
    }

    /// From the server to its guests.
    async fn forward(&self, outgoing: &UdpSocket) {
        let mut buffer = [0; Bridge::BUFFER_LEN];
        loop {
            let read: io::Result<usize> = outgoing.recv(&mut buffer).await;
            if let Some((guest, bytes)) = Bridge::unpack(&buffer[..read.unwrap_or(0)]) {
                self.send(guest, bytes);
            }
        }
    }

    fn send(&self, guest: SocketAddr, bytes: &[u8]) {
        self.state().guests.get_mut(&guest).into_iter().for_each(|pipe| pipe.send(bytes));
    }

    async fn accept(self: &Arc<Self>, endpoint: &Endpoint, pass: [u8; 16]) {
        let strangers = Arc::new(Semaphore::new(MAX_STRANGERS));
        while let Some(incoming) = endpoint.accept().await {
            let has_room = self.state().guests.len() < MAX_CONNECTIONS;
            let Some(permit) = strangers.clone().try_acquire_owned().ok().filter(|_| has_room)
            else {
                incoming.refuse();
                continue;
            };
            let host = self.clone();
            tokio::spawn(async move {
                let greeted = timeout(GREETING_TIMEOUT, host.greet(incoming, pass)).await;
                drop(permit);
                match greeted.unwrap_or_else(|elapsed| Err(elapsed.into())) {
                    Ok((connection, guest)) => host.serve(connection, guest).await,
                    Err(error) => debug!(error = error.to_string(), "turned a stranger away"),
                }
            });
        }
    }

    async fn greet(
        &self,
        incoming: Incoming,
        pass: [u8; 16],
    ) -> Result<(Connection, SocketAddr), AnyError> {
        let connection = incoming.await?;
        let source = greeting::answer(&connection, pass, || self.duties.invite()).await?;
        Ok((connection, bridged_address(source, CONNECTIONS.fetch_add(1, Ordering::Relaxed))))
    }

    /// From one guest to the server.
    async fn serve(&self, connection: Connection, guest: SocketAddr) {
        self.state().guests.insert(guest, Pipe::new(connection.clone()));
        let (mut watch, mut last_heard, mut ip) = (interval(WATCH_INTERVAL), Instant::now(), None);
        while last_heard.elapsed() < IDLE_TIMEOUT {
            tokio::select! {
                read = connection.read_datagram() => {
                    let Ok(bytes) = read else { break };
                    last_heard = Instant::now();
                    self.state().last_heard = Some((last_heard, guest));
                    self.bridge.send(guest, &bytes);
                }
                _ = watch.tick() => {
                    if std::mem::replace(&mut ip, endpoint::direct_ip(&connection)) != ip {
                        self.duties.note_path(guest, ip);
                    }
                }
            }
        }
        self.state().guests.remove(&guest);
        self.duties.note_path(guest, None);
    }
}
