//! Where the ships and enemies of a scene are.

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Mortality, Scene};
use hitstop_protocol::{ShipId, TICK_SECONDS, distance_from_view};

/// A picture's enemies further out of view than this are of no interest.
const MARGIN: f32 = 300.0;

/// A ship or an enemy.
#[derive(Clone, Copy)]
pub(crate) struct Thing {
    pub id: u32,
    pub position: Vec2,
    /// From there to where it is drawn as its tick ends.
    pub lag: Vec2,
    /// In units a tick.
    pub velocity: Vec2,
    pub is_dead: bool,
    pub warp_cooldown: u16,
}

impl Thing {
    /// Where it is drawn when `progress` of the next tick has passed.
    pub fn after(&self, progress: f32) -> Vec2 {
        self.position + self.lag + self.velocity * progress
    }
}

/// Both lists are in order of id.
pub(crate) struct Positions {
    pub tick: Tick,
    pub fighting: bool,
    pub ships: Vec<Thing>,
    pub enemies: Vec<Thing>,
}

impl Positions {
    pub fn of(scene: &Scene, is_wanted: impl Fn(Vec2) -> bool) -> Positions {
        let ships = scene.ships.iter().map(|ship| Thing {
            id: ship.id.0.into(),
            position: ship.flight.position,
            lag: Vec2::ZERO,
            velocity: ship.flight.velocity * TICK_SECONDS,
            is_dead: false,
            warp_cooldown: ship.flight.warp_cooldown,
        });
        let enemies =
            scene.enemies.iter().filter(|it| is_wanted(it.body.position)).map(|enemy| Thing {
                id: enemy.id.0,
                position: enemy.body.position,
                lag: enemy.drawing_offset(scene.tick, 0.0),
                velocity: enemy.drawing_offset(scene.tick, 1.0)
                    - enemy.drawing_offset(scene.tick, 0.0),
                is_dead: enemy.health.mortality == Mortality::Dead,
                warp_cooldown: 0,
            });
        let [ships, enemies] =
            [Vec::from_iter(ships), Vec::from_iter(enemies)].map(|mut things| {
                things.sort_unstable_by_key(|thing| thing.id);
                things
            });
        Positions { tick: scene.tick, fighting: scene.run.is_fighting(scene.tick), ships, enemies }
    }

    pub fn ship(&self, id: ShipId) -> Option<&Thing> {
        self.ships.iter().find(|ship| ship.id == u32::from(id.0))
    }
}

/// One frame, as the game would draw it.
pub(crate) struct Picture {
    pub positions: Positions,
    /// How far past its tick it is, from 0 to 1.
    pub progress: f32,
    pub viewed: ShipId,
    pub centre: Vec2,
}

impl Picture {
    pub fn of(scene: &Scene, progress: f32, viewed: ShipId) -> Picture {
        let centre = scene.ship(viewed).map_or(Vec2::ZERO, |ship| ship.flight.position);
        let positions = Positions::of(scene, |point| distance_from_view(centre, point) <= MARGIN);
        Picture { positions, progress, viewed, centre }
    }
}
