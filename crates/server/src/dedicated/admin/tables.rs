//! Answers for a person to read. Players' text comes last in a row, where its width moves no column.

use std::time::Duration;

use crate::dedicated::access::{AccessList, SanctionEntry, SanctionKind};
use crate::{Overview, PlayerOverview, RecentPlayer, RoomOverview};

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn status(server: &Overview) -> String {
    let Overview { version, protocol, players, max_players, held_seats, spectators, .. } = server;
    let span = |seconds| humantime::format_duration(Duration::from_secs(seconds)).to_string();
    let state = match server.drain_seconds_left {
        Some(left) => format!("draining, for at most {}", span(left)),
        None if server.busy => "busy: ticks are overrunning, so new rooms are refused".to_owned(),
        None => "open".to_owned(),
    };
    let megabytes = |bytes: u64| bytes as f64 / 1e6;
    let traffic = format!(
        "{:.1} MB in, {:.1} MB out, {} datagrams refused",
        megabytes(server.bytes_received),
        megabytes(server.bytes_sent),
        server.refused_datagrams
    );
    let rooms = format!(
        "{} on {}, {} failed",
        server.rooms,
        count(server.threads, "thread"),
        server.rooms_failed
    );
    let rows = [
        ("name", server.name.clone()),
        ("version", format!("{version} (protocol {protocol})")),
        ("state", state),
        ("uptime", span(server.uptime_seconds)),
        (
            "players",
            format!("{players} of {max_players}, {held_seats} held, {spectators} watching"),
        ),
        ("rooms", rooms),
        ("enemies", server.enemies.to_string()),
        ("traffic", traffic),
    ];
    table(rows.map(|(title, value)| [title.to_owned(), value]))
}

pub(super) fn players(players: &[PlayerOverview]) -> String {
    let titles = ["ID", "ROOM", "ROLE", "PING", "LOSS", "PATH", "ADDRESS", "KEY", "NAME"];
    titled(
        titles,
        "no players",
        players.iter().map(|player| {
            [
                or_dash(player.id),
                player.room.to_string(),
                match (player.spectator, player.id) {
                    _ if player.muted => "muted",
                    (true, _) => "spectator",
                    (false, Some(_)) => "pilot",
                    (false, None) => "held",
                }
                .to_owned(),
                or_dash(player.rtt_ms.map(|millis| format!("{millis:.0} ms"))),
                format!("{:.0}%", 100.0 * player.loss),
                player.path.name().to_owned(),
                player.address.to_string(),
                player.key.clone(),
                player.name.to_string(),
            ]
        }),
    )
}

pub(super) fn rooms(rooms: &[RoomOverview]) -> String {
    let titles = [
        "ID", "KIND", "PLAYERS", "WATCHING", "STATE", "LEVEL", "ENEMIES", "SPEED", "THREAD", "NAME",
    ];
    titled(
        titles,
        "no rooms",
        rooms.iter().map(|room| {
            [
                room.id.to_string(),
                match (&room.name, room.locked) {
                    (None, _) => "public",
                    (Some(_), false) => "named",
                    (Some(_), true) => "locked",
                }
                .to_owned(),
                room.players.to_string(),
                room.spectators.to_string(),
                format!("{:?}", room.activity).to_lowercase(),
                or_dash(room.level),
                room.enemies.to_string(),
                room.test_speed.to_string(),
                room.thread.to_string(),
                or_dash(room.name.as_ref()),
            ]
        }),
    )
}

pub(super) fn recent_players(recent_players: &[RecentPlayer]) -> String {
    let ago = |seconds| format!("{} ago", humantime::format_duration(Duration::from_secs(seconds)));
    titled(
        ["ID", "ROOM", "LEFT", "ADDRESS", "KEY", "NAME"],
        "nobody has left since the start",
        recent_players.iter().map(|it| {
            [
                it.id.to_string(),
                it.room.to_string(),
                or_dash(it.left_seconds_ago.map(ago)),
                it.address.to_string(),
                it.key.to_string(),
                it.name.to_string(),
            ]
        }),
    )
}

pub(super) fn entries(kind: SanctionKind, entries: &[SanctionEntry]) -> String {
    titled(
        ["WHO", "UNTIL", "NOTE"],
        &format!("no {}s", kind.word()),
        entries.iter().map(|SanctionEntry { who, until, note, .. }| {
            [
                who.to_string(),
                or_dash(until.map(humantime::format_rfc3339_seconds)),
                or_dash(note.as_ref()),
            ]
        }),
    )
}

pub(super) fn allow_list(list: &AccessList) -> String {
    let state = match list.is_allow_only() {
        true => "the allow list is on: only these may join",
        false => "the allow list is off; `allow on` admits only these",
    };
    list.allowed.iter().fold(state.to_owned(), |text, subject| format!("{text}\n  {subject}"))
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}

fn titled<const N: usize>(
    titles: [&str; N],
    if_empty: &str,
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> String {
    if rows.len() == 0 {
        return if_empty.to_owned();
    }
    table([titles.map(String::from)].into_iter().chain(rows))
}

fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
