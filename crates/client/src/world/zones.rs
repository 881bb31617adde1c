//! A hazard is red, ruled and hard-edged. The squad's flames are cool, soft and flickering.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::DamageTag;
use hitstop_protocol::state::{Object, Role, Zone, ZoneOwner};
use hitstop_sim::Dice;

use crate::paint::{Painter, Pen, Stroke, Tint, palette};
use crate::room::Room;

/// A warning fills during its last so many seconds, so that all are read at one pace.
const FILL_SECONDS: f32 = 1.2;
const STRIPES: i8 = 4;
const TONGUES: usize = 10;
const FLICKER_TICKS: u32 = 6;
const DYING_SECONDS: f32 = 0.4;

pub fn draw_flames(painter: &mut Painter, room: &Room) {
    let camera = painter.camera;
    for (object, zone) in zones(room).filter(|(_, zone)| !is_hazard(zone)) {
        if camera.sees(object.path.position, zone.radius) {
            draw_flame(&mut painter.pen, object, zone.radius, room);
        }
    }
}

pub fn draw_hazards(pen: &mut Pen, room: &Room) {
    for (object, zone) in zones(room).filter(|(_, zone)| is_hazard(zone)) {
        let (centre, wait) = (object.path.position, room.seconds_to(zone.armed_at));
        if wait > 0.0 {
            draw_warning(pen, centre, zone.radius, (1.0 - wait / FILL_SECONDS).max(0.0));
        } else {
            draw_armed(pen, centre, zone.radius);
        }
    }
}

fn zones(room: &Room) -> impl Iterator<Item = (&Object, &Zone)> {
    room.objects().filter_map(|object| match &object.role {
        Role::Zone(zone) => Some((object, zone)),
        _ => None,
    })
}

fn is_hazard(zone: &Zone) -> bool {
    matches!(zone.owner, ZoneOwner::Enemy(_))
}

fn draw_flame(pen: &mut Pen, object: &Object, radius: f32, room: &Room) {
    let strength = (room.seconds_to(object.path.expires) / DYING_SECONDS).min(1.0);
    let (centre, color) = (object.path.position, palette::tag(DamageTag::Fire).faded(strength));
    pen.disc(centre, radius, color.faded(0.14));
    let mut dice = Dice::new(0, object.id.0, Tick(room.scene.tick.0 / FLICKER_TICKS));
    for _ in 0..TONGUES {
        let (foot, height) = (centre + dice.in_ring(0.0, 0.85 * radius), dice.between(14.0, 26.0));
        let (side, base) = (Vec2::X * height / 4.0, color.toward(Color::WHITE, 0.45).faded(0.7));
        let tip = (foot + Vec2::new(dice.between(-0.4, 0.4), -1.0) * height, color.faded(0.3));
        pen.shade(&[(foot - side, base), (foot + side, base), tip]);
    }
}

fn draw_warning(pen: &mut Pen, centre: Vec2, radius: f32, filled: f32) {
    pen.disc(centre, radius * filled, palette::DANGER.faded(0.3));
    pen.dashed_circle(centre, radius, 0.0, Stroke::plain(palette::HAZARD_RIM, 3.4));
    for arm in [Vec2::ONE, Vec2::ONE.perp()] {
        pen.path(
            &[centre - arm * 10.0, centre + arm * 10.0],
            Stroke::plain(palette::HAZARD_RIM, 3.0),
        );
    }
}

fn draw_armed(pen: &mut Pen, centre: Vec2, radius: f32) {
    pen.disc(centre, radius, palette::DANGER.faded(0.28));
    let slant = Vec2::ONE.normalize() * radius;
    for stripe in -STRIPES..=STRIPES {
        let offset = f32::from(stripe) / (f32::from(STRIPES) + 0.5);
        let (middle, half) =
            (centre + slant * offset, slant.perp() * (1.0 - offset * offset).sqrt());
        pen.path(&[middle - half, middle + half], Stroke::plain(palette::DANGER.faded(0.5), 4.0));
    }
    pen.circle(centre, radius, Stroke::glowing(palette::HAZARD_RIM, 3.2));
}
