//! Ships and bosses are few and deserve their every plate, so their designs are drawn by pen.

use ggez::graphics::Color;
use glam::Vec2;

use super::SUN;
use crate::paint::{Design, Facet, Pen, Stroke, Tint, palette};

/// A silhouette does not fill its circle, so an enemy is drawn larger to look the size that it collides.
pub const DRAWN_SIZE: f32 = 1.3;

/// How a body is drawn at this moment.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec2,
    pub facing: Vec2,
    pub size: Vec2,
    pub color: Color,
    /// At 1 it is white.
    pub flash: f32,
}

impl Pose {
    pub fn new(position: Vec2, facing: Vec2, radius: f32, color: Color) -> Pose {
        Pose { position, facing, size: Vec2::splat(radius), color, flash: 0.0 }
    }

    /// From the design's frame to the world.
    pub fn mount(&self, point: Vec2) -> Vec2 {
        self.position + self.facing.rotate(point * self.size)
    }

    /// The pose of a plate that has come loose: moved outward by `drift` times its distance from the
    /// middle, and turned about itself.
    pub fn loosened(&self, plate: &Facet, drift: f32, radians: f32) -> Pose {
        let (middle, facing) = (plate.middle(), self.facing.rotate(Vec2::from_angle(radians)));
        let position = self.mount(middle * (1.0 + drift)) - facing.rotate(middle * self.size);
        Pose { position, facing, ..*self }
    }

    fn bright(&self) -> Color {
        self.color.toward(Color::WHITE, self.flash * self.flash)
    }

    fn line_width(&self) -> f32 {
        (1.2 + 0.022 * self.size.x).min(0.1 * self.size.x)
    }
}

pub fn draw(pen: &mut Pen, design: &Design, pose: &Pose) {
    fill(pen, &design.hull, pose, 0.1);
    for plate in &design.plates {
        draw_plate(pen, plate, pose);
    }
    pen.outline(
        &corners(&design.hull, pose),
        Stroke::haloed(pose.bright(), 1.2 * pose.line_width(), (0.13 * pose.size.x).min(7.0)),
    );

    let white = pose.color.toward(Color::WHITE, 0.85);
    for light in &design.lights {
        pen.mesh(light.points.iter().map(|&point| (pose.mount(point), white)), &light.triangles);
        pen.outline(&corners(light, pose), Stroke::plain(white, 0.6));
    }
    if let Some((centre, radius)) = design.core {
        let (centre, radius) = (pose.mount(centre), radius * pose.size.x);
        pen.glow(centre, 3.2 * radius, pose.color);
        pen.disc(centre, 0.7 * radius, white);
        pen.circle(centre, 1.1 * radius, Stroke::plain(pose.bright(), 0.6 * pose.line_width()));
    }
}

pub fn draw_plate(pen: &mut Pen, plate: &Facet, pose: &Pose) {
    let lit = pose.facing.rotate(plate.middle().normalize_or_zero()).dot(SUN);
    fill(pen, plate, pose, 0.34 + 0.1 * lit);
    pen.outline(
        &corners(plate, pose),
        Stroke::plain(pose.bright().faded(0.7), 0.45 * pose.line_width()),
    );
}

/// Lighter toward the nose and the sun.
fn fill(pen: &mut Pen, facet: &Facet, pose: &Pose, tone: f32) {
    let shaded = |&point: &Vec2| {
        let tone = tone * (1.0 + 0.35 * pose.facing.rotate(point).dot(SUN) + 0.4 * point.x);
        let color = palette::SPACE.toward(pose.color, tone).toward(Color::WHITE, 0.8 * pose.flash);
        (pose.mount(point), color.faded(pose.color.a))
    };
    pen.mesh(facet.points.iter().map(shaded), &facet.triangles);
}

fn corners(facet: &Facet, pose: &Pose) -> Vec<Vec2> {
    facet.corners.iter().map(|&corner| pose.mount(corner)).collect()
}
