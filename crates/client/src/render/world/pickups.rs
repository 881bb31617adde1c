use glam::Vec2;
use hitstop_protocol::state::{Loot, Pickup, Role};

use super::emblems;
use crate::paint::{Label, Mark, Painter, Print, Stroke, Tint, palette};
use crate::view::colors::pickup_color;
use crate::view::room::RoomScene;

const BADGE_RADIUS: f32 = 22.0;
/// A pickup blinks for this long before it is lost.
const LAST_SECONDS: f32 = 4.0;

pub fn draw_orbs(painter: &mut Painter, room: &RoomScene) {
    for object in room.objects() {
        let Role::Pickup(Loot { pickup: Pickup::Xp(worth), .. }) = object.role else { continue };
        let size = (5.5 + 0.8 * (worth as f32).sqrt()).min(13.0);
        let color = palette::XP.faded(blink(room.seconds_to(object.path.expires)));
        if painter.camera.sees(object.path.position, 2.0 * size) {
            painter.print(Print::solid(Mark::Gem, object.path.position, size, color));
        }
    }
}

/// Everything but orbs is rare, and so can afford a badge and a name.
pub fn draw_prizes(painter: &mut Painter, room: &RoomScene) {
    let ripple = room.animation_seconds().fract();
    for object in room.objects() {
        let (Role::Pickup(Loot { pickup, owner, .. }), centre) =
            (&object.role, object.path.position)
        else {
            continue;
        };
        if matches!(pickup, Pickup::Xp(_)) || !painter.camera.sees(centre, 3.0 * BADGE_RADIUS) {
            continue;
        }
        if let Some(teammate) = owner.filter(|&owner| owner != room.own_id) {
            emblems::draw(
                &mut painter.pen,
                *pickup,
                centre,
                0.4 * BADGE_RADIUS,
                palette::seat(teammate),
            );
            continue;
        }
        let color = pickup_color(*pickup).faded(blink(room.seconds_to(object.path.expires)));
        let pen = &mut painter.pen;
        pen.glow(centre, 3.0 * BADGE_RADIUS, color.faded(0.6));
        pen.disc(centre, BADGE_RADIUS, palette::PANEL);
        pen.circle(centre, BADGE_RADIUS, Stroke::glowing(color, 2.2));
        let wave = Stroke::plain(color.faded(1.0 - ripple), 1.6);
        pen.circle(centre, BADGE_RADIUS * (1.0 + ripple), wave);
        emblems::draw(pen, *pickup, centre, 0.62 * BADGE_RADIUS, color);
        let name = Label::new(pickup_name(*pickup), 16.0, color).display();
        painter.write(centre + Vec2::Y * (BADGE_RADIUS + 16.0), name);
    }
}

fn blink(seconds_left: f32) -> f32 {
    if seconds_left < LAST_SECONDS && (3.0 * seconds_left).fract() < 0.4 { 0.4 } else { 1.0 }
}

pub fn pickup_name(pickup: Pickup) -> &'static str {
    match pickup {
        Pickup::Xp(_) => "XP",
        Pickup::WeaponBox => "WEAPON",
        Pickup::ArtifactBox => "ARTIFACT",
        Pickup::Repair => "REPAIR",
        Pickup::StarPower => "STAR POWER",
        Pickup::DefianceToken => "DEATH DEFIANCE",
    }
}
