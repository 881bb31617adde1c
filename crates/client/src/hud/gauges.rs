use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::ticks;
use hitstop_protocol::state::Ship;
use hitstop_sim::content::ShipSpec;

use super::MARGIN;
use crate::paint::{Label, Painter, Tint, palette};

const BAR_LEFT: f32 = MARGIN + 64.0;
const BAR_SIZE: Vec2 = Vec2::new(200.0, 12.0);
const ROW_HEIGHT: f32 = 22.0;
const TEXT_HEIGHT: f32 = 16.0;
const LOW_HULL: f32 = 0.3;

struct Gauge {
    title: &'static str,
    share: f32,
    color: Color,
    reading: String,
}

pub fn draw(painter: &mut Painter, ship: &Ship, spec: &ShipSpec) {
    let (vitals, build) = (&ship.vitals, &ship.build);
    let hull_color =
        if vitals.hp < LOW_HULL * build.hp_max { palette::DANGER } else { palette::HULL };
    let gauges = [
        pool("SHIELD", vitals.shield, build.shield_max, palette::SHIELD),
        pool("HULL", vitals.hp, build.hp_max, hull_color),
        boost(ship, spec),
    ];
    let panel = Vec2::new(BAR_LEFT + BAR_SIZE.x + 76.0, 3.0 * ROW_HEIGHT + MARGIN) - MARGIN / 2.0;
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
}

/// Rounded up, so that a ship that still flies never reads 0.
fn pool(title: &'static str, left: f32, most: f32, color: Color) -> Gauge {
    let reading = format!("{:.0}/{most:.0}", left.ceil());
    Gauge { title, share: left / most.max(1.0), color, reading }
}

fn boost(ship: &Ship, spec: &ShipSpec) -> Gauge {
    let (color, reading) = match ship.flight.boost_cooldown {
        0 if ship.vitals.is_flying() => (palette::BOOST, "READY"),
        _ => (palette::BOOST.toward(palette::TROUGH, 0.5), ""),
    };
    let to_go =
        f32::from(ship.flight.boost_cooldown) / f32::from(ticks(spec.boost.cooldown).max(1));
    Gauge { title: "BOOST", share: 1.0 - to_go, color, reading: reading.to_owned() }
}
