//! The teammates, down the left edge: by name, or in a large squad as a grid of gauges.

use std::collections::BTreeSet;

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Build, Choice, Life, Ship};
use hitstop_sim::{Content, REVIVAL_TICKS};

use super::area::Area;
use super::condition::Condition;
use super::trim::{self, small_print};
use super::{icons, signs};
use crate::paint::{Label, Painter, Pen, Stroke, Tint, palette};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

const MAX_NAMED: usize = 7;
const ROW: Vec2 = Vec2::new(200.0, 28.0);
/// Of the signs of a teammate's weapons and artifacts, which stand in two rows beside the name.
const SIGN_PITCH: f32 = 13.0;
const SIGNS_IN_A_ROW: usize = 5;
const NAMED_WIDTH: f32 = ROW.x - SIGN_PITCH * SIGNS_IN_A_ROW as f32 - 2.0;
const CELL: Vec2 = Vec2::new(50.0, 14.0);
const COLUMNS: usize = 4;
const SUMMARY_HEIGHT: f32 = 20.0;
/// Room for the sign before a gauge.
const INDENT: f32 = 19.0;

/// The part of `area` that the squad covers.
pub fn extent(area: Area, room: &RoomScene) -> Area {
    let size = match seats(room).len() {
        count @ ..=MAX_NAMED => ROW * Vec2::new(1.0, count as f32),
        count => {
            let cells = Vec2::new(COLUMNS as f32, count.div_ceil(COLUMNS) as f32);
            CELL * cells + Vec2::Y * (SUMMARY_HEIGHT + 4.0)
        }
    };
    Area { size, ..area }
}

pub fn draw(painter: &mut Painter, area: Area, room: &RoomScene, effects: &Effects) {
    let seats = seats(room);
    trim::veil(&mut painter.pen, extent(area, room));
    if seats.len() > MAX_NAMED {
        for (index, &id) in seats.iter().enumerate() {
            let at = CELL * Vec2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let cell = area.part(at.x, SUMMARY_HEIGHT + at.y, CELL.x, CELL.y);
            draw_teammate(&mut painter.pen, cell, id, room, effects);
        }
        let summary = small_print(summary(room), palette::QUIET_TEXT);
        return painter.write(area.at(6.0, 10.0), summary.flush_left());
    }

    let row = |index: usize| area.part(0.0, ROW.y * index as f32, NAMED_WIDTH, ROW.y - 2.0);
    for (index, &id) in seats.iter().enumerate() {
        draw_teammate(&mut painter.pen, row(index), id, room, effects);
        if let Some(ship) = room.scene.ship(id) {
            draw_build(
                &mut painter.pen,
                row(index).at(NAMED_WIDTH, 0.0),
                &ship.build,
                &room.content,
            );
        }
    }
    for (index, &id) in seats.iter().enumerate() {
        let ship = room.scene.ship(id);
        let color = ship.map_or(palette::QUIET_TEXT, |_| palette::seat(id));
        let mut width = NAMED_WIDTH - INDENT - 4.0;
        if let Some((word, color)) = trouble(ship) {
            let word = small_print(word, color).flush_right();
            width -= word.width() + 4.0;
            painter.write(row(index).at(NAMED_WIDTH - 4.0, 8.0), word);
        }
        let name = Label::new(room.name_of(id), 14.0, color).cut_to(width);
        painter.write(row(index).at(INDENT + 1.0, 8.0), name.flush_left());
    }
}

fn draw_build(pen: &mut Pen, top_left: Vec2, build: &Build, content: &Content) {
    let weapons = build.weapons.iter().map(|it| Choice::Weapon(it.kind)).collect::<Vec<_>>();
    let artifacts = build.artifacts.iter().map(|it| Choice::Artifact(it.kind)).collect();
    for (row, held) in [weapons, artifacts].into_iter().enumerate() {
        for (column, choice) in held.into_iter().take(SIGNS_IN_A_ROW).enumerate() {
            let centre = top_left + (Vec2::new(column as f32, row as f32) + 0.55) * SIGN_PITCH;
            icons::draw(pen, choice, content, centre, 4.8, icons::color_of(choice, content));
        }
    }
}

