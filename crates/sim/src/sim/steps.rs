//! The steps that take a world on. A server, its clients and a replay all take them here.

use hitstop_protocol::state::{Enemy, Run};
use hitstop_protocol::{Controls, Intervention, ShipId, Step};

use crate::Sim;
use crate::enemies::EnemyIds;

/// The steps that change a ship's controls from `held` to `wanted`.
pub fn steering(ship: ShipId, held: Controls, wanted: Controls) -> impl Iterator<Item = Step> {
    let steer = (wanted.drive != held.drive).then_some(Step::Steer(ship, wanted.drive));
    let press = (wanted.presses != held.presses).then_some(Step::Press(ship, wanted.presses));
    steer.into_iter().chain(press)
}

impl Sim {
    /// A step from a stranger must first pass [`Content::admits_step`](crate::Content::admits_step).
    pub fn apply(&mut self, step: &Step) {
        match *step {
            Step::Tick => _ = self.step(),
            Step::Steer(ship, drive) => self.change_controls(ship, |held| held.drive = drive),
            Step::Press(ship, presses) => self.change_controls(ship, |held| held.presses = presses),
            Step::Intervene(ref intervention) => self.intervene(intervention.clone()),
            Step::Digest(_) => {}
        }
    }

    /// What a [`Step::Digest`] holds for this world.
    pub fn digest(&self) -> u32 {
        self.checksum() as u32
    }

    fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::Prepare(plan, point) => self.prepare(plan, point),
            Intervention::Lose => self.lose(),
            Intervention::Start(from) => self.start(from),
            Intervention::PutShip(ship) => self.put_ship(*ship),
            Intervention::RemoveShip(ship) => self.remove_ship(ship),
            Intervention::AwaitShip(awaits) => {
                self.world.resource_mut::<Run>().awaits_ship = awaits
            }
            Intervention::Pick { ship, offer_number, answer } => {
                self.pick(ship, offer_number, answer)
            }
            Intervention::SkipToLevel(index) => self.skip_to_level(index),
            Intervention::Script(hit) => self.script(self.tick() + 1, hit),
            Intervention::AddEnemy(enemy) => {
                let id = self.world.resource_mut::<EnemyIds>().take();
                self.world.spawn(Enemy { id, ..*enemy });
            }
            Intervention::AddObject(object) => drop(self.add_object(object.0, object.1)),
        }
    }
}
