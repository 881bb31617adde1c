//! One page that needs no other file, no script and no network.

use super::LoadReport;
use super::charts::{ReportChart, charts_of};
use crate::figures::Percentiles;
use crate::level::LoadLevel;

const STYLE: &str = include_str!("style.css");

/// All text passes through here on its way into the page.
fn tag(name: &str, class: &str, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<{name} class=\"{class}\">{text}</{name}>")
}

fn table(heads: &[&str], rows: impl Iterator<Item = (bool, Vec<String>)>) -> String {
    let heads: String = heads.iter().map(|head| tag("th", "", head)).collect();
    let row = |(is_good, cells): (bool, Vec<String>)| {
        let class = if is_good { "" } else { "bad" };
        format!("<tr>{}</tr>\n", String::from_iter(cells.iter().map(|it| tag("td", class, it))))
    };
    let rows: String = rows.map(row).collect();
    format!("<div class=\"panel\"><table><tr>{heads}</tr>\n{rows}</table></div>")
}

fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "–".to_owned())
}

impl LoadReport {
    pub fn to_html(&self) -> String {
        let level = &self.level;
        let mood = if level.held { "good" } else { "bad" };
        let mut body = vec![
            tag("p", "brand", "Hitstop load test"),
            tag("h1", mood, &self.headline()),
            tag("p", "setup", &self.setup.phrases().join(" · ")),
        ];
        match &self.capacity {
            Some(capacity) => body.push(tag("p", "notice", &capacity.limit)),
            None => body.extend(level.faults().iter().map(|fault| tag("p", "notice fault", fault))),
        }
        body.extend(self.notes.iter().map(|note| tag("p", "notice", note)));
        body.push(format!("<div class=\"cards\">{}</div>", cards(level)));
        if let Some(capacity) = &self.capacity {
            body.extend([tag("h2", "", "Levels"), levels(&capacity.levels)]);
        }
        let charts: String = charts_of(&self.samples).iter().map(figure).collect();
        if !charts.is_empty() {
            body.extend([
                tag("h2", "", "Over time"),
                format!("<div class=\"charts\">{charts}</div>"),
            ]);
        }
        body.extend([tag("h2", "", "Percentiles"), percentiles(level)]);
        if !level.thresholds.is_empty() {
            body.push(tag("h2", "", "Thresholds"));
            body.extend(level.thresholds.iter().map(|check| {
                tag(
                    "p",
                    if check.held { "notice pass" } else { "notice fault" },
                    &check.to_string(),
                )
            }));
        }
        body.push(tag("footer", "", concat!("hitstop-bots ", env!("CARGO_PKG_VERSION"))));
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>Hitstop load test</title>\n<style>\n{STYLE}</style>\n</head>\n\
             <body>\n{}\n</body>\n</html>\n",
            body.join("\n")
        )
    }

    fn headline(&self) -> String {
        let LoadLevel { bots, held, figures, .. } = &self.level;
        let cut_short = if self.interrupted { ", until interrupted" } else { "" };
        match &self.capacity {
            Some(capacity) => format!("Capacity: {}", capacity.answer()),
            None if *held => format!("{bots} bots held for {:.0} s{cut_short}", figures.seconds),
            None => format!("{bots} bots did not hold"),
        }
    }
}

fn cards(level: &LoadLevel) -> String {
    let LoadLevel { connected, failed, dropped, kills, freezes, churn, figures, .. } = level;
    let server = figures.server.as_ref();
    let card = |label, value: String, detail: String| {
        let parts =
            [tag("p", "label", label), tag("p", "value", &value), tag("p", "label", &detail)];
        format!("<div class=\"panel\">{}</div>", parts.concat())
    };
    let traffic = format!("{:.1} KB/s down for each bot", figures.down_bytes_per_s / 1000.0);
    let missed = format!("{} of frames missed", percent(figures.generator.missed_frame_share));
    let cards = [
        Some(card(
            "Connected",
            connected.to_string(),
            format!("{failed} failed, {dropped} dropped"),
        )),
        Some(card("Snapshots", format!("{:.1}/s", figures.snapshots_per_s), traffic)),
        Some(card(
            "Snapshot gap, p99",
            format!("{:.0} ms", figures.snapshot_gap_ms.p99),
            format!("{} of inputs late", percent(figures.late_input_share)),
        )),
        Some(card("Kills", kills.to_string(), format!("{freezes} freezes played"))),
        server.map(|it| {
            let overran = format!("{} of ticks overran", percent(it.overrun_share));
            card("Server tick, p99", format!("{:.2} ms", it.tick_ms.p99), overran)
        }),
        server.map(|it| {
            let memory = it.memory_mb.map_or_else(String::new, |size| format!(", {size:.0} MB"));
            let cores = or_dash(it.cores.map(|cores| format!("{cores:.2} cores")));
            card("Server", cores, format!("{} rooms{memory}", it.rooms))
        }),
        Some(card("Generator", format!("{:.2} cores", figures.generator.cores), missed)),
        (churn.left + churn.crashed > 0).then(|| {
            let crashes = format!("{} crashed, {} rejoined", churn.crashed, churn.rejoined);
            card("Departures", (churn.left + churn.crashed).to_string(), crashes)
        }),
    ];
    cards.into_iter().flatten().collect()
}

fn figure(chart: &ReportChart) -> String {
    let key = |(name, colour)| {
        format!("<i style=\"background:{colour}\"></i>{}", tag("span", "label", name))
    };
    format!(
        "<figure class=\"panel\"><figcaption>{}{}{}</figcaption>{}</figure>\n",
        tag("b", "", chart.title),
        tag("span", "label unit", chart.unit),
        chart.legend().map(key).collect::<String>(),
        chart.to_svg()
    )
}

fn percentiles(LoadLevel { figures, join_ms, .. }: &LoadLevel) -> String {
    let rows = [
        ("Snapshot gap", Some(figures.snapshot_gap_ms)),
        ("Round trip", Some(figures.rtt_ms)),
        ("Server tick", figures.server.as_ref().map(|server| server.tick_ms)),
        ("Joining", Some(*join_ms)),
        ("Delay of the bots' frames", Some(figures.generator.frame_delay_ms)),
    ];
    let rows = rows.into_iter().filter_map(|(name, spread)| {
        let Percentiles { p50, p90, p99, p999, max } = spread?.measured()?;
        let cells = [p50, p90, p99, p999, max].map(|value| format!("{value:.2}"));
        Some((true, [name.to_owned()].into_iter().chain(cells).collect()))
    });
    table(&["Milliseconds", "p50", "p90", "p99", "p99.9", "max"], rows)
}

fn levels(levels: &[LoadLevel]) -> String {
    let heads = [
        "Verdict",
        "Bots",
        "Snapshots/s",
        "Gap p99, ms",
        "Overruns",
        "Server cores",
        "Generator cores",
        "Frames missed",
    ];
    let rows = levels.iter().map(|level @ LoadLevel { figures, .. }| {
        let server = figures.server.as_ref();
        let cells = vec![
            level.verdict(),
            level.bots.to_string(),
            format!("{:.1}", figures.snapshots_per_s),
            format!("{:.0}", figures.snapshot_gap_ms.p99),
            or_dash(server.map(|it| percent(it.overrun_share))),
            or_dash(server.and_then(|it| it.cores).map(|cores| format!("{cores:.2}"))),
            format!("{:.2}", figures.generator.cores),
            percent(figures.generator.missed_frame_share),
        ];
        (level.held, cells)
    });
    table(&heads, rows)
}
