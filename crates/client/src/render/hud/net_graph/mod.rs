//! How the connection and the two clocks are doing, down the right edge.

mod charts;
mod trace;

use std::collections::BTreeMap;

use glam::Vec2;
use hitstop_protocol::NetworkPath;

use super::area::Area;
use super::trim::{self, small_print};
use crate::paint::{Label, Painter, Stroke, Tint, isolated, palette};
use crate::view::readings::{Clocks, NetReadings};
use crate::view::room::RoomScene;

const PADDING: f32 = 10.0;
const TEXT_HEIGHT: f32 = 13.0;
const ROW_HEIGHT: f32 = 14.0;
/// The charts give up a row of this for each kind of path in use.
const CHARTS_AND_PATHS_HEIGHT: f32 = 239.0;

pub fn draw(painter: &mut Painter, area: Area, readings: &NetReadings, room: &RoomScene) {
    let rim = Stroke::plain(palette::QUIET_TEXT.faded(0.6), 1.2);
    trim::plate(&mut painter.pen, area, palette::SPACE, rim);
    let inside = area.grown(-PADDING);
    let below = |top| inside.part(0.0, top, inside.size.x, inside.size.y - top);
    let clocks = below(CHARTS_AND_PATHS_HEIGHT);
    let trace = below(CHARTS_AND_PATHS_HEIGHT + 3.0 * ROW_HEIGHT + 26.0);
    let paths = names_by_path(room);
    let charts_height = CHARTS_AND_PATHS_HEIGHT - ROW_HEIGHT * paths.len() as f32 - 4.0;

    painter
        .write(trace.at(0.0, -9.0), small_print("last damage", palette::QUIET_TEXT).flush_left());
    charts::draw(painter, inside.part(0.0, 0.0, inside.size.x, charts_height), readings);
    let paths = paths.into_iter().map(|(path, names)| (path.name(), names.join(", ")));
    draw_rows(painter, below(charts_height), 50.0, paths);
    draw_clocks(painter, clocks, [readings.server, readings.predicted]);
    let stages = trace::stages(readings.last_damage.as_ref(), &room.content);
    draw_rows(painter, trace, 90.0, stages);
}

fn names_by_path(room: &RoomScene) -> BTreeMap<NetworkPath, Vec<String>> {
    let mut paths = BTreeMap::<_, Vec<_>>::new();
    for member in room.roster.values() {
        paths.entry(member.path).or_default().push(isolated(&member.name).to_string());
    }
    paths
}

/// Each row is a name, and a value that stands `indent` to its right.
fn draw_rows(
    painter: &mut Painter,
    area: Area,
    indent: f32,
    rows: impl IntoIterator<Item = (&'static str, String)>,
) {
    for (row, (name, value)) in rows.into_iter().enumerate() {
        let name = Label::new(name, TEXT_HEIGHT, palette::QUIET_TEXT);
        painter.write(cell(area, 0.0, row), name.flush_left());
        let value = Label::new(value, TEXT_HEIGHT, palette::TEXT).cut_to(area.size.x - indent);
        painter.write(cell(area, indent, row), value.flush_left());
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
