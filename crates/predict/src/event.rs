use std::time::Duration;

use hitstop_clock::Verdict;
use hitstop_join::DisconnectReason;
use hitstop_net::Fingerprint;
use hitstop_protocol::{Freeze, RoomMessage, Signal, TimedSignal};
use hitstop_sim::Cue;

use crate::OwnCheckpoint;

#[derive(Clone, Debug, PartialEq)]
pub enum ClientEvent {
    /// The server has given us a seat. The game begins once its world has arrived.
    Accepted {
        server_key: Fingerprint,
    },
    /// The server has gone silent or stopped, and is being dialled again. `Accepted` or `Disconnected` follows.
    Reconnecting,
    Disconnected(DisconnectReason),
    Room(RoomMessage),
    /// A level has begun, or the run has ended with these results. The last comes again with each connection.
    Checkpoint(OwnCheckpoint),
    /// A signal that the server owed this player: each comes exactly once, in order.
    Signal(TimedSignal),
    /// Something to show and sound now. It comes once, from prediction or else from the confirmed world.
    Effect(Signal),
    /// A cue to play, likewise once.
    Cue(Cue),
    Freeze(Verdict<Freeze>),
    /// A snapshot has arrived. It times a round trip if it acknowledges a new input.
    Snapshot {
        round_trip: Option<Duration>,
    },
}
