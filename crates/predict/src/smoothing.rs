//! Corrections are hidden in the picture, and never in the state.

use std::collections::HashMap;
use std::time::Duration;

use glam::Vec2;
use hitstop_clock::TICK_SECONDS;
use hitstop_protocol::state::Scene;
use hitstop_protocol::{EnemyId, ShipId};
use hitstop_sim::Sim;

const HALF_LIFE_SECONDS: f32 = 0.05;
/// A longer correction is a real jump, such as a new run.
const LONGEST_GLIDE: f32 = 150.0;
const UNNOTICEABLE: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Ship(ShipId),
    Enemy(EnemyId),
}

#[derive(Default)]
pub(crate) struct Smoothing {
    /// From where each thing is to where it is drawn.
    offsets: HashMap<Subject, Vec2>,
    before: HashMap<Subject, Vec2>,
    scene: Scene,
}

fn bodies(scene: &mut Scene) -> impl Iterator<Item = (Subject, &mut Vec2, Vec2)> {
    let ships = scene
        .ships
        .iter_mut()
        .map(|ship| (Subject::Ship(ship.id), &mut ship.flight.position, ship.flight.velocity));
    ships.chain(scene.enemies.iter_mut().map(|enemy| {
        (
            Subject::Enemy(enemy.id),
            &mut enemy.body.position,
            enemy.body.velocity + enemy.body.jostle / TICK_SECONDS,
        )
    }))
}

impl Smoothing {
    /// Notes where things were before a rewind.
    pub fn before(&mut self, sim: &mut Sim) {
        sim.capture(&mut self.scene);
        self.before.clear();
        self.before
            .extend(bodies(&mut self.scene).map(|(subject, position, _)| (subject, *position)));
    }

    /// Keeps each thing where it was drawn, now that re-simulation has moved it.
    /// Returns how far that moved `own`.
    pub fn after(&mut self, sim: &mut Sim, own: ShipId) -> f32 {
        sim.capture(&mut self.scene);
        let own = self.scene.ship(own).zip(self.before.get(&Subject::Ship(own)));
        let correction = own.map_or(0.0, |(ship, &before)| ship.flight.position.distance(before));
        for (subject, position, _) in bodies(&mut self.scene) {
            if let Some(&before) = self.before.get(&subject) {
                *self.offsets.entry(subject).or_default() += before - *position;
            }
        }
        self.fade(Duration::ZERO);
        correction
    }

    pub fn fade(&mut self, elapsed: Duration) {
        let kept = libm::exp2f(-elapsed.as_secs_f32() / HALF_LIFE_SECONDS);
        self.offsets.retain(|_, offset| {
            *offset *= kept;
            (UNNOTICEABLE..LONGEST_GLIDE).contains(&offset.length())
        });
    }

    /// Moves things on by `progress` of a tick. Drawing ahead of the newest tick, and not behind it,
    /// lets a freeze show the moment of impact.
    pub fn apply(&self, scene: &mut Scene, progress: f32) {
        let ahead = if scene.run.is_fighting(scene.tick) { progress * TICK_SECONDS } else { 0.0 };
        for (subject, position, velocity) in bodies(scene) {
            *position += velocity * ahead + self.offsets.get(&subject).copied().unwrap_or_default();
        }
        for path in scene.objects.iter_mut().map(|object| &mut object.path) {
            path.position += path.velocity * ahead;
        }
    }
}
