//! A hazard is red, ruled and hard-edged. The squad's flames are cool, soft and flickering.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::DamageTag;
use hitstop_protocol::state::{Object, Role, Zone, ZoneOwner};
use hitstop_sim::Dice;

use crate::camera::Camera;
use crate::paint::{Mark, Painter, Pen, Print, Stroke, Tint, palette};
use crate::room::Room;

/// A warning fills during its last so many seconds, so that all are read at one pace.
const FILL_SECONDS: f32 = 1.2;
const STRIPES: i8 = 4;
const TONGUES: usize = 14;
const TONGUES_PER_SECOND: f32 = 1.8;
const DYING_SECONDS: f32 = 0.4;

/// What lies under the crowd.
pub fn draw_grounds(painter: &mut Painter, room: &Room) {
    let camera = painter.camera;
    for (object, zone) in zones(room, camera).filter(|(_, zone)| is_hazard(zone)) {
        let (pen, centre) = (&mut painter.pen, object.path.position);
        match warning(zone, room) {
            Some(filled) => pen.halo(centre, zone.radius * filled, 0.0, palette::DANGER.faded(0.3)),
            None => draw_stripes(pen, centre, zone.radius),
        }
    }
    for (object, zone) in zones(room, camera).filter(|(_, zone)| !is_hazard(zone)) {
        draw_flames(painter, object, zone.radius, room);
    }
}

/// What lies over it.
pub fn draw_rims(painter: &mut Painter, room: &Room) {
    for (object, zone) in zones(room, painter.camera).filter(|(_, zone)| is_hazard(zone)) {
        let (pen, centre, radius) = (&mut painter.pen, object.path.position, zone.radius);
        let Some(filled) = warning(zone, room) else {
            pen.circle(centre, radius, Stroke::glowing(palette::HAZARD_RIM, 2.6));
            continue;
        };
        let rim = Stroke::plain(palette::HAZARD_RIM, 2.2);
        pen.dashed_circle(centre, radius, 0.0, rim);
        pen.arc(centre, radius, -FRAC_PI_2, TAU * filled, rim);
        for arm in [Vec2::ONE, Vec2::ONE.perp()] {
            pen.path(&[centre - arm * 8.0, centre + arm * 8.0], rim);
        }
    }
}

fn zones(room: &Room, camera: Camera) -> impl Iterator<Item = (&Object, &Zone)> {
    room.objects().filter_map(move |object| match &object.role {
        Role::Zone(zone) if camera.sees(object.path.position, zone.radius) => Some((object, zone)),
        _ => None,
    })
}

fn is_hazard(zone: &Zone) -> bool {
    matches!(zone.owner, ZoneOwner::Enemy(_))
}

/// From 0 to 1, and `None` once it is armed.
fn warning(zone: &Zone, room: &Room) -> Option<f32> {
    let wait = room.seconds_to(zone.armed_at);
    (wait > 0.0).then(|| (1.0 - (wait - room.seconds_ahead) / FILL_SECONDS).max(0.0))
}

fn draw_flames(painter: &mut Painter, object: &Object, radius: f32, room: &Room) {
    let strength = (room.seconds_to(object.path.expires) / DYING_SECONDS).min(1.0);
    let (centre, color) = (object.path.position, palette::tag(DamageTag::Fire).faded(strength));
    painter.print(Print::light(Mark::Glow, centre, 0.85 * radius, color.faded(0.5)));
    let mut dice = Dice::new(0, object.id.0, Tick(0));
    for _ in 0..TONGUES {
        let age = (dice.fraction() + TONGUES_PER_SECOND * room.animation_seconds()).fract();
        let position = centre + dice.in_ring(0.0, 0.9 * radius) + Vec2::Y * (10.0 - 26.0 * age);
        let tongue = Print::light(Mark::Streak, position, 1.0, color.faded(0.6)).turned(Vec2::Y);
        painter.print(tongue.sized(Vec2::new(13.0, 4.5) * 4.0 * age * (1.0 - age)));
    }
}

fn draw_stripes(pen: &mut Pen, centre: Vec2, radius: f32) {
    pen.disc(centre, radius, palette::DANGER.faded(0.14));
    let slant = Vec2::ONE.normalize() * radius;
    for stripe in -STRIPES..=STRIPES {
        let offset = f32::from(stripe) / (f32::from(STRIPES) + 0.5);
        let (middle, half) =
            (centre + slant * offset, slant.perp() * (1.0 - offset * offset).sqrt());
        pen.path(&[middle - half, middle + half], Stroke::plain(palette::DANGER.faded(0.35), 4.0));
    }
}
