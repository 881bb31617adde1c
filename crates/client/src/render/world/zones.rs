//! A hazard is yellow, ruled and hard-edged. The squad's flames are cool, soft and flickering.

use std::f32::consts::TAU;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Object, Role, Zone, ZoneOwner};
use hitstop_protocol::{DamageTag, ShipId};
use hitstop_sim::Dice;

use super::rims::{Circle, exposed_arcs};
use crate::paint::{Camera, Mark, Painter, Pen, Print, Stroke, Tint, palette};
use crate::view::colors::weapon_color;
use crate::view::room::RoomScene;

/// A warning fills during its last so many seconds, so that all are read at one pace.
const FILL_SECONDS: f32 = 1.2;
const DASH_PITCH: f32 = TAU / 24.0;
const STRIPE_SPACING: f32 = 22.0;
const MAX_STRIPES: f32 = 100.0;
const TONGUES: usize = 14;
const TONGUES_PER_SECOND: f32 = 1.8;
const DYING_SECONDS: f32 = 0.4;
/// The limit on zones drawn. Each can cover the screen, and a server can send any number.
const MAX_SHOWN: usize = 256;

/// What lies under the crowd. It is opaque, so that hazards which overlap look like one.
pub fn draw_grounds(painter: &mut Painter, room: &RoomScene) {
    let (pen, camera) = (&mut painter.pen, painter.camera);
    let (armed, warnings) = hazards(room, camera);
    for circle in &armed {
        pen.disc(circle.centre, circle.radius, palette::SPACE.toward(palette::THREAT, 0.08));
    }
    for (Circle { centre, radius }, filled) in warnings {
        pen.disc(centre, radius * filled, palette::SPACE.toward(palette::THREAT, 0.24).faded(0.45));
    }
    armed.iter().for_each(|&circle| draw_stripes(pen, circle));
    for (object, zone) in zones(room, camera) {
        if let ZoneOwner::Ship(ship) = zone.owner {
            draw_flames(painter, object, zone.radius, ship, room);
        }
    }
}

/// What lies over it: the edge of the danger, and the edge of what is about to be.
pub fn draw_rims(painter: &mut Painter, room: &RoomScene) {
    let (pen, (armed, warnings)) = (&mut painter.pen, hazards(room, painter.camera));
    for &circle in &armed {
        for [from, sweep] in exposed_arcs(circle, armed.iter().copied()) {
            pen.arc(
                circle.centre,
                circle.radius,
                from,
                sweep,
                Stroke::glowing(palette::THREAT, 2.6),
            );
        }
    }
    for &(circle, filled) in &warnings {
        let (Circle { centre, radius }, color) = (circle, palette::THREAT);
        let rim = Stroke::plain(color.faded(0.65 + 0.35 * filled), 2.4);
        let others = warnings.iter().map(|&(other, _)| other);
        for [from, sweep] in exposed_arcs(circle, others) {
            for dash in 0..(sweep / DASH_PITCH).ceil() as u8 {
                let done = f32::from(dash) * DASH_PITCH;
                let length = (DASH_PITCH * (0.4 + 0.5 * filled)).min(sweep - done);
                pen.arc(centre, radius, from + done, length, rim);
            }
        }
        for arm in [Vec2::ONE, Vec2::ONE.perp()] {
            pen.path(
                &[centre - arm * 7.0, centre + arm * 7.0],
                Stroke::plain(color.faded(filled), 2.0),
            );
        }
    }
}

/// Those that are armed, and the warnings with how far each has filled.
fn hazards(room: &RoomScene, camera: Camera) -> (Vec<Circle>, Vec<(Circle, f32)>) {
    let (mut armed, mut warnings) = (Vec::new(), Vec::new());
    for (object, zone) in zones(room, camera).filter(|(_, zone)| is_hazard(zone)) {
        let circle = Circle { centre: object.path.position, radius: zone.radius };
        match room.seconds_to(zone.armed_at) {
            ..=0.0 => armed.push(circle),
            wait => {
                warnings.push((circle, (1.0 - (wait - room.seconds_ahead) / FILL_SECONDS).max(0.0)))
            }
        }
    }
    (armed, warnings)
}

fn zones(room: &RoomScene, camera: Camera) -> impl Iterator<Item = (&Object, &Zone)> {
    let seen = room.objects().filter_map(move |object| match &object.role {
        Role::Zone(zone) if camera.sees(object.path.position, zone.radius) => Some((object, zone)),
        _ => None,
    });
    seen.take(MAX_SHOWN)
}

fn is_hazard(zone: &Zone) -> bool {
    matches!(zone.owner, ZoneOwner::Enemy(_) | ZoneOwner::Space)
}

fn draw_flames(
    painter: &mut Painter,
    object: &Object,
    radius: f32,
    ship: ShipId,
    room: &RoomScene,
) {
    let strength = (room.seconds_to(object.path.expires) / DYING_SECONDS).min(1.0);
    let (centre, color) =
        (object.path.position, weapon_color(room, ship, DamageTag::Fire).faded(strength));
    painter.print(Print::light(Mark::Glow, centre, 0.85 * radius, color.faded(0.35)));
    painter.print(Print::light(Mark::Ring, centre, radius, color.faded(0.25)));
    let mut dice = Dice::new(0, object.id.0, Tick(0));
    for _ in 0..TONGUES {
        let age = (dice.fraction() + TONGUES_PER_SECOND * room.animation_seconds()).fract();
        let position = centre + dice.in_ring(0.0, 0.9 * radius) + Vec2::Y * (10.0 - 26.0 * age);
        let tongue =
            Print::light(Mark::Glow, position, 1.0, color.toward(palette::TEXT, 0.5 - 0.5 * age))
                .turned(Vec2::Y);
        painter.print(tongue.sized(Vec2::new(17.0, 8.0) * 4.0 * age * (1.0 - age)));
    }
}

/// They are fixed to the world, and so run on from one hazard into the next.
fn draw_stripes(pen: &mut Pen, Circle { centre, radius }: Circle) {
    let (across, color) = (Vec2::ONE.normalize(), palette::SPACE.toward(palette::THREAT, 0.3));
    let first = (radius - centre.dot(across)).rem_euclid(STRIPE_SPACING) - radius;
    for stripe in 0..((radius - first) / STRIPE_SPACING).ceil().min(MAX_STRIPES) as u8 {
        let offset = first + f32::from(stripe) * STRIPE_SPACING;
        let (middle, half) = (centre + across * offset, (radius * radius - offset * offset).sqrt());
        let ends = [-half, half].map(|end| middle + across.perp() * end);
        pen.path(&ends, Stroke::plain(color, 4.0));
    }
}
