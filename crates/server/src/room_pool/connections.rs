//! The connections of one pool's players.

use std::collections::BTreeMap;
use std::time::Instant;

use hitstop_join::DisconnectReason;
use hitstop_net::{
    HandedOver, ListenerEvent, Message, PeerId, Peers, Rate, RateLimiter, SendError,
};
use hitstop_protocol::{PlayerMessage, wire};
use tracing::trace;

use crate::messages::{PoolEvent, RoomCommand, RoomEvent};
use crate::{RoomId, SeatKey};

/// Twice the most that a client sends. Those beyond it are dropped, which costs an honest burst nothing, since
/// each message repeats the last.
const INPUTS: Rate = Rate { per_second: 120, burst: 240 };
/// A newcomer to a late run answers a pick with every snapshot. Past this a client is disconnected.
const REQUESTS: Rate = Rate { per_second: 40, burst: 120 };

/// Whose a connection is, and how much more it may send.
struct Sender {
    key: SeatKey,
    room: RoomId,
    inputs: RateLimiter,
    requests: RateLimiter,
}

pub(crate) struct Connections {
    pub peers: Peers,
    senders: BTreeMap<PeerId, Sender>,
    /// Those with reliable messages that have not left yet.
    unflushed: Vec<PeerId>,
    /// For `Sessions`.
    pub events: Vec<PoolEvent>,
}

impl Connections {
    pub fn new(now: Instant) -> Connections {
        Connections {
            peers: Peers::new(now),
            senders: BTreeMap::new(),
            unflushed: Vec::new(),
            events: Vec::new(),
        }
    }

    pub fn adopt(&mut self, connection: HandedOver, peer: PeerId, key: SeatKey, room: RoomId) {
        let (inputs, requests) = (RateLimiter::new(INPUTS), RateLimiter::new(REQUESTS));
        self.senders.insert(peer, Sender { key, room, inputs, requests });
        self.peers.adopt(connection);
    }

    pub fn disconnect(&mut self, now: Instant, peer: PeerId, reason: DisconnectReason) {
        self.senders.remove(&peer);
        self.peers.disconnect(now, peer, reason);
    }

    pub fn run_timers(&mut self, now: Instant) {
        self.peers.update(now, |peer| self.events.push(PoolEvent::Forgotten(peer)));
    }

    /// Sends the reliable messages that rooms have queued.
    pub fn flush(&mut self, now: Instant) {
        self.unflushed.drain(..).for_each(|peer| self.peers.flush(now, peer));
    }

    /// The next thing that a player has said to their room.
    pub fn poll_command(&mut self, now: Instant) -> Option<(RoomId, RoomCommand)> {
        loop {
            match self.peers.poll_event()? {
                ListenerEvent::Message { peer, message } => match self.read(now, peer, message) {
                    Ok(None) => {}
                    Ok(command) => return command,
                    Err(reason) => self.lose(now, peer, reason),
                },
                ListenerEvent::Moved { peer, address } => {
                    self.events.push(PoolEvent::Moved(peer, address))
                }
                ListenerEvent::Disconnected { peer, reason } => self.lose(now, peer, reason.into()),
                ListenerEvent::JoinRequest { .. } => unreachable!("a pool has no listener"),
            }
        }
    }

    pub fn handle_room_event(&mut self, now: Instant, room: RoomId, event: RoomEvent) {
        let (peer, sent) = match event {
            RoomEvent::Welcome(peer, bytes) => return self.peers.accept(now, peer, &bytes),
            RoomEvent::Unreliable(peer, bytes) => {
                (peer, self.peers.send_unreliable(now, peer, &bytes))
            }
            RoomEvent::Reliable(peer, bytes) => {
                self.unflushed.push(peer);
                (peer, self.peers.send_reliable(peer, &bytes))
            }
            RoomEvent::Unresponsive(peer) => {
                return self.lose(now, peer, DisconnectReason::TimedOut);
            }
            event => return self.events.push(PoolEvent::Room(room, event)),
        };
        match sent {
            Ok(()) => {}
            // It would miss a message that it is owed, so it must start afresh.
            Err(SendError::BacklogFull) => self.lose(now, peer, DisconnectReason::TimedOut),
            Err(error) => trace!(%peer, %error, "message not sent"),
        }
    }

    fn read(
        &mut self,
        now: Instant,
        peer: PeerId,
        message: Message,
    ) -> Result<Option<(RoomId, RoomCommand)>, DisconnectReason> {
        let Some(&mut Sender { key, room, ref mut inputs, ref mut requests }) =
            self.senders.get_mut(&peer)
        else {
            return Ok(None);
        };
        let unreadable = |_| DisconnectReason::ProtocolViolation;
        let command = match message {
            Message::Unreliable(_) if !inputs.take(now) => return Ok(None),
            Message::Reliable(_) if !requests.take(now) => return Err(DisconnectReason::Flooding),
            Message::Unreliable(bytes) => RoomCommand::Receive {
                key,
                message: wire::decode(&bytes).map_err(unreadable)?,
                arrived: now,
            },
            Message::Reliable(bytes) => match wire::decode(&bytes).map_err(unreadable)? {
                PlayerMessage::Chat(line) => {
                    self.events.push(PoolEvent::Chat(key, line));
                    return Ok(None);
                }
                message => RoomCommand::Request { key, message },
            },
        };
        Ok(Some((room, command)))
    }

    fn lose(&mut self, now: Instant, peer: PeerId, reason: DisconnectReason) {
        if self.senders.contains_key(&peer) {
            self.disconnect(now, peer, reason.clone());
            self.events.push(PoolEvent::Lost(peer, reason));
        }
    }
}
