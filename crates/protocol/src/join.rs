use serde::{Deserialize, Serialize};

use crate::{FreezeBudget, Name, Presses, RunId, ShipId};

pub const MAX_HORDE: u32 = 100_000;

/// Sent inside the handshake, once the channel is encrypted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JoinRequest {
    pub name: Name,
    /// `None` asks for the first public room with a seat.
    pub room: Option<Name>,
    /// The secret of whoever opens a named room locks it.
    pub secret: Option<[u8; 16]>,
    pub spectates: bool,
    /// Where the client's counts stand, so that a press from before a reconnection does not act again.
    pub presses: Presses,
    /// With the client's key, this names a seat: two windows on one machine are two players.
    pub slot: u8,
    pub class: ClassChoice,
    pub unlocks: Unlocks,
    /// The last run that this player saw end. A room that has resumed it from a checkpoint ends it again.
    pub ended_run: Option<RunId>,
    /// The hash of the content that the client has. If the server's differs, it sends its own.
    pub content_hash: u64,
    /// A hash of how the client's build simulates. A server whose own differs refuses it.
    pub rules_fingerprint: u64,
}

/// The locked ships, weapons and artifacts that a player says they have earned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Unlocks {
    /// As bots have.
    #[default]
    All,
    /// A name that the server's content lacks means nothing.
    Named(Vec<Name>),
}

/// By name, because a client may not have the server's content yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ClassChoice {
    /// The content's first class, which is also what an unknown or locked name gets.
    #[default]
    Plain,
    Named(Name),
    /// A different class for each seat in turn.
    Varied,
}

/// The answer to an accepted [`JoinRequest`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// `None` for a spectator.
    pub ship: Option<ShipId>,
    pub rules: RoomRules,
    pub content_hash: u64,
}

/// What stays fixed for a room's life, and lets a client build the same sim.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomRules {
    /// Of its first run.
    pub seed: u64,
    /// Walls and asteroids, or else empty space.
    pub arena: bool,
    pub mode: GameMode,
    pub freeze_budget: FreezeBudget,
}

impl RoomRules {
    /// Whether a sim can be built for rules that came from a stranger.
    pub fn are_within_limits(&self) -> bool {
        !matches!(self.mode, GameMode::Horde(size) if size > MAX_HORDE)
    }
}

/// What a room plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameMode {
    /// Only the enemies that a scenario lists. There is no loot or levelling.
    Empty,
    /// The real run.
    Run,
    /// For load: this many live enemies at all times, no loot, and ships that return at once.
    Horde(u32),
}
