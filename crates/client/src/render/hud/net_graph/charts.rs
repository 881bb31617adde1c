//! The last seconds of each reading, with the freezes marked across them all.

use ggez::graphics::Color;
use glam::Vec2;

use super::{ROW_HEIGHT, TEXT_HEIGHT};
use crate::paint::{Label, Painter, Pen, Tint, palette};
use crate::render::hud::area::Area;
use crate::view::readings::{NetReadings, NetSample, WINDOW_SECONDS};

struct Chart {
    name: &'static str,
    value: fn(&NetSample) -> f32,
    /// The top of the chart, until a value is higher.
    least_scale: f32,
    color: Color,
    reading: fn(&NetReadings) -> String,
}

const CHARTS: [Chart; 6] = [
    Chart {
        name: "ping",
        value: |sample| sample.round_trip,
        least_scale: 0.1,
        color: palette::WEAPON,
        reading: |it| format!("{:.0} ms", 1000.0 * it.over(1.0).round_trip),
    },
    Chart {
        name: "loss",
        value: NetSample::loss,
        least_scale: 1.0,
        color: palette::DANGER,
        reading: |it| format!("{:.1}%", 100.0 * it.over(WINDOW_SECONDS).loss()),
    },
    Chart {
        name: "down",
        value: NetSample::down_rate,
        least_scale: 20_000.0,
        color: palette::XP,
        reading: |it| format!("{:.1} KB/s", it.over(1.0).down_rate() / 1000.0),
    },
    Chart {
        name: "up",
        value: NetSample::up_rate,
        least_scale: 4000.0,
        color: palette::HULL,
        reading: |it| format!("{:.1} KB/s", it.over(1.0).up_rate() / 1000.0),
    },
    Chart {
        name: "corrections",
        value: NetSample::correction_rate,
        least_scale: 30.0,
        color: palette::BOOST,
        reading: |it| {
            format!("{:.0}/s, last {:.1} units", it.over(1.0).correction_rate(), it.last_correction)
        },
    },
    Chart {
        name: "frame rate",
        value: NetSample::frame_rate,
        least_scale: 60.0,
        color: palette::WARP,
        reading: |it| format!("{:.0} fps", it.over(1.0).frame_rate()),
    },
];

pub fn draw(painter: &mut Painter, area: Area, readings: &NetReadings) {
    let pitch = (area.size.y - ROW_HEIGHT - 4.0) / CHARTS.len() as f32;
    let row = |index: usize| area.part(0.0, ROW_HEIGHT + pitch * index as f32, area.size.x, pitch);
    for (index, chart) in CHARTS.iter().enumerate() {
        let plot = row(index).part(0.0, ROW_HEIGHT + 1.0, area.size.x, pitch - ROW_HEIGHT - 2.0);
        draw_plot(&mut painter.pen, plot, chart, readings);
    }
    let label = |text: String, color| Label::new(text, TEXT_HEIGHT, color);
    let legend = format!("last {WINDOW_SECONDS} s; upright lines are freezes");
    painter.write(area.at(0.0, 4.0), label(legend, palette::QUIET_TEXT).flush_left());
    for (index, chart) in CHARTS.iter().enumerate() {
        let at = |x| row(index).at(x, ROW_HEIGHT / 2.0 + 1.0);
        painter.write(at(0.0), label(chart.name.to_owned(), chart.color).flush_left());
        let reading = label((chart.reading)(readings), palette::TEXT).cut_to(0.7 * area.size.x);
        painter.write(at(area.size.x), reading.flush_right());
    }
}

fn draw_plot(pen: &mut Pen, plot: Area, chart: &Chart, readings: &NetReadings) {
    pen.rectangle(plot.top_left, plot.size, palette::TROUGH.faded(0.7));
    let scale = readings.newest_first().map(chart.value).fold(chart.least_scale, f32::max);
    let mut right = plot.size.x;
    for sample in readings.newest_first() {
        let width = (plot.size.x * sample.seconds / WINDOW_SECONDS).min(right);
        let size = Vec2::new(width, plot.size.y * (chart.value)(sample) / scale);
        right -= width;
        pen.rectangle(plot.at(right, plot.size.y - size.y), size, chart.color.faded(0.7));
        if sample.freezes > 0 {
            pen.rectangle(plot.at(right, 0.0), plot.size.with_x(1.0), palette::TEXT.faded(0.3));
        }
    }
}
