//! How the connection and the two clocks are doing, down the right edge.

mod charts;
mod trace;

use glam::Vec2;

use super::area::Area;
use super::trim::{self, small_print};
use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::view::readings::{Clocks, NetReadings};
use crate::view::room::RoomScene;

const PADDING: f32 = 10.0;
const TEXT_HEIGHT: f32 = 13.0;
const ROW_HEIGHT: f32 = 14.0;
const CHARTS_HEIGHT: f32 = 225.0;

pub fn draw(painter: &mut Painter, area: Area, readings: &NetReadings, room: &RoomScene) {
    let rim = Stroke::plain(palette::QUIET_TEXT.faded(0.6), 1.2);
    trim::plate(&mut painter.pen, area, palette::SPACE, rim);
    let inside = area.grown(-PADDING);
    let below = |top| inside.part(0.0, top, inside.size.x, inside.size.y - top);
    let (clocks, trace) = (below(CHARTS_HEIGHT), below(CHARTS_HEIGHT + 3.0 * ROW_HEIGHT + 26.0));

    painter
        .write(trace.at(0.0, -9.0), small_print("last damage", palette::QUIET_TEXT).flush_left());
    charts::draw(painter, inside.part(0.0, 0.0, inside.size.x, CHARTS_HEIGHT), readings);
    draw_clocks(painter, clocks, [readings.server, readings.predicted]);
    let stages = trace::stages(readings.last_damage.as_ref(), &room.content);
    for (row, (stage, value)) in stages.into_iter().enumerate() {
        let name = Label::new(stage, TEXT_HEIGHT, palette::QUIET_TEXT);
        painter.write(cell(trace, 0.0, row), name.flush_left());
        let value = Label::new(value, TEXT_HEIGHT, palette::TEXT).cut_to(trace.size.x - 90.0);
        painter.write(cell(trace, 90.0, row), value.flush_left());
    }
}

/// The clocks' values, under the names that they have in snapshots.
fn draw_clocks(painter: &mut Painter, area: Area, clocks: [Clocks; 2]) {
    let quiet = |text| Label::new(text, TEXT_HEIGHT, palette::QUIET_TEXT);
    for (row, name) in (1..).zip(["_hitFreezeTimer", "timeDilation"]) {
        painter.write(cell(area, 0.0, row), quiet(name).flush_left());
    }
    let columns = [("server", area.size.x - 84.0), ("prediction", area.size.x)];
    for ((heading, right), clock) in columns.into_iter().zip(clocks) {
        painter.write(cell(area, right, 0), quiet(heading).flush_right());
        for (row, value) in (1..).zip([clock.hit_freeze_timer, clock.time_dilation]) {
            let value = Label::new(format!("{value:.3}"), TEXT_HEIGHT, palette::TEXT);
            painter.write(cell(area, right, row), value.flush_right());
        }
    }
}

fn cell(area: Area, x: f32, row: usize) -> Vec2 {
    area.at(x, ROW_HEIGHT * (row as f32 + 0.5))
}
