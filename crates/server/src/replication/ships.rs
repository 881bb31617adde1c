use glam::Vec2;
use hitstop_protocol::state::{Build, Ship, Tally, Vitals};
use hitstop_protocol::{
    Controls, MAX_SHIPS, Sequence, ShipId, ShipUpdate, distance_from_view, wire,
};

use super::delivery::{Delivery, Receipts};
use super::priority::WORTH_SENDING;

/// What each snapshot adds to the priority of a teammate whose controls the client already has.
const STEADY: f32 = 0.34;
/// How much less a teammate out of sight counts.
const OUT_OF_SIGHT: f32 = 0.25;
const SIGHT_MARGIN: f32 = 200.0;
/// A teammate's changing vitals go in one update of so many, and their tally in one of so many.
const VITALS_EVERY: u32 = 2;
const TALLY_EVERY: u32 = 8;

#[derive(Default)]
struct Seat {
    build: Delivery<Build>,
    vitals: Delivery<Vitals>,
    tally: Delivery<Tally>,
    controls: Controls,
    updates: u32,
    priority: f32,
}

impl Seat {
    fn draft(&mut self, ship: &Ship, is_own: bool, receipts: &Receipts) -> ShipUpdate {
        /// A part can wait only if the client has some value of it.
        fn needed<T: PartialEq>(
            part: Option<T>,
            delivery: &mut Delivery<T>,
            can_wait: bool,
            receipts: &Receipts,
        ) -> Option<T> {
            delivery.settle(receipts);
            part.filter(|part| !delivery.surely_holds(|held| can_wait || held == part))
        }
        let whole = ShipUpdate::whole(ship);
        let can_wait = |every| !is_own && !self.updates.is_multiple_of(every);
        let (vitals_wait, tally_waits) = (can_wait(VITALS_EVERY), can_wait(TALLY_EVERY));
        ShipUpdate {
            build: needed(whole.build, &mut self.build, false, receipts),
            vitals: needed(whole.vitals, &mut self.vitals, vitals_wait, receipts),
            tally: needed(whole.tally, &mut self.tally, tally_waits, receipts),
            ..whole
        }
    }

    fn note_sent(&mut self, update: &ShipUpdate, sequence: Sequence) {
        (self.priority, self.controls) = (0.0, update.controls);
        self.updates = self.updates.wrapping_add(1);
        update.build.iter().for_each(|build| self.build.send(sequence, build.clone()));
        update.vitals.iter().for_each(|&vitals| self.vitals.send(sequence, vitals));
        update.tally.iter().for_each(|&tally| self.tally.send(sequence, tally));
    }
}

/// What a client has been told of each seat's ship.
#[derive(Default)]
pub(super) struct Ships([Seat; MAX_SHIPS]);

impl Ships {
    pub fn send_exact(
        &mut self,
        ship: &Ship,
        sequence: Sequence,
        receipts: &Receipts,
    ) -> ShipUpdate {
        let update = self.seat(ship.id).draft(ship, true, receipts);
        self.seat(ship.id).note_sent(&update, sequence);
        update
    }

    /// The teammates that have changed their controls or waited longest, within `bytes`.
    pub fn send_teammates<'a>(
        &mut self,
        teammates: impl Iterator<Item = &'a Ship>,
        centre: Vec2,
        sequence: Sequence,
        receipts: &Receipts,
        mut bytes: usize,
    ) -> Vec<ShipUpdate> {
        let mut due = Vec::new();
        for ship in teammates {
            let seat = self.seat(ship.id);
            let is_news = seat.controls != ship.controls || seat.updates == 0;
            let is_seen = distance_from_view(centre, ship.flight.position) < SIGHT_MARGIN;
            seat.priority +=
                if is_news { 1.0 } else { STEADY } * if is_seen { 1.0 } else { OUT_OF_SIGHT };
            due.extend((seat.priority >= WORTH_SENDING).then_some((seat.priority, ship)));
        }
        due.sort_by(|a, b| b.0.total_cmp(&a.0));

        let fitting = due.into_iter().map_while(|(_, ship)| {
            let update = self.seat(ship.id).draft(ship, false, receipts);
            bytes = bytes.checked_sub(wire::encoded_len(&update))?;
            self.seat(ship.id).note_sent(&update, sequence);
            Some(update)
        });
        fitting.collect()
    }

    fn seat(&mut self, ship: ShipId) -> &mut Seat {
        &mut self.0[usize::from(ship.0)]
    }
}
