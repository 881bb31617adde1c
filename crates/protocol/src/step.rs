//! A room's history is a list of steps. Whoever takes the same steps from the same world has the
//! same world, bit for bit.

use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::state::{Enemy, Path, Role, RunPlan, RunPoint, Ship};
use crate::wire::{self, WireError};
use crate::{Drive, EnemyId, Presses, ShipId, StepNumber};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// Runs one tick, with the controls that each ship holds.
    Tick,
    Steer(ShipId, Drive),
    Press(ShipId, Presses),
    Intervene(Intervention),
    /// Changes nothing. It is the low half of the checksum of the server's world at this point.
    Digest(u32),
}

/// A change to a world between ticks, other than of a ship's controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intervention {
    /// Clears away all but the ships, and sets up a run that waits for its start.
    Prepare(RunPlan, RunPoint),
    /// Ends the run in defeat.
    Lose,
    /// Begins the run, with this as its first tick.
    Start(Tick),
    /// Adds the ship, or replaces the one in its seat.
    PutShip(Box<Ship>),
    RemoveShip(ShipId),
    /// Sets [`Run::awaits_ship`](crate::state::Run::awaits_ship).
    AwaitShip(bool),
    Pick {
        ship: ShipId,
        offer_number: u16,
        answer: Answer,
    },
    /// Moves a run that has just been started on to the level at this index.
    SkipToLevel(u8),
    /// Lands a hit in the next tick.
    Script(Scripted),
    /// The enemy is given the next id.
    AddEnemy(Box<Enemy>),
    AddObject(Box<(Path, Role)>),
}

/// What a player says to an offer. A number is the index of one of its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Take(u8),
    /// Asks for other cards.
    Reroll,
    /// Keeps a card out of this run, and draws another in its place.
    Banish(u8),
    /// Takes a small repair in place of any card.
    Skip,
}

/// A hit that a scenario sends through the real damage chains.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scripted {
    /// The ship is hit from the direction of +x.
    Hurt { ship: ShipId, damage: f32 },
    /// The ship hits the enemy, as its weapon would.
    Strike { ship: ShipId, enemy: EnemyId, damage: f32 },
}

/// Consecutive steps. They stay encoded, since a room encodes each once for all its clients.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub first: StepNumber,
    /// The server no longer has the step that this client needs next.
    pub is_too_late: bool,
    pub bytes: Vec<u8>,
}

impl Steps {
    pub fn decode(&self) -> Result<Vec<Step>, WireError> {
        let (mut steps, mut rest) = (Vec::new(), &self.bytes[..]);
        while !rest.is_empty() {
            steps.push(wire::take(&mut rest)?);
        }
        Ok(steps)
    }
}
