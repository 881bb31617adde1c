use std::fmt;

use super::LoadReport;
use crate::figures::{Figures, ServerFigures};
use crate::level::{Departures, LoadLevel};

impl fmt::Display for LoadReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = rows_of(&self.level);
        if let Some(capacity) = &self.capacity {
            let levels = capacity.levels.iter();
            rows.extend(levels.map(|it| ("level", format!("{} bots: {}", it.bots, it.verdict()))));
        }
        rows.extend(self.notes.iter().map(|note| ("note", note.clone())));
        match &self.capacity {
            Some(it) => rows.extend([("limit", it.limit.clone()), ("capacity", it.answer())]),
            None if self.interrupted => rows.push(("note", "The run was interrupted.".to_owned())),
            None => {}
        }
        let lines: Vec<_> = rows.iter().map(|(label, text)| format!("{label:14}{text}")).collect();
        out.write_str(&lines.join("\n"))
    }
}

fn rows_of(level: &LoadLevel) -> Vec<(&'static str, String)> {
    let LoadLevel { connected, failed, dropped, kills, freezes, figures, .. } = level;
    let Figures { snapshots_per_s, down_bytes_per_s, up_bytes_per_s, generator, .. } = figures;
    let Departures { left, crashed, rejoined, .. } = level.churn;
    let mut rows = vec![
        ("bots", format!("{connected} connected, {failed} failed, {dropped} dropped")),
        ("play", format!("{kills} kills, {freezes} freezes played")),
        (
            "each bot",
            format!(
                "{snapshots_per_s:.1} snapshots/s, {down_bytes_per_s:.0} B/s down, \
                 {up_bytes_per_s:.0} B/s up, {:.0} enemies known",
                figures.enemies_known
            ),
        ),
        ("round trip", figures.rtt_ms.to_string()),
        ("snapshot gap", figures.snapshot_gap_ms.to_string()),
        ("joining", level.join_ms.to_string()),
        ("inputs", format!("{:.2}% late", figures.late_input_share * 100.0)),
    ];
    if left + crashed > 0 {
        rows.push(("churn", format!("{left} left, {crashed} crashed, {rejoined} rejoined")));
    }
    rows.extend(figures.server.iter().flat_map(server_rows));
    let usage = format!(
        "{:.2} cores, {:.2} ms of CPU a bot-second, {:.1}% of frames missed",
        generator.cores,
        generator.cpu_ms_per_bot_s,
        generator.missed_frame_share * 100.0
    );
    rows.push(("generator", usage));
    rows.extend(level.thresholds.iter().map(|check| ("threshold", check.to_string())));
    rows
}

fn server_rows(server: &ServerFigures) -> [(&'static str, String); 2] {
    let ServerFigures { players, rooms, enemies, tick_ms, .. } = server;
    let memory = server.memory_mb.zip(server.memory_growth_mb);
    let parts = [
        Some(format!("{players} players, {rooms} rooms, {enemies} enemies")),
        server.cores.map(|cores| format!("{cores:.2} cores")),
        memory.map(|(size, growth)| format!("{size:.0} MB ({growth:+.0})")),
    ];
    [
        ("server", Vec::from_iter(parts.into_iter().flatten()).join(", ")),
        ("server tick", format!("{tick_ms:.2}, {:.2}% overran", server.overrun_share * 100.0)),
    ]
}
