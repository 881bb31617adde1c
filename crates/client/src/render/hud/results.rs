//! The end of a run in a replay: its outcome, and what each player did.

use std::collections::BTreeMap;

use glam::Vec2;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Record, RunPhase};

use super::area::Area;
use super::trim::{self, title};
use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::render::world::draw_ship_portrait;
use crate::view::figures::short;
use crate::view::room::RoomScene;

const PADDING: f32 = 16.0;
const HEADER_HEIGHT: f32 = 146.0;
const FOOTER_HEIGHT: f32 = 20.0;
const MAX_ROW_HEIGHT: f32 = 36.0;
const TEXT_HEIGHT: f32 = 15.0;
const NAME_LEFT: f32 = 40.0;
const COLUMN_WIDTH: f32 = 60.0;

struct RecordColumn {
    heading: [&'static str; 2],
    value: fn(&Record) -> f64,
    unit: &'static str,
    /// Whether the highest is worth a mark.
    is_feat: bool,
}

const COLUMNS: [RecordColumn; 7] = [
    RecordColumn {
        heading: ["damage", "dealt"],
        value: |it| it.damage_dealt,
        unit: "",
        is_feat: true,
    },
    RecordColumn { heading: ["", "kills"], value: |it| it.kills.into(), unit: "", is_feat: true },
    RecordColumn {
        heading: ["elite", "kills"],
        value: |it| it.elite_kills.into(),
        unit: "",
        is_feat: true,
    },
    RecordColumn {
        heading: ["best", "streak"],
        value: |it| it.best_streak.into(),
        unit: "",
        is_feat: true,
    },
    RecordColumn {
        heading: ["damage", "taken"],
        value: |it| it.damage_taken,
        unit: "",
        is_feat: false,
    },
    RecordColumn {
        heading: ["lowest", "hull"],
        value: |it| (100.0 * it.lowest_hull).into(),
        unit: "%",
        is_feat: false,
    },
    RecordColumn {
        heading: ["deaths", "defied"],
        value: |it| it.defiances_used.into(),
        unit: "",
        is_feat: false,
    },
];

pub fn draw(painter: &mut Painter, area: Area, room: &RoomScene) {
    let RunPhase::Ended { victory, .. } = room.scene.run.phase else { return };
    let results = &room.scene.ships.iter().map(|it| (it.id, it.record)).collect::<BTreeMap<_, _>>();
    let (word, color) =
        if victory { ("victory", palette::BOOST) } else { ("defeat", palette::DANGER) };
    let trimmings = HEADER_HEIGHT + FOOTER_HEIGHT;
    let row_height = ((area.size.y - trimmings) / results.len() as f32).min(MAX_ROW_HEIGHT).floor();
    let height = trimmings + row_height * results.len() as f32;
    let panel = Area::around(area.centre(), area.size.with_y(height));
    trim::plate(&mut painter.pen, panel, palette::SPACE, Stroke::glowing(color.faded(0.8), 1.8));

    let width = panel.size.x - 2.0 * PADDING;
    painter.write(panel.middle(46.0), title(word, 60.0, color));
    painter.write(
        panel.middle(88.0),
        Label::new(summary(room, victory), 16.0, palette::TEXT).cut_to(width),
    );
    draw_table(painter, panel.part(PADDING, HEADER_HEIGHT, width, row_height), room, results);
}

fn summary(room: &RoomScene, victory: bool) -> String {
    let squad = format!("Squad level {}", u32::from(room.scene.run.level_ups) + 1);
    match room.level().filter(|_| !victory) {
        Some((_, level)) => format!("{squad} · Lost in {}", level.name),
        None => squad,
    }
}

fn draw_table(
    painter: &mut Painter,
    first: Area,
    room: &RoomScene,
    results: &BTreeMap<ShipId, Record>,
) {
    let (pitch, text_height) = (COLUMN_WIDTH, TEXT_HEIGHT.min(first.size.y));
    let right_of = |column: usize| first.size.x - 8.0 - pitch * (COLUMNS.len() - 1 - column) as f32;
    for (index, column) in COLUMNS.iter().enumerate() {
        for (word, rise) in column.heading.into_iter().zip([23.0, 10.0]) {
            let word = Label::new(word, 13.0, palette::QUIET_TEXT).flush_right();
            painter.write(first.at(right_of(index), -rise), word);
        }
    }

    let Vec2 { x: width, y: height } = first.size;
    let row = |rank: usize| first.part(0.0, height * rank as f32 + 1.0, width, height - 1.0);
    let ranking = ranking(results);
    for (rank, &(id, record)) in ranking.iter().enumerate() {
        let (pen, row, color) = (&mut painter.pen, row(rank), palette::seat(id));
        let is_own = id == room.own_id && !room.is_spectating;
        pen.rectangle(
            row.top_left,
            row.size,
            palette::SPACE.toward(color, if is_own { 0.2 } else { 0.05 }),
        );
        if let Some(ship) = room.scene.ship(id) {
            let (spec, centre) = (&room.content[ship.build.class], row.at(20.0, row.size.y / 2.0));
            draw_ship_portrait(pen, spec, centre, 0.36 * height, Vec2::NEG_Y, color);
        }
        for (index, _) in COLUMNS.iter().enumerate().filter(|(_, it)| it.is_led_by(record, results))
        {
            let centre = row.at(right_of(index) - pitch / 2.0 + 8.0, row.size.y / 2.0);
            let mark = Area::around(centre, Vec2::new(pitch - 2.0, row.size.y.min(20.0)));
            pen.fill(&trim::leaning(mark, 1.0), palette::SPACE.toward(palette::BOOST, 0.42));
        }
    }
    for (rank, &(id, record)) in ranking.iter().enumerate() {
        let at = |x| row(rank).at(x, row(rank).size.y / 2.0);
        let name = Label::new(room.name_of(id), text_height, palette::seat(id));
        painter
            .write(at(NAME_LEFT), name.cut_to(right_of(0) - pitch + 8.0 - NAME_LEFT).flush_left());
        for (index, column) in COLUMNS.iter().enumerate() {
            let figure = short((column.value)(record)) + column.unit;
            let figure = Label::new(figure, text_height, palette::TEXT);
            painter.write(at(right_of(index)), figure.flush_right());
        }
    }
}

/// By damage dealt.
fn ranking(results: &BTreeMap<ShipId, Record>) -> Vec<(ShipId, &Record)> {
    let mut rows: Vec<_> = results.iter().map(|(&ship, record)| (ship, record)).collect();
    rows.sort_by(|(_, a), (_, b)| b.damage_dealt.total_cmp(&a.damage_dealt));
    rows
}

impl RecordColumn {
    /// A tie for first leads too, unless the whole squad shares it.
    fn is_led_by(&self, record: &Record, results: &BTreeMap<ShipId, Record>) -> bool {
        let (own, mut values) = ((self.value)(record), results.values().map(self.value));
        self.is_feat && values.clone().all(|other| other <= own) && values.any(|other| other < own)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results() -> BTreeMap<ShipId, Record> {
        let record = |seat: u8| Record { damage_dealt: seat.into(), ..Record::default() };
        (0..32).map(|seat| (ShipId(seat), record(seat))).collect()
    }

    #[test]
    fn the_table_has_every_player_and_leads_with_the_most_damage() {
        let seats: Vec<u8> = ranking(&results()).iter().map(|(ship, _)| ship.0).collect();
        assert_eq!(seats, (0..32).rev().collect::<Vec<_>>());
    }

    #[test]
    fn only_a_real_lead_is_marked() {
        let results = results();
        let marks = |seat| {
            COLUMNS.iter().filter(|it| it.is_led_by(&results[&ShipId(seat)], &results)).count()
        };
        assert_eq!((marks(31), marks(30)), (1, 0));
    }
}
