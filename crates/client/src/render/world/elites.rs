//! What sets an enemy apart from its kind: its rank, its affixes and a boss's immunity.

use glam::Vec2;
use hitstop_protocol::state::{Enemy, Rank};
use hitstop_sim::content::{AffixEffect, EnemyRole};

use super::enemies::is_living;
use crate::paint::{Label, Painter, Pen, Stroke, Tint, heading, palette, star};
use crate::view::room::RoomScene;

const MAX_MARKED: usize = 24;
const MAX_CAPTION_WIDTH: f32 = 380.0;
/// In radii of the body.
const MARK_RADIUS: f32 = 1.6;

pub fn draw(painter: &mut Painter, room: &RoomScene) {
    let camera = painter.camera;
    let is_special = |enemy: &&Enemy| {
        let is_marked = enemy.species.rank != Rank::Common || enemy.species.affixes.0 != 0;
        (is_marked || is_warded(enemy, room)) && camera.sees(enemy.body.position, MAX_CAPTION_WIDTH)
    };
    let special = room.scene.enemies.iter().filter(is_special).filter(|enemy| is_living(enemy));
    for enemy in special.take(MAX_MARKED) {
        for affix in room.content.affixes_in(enemy.species.affixes) {
            draw_affix(&mut painter.pen, enemy, &affix.effect, room);
        }
        if is_warded(enemy, room) {
            draw_ward(&mut painter.pen, enemy, room);
        }
        draw_rank(&mut painter.pen, enemy, room.animation_seconds());
        let drop = Vec2::Y * (enemy.species.radius * MARK_RADIUS + 24.0);
        let label = Label::new(caption(enemy, room), 15.0, palette::ELITE)
            .display()
            .cut_to(MAX_CAPTION_WIDTH);
        painter.write(enemy.body.position + drop, label);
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

/// Those without a shape are known by name, and a phasing body turns ghostly.
fn draw_affix(pen: &mut Pen, enemy: &Enemy, effect: &AffixEffect, room: &RoomScene) {
    let centre = enemy.body.position;
    match *effect {
        AffixEffect::Aura { radius, .. } => {
            pen.halo(centre, radius, 0.4 * radius, palette::DANGER.faded(0.4));
            let turn = Vec2::from_angle(room.animation_seconds() / 2.0) * radius;
            let teeth: Vec<_> = star(28, 0.93).iter().map(|&at| centre + turn.rotate(at)).collect();
            pen.outline(&teeth, Stroke::plain(palette::HAZARD_RIM, 1.8));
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

fn caption(enemy: &Enemy, room: &RoomScene) -> String {
    let rank = (enemy.species.rank == Rank::PackLeader).then(|| "LEADER".to_owned());
    let affixes = (room.content.affixes_in(enemy.species.affixes))
        .filter(|affix| !matches!(affix.effect, AffixEffect::Anchored))
        .map(|affix| heading(&affix.name));
    rank.into_iter().chain(affixes).collect::<Vec<_>>().join(" · ")
}
