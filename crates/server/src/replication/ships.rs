use hitstop_protocol::state::{Build, Scene, Ship};
use hitstop_protocol::{MAX_SHIPS, Sequence, ShipId, ShipUpdate, distance_from_view, wire};

use super::delivery::{Delivery, Receipts};

/// How much less often a teammate out of sight is sent.
const OUT_OF_SIGHT: f32 = 0.2;

#[derive(Default)]
struct Seat {
    build: Delivery<Build>,
    priority: f32,
}

/// What a client has been told of each seat's ship.
#[derive(Default)]
pub(super) struct Ships([Seat; MAX_SHIPS]);

impl Ships {
    pub fn send(&mut self, ship: &Ship, sequence: Sequence, receipts: &Receipts) -> ShipUpdate {
        let update = self.draft(ship, receipts);
        self.note_sent(&update, sequence);
        update
    }

    /// The teammates of `own` that have waited longest, within `bytes`.
    pub fn send_teammates(
        &mut self,
        scene: &Scene,
        own: &Ship,
        sequence: Sequence,
        receipts: &Receipts,
        mut bytes: usize,
    ) -> Vec<ShipUpdate> {
        let mut teammates: Vec<&Ship> =
            scene.ships.iter().filter(|ship| ship.id != own.id).collect();
        for ship in &teammates {
            let seen = distance_from_view(own.flight.position, ship.flight.position) < 200.0;
            self.seat(ship.id).priority += if seen { 1.0 } else { OUT_OF_SIGHT };
        }
        teammates.retain(|ship| self.seat(ship.id).priority >= 1.0);
        let priority = |ship: &Ship| self.0[usize::from(ship.id.0)].priority;
        teammates.sort_by(|a, b| priority(b).total_cmp(&priority(a)));

        let fitting = teammates.into_iter().map_while(|ship| {
            let update = self.draft(ship, receipts);
            bytes = bytes.checked_sub(wire::encoded_len(&update))?;
            self.note_sent(&update, sequence);
            Some(update)
        });
        fitting.collect()
    }

    fn draft(&mut self, ship: &Ship, receipts: &Receipts) -> ShipUpdate {
        let delivery = &mut self.seat(ship.id).build;
        delivery.settle(receipts);
        ShipUpdate::of(ship, !delivery.surely_holds(|build| *build == ship.build))
    }

    fn note_sent(&mut self, update: &ShipUpdate, sequence: Sequence) {
        let seat = self.seat(update.id);
        seat.priority = 0.0;
        if let Some(build) = &update.build {
            seat.build.send(sequence, build.clone());
        }
    }

    fn seat(&mut self, ship: ShipId) -> &mut Seat {
        &mut self.0[usize::from(ship.0)]
    }
}
