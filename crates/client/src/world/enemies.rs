use ggez::graphics::{Color, GraphicsContext};
use glam::Vec2;
use hitstop_protocol::state::{Enemy, Phase, Scene};
use hitstop_sim::{LifeStage, life_stage};

use super::silhouettes::{SILHOUETTES, Silhouette};
use crate::effects::Effects;
use crate::paint::{Painter, Pen, Stamp, Tint, palette};
use crate::play::Room;

/// A silhouette does not fill its circle, so it is drawn larger to look the size that it collides.
const DRAWN_SIZE: f32 = 1.3;
const RIM: f32 = 0.17;
const SQUASH: f32 = 0.08;
/// Below this speed the direction of travel is mostly jostling.
const PURPOSEFUL_SPEED: f32 = 25.0;

pub struct Enemies {
    bodies: [Stamp; SILHOUETTES.len()],
    flashes: [Stamp; SILHOUETTES.len()],
}

impl Enemies {
    pub fn new(gfx: &GraphicsContext) -> Enemies {
        Enemies {
            bodies: SILHOUETTES.map(|silhouette| Stamp::hollow(gfx, &silhouette.outline(), RIM)),
            flashes: SILHOUETTES.map(|silhouette| Stamp::solid(gfx, &silhouette.outline())),
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, room: &Room, effects: &Effects) {
        let camera = painter.camera;
        let in_view = (room.scene.enemies.iter())
            .filter(|enemy| camera.sees(enemy.body.position, 2.0 * enemy.species.radius));
        for enemy in in_view.clone() {
            self.place(enemy, room, effects.enemy_hits.strength(enemy.id));
        }
        self.bodies.iter_mut().chain(&mut self.flashes).for_each(|stamp| painter.print(stamp));
        for enemy in in_view {
            draw_health(&mut painter.pen, enemy, life_stage(&enemy.health, room.scene.tick));
        }
    }

    /// `hit` falls from 1 to 0 after a blow.
    fn place(&mut self, enemy: &Enemy, room: &Room, hit: f32) {
        let (opacity, scale) = match life_stage(&enemy.health, room.scene.tick) {
            LifeStage::Arriving { progress } => (progress, 1.0),
            LifeStage::Alive | LifeStage::FrozenForLag => (1.0, 1.0),
            LifeStage::Dying { progress } => (1.0, 1.0 - progress),
        };
        let squash = Vec2::new(1.0 - SQUASH * hit, 1.0 + SQUASH * hit);
        let size = squash * enemy.species.radius * DRAWN_SIZE * scale;
        let (position, facing) = (enemy.body.position, facing(enemy, &room.scene));

        let look = Silhouette::index_for(&room.content[enemy.species.kind]);
        self.bodies[look].place(position, facing, size, SILHOUETTES[look].color.faded(opacity));
        if hit > 0.0 {
            self.flashes[look].place(position, facing, size, Color::WHITE.faded(hit.sqrt()));
        }
    }
}

/// Where an enemy aims, or else where it is going of its own will.
pub fn facing(enemy: &Enemy, scene: &Scene) -> Vec2 {
    let steering = enemy.body.velocity - enemy.body.push;
    let is_under_way = enemy.health.hp > 0.0 && steering.length() > PURPOSEFUL_SPEED;
    let aim = || enemy.brain.aim.direction();
    match enemy.brain.phase {
        Phase::Approach if is_under_way => steering.normalize(),
        Phase::Approach | Phase::WindUp => (scene.nearest_flying_ship(enemy.body.position))
            .and_then(|prey| (prey.flight.position - enemy.body.position).try_normalize())
            .unwrap_or_else(aim),
        Phase::Strike | Phase::FollowThrough | Phase::Recover | Phase::Inert => aim(),
    }
}

fn draw_health(pen: &mut Pen, enemy: &Enemy, stage: LifeStage) {
    let (share, radius) = (enemy.health.hp / enemy.species.hp_max, enemy.species.radius);
    if share < 1.0 && matches!(stage, LifeStage::Alive | LifeStage::FrozenForLag) {
        let top_left = enemy.body.position - Vec2::new(radius, radius * DRAWN_SIZE + 8.0);
        pen.bar(top_left, Vec2::new(2.0 * radius, 3.0), share, palette::TEXT);
    }
}
