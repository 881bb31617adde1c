//! The impact frame of a freeze, and the marks that show where a hit came from.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::Layer;
use hitstop_sim::Dice;

use crate::paint::{Pen, Stroke, Tint, palette};
use crate::view::effects::{Effects, ImpactFrame};
use crate::view::room::RoomScene;

const MAX_RAYS: f32 = 26.0;
const MARK_RADIUS: f32 = 84.0;
const MARK_SWEEP: f32 = 0.62;

pub fn draw(pen: &mut Pen, room: &RoomScene, effects: &Effects) {
    let impact = effects.impact;
    if let Some(ship) = room.scene.ship(impact.ship).filter(|_| impact.life.is_running()) {
        draw_rays(pen, ship.flight.position, impact);
    }
    let Some(ship) = room.own_ship() else { return };
    for (_, (angle, layer), fade) in effects.hit_marks.iter() {
        let radius = MARK_RADIUS + 18.0 * fade.strength() * fade.strength();
        draw_mark(pen, ship.flight.position, radius, angle.radians(), layer, fade.opacity());
    }
}

/// Needles of light that stand still while the world does, and then fly off.
fn draw_rays(
    pen: &mut Pen,
    centre: Vec2,
    ImpactFrame { ship, weight, seed, life, .. }: ImpactFrame,
) {
    let mut dice = Dice::new(0, 0, seed);
    let held = (2.0 * life.strength()).min(1.0);
    let color = palette::seat(ship).toward(Color::WHITE, 0.7).faded(held * (0.45 + 0.45 * weight));
    for _ in 0..(MAX_RAYS * weight) as u8 {
        let (way, start) = (dice.direction(), dice.between(56.0, 110.0) + 70.0 * (1.0 - held));
        let (length, width) = (dice.between(70.0, 330.0) * weight, dice.between(1.5, 4.5));
        let at = |share: f32| centre + way * (start + share * length);
        pen.wake(&[(at(0.0), 0.0, color), (at(0.3), width, color), (at(1.0), 0.0, color)]);
    }
}

/// A blue arc for the shield. For the hull it is red, and has a spike.
fn draw_mark(pen: &mut Pen, centre: Vec2, radius: f32, radians: f32, layer: Layer, opacity: f32) {
    let color = if layer == Layer::Hull { palette::DANGER } else { palette::SHIELD };
    let (from, bright) =
        (radians - MARK_SWEEP / 2.0, color.toward(Color::WHITE, 0.35).faded(opacity));
    pen.arc(
        centre,
        radius,
        from,
        MARK_SWEEP,
        Stroke::plain(palette::SPACE.faded(0.8 * opacity), 10.0),
    );
    pen.arc(centre, radius, from, MARK_SWEEP, Stroke::glowing(bright, 4.0));
    if layer == Layer::Hull {
        let way = Vec2::from_angle(radians);
        let spike = [Vec2::new(0.0, -10.0), Vec2::new(22.0, 0.0), Vec2::new(0.0, 10.0)]
            .map(|corner| centre + way * radius + way.rotate(corner));
        pen.fill(&spike, bright);
        pen.outline(&spike, Stroke::glowing(bright, 1.5));
    }
}
