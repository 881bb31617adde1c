//! The end of a run: its outcome, what each player did, and when the next begins.

use std::collections::BTreeMap;

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Record, RunPhase};

use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::play::Play;
use crate::room::Room;

const WIDTH: f32 = 1080.0;
const PADDING: f32 = 30.0;
const TABLE_TOP: f32 = 150.0;
const FOOTER_HEIGHT: f32 = 76.0;
const ROW_HEIGHT: f32 = 28.0;
const COLUMN_WIDTH: f32 = 112.0;
const MOST_ROWS: usize = 12;
const COLUMNS: [&str; 7] =
    ["KILLS", "ELITES", "DAMAGE", "TAKEN", "BEST STREAK", "LOWEST HULL", "DEFIANCES"];

pub fn draw(painter: &mut Painter, play: &Play, room: &Room) {
    let RunPhase::Ended { victory, until } = room.scene.run.phase else { return };
    let (title, color) =
        if victory { ("VICTORY", palette::BOOST) } else { ("DEFEAT", palette::DANGER) };
    let rows = ranking(&play.results, room.own_id);
    let size = Vec2::new(WIDTH, TABLE_TOP + rows.len() as f32 * ROW_HEIGHT + FOOTER_HEIGHT);
    let top_left = painter.camera.centre() - size / 2.0;
    painter.pen.panel(top_left, size, palette::SOLID_PANEL, Stroke::glowing(color.faded(0.8), 2.0));

    let middle = |y: f32| top_left + Vec2::new(WIDTH / 2.0, y);
    painter.write(middle(52.0), Label::new(title, 64.0, color));
    let summary = Label::new(summary(room, victory), 19.0, palette::TEXT);
    painter.write(middle(102.0), summary.cut_to(WIDTH - 2.0 * PADDING));

    let mut start = top_left + Vec2::new(PADDING, TABLE_TOP);
    draw_row(painter, start, "PILOT", COLUMNS.map(String::from), 15.0, palette::QUIET_TEXT);
    for (ship, record) in rows {
        start.y += ROW_HEIGHT;
        if ship == room.own_id {
            let band = Vec2::new(WIDTH - 2.0 * PADDING + 20.0, ROW_HEIGHT);
            painter.pen.rectangle(start - Vec2::new(10.0, ROW_HEIGHT / 2.0), band, palette::TROUGH);
        }
        draw_row(painter, start, room.name_of(ship), cells(record), 18.0, palette::seat(ship));
    }
    let wait = format!("Next run in {}", room.seconds_to(until).ceil().max(1.0));
    painter.write(middle(size.y - PADDING), Label::new(wait, 20.0, palette::TEXT));
}

fn summary(room: &Room, victory: bool) -> String {
    let squad = format!("Squad level {}", u32::from(room.scene.run.level_ups) + 1);
    match room.level().filter(|_| !victory) {
        Some((_, level)) => format!("{squad}  ·  Lost in {}", level.name),
        None => squad,
    }
}

/// By damage dealt. In a squad too large for the table, the last row is kept for the player.
fn ranking(results: &BTreeMap<ShipId, Record>, own_id: ShipId) -> Vec<(ShipId, &Record)> {
    let mut rows: Vec<_> = results.iter().map(|(&ship, record)| (ship, record)).collect();
    rows.sort_by(|(_, a), (_, b)| b.damage_dealt.total_cmp(&a.damage_dealt));
    if let Some(own) = rows.iter().position(|&(ship, _)| ship == own_id) {
        rows.swap(own, own.min(MOST_ROWS - 1));
    }
    rows.truncate(MOST_ROWS);
    rows
}

fn cells(record: &Record) -> [String; COLUMNS.len()] {
    [
        record.kills.to_string(),
        record.elite_kills.to_string(),
        format!("{:.0}", record.damage_dealt),
        format!("{:.0}", record.damage_taken),
        record.best_streak.to_string(),
        format!("{:.0}%", 100.0 * record.lowest_hull),
        record.defiances_used.to_string(),
    ]
}

fn draw_row(
    painter: &mut Painter,
    start: Vec2,
    name: &str,
    cells: [String; COLUMNS.len()],
    height: f32,
    color: Color,
) {
    painter.write(start, Label::new(name, height, color).flush_left());
    for (from_right, cell) in cells.into_iter().rev().enumerate() {
        let right = start + Vec2::X * (WIDTH - 2.0 * PADDING - from_right as f32 * COLUMN_WIDTH);
        painter.write(right, Label::new(cell, height, color).cut_to(COLUMN_WIDTH).flush_right());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_leads_with_the_most_damage_and_always_has_the_player() {
        let record = |seat: u8| Record { damage_dealt: seat.into(), ..Record::default() };
        let results = (0..32).map(|seat| (ShipId(seat), record(seat))).collect();
        let seats: Vec<u8> = ranking(&results, ShipId(3)).iter().map(|(ship, _)| ship.0).collect();
        assert_eq!((seats.len(), seats[0], seats[MOST_ROWS - 1]), (MOST_ROWS, 31, 3));
    }
}
