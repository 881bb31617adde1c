use glam::Vec2;
use hitstop_protocol::VIEW_SIZE;
use hitstop_sim::{Asteroid, Terrain};

use crate::paint::{Painter, Pen, Stroke, Tint, palette};

const HATCH_SPACING: f32 = 60.0;

pub fn draw(painter: &mut Painter, terrain: &Terrain) {
    for asteroid in terrain.asteroids() {
        if painter.camera.sees(asteroid.centre, asteroid.radius + 10.0) {
            draw_asteroid(&mut painter.pen, asteroid);
        }
    }
    let Some(half_size) = terrain.half_size() else { return };
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        if painter.camera.centre().dot(outward) + VIEW_SIZE.max_element() / 2.0 > half_size {
            draw_wall(&mut painter.pen, outward, half_size);
        }
    }
}

fn draw_asteroid(pen: &mut Pen, asteroid: &Asteroid) {
    let corners = asteroid.corners.map(|corner| asteroid.centre + corner);
    pen.fill(&corners, palette::ROCK);

    // A ridge, with facets that fall from it to every third corner.
    let summit = asteroid.centre + asteroid.corners[0] * 0.18;
    let feet: Vec<Vec2> = corners.iter().copied().step_by(3).collect();
    let ridge: Vec<Vec2> = feet.iter().map(|&foot| summit.lerp(foot, 0.5)).collect();
    let facet = Stroke::plain(palette::ROCK_EDGE.faded(0.4), 1.2);
    pen.outline(&ridge, facet);
    for (&peak, &foot) in ridge.iter().zip(&feet) {
        pen.path(&[peak, foot], facet);
    }
    pen.outline(&corners, Stroke::glowing(palette::ROCK_EDGE, 2.0));
}

fn draw_wall(pen: &mut Pen, outward: Vec2, half_size: f32) {
    let along = outward.perp();
    let (start, end) = ((outward - along) * half_size, (outward + along) * half_size);
    let hatch = Stroke::plain(palette::WALL.faded(0.35), 3.0);
    for stripe in 0..(2.0 * half_size / HATCH_SPACING) as u32 {
        let foot = start + along * stripe as f32 * HATCH_SPACING;
        pen.path(&[foot, foot + (outward + along) * HATCH_SPACING], hatch);
    }
    pen.path(&[start, end], Stroke::glowing(palette::WALL, 5.0));
}
