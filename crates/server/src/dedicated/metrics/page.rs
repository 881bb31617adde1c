//! The text of `/metrics`. Its series are fixed: none is for one room, player or address.

use std::sync::atomic::AtomicU32;

use prometheus_client::encoding::text::encode_registry;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;

use super::{Ticks, is_healthy};
use crate::{Activity, Overview, PlayerOverview, Remote, RoomOverview};

pub const MEDIA_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

pub fn render(ticks: &Ticks, remote: &Remote) -> String {
    let (overview, rooms, players) = remote.with_sessions(|sessions, now| {
        (sessions.overview(now), sessions.rooms(), sessions.players())
    });
    let mut registry = Registry::default();
    let page = registry.sub_registry_with_prefix("hitstop");
    ticks.register(page);
    register_overview(page, &overview, is_healthy(remote));
    register_play(page, &rooms, &players);
    register_process(registry.sub_registry_with_prefix("process"));

    let mut text = String::new();
    encode_registry(&mut text, &registry).expect("a string takes any text");
    as_prometheus_text(&text)
}

fn register_overview(page: &mut Registry, server: &Overview, is_healthy: bool) {
    for (name, help, value) in [
        ("players", "Connected pilots", server.players),
        ("held_seats", "Seats kept for pilots who dropped", server.held_seats),
        ("spectators", "Connected spectators", server.spectators),
        ("max_players", "The limit on pilots, held seats and spectators", server.max_players),
        ("rooms", "Open rooms", server.rooms),
        ("enemies", "Live enemies, in all rooms", server.enemies),
        ("threads", "Threads that run rooms", server.threads),
        ("healthy", "0 while a thread is stalled", is_healthy.into()),
        ("busy", "1 while new rooms are refused for load", server.busy.into()),
        ("draining", "1 once a drain has begun", server.drain_seconds_left.is_some().into()),
    ] {
        page.register(name, help, ConstGauge::new(value));
    }
    for (name, help, value) in [
        ("rooms_failed", "Rooms closed by a panic", server.rooms_failed),
        ("resyncs", "Full snapshots sent to repair a client's world", server.resyncs),
        ("received_bytes", "UDP payload received", server.bytes_received),
        ("sent_bytes", "UDP payload sent", server.bytes_sent),
        ("refused_datagrams", "Junk, forged, replayed or over a limit", server.refused_datagrams),
    ] {
        page.register(name, help, ConstCounter::new(value));
    }
    let labels =
        [("version", server.version.to_owned()), ("protocol", server.protocol.to_string())];
    page.sub_registry_with_labels(labels.into_iter().map(|(key, text)| (key.into(), text.into())))
        .register("build_info", "The running release", ConstGauge::new(1));
}

fn register_play(page: &mut Registry, rooms: &[RoomOverview], players: &[PlayerOverview]) {
    let connected = || players.iter().filter(|player| player.id.is_some());
    let fighting = rooms.iter().filter(|room| room.activity == Activity::Fighting);
    let round_trips = connected().filter_map(|player| Some(player.rtt_ms? / 1000.0)).collect();
    let losses = connected().map(|player| player.loss).collect();
    let frozen_shares = fighting.map(|room| room.frozen_share).collect();
    for (name, help, values) in [
        ("round_trip_seconds", "Round trip, over the connected", round_trips),
        ("snapshot_loss_ratio", "Share of recent snapshots lost, over the connected", losses),
        (
            "frozen_ratio",
            "Share of the last second in hit-stop, over fighting rooms",
            frozen_shares,
        ),
    ] {
        let family = Family::<_, Gauge<f32, AtomicU32>>::default();
        for (stat, value) in spread(values).into_iter().flatten() {
            family.get_or_create(&[("stat", stat)]).set(value);
        }
        page.register(name, help, family);
    }
}

/// `None` for no values, so that a graph shows a gap and not a perfect link.
fn spread(mut values: Vec<f32>) -> Option<[(&'static str, f32); 3]> {
    values.sort_by(f32::total_cmp);
    let (median, max) = (*values.get(values.len() / 2)?, *values.last()?);
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    Some([("mean", mean), ("median", median), ("max", max)])
}

fn register_process(page: &mut Registry) {
    if let Ok(cpu) = cpu_time::ProcessTime::try_now() {
        let seconds = ConstCounter::new(cpu.as_duration().as_secs_f64());
        page.register("cpu_seconds", "User and system CPU time", seconds);
    }
    if let Some(memory) = memory_stats::memory_stats() {
        let bytes = ConstGauge::new(memory.physical_mem as u64);
        page.register("resident_memory_bytes", "Resident memory", bytes);
    }
}

/// The library writes OpenMetrics, which leaves `_total` out of a counter's `HELP` and `TYPE` lines.
/// The older format, which every scraper and `promtool` reads, wants it there.
fn as_prometheus_text(open_metrics: &str) -> String {
    let declared = open_metrics.lines().filter_map(|line| line.strip_prefix("# TYPE "));
    let counters = declared.filter_map(|declaration| declaration.strip_suffix(" counter"));
    counters.fold(open_metrics.to_owned(), |text, name| {
        text.replace(&format!(" {name} "), &format!(" {name}_total "))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bad_link_moves_the_mean_and_the_max_but_not_the_median() {
        let expected = [("mean", 4.0), ("median", 2.0), ("max", 9.0)];
        assert_eq!(spread(vec![9.0, 1.0, 2.0]), Some(expected));
        assert_eq!(spread(Vec::new()), None);
    }
}
