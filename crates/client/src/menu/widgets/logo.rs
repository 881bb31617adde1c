//! The name of the game, bent from neon tubes.

use ggez::graphics::{Color, Rect};
use glam::{Vec2, vec2};

use super::{ACCENT, STOP};
use crate::paint::{Pen, Stroke, Tint, palette};

/// Closed tubes, each a list of columns and rows in a grid of `ROWS`, from the top left.
type LogoLetter = &'static [&'static [(u8, u8)]];

#[rustfmt::skip]
const H: LogoLetter = &[&[(0, 0), (4, 0), (4, 7), (9, 7), (9, 0), (13, 0), (13, 18), (9, 18), (9, 11), (4, 11), (4, 18), (0, 18)]];
const I: LogoLetter = &[&[(0, 0), (4, 0), (4, 18), (0, 18)]];
const T: LogoLetter = &[&[(0, 0), (12, 0), (12, 4), (8, 4), (8, 18), (4, 18), (4, 4), (0, 4)]];
#[rustfmt::skip]
const S: LogoLetter = &[&[
    (3, 0), (13, 0), (13, 4), (4, 4), (4, 7), (10, 7), (13, 10), (13, 15), (10, 18), (0, 18), (0, 14),
    (9, 14), (9, 11), (3, 11), (0, 8), (0, 3),
]];
const O: LogoLetter = &[
    &[(3, 0), (10, 0), (13, 3), (13, 15), (10, 18), (3, 18), (0, 15), (0, 3)],
    &[(4, 4), (9, 4), (9, 14), (4, 14)],
];
const P: LogoLetter = &[
    &[(0, 0), (10, 0), (13, 3), (13, 9), (10, 12), (4, 12), (4, 18), (0, 18)],
    &[(4, 4), (9, 4), (9, 8), (4, 8)],
];
const ROWS: f32 = 18.0;
/// In columns.
const GAP: f32 = 2.2;
const SLANT: f32 = 0.2;

const BEAT_SECONDS: f32 = 4.0;
const JOLT_SECONDS: f32 = 0.35;

/// Every few seconds the first half rams the second.
pub fn draw(pen: &mut Pen, area: Rect, seconds: f32) {
    let jolt = (1.0 - (seconds % BEAT_SECONDS) / JOLT_SECONDS).max(0.0);
    let (cell, start) = (area.h / ROWS, vec2(area.x + 8.0 * jolt, area.y));
    let seam = draw_word(pen, &[H, I, T], start, cell, ACCENT.toward(palette::TEXT, jolt));
    draw_word(pen, &[S, T, O, P], seam + Vec2::X * 10.0 * jolt * jolt, cell, STOP);
}

/// Returns where the next letter would begin.
fn draw_word(pen: &mut Pen, word: &[LogoLetter], mut at: Vec2, cell: f32, color: Color) -> Vec2 {
    for letter in word {
        let corners = letter.iter().copied().flatten();
        let columns = corners.map(|&(column, _)| f32::from(column)).fold(0.0, f32::max);
        let centre = at + vec2(columns + SLANT * ROWS, ROWS) * cell / 2.0;
        pen.glow(centre, ROWS * cell * 0.9, color.faded(0.3));
        for tube in *letter {
            let place = |&(column, row): &(u8, u8)| {
                let (x, y) = (f32::from(column), f32::from(row));
                at + vec2(x + SLANT * (ROWS - y), y) * cell
            };
            let corners: Vec<Vec2> = tube.iter().map(place).collect();
            pen.outline(&corners, Stroke::haloed(color, 4.6, 7.0));
            pen.outline(&corners, Stroke::plain(color.toward(palette::TEXT, 0.75), 1.4));
        }
        at.x += (columns + GAP) * cell;
    }
    at
}
