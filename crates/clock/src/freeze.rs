use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Tick;

/// Who plays a freeze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// The server and every client.
    Room,
    /// Only the client that caused it, which then wins the time back.
    Personal,
}

/// A game's own record of one freeze.
pub trait FreezeEvent: Copy {
    /// The game's longest freeze. A server's word for more is not taken.
    const MAX_LENGTH: Duration;

    /// The tick that the freeze follows.
    fn tick(&self) -> Tick;

    /// The same freeze, after another tick.
    fn moved_to(self, tick: Tick) -> Self;

    fn length(&self) -> Duration;

    fn scope(&self) -> Scope;

    /// Whether one could be a prediction of the other, whatever their ticks and lengths.
    fn has_same_cause(&self, other: &Self) -> bool;
}
