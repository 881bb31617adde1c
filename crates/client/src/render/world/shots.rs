//! The squad's shots: a shape for each look, and a colour for each tag.

use glam::Vec2;
use hitstop_protocol::state::{Object, Role, Shot};
use hitstop_sim::content::{Launch, Reach};
use hitstop_sim::{Dice, line_ends};

use super::flares::draw_bolt;
use crate::paint::{Mark, Painter, Pen, Print, Stroke, Tint, palette};
use crate::view::colors::weapon_color;
use crate::view::effects::Effects;
use crate::view::looks::WeaponLook;
use crate::view::room::RoomScene;

/// A streak is as long as its flight in this time.
const STREAK_SECONDS: f32 = 0.05;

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

/// They lie under the crowd.
pub fn draw_auras(painter: &mut Painter, room: &RoomScene) {
    for ship in room.scene.ships.iter().filter(|ship| ship.vitals.is_flying()) {
        let held = ship.build.weapons.iter().map(|held| &room.content[held.kind]);
        for spec in held.filter(|spec| matches!(spec.mode.rules().launch, Launch::Burst)) {
            let (centre, color) = (ship.flight.position, weapon_color(room, ship.id, spec.tag));
            let wave = (room.animation_seconds() / spec.cooldown).fract();
            painter.pen.halo(centre, spec.range, 0.45 * spec.range, color.faded(0.22));
            painter.pen.broken_circle(
                centre,
                spec.range,
                room.animation_seconds(),
                (9, 0.8),
                Stroke::plain(color.faded(0.7), 1.8),
            );
            painter.pen.circle(
                centre,
                spec.range * wave,
                Stroke::plain(color.faded(0.35 * wave), 1.5),
            );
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
    let (Reach::Sweep { radius } | Reach::Touch { radius } | Reach::Line { radius, .. }) =
        spec.mode.rules().reach
    else {
        return;
    };
    let (speed, seconds_left) = (path.velocity.length(), room.seconds_to(path.expires));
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
    match WeaponLook::of(spec) {
        // The looks of instant weapons have no shot of their own, but a mod may borrow them.
        WeaponLook::Bolt | WeaponLook::Beam | WeaponLook::Lightning | WeaponLook::Sweep => {
            all(&[streak(speed * STREAK_SECONDS, radius.min(4.0), color)])
        }
        WeaponLook::Shrapnel => all(&[
            streak(26.0, 1.8, color.faded(0.5)),
            behind(Mark::Shard, 0.0, 1.4 * radius, color).turned(spin),
        ]),
        WeaponLook::Shell => all(&[
            streak(7.0 * radius, 0.5 * radius, color.faded(0.4)),
            behind(Mark::Ring, 0.0, 1.7 * radius, color),
            behind(Mark::Glint, 0.0, 2.2 * radius, color).turned(spin),
        ]),
        WeaponLook::Spike => {
            all(&[streak(2.0 * speed * STREAK_SECONDS, 0.6 * radius, color)]);
            for ring in [1.0, 2.0, 3.0] {
                let print = behind(Mark::Ring, 34.0 * ring, 1.0, color.faded(1.0 - 0.25 * ring));
                all(&[print.sized(Vec2::new(0.6, 1.0 + 0.5 * ring) * radius)]);
            }
        }
        WeaponLook::Fireball | WeaponLook::Meteor => {
            for puff in [4.0, 3.0, 2.0, 1.0, 0.0] {
                let size = radius * (2.0 - 0.3 * puff + 0.1 * spin.x);
                all(&[behind(Mark::Glow, 0.9 * radius * puff, size, color)]);
            }
            all(&[streak(3.2 * radius, 0.55 * radius, color)]);
        }
        WeaponLook::Missile => all(&[
            behind(Mark::Glow, 2.2 * radius, 2.0 * radius, color),
            behind(Mark::Missile, 0.0, 1.0, color).sized(Vec2::new(2.2, 1.3) * radius),
        ]),
        WeaponLook::Wire => {
            for end in wire_ends(object, shot, room).into_iter().flatten() {
                let ring = Print::light(Mark::Ring, end, 1.4 * radius, color);
                all(&[ring, Print::light(Mark::Glint, end, 1.8 * radius, color).turned(spin)]);
            }
        }
        WeaponLook::Drone => all(&[
            behind(Mark::Shard, 0.0, 1.5 * radius, color),
            behind(Mark::Ring, 0.0, 0.8 * radius, color),
        ]),
        WeaponLook::Orbital => all(&[
            behind(Mark::Glow, 0.0, radius, color),
            behind(Mark::Ring, 0.0, 0.7 * radius, color),
            behind(Mark::Disc, 0.0, 0.3 * radius, color),
        ]),
        WeaponLook::Mine => all(&[
            behind(Mark::Ring, 0.0, radius, color.faded(0.25)),
            behind(Mark::Ring, 0.0, 0.36 * radius, color),
            behind(Mark::Glint, 0.0, (0.6 + 0.1 * spin.x) * radius, color),
        ]),
        WeaponLook::Trail | WeaponLook::Aura => {
            let color = color.faded(seconds_left.clamp(0.0, 1.0));
            let tongue =
                Print::light(Mark::Glow, path.position + spin * 0.3 * radius, 0.4 * radius, color);
            all(&[behind(Mark::Glow, 0.0, radius, color.faded(0.45)), tongue]);
        }
        WeaponLook::Hail => {
            all(&[streak(46.0, 2.0, color.faded(0.6)), behind(Mark::Gem, 0.0, 1.3 * radius, color)])
        }
        WeaponLook::Blade => {
            let blade = |way: Vec2| {
                Print::light(Mark::Shard, path.position + way * 0.5 * radius, 1.0, color)
                    .turned(way)
                    .sized(Vec2::new(0.8, 0.35) * radius)
            };
            all(&[0.0, 2.1, 4.2].map(|turn| blade(spin.rotate(Vec2::from_angle(turn)))));
            all(&[behind(Mark::Ring, 0.0, radius, color.faded(0.45))]);
        }
        WeaponLook::Cluster if shot.is_fragment => all(&[
            streak(30.0, 2.0, color.faded(0.5)),
            behind(Mark::Disc, 0.0, 0.5 * radius, color),
        ]),
        WeaponLook::Cluster => {
            let bomblet = |way: Vec2| {
                Print::light(Mark::Disc, path.position + way * 1.2 * radius, 0.55 * radius, color)
            };
            all(&[spin, spin.perp(), -spin, -spin.perp()].map(bomblet));
            all(&[behind(Mark::Ring, 0.0, 2.3 * radius, color)]);
        }
        WeaponLook::Torrent => {
            let size = radius * (2.2 - 3.0 * seconds_left).clamp(0.8, 2.2);
            all(&[
                behind(Mark::Glow, size, 1.0, color.faded(0.8)).sized(Vec2::new(2.4, 1.0) * size),
                streak(3.0 * radius, 0.2 * radius, color),
            ]);
        }
        WeaponLook::Vortex => {
            all(&[Print::solid(
                Mark::Disc,
                path.position,
                0.4 * radius,
                palette::SPACE.faded(color.a),
            )]);
            all(&[behind(Mark::Ring, 0.0, 0.42 * radius, color)]);
            for ring in [0.0, 0.33, 0.67] {
                let inward = (ring + room.animation_seconds()).fract();
                all(&[behind(
                    Mark::Ring,
                    0.0,
                    radius * (1.1 - 0.65 * inward),
                    color.faded(0.5 * inward),
                )]);
            }
        }
        WeaponLook::Sun => all(&[
            behind(Mark::Glow, 0.0, 1.3 * radius, color.faded(0.7)),
            behind(Mark::Glint, 0.0, radius, color).turned(spin),
            behind(Mark::Ring, 0.0, 0.5 * radius, color),
        ]),
        WeaponLook::Crater => all(&[
            behind(Mark::Glow, 0.0, (0.7 + 0.1 * spin.x) * radius, color.faded(0.5)),
            behind(Mark::Ring, 0.0, radius, color.faded(0.4)),
            behind(Mark::Ring, 0.0, 0.5 * radius, color),
            behind(Mark::Gem, 0.0, 0.3 * radius, color),
        ]),
        WeaponLook::Bird => {
            for side in [1.0, -1.0] {
                let wing = facing.rotate(Vec2::from_angle(side * (2.1 + 0.25 * spin.x)));
                let print =
                    Print::light(Mark::Shard, path.position + wing * 0.8 * radius, 1.0, color);
                all(&[print.turned(wing).sized(Vec2::new(0.9, 0.35) * radius)]);
            }
            all(&[
                behind(Mark::Glow, 0.5 * radius, 1.2 * radius, color.faded(0.6)),
                behind(Mark::Missile, 0.0, 1.0, color).sized(Vec2::new(0.8, 0.25) * radius),
            ]);
        }
    }
}
