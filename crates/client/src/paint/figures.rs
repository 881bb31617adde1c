//! Everyday figures, made of the pen's strokes and fills.

use std::f32::consts::TAU;

use ggez::graphics::Color;
use glam::Vec2;

use super::{Pen, Stroke, palette};

const DASHES: u8 = 24;
const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

impl Pen {
    pub fn circle(&mut self, centre: Vec2, radius: f32, stroke: Stroke) {
        self.arc(centre, radius, 0.0, TAU, stroke);
    }

    pub fn dashed_circle(&mut self, centre: Vec2, radius: f32, turn: f32, stroke: Stroke) {
        self.broken_circle(centre, radius, turn, (DASHES, 0.5), stroke);
    }

    /// So many arcs, each filling a share of its part of the circle.
    pub fn broken_circle(
        &mut self,
        centre: Vec2,
        radius: f32,
        turn: f32,
        (arcs, share): (u8, f32),
        stroke: Stroke,
    ) {
        let pitch = TAU / f32::from(arcs);
        for arc in 0..arcs {
            self.arc(centre, radius, turn + f32::from(arc) * pitch, pitch * share, stroke);
        }
    }

    /// A ring of light that is brightest at `edge`, and gone at `end`.
    pub fn halo(&mut self, centre: Vec2, edge: f32, end: f32, color: Color) {
        self.sheen(centre, [edge, end], [0.0, TAU], color);
    }

    pub fn rectangle(&mut self, top_left: Vec2, size: Vec2, color: Color) {
        self.fill(&SQUARE.map(|corner| top_left + corner * size), color);
    }

    pub fn panel(&mut self, top_left: Vec2, size: Vec2, ground: Color, rim: Stroke) {
        let corners = SQUARE.map(|corner| top_left + corner * size);
        self.fill(&corners, ground);
        self.outline(&corners, rim);
    }

    /// A gauge that fills from the left.
    pub fn bar(&mut self, top_left: Vec2, size: Vec2, share: f32, color: Color) {
        self.rectangle(top_left, size, palette::TROUGH);
        self.rectangle(top_left, size.with_x(size.x * share.clamp(0.0, 1.0)), color);
    }
}

/// An upright star with its tips at radius 1 and its notches at `waist`: at 1, a regular polygon.
pub fn star(tips: u8, waist: f32) -> Vec<Vec2> {
    let corners = 2 * u16::from(tips);
    let corner = |index: u16| {
        let way = Vec2::from_angle(TAU * f32::from(index) / f32::from(corners));
        way.rotate(Vec2::NEG_Y) * if index.is_multiple_of(2) { 1.0 } else { waist }
    };
    (0..corners).map(corner).collect()
}
