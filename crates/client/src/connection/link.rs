//! A connection that outlives the frames of its window.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::anyhow;
use hitstop_join::look_up_all;
use hitstop_net::{Fingerprint, LinkConditions};
use hitstop_predict::{Client, ClientConfig, ClientEvent, UdpClient};
use hitstop_protocol::{Controls, Drive};
use hitstop_relay::{HostAtRelay, RelayGuest};
use hitstop_sim::Content;

use super::JoinError;

/// Longer than the slowest frame that a person would play through.
const STALL: Duration = Duration::from_millis(500);
const KEEPER_BEAT: Duration = Duration::from_millis(33);
const LOOKUP_INTERVAL: Duration = Duration::from_secs(3);
const MAX_BACKLOG: usize = 256;
/// Far more than an honest room says before the game begins.
const MAX_GREETINGS: usize = 4096;
/// For the handshake, a download of content and the first snapshot.
const TIMEOUT: Duration = Duration::from_secs(45);

/// A hidden or dragged window can hold its thread for any length of time. Whenever frames stop, a
/// keeper thread runs the client instead, with the ship coasting.
pub struct Link {
    label: String,
    shared: Arc<Mutex<LinkState>>,
}

struct LinkState {
    udp: UdpClient,
    _relay: Option<RelayGuest>,
    last_frame: Option<Instant>,
    controls: Controls,
    /// What has happened since the last frame.
    backlog: VecDeque<ClientEvent>,
}

impl Link {
    /// Blocks until the game has begun. Also returns the server's key and content.
    pub(super) fn dial(
        mut config: ClientConfig,
        relayed: Option<HostAtRelay>,
        cancelled: &AtomicBool,
    ) -> Result<(Link, Fingerprint, Arc<Content>), JoinError> {
        let (label, hosts) = (config.destination.label.clone(), config.destination.hosts.clone());
        let mut addresses = config.destination.addresses.clone();
        let relayed = relayed.map(|host| RelayGuest::start(host, &config.keypair));
        let (_relay, bridge) = relayed.transpose()?.unzip();
        config.fallback = _relay.as_ref().map(RelayGuest::address);
        let udp = UdpClient::dial_through(config, bridge, LinkConditions::default(), 0)?;
        let (controls, backlog) = Default::default();
        let shared = LinkState { udp, _relay, last_frame: None, controls, backlog };
        let link = Link { label, shared: Arc::new(Mutex::new(shared)) };
        let content = link.wait_for(cancelled, |client| Some(client.game()?.content().clone()))?;
        let key = lock(&link.shared).backlog.iter().find_map(|event| match event {
            ClientEvent::Accepted { server_key } => Some(*server_key),
            _ => None,
        });
        let key = key.ok_or_else(|| link.gave_up())?;

        let kept = Arc::downgrade(&link.shared);
        thread::spawn(move || {
            while kept.upgrade().map(|shared| lock(&shared).coast_if_stalled()).is_some() {
                thread::sleep(KEEPER_BEAT);
            }
        });
        // A server that has gone silent may have moved, and its name with it.
        let kept = Arc::downgrade(&link.shared);
        thread::spawn(move || {
            while !hosts.is_empty()
                && let Some(is_lost) =
                    kept.upgrade().map(|it| lock(&it).udp.client.redial().is_some())
            {
                if is_lost
                    && let Ok(found) = look_up_all(&hosts)
                    && let Some(shared) = kept.upgrade()
                {
                    addresses.retain(|known| !found.contains(known));
                    addresses.splice(..0, found);
                    lock(&shared).udp.client.redirect(addresses.clone());
                }
                thread::sleep(LOOKUP_INTERVAL);
            }
        });
        Ok((link, key, content))
    }

    /// Runs one frame, and returns all that has happened since the last.
    pub fn frame(&self, controls: Controls) -> VecDeque<ClientEvent> {
        let mut shared = lock(&self.shared);
        (shared.last_frame, shared.controls) = (Some(Instant::now()), controls);
        shared.run(|_| true);
        mem::take(&mut shared.backlog)
    }

    pub fn with<R>(&self, action: impl FnOnce(&mut Client) -> R) -> R {
        action(&mut lock(&self.shared).udp.client)
    }

    fn wait_for<R>(
        &self,
        cancelled: &AtomicBool,
        mut look: impl FnMut(&mut Client) -> Option<R>,
    ) -> Result<R, JoinError> {
        let deadline = Instant::now() + TIMEOUT;
        while Instant::now() < deadline && !cancelled.load(Ordering::Relaxed) {
            let mut shared = lock(&self.shared);
            shared.run(is_lasting);
            if let Some(ClientEvent::Disconnected(reason)) = shared.backlog.back().cloned() {
                return Err(JoinError::ByServer { label: self.label.clone(), reason });
            } else if let Some(found) = look(&mut shared.udp.client) {
                return Ok(found);
            } else if shared.backlog.len() > MAX_GREETINGS {
                break;
            }
            drop(shared);
            thread::sleep(Duration::from_millis(1));
        }
        Err(self.gave_up())
    }

    fn gave_up(&self) -> JoinError {
        anyhow!("cannot join {}. It did not begin the game in time.", self.label).into()
    }
}

impl Drop for Link {
    /// The keeper may hold the client a moment longer, so the goodbye cannot wait for its drop.
    fn drop(&mut self) {
        let udp = &mut lock(&self.shared).udp;
        udp.client.set_observer(None);
        udp.client.leave(Instant::now());
        udp.exchange(Instant::now());
    }
}

impl LinkState {
    fn coast_if_stalled(&mut self) {
        if self.last_frame.is_none_or(|last| last.elapsed() > STALL) {
            self.controls.drive = Drive::Coast;
            self.run(is_lasting);
            let excess = self.backlog.len().saturating_sub(MAX_BACKLOG);
            self.backlog.drain(..excess);
        }
    }

    fn run(&mut self, is_kept: impl FnMut(&ClientEvent) -> bool) {
        self.udp.frame(Instant::now(), self.controls);
        self.backlog.extend(std::iter::from_fn(|| self.udp.client.poll_event()).filter(is_kept));
    }
}

/// Whether an event still matters to someone who was not looking.
fn is_lasting(event: &ClientEvent) -> bool {
    use ClientEvent::{Accepted, Checkpoint, Disconnected, Reconnecting, Room};
    matches!(event, Accepted { .. } | Reconnecting | Disconnected(_) | Room(_) | Checkpoint(_))
}

fn lock(shared: &Mutex<LinkState>) -> MutexGuard<'_, LinkState> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
