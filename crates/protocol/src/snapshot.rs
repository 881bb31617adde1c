//! A snapshot is one datagram, and makes up for any before it that were lost:
//!
//! ```text
//! clock      the tick, _hitFreezeTimer, timeDilation and the total frozen time
//! receipt    of this player's inputs, and how early they were
//! freezes    those that this player must play, until acknowledged
//! signals    those that this player is owed exactly once, until acknowledged
//! steps      the ticks, controls, interventions and digests that this player has not acknowledged
//! upcoming   the controls that have reached the server ahead of their ticks
//! ```

use hitstop_clock::{ClockReport, WallStamp};
use serde::{Deserialize, Serialize};

use crate::{Controls, Freeze, Numbered, Sequence, ShipId, Steps, TimedSignal};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub sequence: Sequence,
    pub clock: ClockReport,
    pub input_ack: Option<InputAck>,
    /// The least early of the inputs that arrived since the last snapshot.
    pub input_earliness: Option<WallStamp>,
    pub freezes: Numbered<Freeze>,
    pub signals: Numbered<TimedSignal>,
    pub steps: Steps,
    pub upcoming: Vec<Upcoming>,
}

/// The newest input message that the server has received.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputAck {
    pub sequence: Sequence,
    /// How long ago it arrived, which a round trip must not count.
    pub age_millis: u8,
}

/// One ship's controls for the ticks after the snapshot's. Its player may still replace them, so
/// they serve only to predict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upcoming {
    pub ship: ShipId,
    /// For how many ticks they are known.
    pub ticks: u8,
    /// In order, each with how many ticks after the snapshot's it begins.
    pub changes: Vec<(u8, Controls)>,
}
