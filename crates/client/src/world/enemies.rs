use ggez::graphics::{Color, GraphicsContext};
use glam::Vec2;
use hitstop_protocol::state::{Enemy, Mortality, Phase, Rank, Scene};
use hitstop_sim::content::EnemyRole;
use hitstop_sim::{LifeStage, is_phased_out, life_stage};

use super::bosses;
use super::silhouettes::{SILHOUETTES, Silhouette};
use super::statuses::Statuses;
use crate::effects::Effects;
use crate::paint::{Painter, Pen, Stamp, Tint, palette};
use crate::room::Room;

/// A silhouette does not fill its circle, so it is drawn larger to look the size that it collides.
const DRAWN_SIZE: f32 = 1.3;
const RIM: f32 = 0.17;
const SQUASH: f32 = 0.08;
/// Below this speed the direction of travel is mostly jostling.
const PURPOSEFUL_SPEED: f32 = 25.0;
/// With more than this in view, only the enemies that matter have health bars.
const CROWD: usize = 120;
/// At full strength, a beam through a crowd would outshine the bullets to dodge.
const CROWD_FLASH: f32 = 0.45;
const PHASED_OPACITY: f32 = 0.4;

pub struct Enemies {
    bodies: [Stamp; SILHOUETTES.len()],
    flashes: [Stamp; SILHOUETTES.len()],
    statuses: Statuses,
}

/// How a body is drawn at this moment.
pub struct Pose {
    pub position: Vec2,
    pub facing: Vec2,
    pub size: Vec2,
    pub opacity: f32,
    /// Falls from 1 to 0 after a blow.
    pub hit: f32,
}

impl Enemies {
    pub fn new(gfx: &GraphicsContext) -> Enemies {
        Enemies {
            bodies: SILHOUETTES.map(|silhouette| Stamp::hollow(gfx, &silhouette.outline(), RIM)),
            flashes: SILHOUETTES.map(|silhouette| Stamp::solid(gfx, &silhouette.outline())),
            statuses: Statuses::new(gfx),
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, room: &Room, effects: &Effects) {
        let camera = painter.camera;
        let looks: Vec<usize> = room.content.enemies.iter().map(Silhouette::index_for).collect();
        let look_of = |enemy: &Enemy| looks[usize::from(enemy.species.kind.0)];
        let (crowd, bosses): (Vec<&Enemy>, Vec<&Enemy>) = (room.scene.enemies.iter())
            .filter(|enemy| camera.sees(enemy.body.position, 2.0 * enemy.species.radius))
            .partition(|enemy| room.role_of(enemy) == EnemyRole::Ordinary);

        let is_crowded = crowd.len() > CROWD;
        let flash = if is_crowded { CROWD_FLASH } else { 1.0 };
        for enemy in &crowd {
            self.place(&Pose::of(enemy, room, effects), look_of(enemy), flash);
        }
        self.bodies.iter_mut().chain(&mut self.flashes).for_each(|stamp| painter.print(stamp));
        for enemy in &bosses {
            let pose = Pose::of(enemy, room, effects);
            bosses::draw(&mut painter.pen, enemy, &pose, &SILHOUETTES[look_of(enemy)], room);
        }

        for enemy in crowd.iter().chain(&bosses).filter(|enemy| is_living(enemy)) {
            self.statuses.place(enemy, room);
            let matters =
                enemy.species.rank != Rank::Common || room.role_of(enemy) != EnemyRole::Ordinary;
            if matters || !is_crowded {
                draw_health(&mut painter.pen, enemy, matters);
            }
        }
        self.statuses.print(painter);
    }

    fn place(&mut self, pose: &Pose, look: usize, flash: f32) {
        let &Pose { position, facing, size, opacity, hit } = pose;
        self.bodies[look].place(position, facing, size, SILHOUETTES[look].color.faded(opacity));
        if hit > 0.0 {
            self.flashes[look].place(
                position,
                facing,
                size,
                Color::WHITE.faded(flash * hit.sqrt()),
            );
        }
    }
}

impl Pose {
    fn of(enemy: &Enemy, room: &Room, effects: &Effects) -> Pose {
        let (now, hit) = (room.scene.tick, effects.enemy_hits.strength(enemy.id));
        let is_phased = (room.content.affixes_in(enemy.species.affixes))
            .any(|affix| is_phased_out(&affix.effect, enemy.id, now));
        let (opacity, scale) = match life_stage(&enemy.health, now) {
            LifeStage::Arriving { progress } => (progress, 1.0),
            LifeStage::Alive if is_phased => (PHASED_OPACITY, 1.0),
            LifeStage::Alive | LifeStage::FrozenForLag => (1.0, 1.0),
            LifeStage::Dying { progress } => (1.0, 1.0 - progress),
        };
        let squash = Vec2::new(1.0 - SQUASH * hit, 1.0 + SQUASH * hit);
        let size = squash * enemy.species.radius * DRAWN_SIZE * scale;
        Pose {
            position: enemy.body.position,
            facing: facing(enemy, &room.scene),
            size,
            opacity,
            hit,
        }
    }
}

pub fn is_living(enemy: &Enemy) -> bool {
    enemy.health.mortality == Mortality::Living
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

fn draw_health(pen: &mut Pen, enemy: &Enemy, matters: bool) {
    let (share, radius) = (enemy.health.hp / enemy.species.hp_max, enemy.species.radius);
    let (lift, height, color) =
        if matters { (20.0, 5.0, palette::ELITE) } else { (8.0, 3.0, palette::TEXT) };
    if share < 1.0 {
        let top_left = enemy.body.position - Vec2::new(radius, radius * DRAWN_SIZE + lift);
        pen.bar(top_left, Vec2::new(2.0 * radius, height), share, color);
    }
}
