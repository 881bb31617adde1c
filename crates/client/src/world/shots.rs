//! The squad's shots: a shape for each mode, and a colour for each tag.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Object, Role, Shot};
use hitstop_protocol::{DamageTag, ShipId};
use hitstop_sim::content::{Mode, WeaponSpec};
use hitstop_sim::{Dice, line_ends};

use super::flares::draw_bolt;
use crate::effects::Effects;
use crate::paint::{Mark, Painter, Pen, Print, Tint, palette};
use crate::room::Room;

/// A streak is as long as its flight in this time.
const STREAK_SECONDS: f32 = 0.05;
/// A shot that is wider than this is a ball.
const WIDEST_STREAK: f32 = 7.0;
const TEAMMATE_OPACITY: f32 = 0.7;

/// What a weapon's shots look like. It follows from the weapon's rules, so a host's own have one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Bolt,
    Shrapnel,
    Shell,
    Spike,
    Fireball,
    Missile,
    Beam,
    Lightning,
    Wire,
}

impl Look {
    pub fn of(spec: &WeaponSpec) -> Look {
        match spec.mode {
            Mode::FirstHit { .. } if spec.blast_radius.is_some() => Look::Shell,
            Mode::FirstHit { .. } if spec.shreds => Look::Shrapnel,
            Mode::FirstHit { .. } => Look::Bolt,
            Mode::Pierce { radius, .. } if radius > WIDEST_STREAK => Look::Fireball,
            Mode::Pierce { .. } => Look::Spike,
            Mode::TargetOnly { .. } => Look::Missile,
            Mode::Beam { .. } => Look::Beam,
            Mode::Chain { .. } => Look::Lightning,
            Mode::Line { .. } => Look::Wire,
        }
    }
}

pub fn draw(painter: &mut Painter, room: &Room, effects: &Effects) {
    let shots = || {
        room.objects().filter_map(|object| match &object.role {
            Role::Shot(shot) => Some((object, shot)),
            _ => None,
        })
    };
    draw_smoke(&mut painter.pen, room, effects);
    for (object, shot) in shots() {
        if let Some([from, to]) = wire_ends(object, shot, room) {
            let color = weapon_color(room, shot.ship, room.content[shot.weapon].tag);
            let mut dice = Dice::new(0, object.id.0, room.scene.tick);
            draw_bolt(&mut painter.pen, [from, to], color, 1.6, &mut dice);
        }
    }
    for (object, shot) in shots() {
        if painter.camera.sees(object.path.position, 200.0) {
            print(painter, object, shot, room);
        }
    }
}

fn wire_ends(object: &Object, shot: &Shot, room: &Room) -> Option<[Vec2; 2]> {
    line_ends(&room.content[shot.weapon].mode, &object.path, room.scene.tick)
}

fn draw_smoke(pen: &mut Pen, room: &Room, effects: &Effects) {
    let mut ribbon = Vec::new();
    for ((_, ship, weapon), trail) in effects.missile_trails.iter() {
        // The content may have changed with the room.
        let Some(spec) = room.content.weapons.get(usize::from(weapon.0)) else { continue };
        let color = weapon_color(room, ship, spec.tag);
        ribbon.clear();
        ribbon.extend(trail.iter().map(|point| {
            (point.position, 7.0 - 3.0 * point.freshness, color.faded(0.8 * point.freshness))
        }));
        pen.wake(&ribbon);
    }
}

fn print(painter: &mut Painter, object: &Object, shot: &Shot, room: &Room) {
    let (path, spec) = (&object.path, &room.content[shot.weapon]);
    let (Mode::FirstHit { radius, speed, .. }
    | Mode::Pierce { radius, speed, .. }
    | Mode::TargetOnly { radius, speed, .. }
    | Mode::Line { radius, speed, .. }) = spec.mode
    else {
        return;
    };
    let (color, facing) =
        (weapon_color(room, shot.ship, spec.tag), path.velocity.normalize_or(Vec2::X));
    let spin = Vec2::from_angle(14.0 * room.animation_seconds() + (object.id.0 % 7) as f32);
    let behind = |mark, distance: f32, size: f32, color| {
        Print::light(mark, path.position - facing * distance, size, color).turned(facing)
    };
    let streak = |length: f32, width: f32, color| {
        behind(Mark::Streak, length / 2.0 - width, 1.0, color).sized(Vec2::new(length / 2.0, width))
    };
    let mut all = |prints: &[Print]| prints.iter().for_each(|&print| painter.print(print));
    match Look::of(spec) {
        Look::Bolt => all(&[streak(speed * STREAK_SECONDS, radius.min(4.0), color)]),
        Look::Shrapnel => all(&[
            streak(26.0, 1.8, color.faded(0.5)),
            behind(Mark::Shard, 0.0, 1.4 * radius, color).turned(spin),
        ]),
        Look::Shell => all(&[
            streak(7.0 * radius, 0.5 * radius, color.faded(0.4)),
            behind(Mark::Ring, 0.0, 1.7 * radius, color),
            behind(Mark::Glint, 0.0, 2.2 * radius, color).turned(spin),
        ]),
        Look::Spike => {
            all(&[streak(2.0 * speed * STREAK_SECONDS, 0.6 * radius, color)]);
            for ring in [1.0, 2.0, 3.0] {
                let print = behind(Mark::Ring, 34.0 * ring, 1.0, color.faded(1.0 - 0.25 * ring));
                all(&[print.sized(Vec2::new(0.6, 1.0 + 0.5 * ring) * radius)]);
            }
        }
        Look::Fireball => {
            for puff in [4.0, 3.0, 2.0, 1.0, 0.0] {
                let size = radius * (2.0 - 0.3 * puff + 0.1 * spin.x);
                all(&[behind(Mark::Glow, 0.9 * radius * puff, size, color)]);
            }
            all(&[streak(3.2 * radius, 0.55 * radius, color)]);
        }
        Look::Missile => all(&[
            behind(Mark::Glow, 2.2 * radius, 2.0 * radius, color),
            behind(Mark::Missile, 0.0, 1.0, color).sized(Vec2::new(2.2, 1.3) * radius),
        ]),
        Look::Wire => {
            for end in wire_ends(object, shot, room).into_iter().flatten() {
                let ring = Print::light(Mark::Ring, end, 1.4 * radius, color);
                all(&[ring, Print::light(Mark::Glint, end, 1.8 * radius, color).turned(spin)]);
            }
        }
        // These are seen through their cues.
        Look::Beam | Look::Lightning => {}
    }
}

/// A teammate's fire is dimmer, so that players can tell what their own is doing.
pub fn weapon_color(room: &Room, ship: ShipId, tag: DamageTag) -> Color {
    let color = if tag == DamageTag::Bullet { palette::seat(ship) } else { palette::tag(tag) };
    color.faded(if ship == room.own_id { 1.0 } else { TEAMMATE_OPACITY })
}

#[cfg(test)]
mod tests {
    use hitstop_sim::Content;

    use super::*;

    #[test]
    fn no_two_built_in_weapons_look_alike() {
        let looks: Vec<Look> = Content::built_in().weapons.iter().map(Look::of).collect();
        for (index, look) in looks.iter().enumerate() {
            assert!(!looks[..index].contains(look), "{look:?}");
        }
    }
}
