//! What sets an enemy apart from its kind: its rank, its affixes, and a boss's immunity and weak point.

use std::f32::consts::TAU;

use glam::Vec2;
use hitstop_protocol::state::{Enemy, Rank};
use hitstop_sim::content::{AffixEffect, EnemyRole};
use hitstop_sim::weak_point;

use super::affix_signs;
use super::enemies::is_living;
use crate::paint::{Painter, Pen, Stroke, Tint, palette, star};
use crate::view::room::RoomScene;

const MAX_MARKED: usize = 24;
/// The farthest from a body that its marks reach.
const MARKS_REACH: f32 = 380.0;
/// In radii of the body.
const MARK_RADIUS: f32 = 1.6;

pub fn draw(painter: &mut Painter, room: &RoomScene) {
    let camera = painter.camera;
    let is_special = |enemy: &&Enemy| {
        let is_marked = enemy.species.rank != Rank::Common || enemy.species.affixes.0 != 0;
        (is_marked || room.role_of(enemy) == EnemyRole::Sharer)
            && camera.sees(enemy.body.position, MARKS_REACH)
    };
    let special = room.scene.enemies.iter().filter(is_special).filter(|enemy| is_living(enemy));
    for enemy in special.take(MAX_MARKED) {
        for affix in room.content.affixes_in(enemy.species.affixes) {
            draw_affix(&mut painter.pen, enemy, &affix.effect, room);
        }
        if is_warded(enemy, room) {
            draw_ward(&mut painter.pen, enemy, room);
        } else if room.scene.run.boss.anchors == 0 {
            draw_weak_point(&mut painter.pen, enemy, room);
        }
        draw_rank(&mut painter.pen, enemy, room.animation_seconds());
        let drop = Vec2::Y * (enemy.species.radius * MARK_RADIUS + 20.0);
        let affixes = room.content.affixes_in(enemy.species.affixes);
        affix_signs::draw(
            &mut painter.pen,
            affixes.map(|it| &it.effect),
            enemy.body.position + drop,
        );
    }
}

/// Plates all around but for a gap, with arrows that point into it.
fn draw_weak_point(pen: &mut Pen, enemy: &Enemy, room: &RoomScene) {
    let shell = room.content[enemy.species.kind].shell.as_ref();
    let is_closed = !enemy.status.cracked_until.is_after(room.scene.tick);
    let Some(arc) = shell.and_then(|it| it.arc).filter(|_| is_closed) else { return };
    let (centre, radius, way) =
        (enemy.body.position, 1.45 * enemy.species.radius, weak_point(room.scene.tick));
    let pitch = (TAU - 2.0 * arc) / 7.0;
    for plate in 0..7_u8 {
        let from = way.to_angle() + arc + pitch * (f32::from(plate) + 0.05);
        pen.arc(centre, radius, from, 0.9 * pitch, Stroke::plain(palette::ARMOR.faded(0.85), 6.0));
    }
    pen.glow(centre + way * enemy.species.radius, 46.0, palette::EVENT);
    for arrow in [0.0, 1.0] {
        let tip =
            centre + way * (radius + 22.0 * (arrow - (2.0 * room.animation_seconds()).fract()));
        let [left, right] = [1.0, -1.0].map(|side| tip + way * 15.0 + way.perp() * side * 20.0);
        pen.path(&[left, tip, right], Stroke::glowing(palette::EVENT, 3.5));
    }
}

/// Whether to draw the immunity cage. A champion's immunity is too brief to show.
fn is_warded(enemy: &Enemy, room: &RoomScene) -> bool {
    enemy.status.immune_until.is_after(room.scene.tick) && room.role_of(enemy) == EnemyRole::Sharer
}

/// The cage around a boss body that cannot be hurt.
fn draw_ward(pen: &mut Pen, enemy: &Enemy, room: &RoomScene) {
    let turn =
        Vec2::from_angle(room.animation_seconds() / 2.0) * enemy.species.radius * MARK_RADIUS;
    let cage: Vec<_> =
        star(4, 1.0).iter().map(|&at| enemy.body.position + turn.rotate(at)).collect();
    pen.halo(
        enemy.body.position,
        0.93 * turn.length(),
        0.6 * turn.length(),
        palette::WARD.faded(0.3),
    );
    pen.outline(&cage, Stroke::glowing(palette::WARD, 2.0));
}

fn draw_rank(pen: &mut Pen, enemy: &Enemy, seconds: f32) {
    let (centre, radius) = (enemy.body.position, enemy.species.radius * MARK_RADIUS + 4.0);
    let gold = Stroke::glowing(palette::ELITE, 2.2);
    match enemy.species.rank {
        Rank::Common => {}
        Rank::Elite => pen.circle(centre, radius, gold),
        Rank::PackLeader => {
            let turn = Vec2::from_angle(seconds) * (radius + 9.0);
            let crown: Vec<_> = star(8, 0.76).iter().map(|&at| centre + turn.rotate(at)).collect();
            pen.outline(&crown, gold);
        }
    }
}

/// Those without a shape are known by their signs, and a phasing body turns ghostly.
fn draw_affix(pen: &mut Pen, enemy: &Enemy, effect: &AffixEffect, room: &RoomScene) {
    let centre = enemy.body.position;
    match *effect {
        AffixEffect::Aura { radius, .. } => {
            pen.halo(centre, radius, 0.4 * radius, palette::THREAT.faded(0.2));
            let turn = Vec2::from_angle(room.animation_seconds() / 2.0) * radius;
            let teeth: Vec<_> = star(28, 0.93).iter().map(|&at| centre + turn.rotate(at)).collect();
            pen.outline(&teeth, Stroke::plain(palette::THREAT, 1.8));
        }
        AffixEffect::Reflective { radius, .. } => {
            let turn = room.animation_seconds() / 3.0;
            pen.dashed_circle(centre, radius, turn, Stroke::plain(palette::WARD.faded(0.7), 1.6));
        }
        AffixEffect::Anchored if room.scene.run.boss.anchors > 0 => {
            draw_ward(pen, enemy, room);
            draw_chains(pen, enemy, room);
        }
        _ => {}
    }
}

fn draw_chains(pen: &mut Pen, enemy: &Enemy, room: &RoomScene) {
    let is_anchor = |other: &&Enemy| room.role_of(other) == EnemyRole::Anchor && is_living(other);
    for anchor in room.scene.enemies.iter().filter(is_anchor) {
        let way = (anchor.body.position - enemy.body.position).normalize_or_zero();
        let from = enemy.body.position + way * enemy.species.radius * MARK_RADIUS;
        let to = anchor.body.position - way * anchor.species.radius;
        pen.path(&[from, to], Stroke::glowing(palette::WARD.faded(0.6), 1.8));
    }
}
