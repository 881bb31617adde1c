//! A guest's end. It connects when it is given a datagram, and lets go when it is given none, so a
//! player whose plain UDP gets through never contacts the relay.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use hitstop_join::{
    Code, CodeKeys, Destination, Invite, RelayUrl, Rendezvous, ResolveError, resolve,
};
use hitstop_net::{Bridge, Keypair, bridged_address};
use iroh::{Endpoint, EndpointAddr, SecretKey};
use tokio::net::UdpSocket;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{interval, sleep, timeout};
use tracing::debug;

use crate::background::{RUNTIME, Stop, Task};
use crate::endpoint::{self, ALPN};
use crate::greeting::{self, AnyError};
use crate::pipe::Pipe;
use crate::{NoRelay, RelayChoice};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(6);
/// Three missed keepalives. iroh itself takes 15 s to give up a path whose address has changed.
const SILENCE: Duration = Duration::from_millis(750);
/// Between attempts to connect. The last repeats.
const RETRY_AFTER: [Duration; 3] =
    [Duration::from_millis(1250), Duration::from_millis(1500), Duration::from_secs(3)];
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// Why a code or an address led to no host.
#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    #[error(transparent)]
    NoRelay(#[from] NoRelay),
    #[error("cannot reach the relay {0}; check your network, or use the host's invite")]
    RelayUnreachable(String),
    #[error(
        "nobody is hosting with that code; each game has a new one, so ask the host for theirs"
    )]
    NoHost,
    #[error("cannot ask the code's host for the way in: {0}")]
    Failed(AnyError),
}

impl FindError {
    /// Whether the command line is at fault, and not the network.
    pub fn is_bad_usage(&self) -> bool {
        match self {
            FindError::Resolve(error) => error.is_bad_usage(),
            FindError::NoRelay(_) => true,
            _ => false,
        }
    }
}

/// A host, and the relay at which it waits. Its copies derive the code's keys only once.
#[derive(Clone, Debug)]
pub struct HostAtRelay {
    code: Code,
    relay: RelayUrl,
    keys: Arc<OnceLock<CodeKeys>>,
}

/// Reads a code, an invite or an address. For a code it blocks while the host is asked for its invite,
/// or until `cancelled` is set. The second value is the way through a relay, if there is one and
/// `choice` allows it.
pub fn find(
    text: &str,
    choice: &RelayChoice,
    cancelled: &AtomicBool,
) -> Result<(Destination, Option<HostAtRelay>), FindError> {
    let at_relay = |rendezvous: &Rendezvous| {
        let (code, relay) = (rendezvous.code, choice.for_guest(rendezvous)?);
        Ok::<_, NoRelay>(HostAtRelay { code, relay, keys: Arc::default() })
    };
    match resolve(text) {
        Err(ResolveError::IsCode(code)) => {
            let host = at_relay(&Rendezvous { code, url: None })?;
            let invite = RUNTIME.block_on(host.ask_for_invite(cancelled))?;
            let rendezvous = Some(Rendezvous::new(code, &host.relay));
            Ok((resolve(&Invite { rendezvous, ..invite }.to_string())?, Some(host)))
        }
        resolved => {
            let destination = resolved?;
            let host = destination.rendezvous.as_ref().and_then(|it| at_relay(it).ok());
            Ok((destination, host))
        }
    }
}

impl HostAtRelay {
    async fn ask_for_invite(&self, cancelled: &AtomicBool) -> Result<Invite, FindError> {
        let cancellation = async {
            while !cancelled.load(Ordering::Relaxed) {
                sleep(WATCH_INTERVAL).await;
            }
        };
        let (link, invite) = tokio::select! {
            outcome = self.clone().connect(Keypair::generate()) => outcome?,
            () = cancellation => return Err(FindError::Failed("it was cancelled".into())),
        };
        link.close();
        Ok(invite)
    }

    /// Each connection has an endpoint and a key of its own. Nothing stale is then left from before a
    /// change of address, and the relay cannot follow a player by their key.
    async fn connect(self, player: Keypair) -> Result<(GuestLink, Invite), FindError> {
        let HostAtRelay { code, relay, keys } = self;
        let derive = move || keys.get_or_init(|| code.derive_keys()).clone();
        let keys = spawn_blocking(derive).await.map_err(|it| FindError::Failed(it.into()))?;
        let host = EndpointAddr::new(SecretKey::from_bytes(&keys.host_key).public())
            .with_relay_url(endpoint::iroh_url(&relay));
        let bound = endpoint::builder(std::slice::from_ref(&relay)).bind().await;
        let endpoint = bound.map_err(|it| FindError::Failed(it.into()))?;
        let meet = async {
            let connection = endpoint.connect(host, ALPN).await?;
            Ok((greeting::greet(&connection, &keys, &player).await?, connection))
        };
        match timeout(CONNECT_TIMEOUT, meet).await {
            Ok(Ok((invite, connection))) => {
                Ok((GuestLink { endpoint, pipe: Pipe::new(connection) }, invite))
            }
            Ok(Err(error)) => Err(FindError::Failed(error)),
            Err(_) if endpoint::home_relay(&endpoint).is_some() => Err(FindError::NoHost),
            Err(_) => Err(FindError::RelayUnreachable(relay.host().to_owned())),
        }
    }
}

