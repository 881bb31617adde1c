//! The face of titles and numbers: slanted capitals, in strokes with cut corners.

use ggez::graphics::Color;
use glam::Vec2;

use crate::paint::{Mark, Painter, Pen, Print, Stroke, Tint, palette};

/// One cell of the glyphs' grid, as a share of the text's height.
const CELL: Vec2 = Vec2::new(0.112, 0.102);
const ROWS: f32 = 6.0;
/// In cells, between one glyph and the next.
const GAP: f32 = 1.8;
const SPACE_COLUMNS: u8 = 1;
const SLANT: f32 = 0.16;
const WEIGHT: f32 = 0.1;
/// Text from this height up glows. The distance is a share of its height.
const MIN_GLOWING_HEIGHT: f32 = 26.0;
const GLOW_SPACING: f32 = 0.16;

/// A word is a stroke, and each pair of digits in it a column and a row, from the top left.
fn strokes(character: char) -> Option<&'static str> {
    Some(match character {
        ' ' => "",
        'A' => "0602204046 0444",
        'B' => "3344453606003041423303",
        'C' => "401001051646",
        'D' => "00304145360600",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "4010010516464323",
        'H' => "0006 4046 0343",
        'I' => "0020 1016 0626",
        'J' => "204045361605",
        'K' => "0006 402303 2346",
        'L' => "000646",
        'M' => "0006 6066 003360",
        'N' => "0006 4046 0145",
        'O' => "103041453616050110",
        'P' => "06003041433404",
        'Q' => "103041453616050110 2447",
        'R' => "06003041423303 2346",
        'S' => "40100102133344453606",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "0003264340",
        'W' => "0006 6066 063366",
        'X' => "0046 4006",
        'Y' => "0001234140 2326",
        'Z' => "004041050646",
        '0' => "103041453616050110",
        '1' => "012026 0646",
        '2' => "003041423313040646",
        '3' => "003041423313 3344453606",
        '4' => "100444 3236",
        '5' => "4000033344453606",
        '6' => "30100105163645443303",
        '7' => "00404116",
        '8' => "103041423313020110 1304051636454433",
        '9' => "16364541301001021343",
        '.' => "0506",
        ',' => "1507",
        ':' => "0102 0506",
        ';' => "1112 1507",
        '!' => "0003 0506",
        '?' => "003041422324 2526",
        '\'' | '’' => "0002",
        '"' => "0002 2022",
        '-' | '−' | '–' => "0333",
        '—' => "0363",
        '_' => "0646",
        '+' => "0343 2125",
        '=' => "0242 0444",
        '×' => "0145 4105",
        '*' => "2024 0143 4103",
        '/' => "0630",
        '%' => "0640 0002 4446",
        '#' => "1016 3036 0242 0444",
        '(' => "10010516",
        ')' => "00111506",
        '[' => "10000616",
        ']' => "00101606",
        '<' => "310335",
        '>' => "013305",
        '·' => "0313",
        '…' => "0506 2526 4546",
        _ => return None,
    })
}

fn columns(strokes: &str) -> f32 {
    let digits = strokes.bytes().filter(u8::is_ascii_digit);
    f32::from(digits.step_by(2).max().map_or(SPACE_COLUMNS, |digit| digit - b'0'))
}

pub(super) fn covers(text: &str) -> bool {
    text.chars().all(|character| strokes(character).is_some())
}

pub(super) fn width(text: &str, height: f32) -> f32 {
    let cells: f32 = text.chars().filter_map(strokes).map(|glyph| columns(glyph) + GAP).sum();
    cells * CELL.x * height
}

/// `left` is halfway up the text's left edge.
pub(super) fn draw(painter: &mut Painter, text: &str, left: Vec2, height: f32, color: Color) {
    let weight = (WEIGHT * height).max(1.8);
    if height >= MIN_GLOWING_HEIGHT {
        each_stroke(text, left, height, |points| {
            light_up(painter, points, GLOW_SPACING * height, color)
        });
    }
    for (color, weight) in [(palette::SPACE.faded(0.8 * color.a), weight + 2.6), (color, weight)] {
        let stroke = Stroke::plain(color, weight);
        each_stroke(text, left, height, |points| {
            trace(&mut painter.pen, points, weight / 2.0, stroke)
        });
    }
}

fn each_stroke(text: &str, left: Vec2, height: f32, mut draw: impl FnMut(&mut [Vec2])) {
    let (mut points, mut column) = (Vec::new(), GAP / 2.0);
    for glyph in text.chars().filter_map(strokes) {
        for word in glyph.split_whitespace() {
            points.clear();
            points.extend(word.as_bytes().chunks_exact(2).map(|pair| {
                let [x, y] = [pair[0], pair[1]].map(|digit| f32::from(digit - b'0'));
                let upright = Vec2::new(column + x, y - ROWS / 2.0) * CELL * height;
                left + upright - Vec2::X * upright.y * SLANT
            }));
            draw(&mut points);
        }
        column += columns(glyph) + GAP;
    }
}

/// Soft lights along a stroke, which add up to a blur. A stroke's own halo would fold over at corners.
fn light_up(painter: &mut Painter, points: &[Vec2], spacing: f32, color: Color) {
    for side in points.windows(2) {
        let length = side[0].distance(side[1]) / spacing;
        let lights = length.ceil();
        for light in 0..lights as u8 {
            let position = side[0].lerp(side[1], (f32::from(light) + 0.5) / lights);
            let color = color.faded(0.24 * length / lights);
            painter.print(Print::light(Mark::Glow, position, 1.25 * spacing, color));
        }
    }
}

/// An open stroke runs past its ends, so that it reaches as far as a corner does.
fn trace(pen: &mut Pen, points: &mut [Vec2], overshoot: f32, stroke: Stroke) {
    let last = points.len() - 1;
    if points[0] == points[last] {
        return pen.outline(&points[1..], stroke);
    }
    for (end, neighbour) in [(0, 1), (last, last - 1)] {
        points[end] += (points[end] - points[neighbour]).normalize_or_zero() * overshoot;
    }
    pen.path(points, stroke);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stroke_has_two_whole_points_or_more() {
        for glyph in ('\0'..='\u{2fff}').filter_map(strokes) {
            for word in glyph.split_whitespace() {
                assert!(word.len() >= 4 && word.len().is_multiple_of(2), "{glyph}");
            }
        }
    }

    #[test]
    fn digits_are_equally_wide_so_that_a_counter_does_not_jitter() {
        for digit in '1'..='9' {
            assert_eq!(width(&digit.to_string(), 20.0), width("0", 20.0), "{digit}");
        }
    }
}
