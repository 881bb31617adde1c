//! The distance between where a client first predicted a thing for a tick and where the server had it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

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

pub(crate) struct Accuracy {
    /// Predictions of ticks that the server has not run yet, and when each was made.
    unjudged: VecDeque<(Instant, Positions)>,
    pub ship: Errors,
    pub near: Errors,
    pub view: Errors,
    in_view: u64,
    known_in_view: u64,
    dialled: Instant,
    /// From dialling until a prediction first held 95% of the enemies in view.
    pub filled_after: Option<Duration>,
}

impl Accuracy {
    pub fn new(dialled: Instant) -> Accuracy {
        let (ship, near, view) = Default::default();
        Accuracy {
            unjudged: VecDeque::new(),
            ship,
            near,
            view,
            in_view: 0,
            known_in_view: 0,
            dialled,
            filled_after: None,
        }
    }

    pub fn predicted(&mut self, scene: &Scene, now: Instant) {
        self.unjudged.push_back((now, Positions::of(scene)));
    }

    /// `truth` holds the server's latest ticks, in order. Returns the worst error of the own ship or a
    /// near enemy in the ticks that could be judged.
    pub fn judge(&mut self, ship: ShipId, truth: &VecDeque<Positions>) -> Option<f32> {
        let (oldest, newest, mut worst) = (truth.front()?, truth.back()?, None::<f32>);
        while let Some((made, guess)) =
            self.unjudged.pop_front_if(|(_, it)| newest.tick.has_reached(it.tick))
        {
            let index = usize::try_from(guess.tick.since(oldest.tick)).ok();
            // Between runs ships jump to their berths, which is no error of prediction.
            if let Some(real) = index.and_then(|index| truth.get(index)).filter(|it| it.fighting) {
                worst = self
                    .compare(ship, &guess, real, made)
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
        guess: &Positions,
        real: &Positions,
        made: Instant,
    ) -> Option<f32> {
        let centre = real.ship(ship)?;
        let mut worst = guess.ship(ship)?.distance(centre);
        self.ship.record(worst);

        let (mut in_view, mut known) = (0, 0);
        let mut held = guess.enemies.iter().peekable();
        for &(id, position, mortality) in &real.enemies {
            if mortality == Mortality::Dead || distance_from_view(centre, position) > 0.0 {
                continue;
            }
            in_view += 1;
            while held.next_if(|enemy| enemy.0 < id).is_some() {}
            let Some(&(_, guessed, _)) = held.next_if(|enemy| enemy.0 == id) else { continue };
            known += 1;
            self.view.record(guessed.distance(position));
            if position.distance(centre) <= NEAR {
                self.near.record(guessed.distance(position));
                worst = worst.max(guessed.distance(position));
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
