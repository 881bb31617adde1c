//! What `Sessions` and the rooms say to each other. They share nothing else, so each room can run on
//! any thread.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_clock::Speed;
use hitstop_join::DisconnectReason;
use hitstop_net::{HandedOver, PeerId, PublicKey};
use hitstop_progress::Checkpoint;
use hitstop_protocol::{JoinRequest, Line, NetworkPath, PlayerMessage, RoomRules, Upstream};
use serde::Serialize;

/// Counts up from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct RoomId(pub u64);

impl fmt::Display for RoomId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Who a seat belongs to. The slot tells apart programs that share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatKey {
    pub key: PublicKey,
    pub slot: u8,
}

/// What [`Sessions`](crate::Sessions), which alone decides who belongs in a room, tells that room.
pub(crate) enum RoomCommand {
    Open {
        rules: RoomRules,
        is_named: bool,
        /// A run to go on with, and how many of its players to wait for.
        resumed: Option<(Arc<Checkpoint>, usize)>,
    },
    /// Seats a newcomer, or connects a player to the seat that is theirs already.
    Admit {
        key: SeatKey,
        peer: PeerId,
        path: NetworkPath,
        request: Box<JoinRequest>,
        /// The message of the day.
        greeting: Vec<Line>,
    },
    /// An unreliable message from a player.
    Receive {
        key: SeatKey,
        message: Upstream,
        arrived: Instant,
    },
    Request {
        key: SeatKey,
        message: PlayerMessage,
    },
    SetPath(SeatKey, NetworkPath),
    /// The connection is lost, and the seat is kept.
    Hold(SeatKey),
    Release(SeatKey),
    Announce(Line),
    /// A notice for one player.
    Tell(SeatKey, Line),
    SetSpeed(Speed),
    /// Asks for [`RoomEvent::Finished`], or no longer does.
    Drain(bool),
    /// Lets an operator see what a fault in a room does.
    Panic,
    Close,
}

/// What `Sessions` tells one thread's pool of rooms.
pub(crate) enum PoolCommand {
    Room(RoomId, RoomCommand),
    /// From now on this pool holds the connection, and passes its messages to `room`.
    Adopt {
        connection: HandedOver,
        peer: PeerId,
        key: SeatKey,
        room: RoomId,
    },
    Disconnect(PeerId, DisconnectReason),
}

/// What a pool tells `Sessions`.
pub(crate) enum PoolEvent {
    Room(RoomId, RoomEvent),
    /// `Sessions` passes it back to the room, unless its sender is muted.
    Chat(SeatKey, Line),
    Moved(PeerId, SocketAddr),
    /// The connection has ended, and not at the word of `Sessions`.
    Lost(PeerId, DisconnectReason),
    /// It has said its last goodbye, and no more datagrams need be passed on.
    Forgotten(PeerId),
}

/// From a room. Its pool deals with what concerns a connection, and passes on the rest.
pub(crate) enum RoomEvent {
    Welcome(PeerId, Vec<u8>),
    Reliable(PeerId, Vec<u8>),
    Unreliable(PeerId, Vec<u8>),
    /// A client has asked for another full snapshot.
    Resync,
    /// The room's leader, or a vote, wants this player out.
    Kick(SeatKey, DisconnectReason),
    /// This connection lives, but has long sent no input.
    Unresponsive(PeerId),
    Stats(RoomStats),
    /// What the room could be resumed from. `None` once its run has ended.
    Checkpoint(Option<Arc<Checkpoint>>),
    /// A draining room has no run to finish.
    Finished,
    /// The room panicked, and is gone.
    Failed,
}

/// How a room stands, once a second.
#[derive(Clone, Debug, Default)]
pub(crate) struct RoomStats {
    pub activity: Activity,
    /// From 1.
    pub level: Option<u8>,
    pub enemies: usize,
    pub test_speed: f32,
    /// Of the last second.
    pub frozen_share: f32,
    pub links: Vec<(PeerId, LinkQuality)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    #[default]
    Lobby,
    Fighting,
    Paused,
    Results,
}

/// As the acknowledgements of snapshots show it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LinkQuality {
    /// It includes the wait for the client's next frame.
    pub round_trip: Option<Duration>,
    pub loss: f32,
}
