//! The gauges again, as arcs beside the ship, where the player's eyes are.

use std::f32::consts::PI;

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Ship;
use hitstop_sim::Content;

use super::condition::Condition;
use crate::paint::{Pen, Stroke, Tint, palette};

pub const RADIUS: f32 = 46.0;
const SPACING: f32 = 5.0;
const SWEEP: f32 = 0.9;

/// Hull and shield are on the left, once either is hurt. Boost and warp are on the right.
pub fn draw(pen: &mut Pen, centre: Vec2, ship: &Ship, content: &Content) {
    let condition = Condition::of(ship, content);
    let mut arc = |ring: f32, from: f32, sweep: f32, share: f32, color: Color| {
        let radius = RADIUS + ring * SPACING;
        pen.arc(centre, radius, from, sweep, Stroke::plain(palette::TROUGH.faded(0.9), 3.6));
        if share > 0.0 {
            pen.arc(centre, radius, from, sweep * share, Stroke::plain(color, 2.2));
        }
    };
    if condition.hull < 1.0 || ship.vitals.shield < ship.build.shield_max {
        arc(0.0, PI - SWEEP / 2.0, SWEEP, condition.hull, condition.hull_color());
        arc(1.0, PI - SWEEP / 2.0, SWEEP, condition.shield, palette::SHIELD);
    }
    let abilities = [(0.0, condition.boost, palette::BOOST), (1.0, condition.warp, palette::WARP)];
    for (ring, readiness, color) in abilities {
        let color = color.faded(if readiness >= 1.0 { 0.9 } else { 0.45 });
        arc(ring, SWEEP / 2.0, -SWEEP, readiness, color);
    }
}
