//! The distance between where a client first drew a thing for a tick, smoothing included, and where
//! it would have drawn the server's own world.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use hitstop_protocol::{ShipId, distance_from_view};

use crate::measure::positions::{Picture, Positions, Thing};

const NEAR: f32 = 200.0;
const STEPS_PER_UNIT: f32 = 100.0;

pub(crate) struct Errors(Histogram<u64>);

impl Default for Errors {
    fn default() -> Self {
        Errors(Histogram::new_with_max(100_000_000, 3).expect("these bounds are valid"))
    }
}

impl Errors {
    fn record(&mut self, distance: f32) {
        self.0.saturating_record((distance * STEPS_PER_UNIT).round() as u64);
    }

    pub fn quantile(&self, quantile: f64) -> f64 {
        self.0.value_at_quantile(quantile) as f64 / f64::from(STEPS_PER_UNIT)
    }
}

pub(crate) struct Accuracy {
    /// Pictures of ticks that the server has not run yet, and when each was drawn.
    unjudged: VecDeque<(Instant, Arc<Picture>)>,
    pub ship: Errors,
    pub teammates: Errors,
    pub near: Errors,
    pub view: Errors,
    in_view: u64,
    known_in_view: u64,
    dialled: Instant,
    /// From dialling until a picture first held the player's ship, and 95% of the enemies in view.
    pub filled_after: Option<Duration>,
}

impl Accuracy {
    pub fn new(dialled: Instant) -> Accuracy {
        let (unjudged, ship, teammates, near, view, in_view, known_in_view) = Default::default();
        Accuracy {
            unjudged,
            ship,
            teammates,
            near,
            view,
            in_view,
            known_in_view,
            dialled,
            filled_after: None,
        }
    }

    pub fn drawn(&mut self, picture: Arc<Picture>, now: Instant) {
        self.unjudged.push_back((now, picture));
    }

    /// `truth` holds the server's latest ticks, in order. Returns the worst error of the own ship or a
    /// near enemy in the ticks that could be judged.
    pub fn judge(&mut self, ship: ShipId, truth: &VecDeque<Positions>) -> Option<f32> {
        let (oldest, newest, mut worst) = (truth.front()?, truth.back()?, None::<f32>);
        while let Some((made, picture)) =
            self.unjudged.pop_front_if(|(_, it)| newest.tick.has_reached(it.positions.tick))
        {
            let index = usize::try_from(picture.positions.tick.since(oldest.tick)).ok();
            // Between runs ships jump to their berths, which is no error of prediction.
            if let Some(real) = index.and_then(|index| truth.get(index)).filter(|it| it.fighting) {
                worst = self
                    .compare(ship, &picture, real, made)
                    .into_iter()
                    .chain(worst)
                    .reduce(f32::max);
            }
        }
        worst
    }

    fn compare(
        &mut self,
        ship: ShipId,
        picture: &Picture,
        real: &Positions,
        made: Instant,
    ) -> Option<f32> {
        let drawn = &picture.positions;
        let error =
            |drawn: &Thing, real: &Thing| drawn.position.distance(real.after(picture.progress));
        let centre = real.ship(picture.viewed)?.position;
        let is_in_view = |thing: &&Thing| distance_from_view(centre, thing.position) == 0.0;
        let mut worst = error(drawn.ship(ship)?, real.ship(ship)?);
        self.ship.record(worst);
        for mate in real.ships.iter().filter(is_in_view).filter(|it| it.id != u32::from(ship.0)) {
            let copy = drawn.ships.iter().find(|it| it.id == mate.id);
            copy.into_iter().for_each(|copy| self.teammates.record(error(copy, mate)));
        }

        let (mut in_view, mut known) = (0, 0);
        let mut held = drawn.enemies.iter().peekable();
        for enemy in real.enemies.iter().filter(is_in_view).filter(|it| !it.is_dead) {
            in_view += 1;
            while held.next_if(|it| it.id < enemy.id).is_some() {}
            let Some(copy) = held.next_if(|it| it.id == enemy.id) else { continue };
            known += 1;
            self.view.record(error(copy, enemy));
            if enemy.position.distance(centre) <= NEAR {
                self.near.record(error(copy, enemy));
                worst = worst.max(error(copy, enemy));
            }
        }
        (self.in_view, self.known_in_view) = (self.in_view + in_view, self.known_in_view + known);
        if known * 100 >= in_view * 95 {
            self.filled_after.get_or_insert(made - self.dialled);
        }
        Some(worst)
    }

    /// With nothing ever in view, nothing was missing.
    pub fn known_share(&self) -> f64 {
        if self.in_view == 0 { 1.0 } else { self.known_in_view as f64 / self.in_view as f64 }
    }
}
