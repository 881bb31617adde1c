use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::{TICK_SECONDS, ticks};
use hitstop_protocol::state::{Pickup, Ship};
use hitstop_sim::Content;

use super::MARGIN;
use crate::paint::{Label, Painter, Tint, palette};
use crate::world::emblems;

const BAR_LEFT: f32 = MARGIN + 64.0;
const BAR_SIZE: Vec2 = Vec2::new(200.0, 12.0);
const ROW_HEIGHT: f32 = 22.0;
const TEXT_HEIGHT: f32 = 16.0;
const LOW_HULL: f32 = 0.3;
const MOST_TOKEN_SIGNS: u8 = 9;
pub const BOTTOM: f32 = MARGIN + 5.0 * ROW_HEIGHT;

struct Gauge {
    title: &'static str,
    share: f32,
    color: Color,
    reading: String,
}

pub fn draw(painter: &mut Painter, ship: &Ship, content: &Content) {
    let (vitals, build) = (&ship.vitals, &ship.build);
    let hull_color =
        if vitals.hp < LOW_HULL * build.hp_max { palette::DANGER } else { palette::HULL };
    let gauges = [
        pool("SHIELD", vitals.shield, build.shield_max, palette::SHIELD),
        pool("HULL", vitals.hp, build.hp_max, hull_color),
        ability(
            "BOOST",
            ship,
            ship.flight.boost_cooldown,
            content[build.class].boost.cooldown,
            palette::BOOST,
        ),
        ability(
            "WARP",
            ship,
            ship.flight.warp_cooldown,
            content.abilities.warp.cooldown,
            palette::WARP,
        ),
    ];
    let panel = Vec2::new(BAR_LEFT + BAR_SIZE.x + 76.0, BOTTOM) - MARGIN / 2.0;
    painter.pen.rectangle(Vec2::splat(MARGIN / 2.0), panel, palette::PANEL);

    for (row, Gauge { title, share, color, reading }) in gauges.into_iter().enumerate() {
        let top = MARGIN + row as f32 * ROW_HEIGHT;
        let middle = top + BAR_SIZE.y / 2.0;
        painter.pen.bar(Vec2::new(BAR_LEFT, top), BAR_SIZE, share, color);
        let title = Label::new(title, TEXT_HEIGHT, palette::QUIET_TEXT).flush_left();
        painter.write(Vec2::new(MARGIN, middle), title);
        let reading = Label::new(reading, TEXT_HEIGHT, palette::TEXT).flush_left();
        painter.write(Vec2::new(BAR_LEFT + BAR_SIZE.x + 8.0, middle), reading);
    }
    draw_charms(painter, ship, BOTTOM - ROW_HEIGHT + BAR_SIZE.y / 2.0);
}

/// The Death Defiance tokens, and Star Power while it lasts.
fn draw_charms(painter: &mut Painter, ship: &Ship, middle: f32) {
    let title = Label::new("DEFY", TEXT_HEIGHT, palette::QUIET_TEXT).flush_left();
    painter.write(Vec2::new(MARGIN, middle), title);
    let tokens = ship.vitals.defiance_tokens;
    let color = if tokens > 0 { palette::DEFIANCE } else { palette::TROUGH };
    for token in 0..tokens.clamp(1, MOST_TOKEN_SIGNS) {
        let centre = Vec2::new(BAR_LEFT + 7.0 + 18.0 * f32::from(token), middle);
        emblems::draw(&mut painter.pen, Pickup::DefianceToken, centre, 7.0, color);
    }
    if ship.vitals.star_power_left > 0 {
        let text = format!("STAR {:.1} s", f32::from(ship.vitals.star_power_left) * TICK_SECONDS);
        let label = Label::new(text, TEXT_HEIGHT, palette::STAR_POWER).flush_right();
        painter.write(Vec2::new(BAR_LEFT + BAR_SIZE.x + 64.0, middle), label);
    }
}

/// Rounded up, so that a ship that still flies never reads 0.
fn pool(title: &'static str, left: f32, most: f32, color: Color) -> Gauge {
    let reading = format!("{:.0}/{most:.0}", left.ceil());
    Gauge { title, share: left / most.max(1.0), color, reading }
}

fn ability(
    title: &'static str,
    ship: &Ship,
    ticks_left: u16,
    cooldown: f32,
    color: Color,
) -> Gauge {
    let (color, reading) = match ticks_left {
        0 if ship.vitals.is_flying() => (color, "READY"),
        _ => (color.toward(palette::TROUGH, 0.5), ""),
    };
    let to_go = f32::from(ticks_left) / f32::from(ticks(cooldown).max(1));
    Gauge { title, share: 1.0 - to_go, color, reading: reading.to_owned() }
}
