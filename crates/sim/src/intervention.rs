use hitstop_clock::Tick;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Run, Ship};
use serde::{Deserialize, Serialize};

use crate::Sim;

/// What a server does to a sim between ticks. With the controls, these are all that a run depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intervention {
    Start(Tick),
    PutShip(Box<Ship>),
    RemoveShip(ShipId),
    /// Sets [`Run::awaits_ship`](hitstop_protocol::state::Run::awaits_ship).
    AwaitShip(bool),
    Pick {
        ship: ShipId,
        offer_number: u16,
        index: u8,
    },
}

impl Sim {
    pub fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::Start(from) => self.start(from),
            Intervention::PutShip(ship) => self.put_ship(*ship),
            Intervention::RemoveShip(ship) => self.remove_ship(ship),
            Intervention::AwaitShip(awaits) => {
                self.world.resource_mut::<Run>().awaits_ship = awaits
            }
            Intervention::Pick { ship, offer_number, index } => {
                self.pick(ship, offer_number, index)
            }
        }
    }
}
