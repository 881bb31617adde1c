//! A ship's shield: a bubble while it holds, an arc where it is hit, a pulse when it breaks or returns,
//! and its shards for a while after a break.

use ggez::graphics::Color;
use hitstop_protocol::state::Ship;

use super::bodies::Pose;
use crate::paint::{Pen, Stroke, Tint, palette};
use crate::view::effects::Effects;

/// In radii of the ship.
pub const RADIUS: f32 = 1.35;
/// The sweep of each layer of a hit's arc, and its width. Together they taper.
const ARCS: [(f32, f32); 3] = [(2.2, 1.6), (1.5, 3.4), (0.8, 5.5)];

pub fn draw(pen: &mut Pen, ship: &Ship, pose: &Pose, effects: &Effects) {
    let (centre, radius) = (pose.position, pose.size.x * RADIUS);
    let hot = |heat: f32| palette::SHIELD.toward(Color::WHITE, 0.8 * heat);
    if ship.vitals.shield > 0.0 {
        let share = (ship.vitals.shield / ship.build.shield_max).clamp(0.0, 1.0);
        pen.halo(centre, radius, 0.55 * radius, palette::SHIELD.faded(0.15 + 0.3 * share));
        pen.circle(centre, radius, Stroke::plain(palette::SHIELD.faded(0.4 + 0.4 * share), 1.3));
    }
    if let Some(((), fade)) =
        effects.broken_shields.get(ship.id).filter(|_| ship.vitals.shield <= 0.0)
    {
        let stroke = Stroke::plain(
            palette::SHIELD.toward(palette::DANGER, 0.6).faded(0.8 * fade.opacity()),
            1.6,
        );
        pen.broken_circle(
            centre,
            radius,
            2.0 * fade.progress(),
            (7, 0.2 + 0.35 * fade.strength()),
            stroke,
        );
    }
    if let Some((angle, fade)) = effects.shield_hits.get(ship.id) {
        let color = hot(fade.strength()).faded(fade.opacity());
        for (sweep, width) in ARCS {
            let from = angle.radians() - sweep / 2.0;
            pen.arc(centre, radius + 1.0, from, sweep, Stroke::glowing(color, width));
        }
    }
    if let Some(((), fade)) = effects.shield_breaks.get(ship.id) {
        let left = fade.strength();
        let (radius, shards) = (radius * (3.4 - 2.4 * left * left), (9, 0.15 + 0.7 * left * left));
        let stroke = Stroke::glowing(hot(left).faded(fade.opacity()), 1.0 + 4.0 * left);
        pen.broken_circle(centre, radius, 0.4 * left, shards, stroke);
    }
    if let Some(((), fade)) = effects.shield_returns.get(ship.id) {
        let left = fade.strength();
        let (radius, opacity) = (radius * (1.0 + 1.8 * left * left * left), fade.opacity());
        pen.halo(centre, radius, 1.5 * radius, palette::SHIELD.faded(0.6 * opacity));
        pen.circle(centre, radius, Stroke::glowing(hot(1.0 - left).faded(opacity), 2.6));
    }
}
