use ggez::graphics::Color;
use glam::{FloatExt, Vec2};
use hitstop_protocol::state::{Enemy, Mortality, Rank};
use hitstop_sim::content::EnemyRole;
use hitstop_sim::{LifeStage, is_phased_out, life_stage};

use super::bodies::{self, DRAWN_SIZE, Pose};
use super::{health, statuses};
use crate::paint::{Design, Painter, Pen, Print, Stroke, Tint, palette};
use crate::render::world::Detail;
use crate::view::effects::Effects;
use crate::view::facing::enemy_facing;
use crate::view::room::RoomScene;

const SQUASH: f32 = 0.08;
/// With more than this in view, only the enemies that matter have health bars.
const CROWD: usize = 120;
/// At this many, a crowd is as subdued as it gets.
const HORDE: usize = 900;
/// In a horde, the light falls off from the middle of the view, between these shares, over this distance. The
/// eye then finds the ship, and what is near enough to matter.
const NEAR_LIGHT: f32 = 0.88;
const FAR_LIGHT: f32 = 0.42;
const LIGHT_REACH: f32 = 620.0;
/// At full strength, a beam through a horde would outshine the bullets to dodge.
const HORDE_FLASH: f32 = 0.55;
/// A boss is hit all the time, so a full flash would leave it a white blot.
const BOSS_FLASH: f32 = 0.25;
const PHASED_OPACITY: f32 = 0.35;

pub fn draw(painter: &mut Painter, room: &RoomScene, effects: &Effects, detail: Detail) {
    let camera = painter.camera;
    let looks: Vec<usize> = room.content.enemies.iter().map(Design::index_for).collect();
    let look_of = |enemy: &Enemy| looks[usize::from(enemy.species.kind.0)];
    let designs = Design::enemies();
    let (crowd, bosses): (Vec<&Enemy>, Vec<&Enemy>) = (room.scene.enemies.iter())
        .filter(|enemy| camera.sees(enemy.body.position, 2.5 * enemy.species.radius))
        .partition(|enemy| room.role_of(enemy) == EnemyRole::Ordinary);

    let density = (crowd.len().saturating_sub(CROWD) as f32 / (HORDE - CROWD) as f32).min(1.0);
    let halo = if detail == Detail::Low { 1.0 - density } else { 1.0 - 0.6 * density };
    let light_on = |enemy: &Enemy| {
        let remoteness = (enemy.body.position.distance(camera.centre()) / LIGHT_REACH).min(1.0);
        let is_common = enemy.species.rank == Rank::Common;
        1.0 - f32::from(is_common) * density * (1.0 - NEAR_LIGHT.lerp(FAR_LIGHT, remoteness))
    };
    for enemy in &crowd {
        let pose = pose_of(enemy, designs[look_of(enemy)].color, room, effects);
        let color = pose.color.toward(palette::SPACE, 1.0 - light_on(enemy));
        let print = Print::enemy(look_of(enemy), pose.position, color);
        let flash = pose.flash.sqrt() * (1.0 - density * (1.0 - HORDE_FLASH));
        painter.print(print.turned(pose.facing).sized(pose.size).flashed(flash).haloed(halo));
    }
    // A dead boss is drawn by `boss_deaths`.
    for enemy in bosses.iter().filter(|enemy| is_living(enemy)) {
        let design = &designs[look_of(enemy)];
        let pose = pose_of(enemy, design.color, room, effects);
        draw_boss(&mut painter.pen, design, Pose { flash: BOSS_FLASH * pose.flash, ..pose }, room);
    }
    for enemy in crowd.iter().chain(&bosses).filter(|enemy| is_living(enemy)) {
        statuses::draw(painter, enemy, light_on(enemy), room);
    }
    for enemy in crowd.iter().chain(&bosses) {
        let matters =
            enemy.species.rank != Rank::Common || room.role_of(enemy) != EnemyRole::Ordinary;
        if matters || crowd.len() <= CROWD {
            health::draw(&mut painter.pen, enemy, matters, room, effects);
        }
    }
}

fn draw_boss(pen: &mut Pen, design: &Design, pose: Pose, room: &RoomScene) {
    let seconds = room.animation_seconds();
    let breath = Vec2::from_angle(2.4 * seconds).x;
    pen.glow(pose.position, (2.1 + 0.1 * breath) * pose.size.x, pose.color.faded(0.5));
    bodies::draw(pen, design, &pose);
    if let Some((centre, radius)) = design.core {
        let (centre, radius) = (pose.mount(centre), radius * pose.size.x);
        let stroke = Stroke::plain(pose.color.toward(Color::WHITE, 0.5), 0.02 * pose.size.x);
        pen.broken_circle(centre, 1.5 * radius, 2.0 * seconds, (3, 0.6), stroke);
    }
}

fn pose_of(enemy: &Enemy, color: Color, room: &RoomScene, effects: &Effects) -> Pose {
    let (now, flash) = (room.scene.tick, effects.enemy_hits.strength(enemy.id));
    let is_shelled =
        room.content[enemy.species.kind].shell.as_ref().is_some_and(|it| it.arc.is_none())
            && !enemy.status.cracked_until.is_after(now);
    // Weapons hardly hurt it, and must not look as if they did.
    let flash = if is_shelled { 0.0 } else { flash };
    let is_phased = enemy.species.affixes.0 != 0
        && (room.content.affixes_in(enemy.species.affixes))
            .any(|affix| is_phased_out(&affix.effect, enemy.id, now));
    let (opacity, scale) = match life_stage(&enemy.health, now) {
        LifeStage::Arriving { progress } => (progress, 1.0),
        LifeStage::Alive if is_phased => (PHASED_OPACITY, 1.0),
        LifeStage::Alive | LifeStage::FrozenForLag => (1.0, 1.0),
        LifeStage::Dying { progress } => (1.0, 1.0 - progress),
    };
    let squash = Vec2::new(1.0 - SQUASH * flash, 1.0 + SQUASH * flash);
    Pose {
        position: enemy.body.position,
        facing: enemy_facing(enemy, &room.scene),
        size: squash * enemy.species.radius * DRAWN_SIZE * scale,
        color: color.faded(opacity),
        flash,
    }
}

pub fn is_living(enemy: &Enemy) -> bool {
    enemy.health.mortality == Mortality::Living
}