/// A player who is away is in the roster only, and one who has just come may be in the scene only.
fn seats(room: &RoomScene) -> BTreeSet<ShipId> {
    let away = room.roster.values().filter(|member| member.is_away).map(|member| member.ship);
    room.teammates().map(|ship| ship.id).chain(away).collect()
}

fn trouble(ship: Option<&Ship>) -> Option<(&'static str, Color)> {
    match ship.map(|ship| ship.vitals.life) {
        None => Some(("away", palette::QUIET_TEXT)),
        Some(Life::Flying) => None,
        Some(Life::Defying { .. }) => Some(("defying", palette::DEFIANCE)),
        Some(Life::Wrecked { .. }) => Some(("down", palette::DANGER)),
    }
}

fn summary(room: &RoomScene) -> String {
    let flying = room.teammates().filter(|ship| ship.vitals.is_flying()).count();
    let present = room.teammates().count();
    let counts =
        [(flying, "flying"), (present - flying, "down"), (seats(room).len() - present, "away")];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    counts.map(|(count, word)| format!("{count} {word}")).collect::<Vec<_>>().join("  ")
}

/// A sign, and gauges along the foot of `area`. It lights up when that teammate freezes the room.
fn draw_teammate(pen: &mut Pen, area: Area, id: ShipId, room: &RoomScene, effects: &Effects) {
    let flash = effects.freeze_marks.strength(id);
    if flash > 0.0 {
        pen.rectangle(area.top_left, area.size, palette::seat(id).faded(0.4 * flash));
    }
    let sign = area.at(10.0, area.size.y / 2.0);
    let gauge =
        |rise, height| area.part(INDENT, area.size.y - rise, area.size.x - INDENT - 4.0, height);
    let (shield, hull) = (gauge(11.0, 2.0), gauge(8.0, 5.0));
    let Some(ship) = room.scene.ship(id) else {
        pen.circle(sign, 4.0, Stroke::plain(palette::QUIET_TEXT.faded(0.7), 1.2));
        return trim::bar(pen, hull, 0.0, palette::HULL);
    };
    signs::draw_ship(pen, ship, sign, 5.5, Vec2::NEG_Y);
    if let Life::Wrecked { tended_for } = ship.vitals.life {
        pen.fill(&trim::leaning(hull, 1.0), palette::TROUGH.toward(palette::DANGER, 0.35));
        trim::charge(pen, hull, f32::from(tended_for) / f32::from(REVIVAL_TICKS), palette::TEXT);
    } else {
        let condition = Condition::of(ship, &room.content);
        trim::bar(pen, shield, condition.shield, palette::SHIELD);
        trim::bar(pen, hull, condition.hull, condition.hull_color());
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::{MAX_SHIPS, Member};

    use super::*;
    use crate::render::hud::layout::Layout;

    #[test]
    fn a_squad_of_any_size_fits_its_area() {
        let area = Layout::of(Vec2::new(1280.0, 720.0)).squad;
        for ships in 1..=MAX_SHIPS as u8 {
            assert!(area.encloses(extent(area, &RoomScene::fighting(ships))), "{ships}");
        }
    }

    #[test]
    fn the_summary_counts_teammates_who_are_flying_down_and_away() {
        let mut room = RoomScene::fighting(4);
        assert_eq!(summary(&room), "3 flying");
        room.scene.ships[1].vitals.life = Life::Wrecked { tended_for: 0 };
        let (ship, name) = (ShipId(9), "Ada".parse().unwrap());
        let member = Member { is_ready: true, is_away: true, ..Member::new(ship, name) };
        room.roster.insert(ship, member);
        assert_eq!(summary(&room), "2 flying  1 down  1 away");
    }
}