struct GuestLink {
    endpoint: Endpoint,
    pipe: Pipe,
}

impl GuestLink {
    fn close(self) {
        RUNTIME.spawn(async move { self.endpoint.close().await });
    }
}

/// Carries one player's datagrams to a host and back, until it is dropped.
pub struct RelayGuest {
    _task: Task,
}

impl RelayGuest {
    /// The host's address on the bridge.
    pub fn address(&self) -> SocketAddr {
        host_address()
    }

    /// Also returns the bridge for the player's socket.
    pub fn start(host: HostAtRelay, player: &Keypair) -> io::Result<(RelayGuest, Bridge)> {
        let (near, bridge) = Bridge::pair()?;
        let outgoing = {
            let _context = RUNTIME.enter();
            UdpSocket::from_std(bridge.try_clone_socket()?)?
        };
        let now = Instant::now();
        let carrier = Carrier {
            host,
            player: player.clone(),
            bridge,
            link: None,
            attempts: JoinSet::new(),
            attempts_made: 0,
            next_attempt: now,
            last_sent: now,
            last_heard: now,
        };
        Ok((RelayGuest { _task: Task::spawn(|stop| carrier.run(outgoing, stop)) }, near))
    }
}

fn host_address() -> SocketAddr {
    bridged_address([0; 7], 1)
}

struct Carrier {
    host: HostAtRelay,
    player: Keypair,
    bridge: Bridge,
    /// A silent one is kept until another works, since it may recover while the relay is gone.
    link: Option<GuestLink>,
    /// They overlap: one that began while the network was down would only time out.
    attempts: JoinSet<Result<(GuestLink, Invite), FindError>>,
    /// Since the host was last heard.
    attempts_made: usize,
    next_attempt: Instant,
    last_sent: Instant,
    last_heard: Instant,
}

impl Carrier {
    async fn run(mut self, outgoing: UdpSocket, mut stop: Stop) {
        let (mut buffer, mut watch) = ([0; Bridge::BUFFER_LEN], interval(WATCH_INTERVAL));
        loop {
            let connection = self.link.as_ref().map(|link| link.pipe.connection.clone());
            tokio::select! {
                _ = &mut stop => break,
                read = outgoing.recv(&mut buffer) => {
                    if let Some((_, bytes)) = Bridge::unpack(&buffer[..read.unwrap_or(0)]) {
                        self.send(bytes);
                    }
                }
                Some(read) = async { Some(connection.as_ref()?.read_datagram().await) } => match read {
                    Ok(bytes) => self.receive(&bytes),
                    Err(_) => self.replace_link(None),
                },
                Some(Ok(outcome)) = self.attempts.join_next() => match outcome {
                    Ok((link, _)) => self.replace_link(Some(link)),
                    Err(error) => debug!(error = error.to_string(), "no way through the relay"),
                },
                _ = watch.tick(), if connection.is_some() => {
                    if self.last_sent.elapsed() > IDLE_TIMEOUT {
                        self.replace_link(None);
                    }
                }
            }
        }
        if let Some(GuestLink { endpoint, mut pipe }) = self.link {
            self.bridge.receive(usize::from(u8::MAX), |_, bytes| pipe.send(bytes));
            pipe.linger().await;
            endpoint.close().await;
        }
    }

    fn send(&mut self, bytes: &[u8]) {
        let now = Instant::now();
        self.last_sent = now;
        self.link.iter_mut().for_each(|link| link.pipe.send(bytes));
        if (self.link.is_none() || now - self.last_heard > SILENCE) && now >= self.next_attempt {
            self.next_attempt = now + RETRY_AFTER[self.attempts_made.min(RETRY_AFTER.len() - 1)];
            self.attempts_made += 1;
            self.attempts.spawn(self.host.clone().connect(self.player.clone()));
        }
    }

    fn receive(&mut self, bytes: &[u8]) {
        (self.last_heard, self.attempts_made) = (Instant::now(), 0);
        self.attempts.abort_all();
        self.bridge.send(host_address(), bytes);
    }

    fn replace_link(&mut self, link: Option<GuestLink>) {
        if link.is_some() {
            self.last_heard = Instant::now();
            self.attempts = JoinSet::new();
        }
        std::mem::replace(&mut self.link, link).into_iter().for_each(GuestLink::close);
    }
}
