//! The run over time, as SVG.

use std::io;

use plotters::prelude::*;

use crate::figures::{Percentiles, ServerFigures};
use crate::timeline::TimelineSample;

const SIZE: (u32, u32) = (520, 200);
const INK: RGBColor = RGBColor(104, 112, 130);
const RULE: RGBColor = RGBColor(229, 232, 239);
/// These can be told apart with any colour vision.
const COLOURS: [RGBColor; 3] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(176, 184, 200)];

type Points = Vec<(f64, f64)>;

pub struct ReportChart {
    pub title: &'static str,
    pub unit: &'static str,
    curves: Vec<(&'static str, Points)>,
    seconds: f64,
}

/// The charts that have something to show.
pub fn charts_of(samples: &[TimelineSample]) -> Vec<ReportChart> {
    let curve = |name, read: &dyn Fn(&TimelineSample) -> Option<f64>| {
        (name, samples.iter().filter_map(|sample| Some((sample.at, read(sample)?))).collect())
    };
    let of_server = |name, read: fn(&ServerFigures) -> Option<f64>| {
        curve(name, &|sample| read(sample.figures.server.as_ref()?))
    };
    let spread = |of: fn(&TimelineSample) -> Option<Percentiles>| {
        vec![
            curve("p50", &|sample| Some(of(sample)?.measured()?.p50)),
            curve("p99", &|sample| Some(of(sample)?.measured()?.p99)),
            curve("max", &|sample| Some(of(sample)?.measured()?.max)),
        ]
    };
    let seconds = samples.last().map_or(1.0, |sample| sample.at);
    let chart = |title, unit, mut curves: Vec<(_, Points)>| {
        curves.retain(|(_, points)| points.len() > 1);
        (!curves.is_empty()).then_some(ReportChart { title, unit, curves, seconds })
    };
    let bots = vec![
        curve("playing", &|it| Some(it.playing as f64)),
        curve("failed or dropped", &|it| Some(it.lost as f64)),
    ];
    let snapshots = vec![curve("each bot", &|it| Some(it.figures.snapshots_per_s))];
    let lateness = vec![
        of_server("server ticks", |it| Some(it.overrun_share * 100.0)),
        curve("inputs", &|it| Some(it.figures.late_input_share * 100.0)),
        curve("bots' frames", &|it| Some(it.figures.generator.missed_frame_share * 100.0)),
    ];
    let cpu = vec![
        of_server("server", |it| it.cores),
        curve("generator", &|it| Some(it.figures.generator.cores)),
    ];
    let memory = vec![
        of_server("server", |it| it.memory_mb),
        curve("generator's process", &|it| it.figures.generator.memory_mb),
    ];
    let traffic = vec![
        curve("down", &|it| Some(it.figures.down_bytes_per_s / 1000.0)),
        curve("up", &|it| Some(it.figures.up_bytes_per_s / 1000.0)),
    ];
    let enemies = vec![
        curve("known to each bot", &|it| Some(it.figures.enemies_known)),
        of_server("in each room", |it| Some(it.enemies.checked_div(it.rooms)? as f64)),
    ];
    let charts = [
        chart("Bots", "", bots),
        chart("Snapshots", "a second", snapshots),
        chart("Snapshot gap", "ms", spread(|it| Some(it.figures.snapshot_gap_ms))),
        chart("Round trip", "ms", spread(|it| Some(it.figures.rtt_ms))),
        chart("Server tick", "ms", spread(|it| Some(it.figures.server.as_ref()?.tick_ms))),
        chart("Late", "%", lateness),
        chart("CPU", "cores", cpu),
        chart("Memory", "MB", memory),
        chart("Traffic of each bot", "KB/s", traffic),
        chart("Enemies", "", enemies),
    ];
    charts.into_iter().flatten().collect()
}

impl ReportChart {
    /// Each curve's name, and its colour in CSS.
    pub fn legend(&self) -> impl Iterator<Item = (&'static str, String)> {
        let colours =
            COLOURS.map(|RGBColor(red, green, blue)| format!("rgb({red} {green} {blue})"));
        self.curves.iter().map(|&(name, _)| name).zip(colours)
    }

    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("a string takes any drawing");
        svg
    }

    fn draw(&self, svg: &mut String) -> Result<(), DrawingAreaErrorKind<io::Error>> {
        let values = self.curves.iter().flat_map(|(_, points)| points).map(|point| point.1);
        // The bounds keep the axis drawable, whatever a server's metrics say.
        let top = values.fold(0.0, f64::max).clamp(0.1, 1e12) * 1.1;
        let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let mut plot = ChartBuilder::on(&page)
            .margin(8)
            .margin_right(18)
            .x_label_area_size(20)
            .y_label_area_size(40)
            .build_cartesian_2d(0.0..self.seconds, 0.0..top)?;
        plot.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(RULE)
            .axis_style(RULE)
            .label_style(("sans-serif", 14).into_font().color(&INK))
            .x_labels((self.seconds as usize + 1).min(8))
            .y_labels(6)
            .x_label_formatter(&|&at| format!("{}:{:02}", at as u64 / 60, at as u64 % 60))
            .y_label_formatter(&|value| ((value * 1000.0).round() / 1000.0).to_string())
            .draw()?;
        // The first curve matters most, so it is drawn on top.
        for ((_, points), colour) in self.curves.iter().zip(COLOURS).rev() {
            let points = points.iter().map(|&(at, value)| (at, value.clamp(0.0, top)));
            plot.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
        }
        page.present()
    }
}
