use std::collections::VecDeque;

use glam::Vec2;
use hitstop_clock::{Pacer, Tick};
use hitstop_protocol::{Controls, InputMessage, ShipId, TICKS_PER_SECOND};
use hitstop_sim::Sim;

use crate::effort::Effort;
use crate::guess::Guess;

/// Prediction runs at most this far past the confirmed world, in wall seconds, and then waits for news.
const MAX_DEPTH_SECONDS: f32 = 0.75;
/// Leaving enemies out costs exactness, and so further rewinds. It pays only for at least this many.
const MIN_LEFT_OUT: usize = 1000;
/// Beyond the view: for the viewed ship to stray, and for enemies to walk, until the next rewind.
const MARGIN: f32 = 160.0;
const STRAY: f32 = 80.0;
const MAX_PARTIAL_TICKS: i32 = 20;
/// Around a ship that is out of view, so that it meets what it really meets.
const SHIP_SURROUNDINGS: f32 = 250.0;

/// Where a partial prediction has all the enemies.
struct Region {
    /// The corners of the box in which the viewed ship was expected.
    low: Vec2,
    high: Vec2,
    view_size: Vec2,
    ships: Vec<Vec2>,
    copied_at: Tick,
}

impl Region {
    fn beyond_box(&self, point: Vec2) -> Vec2 {
        (self.low - point).max(point - self.high)
    }

    fn contains(&self, point: Vec2) -> bool {
        self.beyond_box(point).cmple(self.view_size / 2.0 + MARGIN).all()
            || self
                .ships
                .iter()
                .any(|ship| (point - *ship).abs().max_element() <= SHIP_SURROUNDINGS)
    }
}

/// A copy of the confirmed world, run on through the ticks in flight. While every guess at the
/// controls proves right it is the server's future, and is kept.
pub(crate) struct Prediction {
    pub sim: Sim,
    confirmed: Tick,
    /// The controls that each tick in flight was run with, the oldest first.
    guesses: VecDeque<Vec<(ShipId, Controls)>>,
    is_wrong: bool,
    /// `None` while it holds the whole world.
    region: Option<Region>,
    /// The newest tick that has ever been predicted.
    furthest: Tick,
}

impl Prediction {
    /// It is due a rewind, which will bring it up to the clock.
    pub fn new(world: &Sim) -> Prediction {
        let tick = world.tick();
        let mut sim = Sim::new(world.content().clone(), world.rules(), tick);
        sim.copy_from(world);
        let guesses = VecDeque::new();
        Prediction { sim, confirmed: tick, guesses, is_wrong: true, region: None, furthest: tick }
    }

    /// The confirmed world has changed in a way that no guess covers.
    pub fn invalidate(&mut self) {
        self.is_wrong = true;
    }

    /// The confirmed world has run its next tick, with these controls.
    pub fn confirm_tick(&mut self, controls: &[(ShipId, Controls)]) {
        self.confirmed = self.confirmed + 1;
        self.is_wrong |= self.guesses.pop_front().is_none_or(|guess| guess != controls);
    }

    /// Holds the ticks in flight against what is now known of their controls.
    pub fn review(&mut self, guess: &Guess, clock: &Pacer) {
        let mut ticks = self.guesses.iter().zip(1..);
        self.is_wrong |= self.sim.tick().is_after(clock.tick().later(self.confirmed))
            || ticks
                .any(|(used, ahead)| !guess.at(self.confirmed + ahead).eq(used.iter().copied()));
    }

    /// `centre` is where the viewed ship is now.
    pub fn needs_rewind(&self, centre: Vec2) -> bool {
        let is_outgrown = |region: &Region| {
            region.beyond_box(centre).max_element() > STRAY
                || self.confirmed.since(region.copied_at) > MAX_PARTIAL_TICKS
        };
        self.is_wrong || self.region.as_ref().is_some_and(is_outgrown)
    }

    /// Starts again from `world`, in which the viewed ship is on its way to `centre`.
    pub fn rewind(&mut self, world: &Sim, viewed: ShipId, centre: Vec2, view_size: Vec2) {
        // A lone ship's prediction is never wrong, so the whole world is cheaper for it.
        let is_crowded = world.run().seats.count() > 1 && world.enemy_count() >= MIN_LEFT_OUT;
        let region = is_crowded.then(|| {
            let place = |ship| world.ship(ship).map_or(centre, |ship| ship.flight.position);
            let from = place(viewed);
            let ships = world.lives().into_iter().filter_map(|(ship, _)| world.ship(ship));
            let ships = ships.map(|ship| ship.flight.position).collect();
            Region {
                low: from.min(centre),
                high: from.max(centre),
                view_size,
                ships,
                copied_at: world.tick(),
            }
        });
        self.region = region.filter(|it| world.count_far(|at| it.contains(at)) >= MIN_LEFT_OUT);
        match &self.region {
            Some(region) => self.sim.copy_near(world, |point| region.contains(point)),
            None => self.sim.copy_from(world),
        }
        (self.confirmed, self.is_wrong) = (world.tick(), false);
        self.guesses.clear();
    }

    /// A partial prediction spawns no enemies, and takes them from the confirmed world instead.
    pub fn adopt_arrivals(&mut self, world: &Sim) {
        if let Some(region) = &self.region {
            self.sim.adopt_arrivals(world, |point| region.contains(point));
        }
    }

    /// Runs one tick if `clock` is further on, and says whether that tick had never been run before.
    pub fn step_toward(
        &mut self,
        clock: &Pacer,
        guess: &Guess,
        effort: &mut Effort,
    ) -> Option<bool> {
        let deepest = MAX_DEPTH_SECONDS * clock.rates.factor().max(1.0) * TICKS_PER_SECOND as f32;
        let limit = self.confirmed + (deepest as i32).min(InputMessage::MAX_TICKS as i32);
        let tick = self.sim.tick() + 1;
        if !clock.tick().has_reached(tick) || !limit.has_reached(tick) || effort.is_spent() {
            return None;
        }
        let controls = self.guesses.push_back_mut(guess.at(tick).collect());
        controls.iter().for_each(|&(ship, controls)| self.sim.set_controls(ship, controls));
        self.sim.step();
        effort.count(&self.sim);
        let is_new = tick.is_after(self.furthest);
        self.furthest = self.furthest.later(tick);
        Some(is_new)
    }
}
