//! The distance between where a client first predicted a thing for a tick and where the server had it.

use std::collections::VecDeque;

use glam::Vec2;
use hdrhistogram::Histogram;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Mortality, Scene};
use hitstop_protocol::{EnemyId, ShipId, distance_from_view};

const NEAR: f32 = 200.0;
const STEPS_PER_UNIT: f32 = 100.0;

pub(crate) struct Positions {
    tick: Tick,
    fighting: bool,
    ships: Vec<(ShipId, Vec2)>,
    /// In order of id.
    enemies: Vec<(EnemyId, Vec2, Mortality)>,
}

impl Positions {
    pub fn of(scene: &Scene) -> Positions {
        let enemies = scene.enemies.iter().map(|it| (it.id, it.body.position, it.health.mortality));
        let mut enemies: Vec<_> = enemies.collect();
        enemies.sort_unstable_by_key(|enemy| enemy.0);
        let ships = scene.ships.iter().map(|ship| (ship.id, ship.flight.position)).collect();
        Positions { tick: scene.tick, fighting: scene.run.is_fighting(scene.tick), ships, enemies }
    }

    fn ship(&self, id: ShipId) -> Option<Vec2> {
        self.ships.iter().find(|ship| ship.0 == id).map(|ship| ship.1)
    }
}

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

#[derive(Default)]
pub(crate) struct Accuracy {
    /// Predictions of ticks that the server has not run yet.
    unjudged: VecDeque<Positions>,
    pub ship: Errors,
    pub near: Errors,
    pub view: Errors,
    in_view: u64,
    known_in_view: u64,
}

impl Accuracy {
    pub fn predicted(&mut self, scene: &Scene) {
        self.unjudged.push_back(Positions::of(scene));
    }

    /// `truth` holds the server's latest ticks, in order.
    pub fn judge(&mut self, ship: ShipId, truth: &VecDeque<Positions>) {
        let (Some(oldest), Some(newest)) = (truth.front(), truth.back()) else { return };
        while let Some(guess) = self.unjudged.pop_front_if(|it| newest.tick.has_reached(it.tick)) {
            let index = usize::try_from(guess.tick.since(oldest.tick)).ok();
            // Between runs ships jump to their berths, which is no error of prediction.
            if let Some(real) = index.and_then(|index| truth.get(index)).filter(|it| it.fighting) {
                self.compare(ship, &guess, real);
            }
        }
    }

    fn compare(&mut self, ship: ShipId, guess: &Positions, real: &Positions) {
        let (Some(guessed), Some(centre)) = (guess.ship(ship), real.ship(ship)) else { return };
        self.ship.record(guessed.distance(centre));

        let mut held = guess.enemies.iter().peekable();
        for &(id, position, mortality) in &real.enemies {
            if mortality == Mortality::Dead || distance_from_view(centre, position) > 0.0 {
                continue;
            }
            self.in_view += 1;
            while held.next_if(|enemy| enemy.0 < id).is_some() {}
            let Some(&(_, guessed, _)) = held.next_if(|enemy| enemy.0 == id) else { continue };
            self.known_in_view += 1;
            self.view.record(guessed.distance(position));
            if position.distance(centre) <= NEAR {
                self.near.record(guessed.distance(position));
            }
        }
    }

    /// With nothing ever in view, nothing was missing.
    pub fn known_share(&self) -> f64 {
        if self.in_view == 0 { 1.0 } else { self.known_in_view as f64 / self.in_view as f64 }
    }
}
