//! The squad's shots: a shape for each mode, and a colour for each tag.

use glam::Vec2;
use hitstop_protocol::state::{Object, Role, Shot};
use hitstop_sim::content::{WeaponMode, WeaponSpec};
use hitstop_sim::{Dice, line_ends};

use super::flares::draw_bolt;
use crate::paint::{Mark, Painter, Pen, Print, Tint};
use crate::view::colors::weapon_color;
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

/// A streak is as long as its flight in this time.
const STREAK_SECONDS: f32 = 0.05;
/// A shot that is wider than this is a ball.
const MAX_STREAK_RADIUS: f32 = 7.0;

/// What a weapon's shots look like. It follows from the weapon's rules, so a host's own have one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotLook {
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

impl ShotLook {
    pub fn of(spec: &WeaponSpec) -> ShotLook {
        match spec.mode {
            WeaponMode::FirstHit { .. } if spec.blast_radius.is_some() => ShotLook::Shell,
            WeaponMode::FirstHit { .. } if spec.shreds => ShotLook::Shrapnel,
            WeaponMode::FirstHit { .. } => ShotLook::Bolt,
            WeaponMode::Pierce { radius, .. } if radius > MAX_STREAK_RADIUS => ShotLook::Fireball,
            WeaponMode::Pierce { .. } => ShotLook::Spike,
            WeaponMode::TargetOnly { .. } => ShotLook::Missile,
            WeaponMode::Beam { .. } => ShotLook::Beam,
            WeaponMode::Chain { .. } => ShotLook::Lightning,
            WeaponMode::Line { .. } => ShotLook::Wire,
        }
    }
}

pub fn draw(painter: &mut Painter, room: &RoomScene, effects: &Effects) {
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

fn wire_ends(object: &Object, shot: &Shot, room: &RoomScene) -> Option<[Vec2; 2]> {
    line_ends(&room.content[shot.weapon].mode.rules(), &object.path, room.scene.tick)
}

fn draw_smoke(pen: &mut Pen, room: &RoomScene, effects: &Effects) {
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

fn print(painter: &mut Painter, object: &Object, shot: &Shot, room: &RoomScene) {
    let (path, spec) = (&object.path, &room.content[shot.weapon]);
    let (WeaponMode::FirstHit { radius, speed, .. }
    | WeaponMode::Pierce { radius, speed, .. }
    | WeaponMode::TargetOnly { radius, speed, .. }
    | WeaponMode::Line { radius, speed, .. }) = spec.mode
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
    match ShotLook::of(spec) {
        ShotLook::Bolt => all(&[streak(speed * STREAK_SECONDS, radius.min(4.0), color)]),
        ShotLook::Shrapnel => all(&[
            streak(26.0, 1.8, color.faded(0.5)),
            behind(Mark::Shard, 0.0, 1.4 * radius, color).turned(spin),
        ]),
        ShotLook::Shell => all(&[
            streak(7.0 * radius, 0.5 * radius, color.faded(0.4)),
            behind(Mark::Ring, 0.0, 1.7 * radius, color),
            behind(Mark::Glint, 0.0, 2.2 * radius, color).turned(spin),
        ]),
        ShotLook::Spike => {
            all(&[streak(2.0 * speed * STREAK_SECONDS, 0.6 * radius, color)]);
            for ring in [1.0, 2.0, 3.0] {
                let print = behind(Mark::Ring, 34.0 * ring, 1.0, color.faded(1.0 - 0.25 * ring));
                all(&[print.sized(Vec2::new(0.6, 1.0 + 0.5 * ring) * radius)]);
            }
        }
        ShotLook::Fireball => {
            for puff in [4.0, 3.0, 2.0, 1.0, 0.0] {
                let size = radius * (2.0 - 0.3 * puff + 0.1 * spin.x);
                all(&[behind(Mark::Glow, 0.9 * radius * puff, size, color)]);
            }
            all(&[streak(3.2 * radius, 0.55 * radius, color)]);
        }
        ShotLook::Missile => all(&[
            behind(Mark::Glow, 2.2 * radius, 2.0 * radius, color),
            behind(Mark::Missile, 0.0, 1.0, color).sized(Vec2::new(2.2, 1.3) * radius),
        ]),
        ShotLook::Wire => {
            for end in wire_ends(object, shot, room).into_iter().flatten() {
                let ring = Print::light(Mark::Ring, end, 1.4 * radius, color);
                all(&[ring, Print::light(Mark::Glint, end, 1.8 * radius, color).turned(spin)]);
            }
        }
        // Beams and chains have no shot to draw: their cues show them.
        ShotLook::Beam | ShotLook::Lightning => {}
    }
}

#[cfg(test)]
mod tests {
    use hitstop_sim::Content;

    use super::*;

    #[test]
    fn no_two_built_in_weapons_look_alike() {
        let looks: Vec<ShotLook> = Content::built_in().weapons.iter().map(ShotLook::of).collect();
        for (index, look) in looks.iter().enumerate() {
            assert!(!looks[..index].contains(look), "{look:?}");
        }
    }
}
