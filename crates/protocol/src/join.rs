use hitstop_clock::FreezeBudget;
use serde::{Deserialize, Serialize};

use crate::{Name, ShipId};

/// Sent inside the handshake, once the channel is encrypted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JoinRequest {
    pub name: Name,
    /// `None` asks for the first public room with a seat.
    pub room: Option<Name>,
    /// With the client's key, this names a seat: two windows on one machine are two players.
    pub slot: u8,
    pub content_hash: u64,
}

/// The answer to an accepted [`JoinRequest`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub ship: ShipId,
    pub rules: RoomRules,
}

/// What stays fixed for a room's life, and lets a client build the same sim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomRules {
    pub seed: u64,
    /// Walls and asteroids, or else empty space.
    pub arena: bool,
    pub freeze_budget: FreezeBudget,
}

/// What a server sends on the reliable, ordered stream.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomMessage {
    Joined { ship: ShipId, name: Name },
    Left { ship: ShipId },
}
