//! The player's ship, in the top left corner.

use std::f32::consts::{FRAC_PI_2, TAU};

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Pickup, Ship};
use hitstop_protocol::ticks;
use hitstop_sim::Content;

use super::area::Area;
use super::condition::Condition;
use super::trim::{self, title};
use crate::paint::{Painter, Pen, Stroke, Tint, palette, star};
use crate::render::world::{draw_ship_portrait, emblems};
use crate::view::figures::short;

const BADGE_RADIUS: f32 = 35.0;
const BARS_LEFT: f32 = 72.0;
const BAR_WIDTH: f32 = 156.0;
const READING_WIDTH: f32 = 46.0;
/// A bar has a cell for so many points, so that an upgrade shows.
const POINTS_PER_CELL: f32 = 20.0;
const MAX_CELLS: f32 = 20.0;

pub fn draw(painter: &mut Painter, area: Area, ship: &Ship, content: &Content) {
    let (vitals, build, condition) = (&ship.vitals, &ship.build, Condition::of(ship, content));
    trim::veil(&mut painter.pen, area.part(32.0, 2.0, area.size.x - 32.0, area.size.y - 2.0));
    draw_badge(&mut painter.pen, area.at(32.0, 36.0), ship, content);

    let shield = area.part(BARS_LEFT + 5.0, 8.0, BAR_WIDTH, 8.0);
    draw_pool(painter, shield, vitals.shield, build.shield_max, palette::SHIELD);
    let hull = area.part(BARS_LEFT, 24.0, BAR_WIDTH, 15.0);
    draw_pool(painter, hull, vitals.hp, build.hp_max, condition.hull_color());

    let chip = |left| area.part(BARS_LEFT + left, 48.0, 76.0, 18.0);
    draw_ability(painter, chip(-7.0), "boost", condition.boost, palette::BOOST);
    let ability = content[build.class].ability.as_ref().map_or("warp", |it| &it.name);
    draw_ability(painter, chip(71.0), ability, condition.warp, palette::WARP);

    let tokens = vitals.defiance_tokens;
    let color = if tokens > 0 { palette::DEFIANCE } else { palette::QUIET_TEXT.faded(0.6) };
    emblems::draw(&mut painter.pen, Pickup::DefianceToken, area.at(236.0, 57.0), 7.0, color);
    painter.write(area.at(246.0, 57.0), title(tokens.to_string(), 15.0, color).flush_left());
}

/// Star Power drains around its rim.
fn draw_badge(pen: &mut Pen, centre: Vec2, ship: &Ship, content: &Content) {
    let color = if ship.vitals.is_flying() { palette::seat(ship.id) } else { palette::DANGER };
    let rim: Vec<_> = star(3, 1.0).iter().map(|&at| centre + at * BADGE_RADIUS).collect();
    pen.fill(&rim, palette::SPACE);
    pen.outline(&rim, Stroke::glowing(color.faded(0.8), 1.5));
    draw_ship_portrait(pen, &content[ship.build.class], centre, 20.0, Vec2::NEG_Y, color);
    if ship.vitals.star_power_left > 0 {
        let whole = ticks(content.abilities.star_power.seconds).max(ship.vitals.star_power_left);
        let sweep = TAU * f32::from(ship.vitals.star_power_left) / f32::from(whole);
        pen.arc(centre, 26.0, -FRAC_PI_2, sweep, Stroke::glowing(palette::STAR_POWER, 3.0));
    }
}

/// Rounded up, so that a ship that still flies never reads 0.
fn draw_pool(painter: &mut Painter, bar: Area, left: f32, most: f32, color: Color) {
    trim::bar(&mut painter.pen, bar, left / most.max(1.0), color);
    let cells = (most / POINTS_PER_CELL).round().min(MAX_CELLS) as u8;
    trim::notch(&mut painter.pen, bar, cells, color);
    let (text, height) = (short(left.ceil().into()), 9.0 + 0.7 * bar.size.y);
    let shrink = (READING_WIDTH / title(&text, height, color).width()).min(1.0);
    let reading = title(text, (height * shrink).floor(), color);
    let at = bar.at(bar.size.x + 6.0, bar.size.y / 2.0);
    painter.write(at, reading.flush_left());
}

fn draw_ability(painter: &mut Painter, chip: Area, word: &str, readiness: f32, color: Color) {
    let (pen, is_ready) = (&mut painter.pen, readiness >= 1.0);
    pen.fill(&trim::leaning(chip, readiness), palette::SPACE.toward(color, 0.3));
    let rim = if is_ready { color } else { palette::QUIET_TEXT.faded(0.5) };
    pen.outline(&trim::leaning(chip, 1.0), Stroke::plain(rim, 1.3));
    let ink = if is_ready { color.toward(Color::WHITE, 0.4) } else { palette::QUIET_TEXT };
    painter.write(chip.centre(), title(word, 15.0, ink).cut_to(chip.size.x - 4.0));
}
