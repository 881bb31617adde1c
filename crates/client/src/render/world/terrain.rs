use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::Asteroid;

use super::SUN;
use super::sky_themes::SkyTheme;
use crate::paint::{Camera, Painter, Pen, Stroke, Tint, palette};
use crate::view::room::RoomScene;

const HATCH_SPACING: f32 = 60.0;
const WALL_GLOW: f32 = 150.0;

pub fn draw(painter: &mut Painter, room: &RoomScene) {
    let light = palette::ROCK_EDGE.toward(SkyTheme::of(Some(room)).light(), 0.25);
    for asteroid in room.terrain.asteroids() {
        if painter.camera.sees(asteroid.centre, asteroid.radius + 10.0) {
            draw_asteroid(&mut painter.pen, asteroid, light);
        }
    }
    let Some(half_size) = room.terrain.half_size() else { return };
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        draw_wall(&mut painter.pen, &painter.camera, outward, half_size);
    }
}

/// Cut like a rough gem: a ring of facets climbs to a ridge, and each is lit by the way it faces.
fn draw_asteroid(pen: &mut Pen, asteroid: &Asteroid, light: Color) {
    let (centre, rim) = (asteroid.centre, &asteroid.corners);
    let summit = rim[0] * 0.16;
    let next = |at: usize| (at + 1) % rim.len();
    let ridge = |at: usize| {
        let unevenness = (rim[at].x.abs() * 7.0).fract();
        summit.lerp(rim[at].midpoint(rim[next(at)]), 0.5 + 0.25 * unevenness)
    };
    let mut facet = |corners: [Vec2; 3], tone: f32| {
        let lit = (corners.iter().sum::<Vec2>() / (3.0 * asteroid.radius)).dot(SUN);
        let color = palette::SPACE.toward(light, (tone + 0.36 * lit).max(0.03));
        pen.fill(&corners.map(|corner| centre + corner), color);
    };
    for at in 0..rim.len() {
        facet([rim[at], rim[next(at)], ridge(at)], 0.17);
        facet([ridge(at), rim[next(at)], ridge(next(at))], 0.23);
        facet([summit, ridge(at), ridge(next(at))], 0.2 + 0.04 * (at % 2) as f32);
    }
    for at in 0..rim.len() {
        let lit = rim[at].midpoint(rim[next(at)]).dot(SUN) / asteroid.radius;
        let edge = [rim[at], rim[next(at)]].map(|corner| centre + corner);
        pen.path(&edge, Stroke::plain(palette::SPACE.toward(light, 0.7 + 0.3 * lit), 1.8));
    }
}

/// Only the stretch in view.
fn draw_wall(pen: &mut Pen, camera: &Camera, outward: Vec2, half_size: f32) {
    let (along, reach) = (outward.perp(), camera.size().max_element() / 2.0 + WALL_GLOW);
    if camera.centre().dot(outward) + reach < half_size {
        return;
    }
    let [first, last] =
        [-reach, reach].map(|end| (camera.centre().dot(along) + end).clamp(-half_size, half_size));
    let at = |distance: f32, depth: f32| outward * (half_size + depth) + along * distance;
    let (bright, gone) = (palette::WALL.faded(0.3), palette::WALL.faded(0.0));
    let corner = |distance, depth, color| (at(distance, depth), color);
    pen.light(&[
        corner(first, 0.0, bright),
        corner(last, 0.0, bright),
        corner(last, WALL_GLOW, gone),
        corner(first, WALL_GLOW, gone),
    ]);
    for stripe in (first / HATCH_SPACING) as i32..(last / HATCH_SPACING) as i32 {
        let foot = stripe as f32 * HATCH_SPACING;
        let tip = at(foot + HATCH_SPACING, HATCH_SPACING);
        pen.wake(&[(at(foot, 0.0), 6.0, palette::WALL), (tip, 6.0, gone)]);
    }
    pen.path(&[at(first, 0.0), at(last, 0.0)], Stroke::glowing(palette::WALL, 4.0));
}
