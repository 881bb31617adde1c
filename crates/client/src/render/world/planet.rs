//! A ringed giant, which gives the sky its depth. It is dim and has no outline, unlike anything solid.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_sim::Dice;

use super::SUN;
use super::sky_themes::SkyTheme;
use crate::paint::{Pen, Stroke, Tint};

const ROWS: u32 = 36;
const COLUMNS: u32 = 12;
/// The direction of the planet's equator.
const TILT: Vec2 = Vec2::new(0.94, -0.342);
/// Each ring's inner and outer radius, in those of the planet, and its brightness.
const RINGS: [(f32, f32, f32); 3] = [(1.3, 1.52, 0.07), (1.56, 1.86, 0.12), (1.92, 2.02, 0.06)];
const RING_FLATNESS: f32 = 0.2;
const RING_STEPS: u8 = 32;

pub struct Planet {
    /// Points of the unit disc, and how brightly each is lit.
    surface: Vec<(Vec2, f32)>,
    triangles: Vec<u32>,
}

impl Planet {
    pub fn new() -> Planet {
        let mut dice = Dice::new(3, 0, Tick(0));
        let mut surface = Vec::new();
        for row in 0..=ROWS {
            let latitude = Vec2::from_angle(PI * row as f32 / ROWS as f32 - FRAC_PI_2);
            let belt = dice.between(0.7, 1.0);
            surface.extend((0..=COLUMNS).map(|column| {
                let longitude = Vec2::from_angle(PI * column as f32 / COLUMNS as f32);
                let point = TILT.rotate(Vec2::new(longitude.x * latitude.x, latitude.y));
                let lit = (point.dot(SUN) + 0.1 * longitude.y * latitude.x + 0.2).max(0.0) / 1.2;
                (point, belt * lit * lit)
            }));
        }
        let corners =
            (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |at| row * (COLUMNS + 1) + at));
        let quad = |at| [at, at + 1, at + COLUMNS + 1, at + COLUMNS + 1, at + 1, at + COLUMNS + 2];
        Planet { surface, triangles: corners.flat_map(quad).collect() }
    }

    pub fn draw(&self, pen: &mut Pen, centre: Vec2, theme: &SkyTheme) {
        let (radius, light) = (theme.planet_radius, theme.light());
        let night = theme.colors[0].toward(theme.colors[1], 0.15);
        draw_rings(pen, centre, theme, -1.0);
        let shaded = |&(point, lit): &(Vec2, f32)| {
            (centre + point * radius, night.toward(light, 0.45 * lit))
        };
        pen.mesh(self.surface.iter().map(shaded), &self.triangles);
        pen.circle(centre, radius, Stroke::plain(night.toward(light, 0.06), 1.5));
        let air: Vec<_> = (0..=RING_STEPS)
            .map(|step| {
                let turn =
                    Vec2::from_angle(PI * (f32::from(step) / f32::from(RING_STEPS) - 0.5) * 1.4);
                let lit = (turn.x + 0.58) / 1.58;
                (centre + turn.rotate(SUN) * radius, 0.1 * radius, light.faded(0.4 * lit * lit))
            })
            .collect();
        pen.wake(&air);
        draw_rings(pen, centre, theme, 1.0);
    }
}

/// `side` is 1 for the half in front of the planet, and -1 for the half behind it.
fn draw_rings(pen: &mut Pen, centre: Vec2, theme: &SkyTheme, side: f32) {
    let light = theme.light();
    for (inner, outer, brightness) in RINGS {
        let at = |step: u8, distance: f32| {
            let way = Vec2::from_angle(PI * f32::from(step) / f32::from(RING_STEPS));
            let way = TILT.rotate(way * Vec2::new(1.0, side * RING_FLATNESS));
            let color = light.faded(brightness * (1.0 + way.dot(SUN)) * distance / outer);
            (centre + way * distance * theme.planet_radius, color)
        };
        for step in 0..RING_STEPS {
            pen.light(&[
                at(step, inner),
                at(step, outer),
                at(step + 1, outer),
                at(step + 1, inner),
            ]);
        }
    }
}
