use std::iter;

use arrayvec::ArrayVec;
use bevy_ecs::component::Component;
use hitstop_clock::{Tick, WallStamp};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Acks, Angle, Sequence, StepNumber};

/// Everything that a player can ask of their ship in one tick. Every value is a legal one.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    pub drive: Drive,
    pub presses: Presses,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub enum Drive {
    #[default]
    Coast,
    /// Turn this way without thrust.
    Face(Angle),
    /// Turn this way and thrust.
    Fly(Angle),
}

/// Two bytes, since a mouse changes it on every tick: the angle, and above it the variant.
impl From<Drive> for [u8; 2] {
    fn from(drive: Drive) -> [u8; 2] {
        let (variant, angle) = match drive {
            Drive::Coast => (0, Angle::default()),
            Drive::Face(angle) => (1, angle),
            Drive::Fly(angle) => (2, angle),
        };
        (variant << Angle::BITS | angle.steps()).to_le_bytes()
    }
}

impl From<[u8; 2]> for Drive {
    fn from(bytes: [u8; 2]) -> Drive {
        let bits = u16::from_le_bytes(bytes);
        match bits >> Angle::BITS {
            0 => Drive::Coast,
            1 => Drive::Face(bits.into()),
            _ => Drive::Fly(bits.into()),
        }
    }
}

/// How often each button has been pressed, wrapping. A ship acts when a count changes, so a press
/// outlives lost inputs and freezes, and holding or repeating an input cannot repeat it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presses {
    boost: u8,
    warp: u8,
}

impl Presses {
    pub fn press_boost(&mut self) {
        self.boost = self.boost.wrapping_add(1);
    }

    pub fn press_warp(&mut self) {
        self.warp = self.warp.wrapping_add(1);
    }

    pub fn warp_since(self, earlier: Presses) -> bool {
        self.warp != earlier.warp
    }

    pub fn boost_since(self, earlier: Presses) -> bool {
        self.boost != earlier.boost
    }
}

/// What a client has received.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub snapshots: Acks,
    /// How long ago the newest of them arrived, which a round trip must not count.
    pub age_millis: u8,
    /// The first step that it lacks.
    pub next_step: StepNumber,
    /// The steps in its newest snapshot began after that one, and so were of no use.
    pub has_gap: bool,
    /// Its world is near enough to the server's for its player to see the fight.
    pub can_see: bool,
}

/// A client's unacknowledged controls, and what it has received.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputMessage {
    pub sequence: Sequence,
    pub receipt: Receipt,
    /// See [`Follower::input_stamp`](hitstop_clock::Follower::input_stamp).
    pub stamp: WallStamp,
    first_tick: Tick,
    /// How many of its last ticks the client has not reached yet. It holds its controls through them, so
    /// that it need not send again until they change.
    pub ticks_ahead: u8,
    /// How many ticks the client's last frame took it on.
    pub frame_ticks: u8,
    /// Controls, each with the number of ticks for which they hold.
    #[serde(deserialize_with = "bounded_runs")]
    runs: Vec<(Controls, u8)>,
}

/// A `Vec` would reserve whatever length it claimed.
fn bounded_runs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(Controls, u8)>, D::Error> {
    ArrayVec::<_, { InputMessage::MAX_TICKS }>::deserialize(from).map(|runs| runs.to_vec())
}

impl InputMessage {
    /// A message covers at most this many ticks: over half a second at the highest test speed.
    pub const MAX_TICKS: usize = 128;

    /// `controls` are for consecutive ticks from `first_tick`.
    pub fn new(
        sequence: Sequence,
        receipt: Receipt,
        stamp: WallStamp,
        first_tick: Tick,
        controls: impl IntoIterator<Item = Controls>,
    ) -> Self {
        let mut runs: Vec<(Controls, u8)> = Vec::new();
        for controls in controls.into_iter().take(Self::MAX_TICKS) {
            match runs.last_mut() {
                Some((held, ticks)) if *held == controls => *ticks += 1,
                _ => runs.push((controls, 1)),
            }
        }
        Self { sequence, receipt, stamp, first_tick, ticks_ahead: 0, frame_ticks: 1, runs }
    }

    /// The newest tick that the client has reached.
    pub fn present(&self) -> Tick {
        self.first_tick + self.controls().count() as i32 - 1 - i32::from(self.ticks_ahead)
    }

    pub fn controls(&self) -> impl Iterator<Item = (Tick, Controls)> {
        let each = self.runs.iter().flat_map(|&(held, ticks)| iter::repeat_n(held, ticks.into()));
        (0..Self::MAX_TICKS as i32).map(|offset| self.first_tick + offset).zip(each)
    }
}
