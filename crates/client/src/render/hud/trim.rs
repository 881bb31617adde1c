//! The shapes that all parts share: cut corners, and bars that lean as the display face does.

use ggez::graphics::Color;
use glam::Vec2;

use super::area::Area;
use crate::paint::{Label, Painter, Pen, Stroke, Tint, palette};

/// Dims the fight behind what is read at a glance, and does not hide it.
pub const VEIL: Color = Color { a: 0.94, ..palette::SPACE };
pub const UNLIT: Color = palette::hex(0x39425f);
const LEAN: f32 = 0.35;
const KEY_HEIGHT: f32 = 20.0;
const MAX_KEY_WIDTH: f32 = 190.0;

pub fn plate(pen: &mut Pen, area: Area, ground: Color, rim: Stroke) {
    let corners = cut_corners(area);
    pen.fill(&corners, ground);
    pen.outline(&corners, rim);
}

fn cut_corners(area: Area) -> [Vec2; 6] {
    let (Vec2 { x, y }, cut) = (area.size, (area.size.min_element() / 4.0).min(12.0));
    let corners = [(cut, 0.0), (x, 0.0), (x, y - cut), (x - cut, y), (0.0, y), (0.0, cut)];
    corners.map(|(x, y)| area.at(x, y))
}

/// The corners of the first `share` of a leaning bar.
pub fn leaning(area: Area, share: f32) -> [Vec2; 4] {
    let (lean, height) = (LEAN * area.size.y, area.size.y);
    let length = (area.size.x - lean) * share.clamp(0.0, 1.0);
    [(lean, 0.0), (lean + length, 0.0), (length, height), (0.0, height)].map(|(x, y)| area.at(x, y))
}

/// Lit from above. It has no trough, so that one can lie over another.
pub fn charge(pen: &mut Pen, area: Area, share: f32, color: Color) {
    if share > 0.0 {
        let ([a, b, c, d], shade) = (leaning(area, share), color.toward(palette::SPACE, 0.3));
        pen.shade(&[(a, color), (b, color), (c, shade), (d, shade)]);
    }
}

pub fn bar(pen: &mut Pen, area: Area, share: f32, color: Color) {
    pen.fill(&leaning(area, 1.0), palette::TROUGH);
    charge(pen, area, share, color);
}

/// Cuts a bar into equal cells, and frames it.
pub fn notch(pen: &mut Pen, area: Area, cells: u8, color: Color) {
    for cell in 1..cells {
        let [_, top, bottom, _] = leaning(area, f32::from(cell) / f32::from(cells));
        pen.path(&[top, bottom], Stroke::plain(palette::SPACE, 1.8));
    }
    pen.outline(&leaning(area.grown(1.5), 1.0), Stroke::plain(color.faded(0.55), 1.1));
}

/// A row of cells, each in its own colour.
pub fn pips(pen: &mut Pen, area: Area, count: usize, color_of: impl Fn(usize) -> Color) {
    let pitch = area.size.x / count as f32;
    for index in 0..count {
        let cell = area.part(pitch * index as f32, 0.0, 0.85 * pitch, area.size.y);
        pen.fill(&leaning(cell, 1.0), color_of(index));
    }
}

/// In capitals and the display face.
pub fn title(text: impl AsRef<str>, height: f32, color: Color) -> Label {
    Label::new(text.as_ref().to_uppercase(), height, color).display()
}

/// In capitals, at a size that the display face is too heavy for.
pub fn small_print(text: impl AsRef<str>, color: Color) -> Label {
    Label::new(text.as_ref().to_uppercase(), 13.0, color)
}

/// Lets what lies over `area` be read in a crowd.
pub fn veil(pen: &mut Pen, area: Area) {
    pen.fill(&cut_corners(area), VEIL);
}

/// A centred label, on a strip that lets it be read over a crowd.
pub fn write_on_strip(painter: &mut Painter, at: Vec2, label: Label, opacity: f32) {
    let strip = Area::around(at, Vec2::new(label.width() + 24.0, 18.0));
    painter.pen.fill(&leaning(strip, 1.0), Color { a: VEIL.a * opacity, ..VEIL });
    painter.write(at, label);
}

/// A binding, drawn as a key. An action that is not bound has none.
pub struct KeyCap(Label);

impl KeyCap {
    pub fn new(binding: &str) -> Option<KeyCap> {
        let label = Label::new(binding, 15.0, palette::TEXT).cut_to(MAX_KEY_WIDTH);
        (!binding.is_empty()).then_some(KeyCap(label))
    }

    pub fn width(&self) -> f32 {
        (self.0.width() + 14.0).max(KEY_HEIGHT + 4.0)
    }

    pub fn draw(self, painter: &mut Painter, centre: Vec2, color: Color) {
        let area = Area::around(centre, Vec2::new(self.width(), KEY_HEIGHT));
        plate(&mut painter.pen, area, palette::SPACE.toward(color, 0.2), Stroke::plain(color, 1.3));
        painter.write(centre, self.0);
    }
}
