//! The widgets that can be pressed. `light` is 0 at rest and 1 in focus.

use ggez::graphics::{Color, Rect};
use glam::{Vec2, vec2};

use super::shapes::{draw_chevron, draw_lit_plate, middle_left, middle_right};
use super::{ACCENT, dial_track};
use crate::paint::{Label, Painter, Stroke, TextBox, Tint, Typing, palette};

const PADDING: Vec2 = Vec2::new(22.0, 0.0);
const FIELD_PADDING: f32 = 14.0;
const TEXT_HEIGHT: f32 = 19.0;

pub fn draw_button(
    painter: &mut Painter,
    area: Rect,
    (label, detail): (&str, Option<&str>),
    color: Color,
    light: f32,
) {
    draw_lit_plate(&mut painter.pen, area, color, light);
    let ink = color.toward(palette::TEXT, 0.25 + 0.75 * light);
    let label = Label::new(label, (area.h * 0.46).clamp(15.0, 27.0), ink).display();
    let Some(detail) = detail else {
        return painter.write(area.center().into(), label.cut_to(area.w - 8.0));
    };
    let left = middle_left(area) + PADDING + Vec2::X * 6.0 * light;
    painter.write(left - Vec2::Y * 10.0, label.flush_left());
    let ink = palette::QUIET_TEXT.toward(palette::TEXT, light);
    painter.write(left + Vec2::Y * 16.0, Label::new(detail, 15.0, ink).flush_left());
    draw_chevron(&mut painter.pen, middle_right(area) - PADDING, 1.0, color.faded(light));
}

/// Where in a field's text the mouse points.
pub fn place_in_field(area: Rect, typing: &Typing, x: f32) -> usize {
    text_box(area, typing).place_at(x - area.x - FIELD_PADDING)
}

fn text_box(area: Rect, typing: &Typing) -> TextBox<'_> {
    TextBox::one_line(typing, TEXT_HEIGHT, area.w - 2.0 * FIELD_PADDING)
}

pub fn draw_field(
    painter: &mut Painter,
    area: Rect,
    (typing, placeholder): (&Typing, &str),
    caret: Option<Color>,
    light: f32,
) {
    painter.pen.rectangle(area.point().into(), area.size().into(), palette::TROUGH);
    let rule = palette::QUIET_TEXT.toward(ACCENT, light);
    let ends = [vec2(area.left(), area.bottom()), vec2(area.right(), area.bottom())];
    painter.pen.path(&ends, Stroke::haloed(rule, 1.3 + 1.1 * light, 10.0 * light));

    let left = middle_left(area) + Vec2::X * FIELD_PADDING;
    text_box(area, typing).draw(painter, left, caret);
    if typing.text.is_empty() {
        let hint = Label::new(placeholder, TEXT_HEIGHT, palette::QUIET_TEXT).cut_to(area.w - 32.0);
        painter.write(left + Vec2::X * 5.0, hint.flush_left());
    }
}

pub fn draw_dial(
    painter: &mut Painter,
    area: Rect,
    (label, reading): (&str, &str),
    share: Option<f32>,
    light: f32,
) {
    draw_lit_plate(&mut painter.pen, area, ACCENT, light);
    let text = |text| Label::new(text, TEXT_HEIGHT, palette::TEXT);
    painter.write(middle_left(area) + PADDING, text(label).flush_left());

    let (track, ink) = (dial_track(area), palette::QUIET_TEXT.toward(ACCENT, 0.4 + 0.6 * light));
    let (start, end) = (middle_left(track), middle_right(track));
    let Some(share) = share else {
        draw_chevron(&mut painter.pen, start + Vec2::X * 8.0, -1.0, ink);
        draw_chevron(&mut painter.pen, end - Vec2::X * 8.0, 1.0, ink);
        return painter.write(track.center().into(), text(reading));
    };
    let knob = start.lerp(end, share);
    painter.pen.path(&[knob, end], Stroke::plain(palette::SPACE.toward(ink, 0.35), 3.0));
    painter.pen.path(&[start, knob], Stroke::haloed(ink, 4.0, 6.0));
    let diamond = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| knob + way * 8.0);
    painter.pen.fill(&diamond, palette::TEXT);
    painter.write(start - Vec2::X * 18.0, text(reading).flush_right());
}
