use std::f32::consts::{FRAC_PI_2, TAU};

use ggez::graphics::{Color, Rect};
use glam::{Vec2, vec2};

use super::shapes::{draw_lit_plate, plate, pulse};
use super::{ACCENT, Look, Page, Veil, controls, logo, page_origin, text};
use crate::paint::{Painter, Pen, Stroke, Tint, palette};
use crate::render::hud::icons;
use crate::render::world::{draw_enemy_portrait, draw_ship_portrait};

/// A page slides into place from this far below, in this time.
const RISE: f32 = 14.0;
const RISE_SECONDS: f32 = 0.15;
const HOVER_LIGHT: f32 = 0.5;

/// Where the player is on a page, and for how long they have been on it.
pub struct PageFocus<I> {
    pub focus: Option<I>,
    pub hover: Option<I>,
    pub seconds: f32,
}

pub fn draw<I: Copy + PartialEq>(painter: &mut Painter, page: &Page<I>, attention: &PageFocus<I>) {
    draw_veil(painter, page.veil);
    let below = (1.0 - attention.seconds / RISE_SECONDS).max(0.0);
    let origin = page_origin(&painter.camera) + Vec2::Y * RISE * below * below;
    for widget in &page.widgets {
        let light = match widget.intent {
            // The on-screen keyboard's field is typed in without having the focus.
            None if matches!(widget.look, Look::Field { .. }) => 1.0,
            None => 0.0,
            intent if intent == attention.focus => 1.0,
            intent if intent == attention.hover => HOVER_LIGHT,
            Some(_) => 0.0,
        };
        let mut area = widget.area;
        area.translate(origin);
        draw_widget(painter, area, &widget.look, light, attention.seconds);
    }
}

fn draw_widget(painter: &mut Painter, area: Rect, look: &Look, light: f32, seconds: f32) {
    let centre = Vec2::from(area.center());
    match look {
        Look::Logo => logo::draw(&mut painter.pen, area, seconds),
        Look::Heading(words) => text::draw_heading(painter, area, words),
        Look::Text(words, height) => text::draw_text(painter, area, words, *height),
        Look::Paragraphs(all, height) => text::draw_paragraphs(painter, area, all, *height),
        Look::Panel(color) => draw_panel(&mut painter.pen, area, *color),
        Look::Button { label, detail, color } => {
            controls::draw_button(painter, area, (label, detail.as_deref()), *color, light);
        }
        Look::Card { color, is_chosen } => {
            draw_lit_plate(&mut painter.pen, area, *color, 0.8 * light);
            if *is_chosen {
                painter.pen.outline(&plate(area), Stroke::glowing(*color, 2.2));
            }
        }
        Look::Field { typing, placeholder } => {
            let caret =
                (light > HOVER_LIGHT).then(|| ACCENT.faded(0.4 + 0.6 * pulse(seconds, 1.0)));
            controls::draw_field(painter, area, (typing, placeholder), caret, light);
        }
        Look::Dial { label, reading, share } => {
            controls::draw_dial(painter, area, (label, reading), *share, light);
        }
        Look::Gauge { share, color } => {
            painter.pen.bar(area.point().into(), area.size().into(), *share, *color);
        }
        Look::Portrait { content, class, color } => {
            let facing = Vec2::from_angle(0.3 * (pulse(seconds, 0.2) - 0.5) - FRAC_PI_2);
            let (spec, radius) = (&content[*class], area.h / 2.0);
            draw_ship_portrait(&mut painter.pen, spec, centre, radius, facing, *color);
        }
        &Look::Icon(ref content, choice) => {
            let color = icons::color_of(choice, content);
            icons::draw(&mut painter.pen, choice, content, centre, area.h / 2.0, color);
        }
        Look::Enemy(content, kind) => {
            draw_enemy_portrait(&mut painter.pen, &content[*kind], centre, area.h / 2.0)
        }
        Look::Spinner => {
            for (radius, rate) in [(area.h / 2.0, 0.7), (area.h / 3.2, -1.1)] {
                let stroke = Stroke::glowing(ACCENT, 2.0);
                painter.pen.arc(centre, radius, seconds * rate * TAU, 0.6 * TAU, stroke);
            }
        }
    }
}

fn draw_panel(pen: &mut Pen, area: Rect, color: Color) {
    let corners = plate(area);
    pen.fill(&corners, palette::SOLID_PANEL.toward(color, 0.025));
    pen.outline(&corners, Stroke::plain(palette::SPACE.toward(color, 0.3), 1.3));
    for (cut, from, to) in [([5, 0], Vec2::Y, Vec2::X), ([2, 3], Vec2::NEG_Y, Vec2::NEG_X)] {
        let [first, second] = cut.map(|index| corners[index]);
        let bracket = [first + from * 18.0, first, second, second + to * 44.0];
        pen.path(&bracket, Stroke::glowing(color, 2.0));
    }
}

fn draw_veil(painter: &mut Painter, veil: Veil) {
    let (size, shade) = (painter.camera.size(), |a| Color { a, ..palette::SPACE });
    let left = page_origin(&painter.camera).x;
    let stops: &[(f32, f32)] = match veil {
        Veil::None => &[],
        Veil::Side => {
            &[(0.0, 0.98), (left + 440.0, 0.95), (left + 580.0, 0.7), (left + 700.0, 0.0)]
        }
        Veil::Full => &[(0.0, 0.88), (size.x, 0.88)],
    };
    for (&(from, dark), &(to, clear)) in stops.iter().zip(stops.iter().skip(1)) {
        let corners =
            [(from, 0.0, dark), (to, 0.0, clear), (to, size.y, clear), (from, size.y, dark)];
        painter.pen.shade(&corners.map(|(x, y, opacity)| (vec2(x, y), shade(opacity))));
    }
}
