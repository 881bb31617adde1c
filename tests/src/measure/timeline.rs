//! A run over wall time, and its picture.

use std::time::Duration;

use hitstop_clock::Pacer;
use plotters::coord::Shift;
use plotters::prelude::*;

const SIZE: (u32, u32) = (960, 640);
/// A curve is thinned to about this many points, keeping its peaks.
const MAX_POINTS: usize = 900;
const COLOURS: [RGBColor; 5] = [
    RGBColor(40, 40, 48),
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(170, 80, 160),
];

type Curve = Vec<(f64, f64)>;
type Drawn<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// The server, or one client.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lane {
    pub name: String,
    /// From and to, in seconds.
    freezes: Vec<(f64, f64)>,
    drained: Option<Duration>,
    lead: Curve,
    error: Curve,
}

impl Lane {
    pub fn named(name: String) -> Lane {
        Lane { name, ..Lane::default() }
    }

    /// A freeze can begin and end between two frames, and then shows only in the time drained.
    pub fn note_pacer(&mut self, at: Duration, pacer: &Pacer) {
        let since = pacer
            .drained()
            .saturating_sub(self.drained.replace(pacer.drained()).unwrap_or(Duration::MAX));
        self.note_freeze(at.saturating_sub(since), since + pacer.hit_freeze_timer());
    }

    pub fn note_freeze(&mut self, at: Duration, length: Duration) {
        let (from, to) = (at.as_secs_f64(), (at + length).as_secs_f64());
        match self.freezes.last_mut() {
            _ if length.is_zero() => {}
            Some((_, end)) if from <= *end => *end = to,
            _ => self.freezes.push((from, to)),
        }
    }

    pub fn note_lead(&mut self, at: Duration, ticks: f64) {
        self.lead.push((at.as_secs_f64(), ticks));
    }

    pub fn note_error(&mut self, at: Duration, units: f32) {
        self.error.push((at.as_secs_f64(), units.into()));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    pub(crate) seconds: f64,
    pub(crate) lanes: Vec<Lane>,
    /// What the lead is measured from.
    pub(crate) lead_caption: &'static str,
}

impl Timeline {
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
            .expect("a string takes any drawing");
        svg
    }

    fn draw(&self, page: &DrawingArea<SVGBackend, Shift>) -> Drawn<()> {
        page.fill(&WHITE)?;
        let panels = page.split_evenly((3, 1));
        self.draw_freezes(&panels[0])?;
        self.draw_curves(&panels[1], self.lead_caption, |lane| &lane.lead)?;
        self.draw_curves(
            &panels[2],
            "Worst error of the own ship or an enemy within 200 units",
            |lane| &lane.error,
        )?;
        page.present()
    }

    fn frame<'a, 'b, 'c>(
        panel: &'a DrawingArea<SVGBackend<'c>, Shift>,
        caption: &str,
    ) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
        let mut builder = ChartBuilder::on(panel);
        builder
            .caption(caption, ("sans-serif", 17))
            .margin(10)
            .x_label_area_size(24)
            .y_label_area_size(64);
        builder
    }

    fn draw_freezes(&self, panel: &DrawingArea<SVGBackend, Shift>) -> Drawn<()> {
        let rows = self.lanes.len() as f64;
        let mut chart = Self::frame(panel, "Frozen, in wall seconds")
            .build_cartesian_2d(0.0..self.seconds, rows - 0.5..-0.5)?;
        let name_at = |row: &f64| {
            self.lanes
                .get(*row as usize)
                .filter(|_| row.fract() == 0.0)
                .map_or_else(String::new, |lane| lane.name.clone())
        };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .disable_y_mesh()
            .y_labels(2 * self.lanes.len())
            .y_label_formatter(&name_at)
            .draw()?;
        for (row, lane) in self.lanes.iter().enumerate() {
            let (middle, style) = (row as f64, colour(row).filled());
            let bars = lane.freezes.iter().map(|&(from, to)| {
                Rectangle::new([(from, middle - 0.3), (to, middle + 0.3)], style)
            });
            chart.draw_series(bars)?;
        }
        Ok(())
    }

    fn draw_curves(
        &self,
        panel: &DrawingArea<SVGBackend, Shift>,
        caption: &str,
        curve: fn(&Lane) -> &Curve,
    ) -> Drawn<()> {
        let values = self.lanes.iter().flat_map(curve).map(|point| point.1);
        let (low, high) =
            values.fold((0.0f64, 1.0f64), |(low, high), value| (low.min(value), high.max(value)));
        let mut chart =
            Self::frame(panel, caption).build_cartesian_2d(0.0..self.seconds, low..high * 1.05)?;
        chart.configure_mesh().max_light_lines(0).y_labels(5).draw()?;
        for (row, points) in
            self.lanes.iter().map(curve).enumerate().filter(|(_, points)| !points.is_empty())
        {
            let groups = points.chunks(points.len().div_ceil(MAX_POINTS));
            let peaks =
                groups.filter_map(|group| group.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)));
            chart.draw_series(LineSeries::new(peaks, colour(row)))?;
        }
        Ok(())
    }
}

/// The first is the server's.
fn colour(row: usize) -> RGBColor {
    COLOURS[if row == 0 { 0 } else { 1 + (row - 1) % (COLOURS.len() - 1) }]
}
