//! How the connection and the two clocks are doing, down the right edge.

mod charts;
mod trace;

use std::iter;

use ggez::graphics::Color;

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
    write_rows(painter, clocks, clock_rows(readings.server, readings.predicted));
    let stages = trace::stages(readings.last_damage.as_ref(), &room.content);
    write_rows(painter, trace, stages.into_iter().map(|stage| (stage, palette::TEXT)));
}

/// The clocks' values, under the names that they have in snapshots.
fn clock_rows(server: Clocks, predicted: Clocks) -> impl Iterator<Item = (String, Color)> {
    let row = |name: &str, server: f32, predicted: f32| {
        (format!("{name:<16}{server:>10.3}{predicted:>12.3}"), palette::TEXT)
    };
    iter::once((format!("{:>26}{:>12}", "server", "prediction"), palette::QUIET_TEXT)).chain([
        row("_hitFreezeTimer", server.hit_freeze_timer, predicted.hit_freeze_timer),
        row("timeDilation", server.time_dilation, predicted.time_dilation),
    ])
}

fn write_rows(painter: &mut Painter, area: Area, rows: impl Iterator<Item = (String, Color)>) {
    for (index, (text, color)) in rows.enumerate() {
        let label = Label::new(text, TEXT_HEIGHT, color).cut_to(area.size.x).flush_left();
        painter.write(area.at(0.0, ROW_HEIGHT * (index as f32 + 0.5)), label);
    }
}
