use hitstop_clock::Tick;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::Ship;
use serde::{Deserialize, Serialize};

use crate::Sim;

/// What a server does to a sim between ticks. With the controls, these are all that a run depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intervention {
    Start(Tick),
    PutShip(Box<Ship>),
    RemoveShip(ShipId),
    Pick { ship: ShipId, offer_number: u16, index: u8 },
}

impl Sim {
    pub fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::Start(from) => self.start(from),
            Intervention::PutShip(ship) => self.put_ship(*ship),
            Intervention::RemoveShip(ship) => self.remove_ship(ship),
            Intervention::Pick { ship, offer_number, index } => {
                self.pick(ship, offer_number, index)
            }
        }
    }
}
