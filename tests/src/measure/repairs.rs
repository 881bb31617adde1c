//! Spoils a client's confirmed world, and times how it recovers.

use std::time::Instant;

use glam::Vec2;
use hitstop_predict::Game;
use hitstop_protocol::state::{Enemy, Mortality};
use serde::Serialize;

/// An enemy this far from the ships is neither about to be killed nor about to be left behind.
const SAFE_DISTANCE: f32 = 500.0;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Corruption {
    #[serde(skip)]
    at: Instant,
    noticed_after_s: Option<f64>,
    repaired_after_s: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Repairs {
    pub corruptions: Vec<Corruption>,
    /// The resyncs on all connections.
    pub resyncs: u64,
    /// The resyncs on the present connection.
    counted: u64,
}

impl Repairs {
    /// Does nothing in a world with no living enemy.
    pub fn corrupt(&mut self, game: &Game, now: Instant) {
        let sim = &mut game.confirmed().sim;
        let scene = sim.scene();
        let unsuitability = |enemy: &&Enemy| {
            let distances =
                scene.ships.iter().map(|it| it.flight.position.distance(enemy.body.position));
            (distances.fold(f32::MAX, f32::min) - SAFE_DISTANCE).abs() as u32
        };
        let living = scene.enemies.iter().filter(|it| it.health.mortality == Mortality::Living);
        if let Some(enemy) = living.min_by_key(unsuitability) {
            sim.displace_enemy(enemy.id, Vec2::X);
            self.corruptions.push(Corruption {
                at: now,
                noticed_after_s: None,
                repaired_after_s: None,
            });
        }
    }

    pub fn follow(&mut self, game: Option<&Game>, now: Instant) {
        let total = game.map_or(0, |game| game.readings().resyncs);
        let new = total.saturating_sub(std::mem::replace(&mut self.counted, total));
        self.resyncs += new;
        for corruption in &mut self.corruptions {
            let seconds = (now - corruption.at).as_secs_f64();
            if game.is_some_and(|game| game.needs_repair().is_some()) {
                corruption.noticed_after_s.get_or_insert(seconds);
            }
            if new > 0 {
                corruption.repaired_after_s.get_or_insert(seconds);
            }
        }
    }
}
