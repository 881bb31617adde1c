//! A snapshot is one datagram, and is useful without any other:
//!
//! ```text
//! header   bincode   clock, run, input receipt, freezes, signals, ships
//! block    bits      removals, enemy updates, launches (see `block`)
//! ```

use hitstop_clock::{ClockReport, WallStamp};
use serde::{Deserialize, Serialize};

use crate::block::EntityBlock;
use crate::state::{Build, Flight, Guns, Record, Run, Ship, Tally, Vitals};
use crate::wire::{self, WireError};
use crate::{Controls, Numbered, Sequence, ShipId, TimedSignal};

pub type Freeze = hitstop_clock::Freeze<ShipId>;

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub header: SnapshotHeader,
    pub entities: EntityBlock,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SnapshotHeader {
    pub sequence: Sequence,
    /// The tick that all state in this snapshot is from, `_hitFreezeTimer`, `timeDilation` and the
    /// total frozen time.
    pub clock: ClockReport,
    pub run: Run,
    pub input_ack: Option<InputAck>,
    /// The least early of the inputs that arrived since the last snapshot.
    pub input_earliness: Option<WallStamp>,
    pub freezes: Numbered<Freeze>,
    /// The signals that this player is owed exactly once.
    pub signals: Numbered<TimedSignal>,
    /// Signals from what is in view, sent once.
    pub sights: Vec<TimedSignal>,
    /// The ship that the view is centred on: the player's own, unless they follow another.
    pub viewed_ship: ShipUpdate,
    /// Other ships. The player's own is always one, if it is not the viewed ship.
    pub teammates: Vec<ShipUpdate>,
}

/// The newest input message that the server has received.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputAck {
    pub sequence: Sequence,
    /// How long ago it arrived, which a round trip must not count.
    pub age_millis: u8,
}

/// A ship's exact state, less the parts that the client can do without.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShipUpdate {
    pub id: ShipId,
    pub controls: Controls,
    pub flight: Flight,
    pub guns: Guns,
    /// Left out once the client has acknowledged it.
    pub build: Option<Build>,
    /// Left out like the build. A teammate's is also left out of most updates when it has changed.
    pub vitals: Option<Vitals>,
    /// Like the vitals.
    pub tally: Option<Tally>,
}

impl ShipUpdate {
    pub fn whole(ship: &Ship) -> ShipUpdate {
        let Ship { id, build, controls, flight, vitals, guns, tally, record: _ } = ship.clone();
        let (build, vitals, tally) = (Some(build), Some(vitals), Some(tally));
        ShipUpdate { id, controls, flight, guns, build, vitals, tally }
    }

    /// The whole ship, given what was last *received* of it. `None` if that leaves a gap.
    pub fn into_ship(self, held: Option<&Ship>) -> Option<Ship> {
        let ShipUpdate { id, controls, flight, guns, build, vitals, tally } = self;
        let build = build.or_else(|| held.map(|ship| ship.build.clone()))?;
        let vitals = vitals.or(held.map(|ship| ship.vitals))?;
        let tally = tally.or(held.map(|ship| ship.tally))?;
        Some(Ship { id, build, controls, flight, vitals, guns, tally, record: Record::default() })
    }
}

impl Snapshot {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = wire::encode(&self.header);
        self.entities.write(self.header.clock.tick, &mut bytes);
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Result<Snapshot, WireError> {
        let (header, block): (SnapshotHeader, _) = wire::decode_front(bytes)?;
        Ok(Snapshot { entities: EntityBlock::read(header.clock.tick, block)?, header })
    }
}
