//! The weapons and artifacts that the player holds, in the bottom right corner.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Build, Choice};
use hitstop_sim::Content;

use super::area::Area;
use super::{icons, trim};
use crate::paint::{Painter, Stroke, Tint, heading, palette};
use crate::view::effects::Effects;

const SLOT: Vec2 = Vec2::new(32.0, 30.0);
const PITCH: Vec2 = Vec2::new(36.0, 39.0);
const MAX_SLOTS: usize = 8;

/// The part of `area` that the slots cover.
pub fn extent(area: Area, build: &Build, content: &Content) -> Area {
    let slots = rows(build, content).map(|(_, slots)| slots).into_iter().max().unwrap_or(0);
    let size = PITCH * Vec2::new(slots as f32, 2.0) - Vec2::X * (PITCH.x - SLOT.x);
    Area { top_left: area.bottom_right() - size, size }
}

/// The slot under `cursor` is named.
pub fn draw(
    painter: &mut Painter,
    area: Area,
    build: &Build,
    content: &Content,
    effects: &Effects,
    cursor: Option<Vec2>,
) {
    for (row, (held, slots)) in rows(build, content).into_iter().enumerate() {
        for index in 0..slots {
            let from_corner = Vec2::new((slots - 1 - index) as f32, (2 - row) as f32) * PITCH;
            let top_left = area.bottom_right() - from_corner - Vec2::X * SLOT.x;
            let slot = Area { top_left, size: SLOT };
            let Some(&choice) = held.get(index) else {
                let rim = Stroke::plain(palette::QUIET_TEXT.faded(0.35), 1.0);
                trim::plate(&mut painter.pen, slot, trim::VEIL.faded(0.7), rim);
                continue;
            };
            let (level, top_level) = (build.level_of(choice), content.top_level(choice));
            draw_slot(painter, slot, (choice, level), content, effects);
            if cursor.is_some_and(|cursor| slot.contains(cursor)) {
                let name = format!("{} {level}/{top_level}", heading(content.name_of(choice)));
                let name =
                    trim::small_print(name, icons::color_of(choice, content)).cut_to(area.size.x);
                painter.write(area.at(area.size.x, 7.0), name.flush_right());
            }
        }
    }
}

/// The artifacts and then the weapons, each with their number of slots.
fn rows(build: &Build, content: &Content) -> [(Vec<Choice>, usize); 2] {
    let artifacts: Vec<_> =
        build.artifacts.iter().map(|held| Choice::Artifact(held.kind)).collect();
    let weapons: Vec<_> = build.weapons.iter().map(|held| Choice::Weapon(held.kind)).collect();
    let open =
        content.levelling.open_slots(content[build.class].weapon_slots, build.picks.levels_offered);
    let rows = [(artifacts, content.artifact_rules.slots.into()), (weapons, open)];
    rows.map(|(held, slots)| {
        let slots = held.len().max(slots).min(MAX_SLOTS);
        (held, slots)
    })
}

/// An artifact lights up as it acts. The level is a row of pips, which turns gold at the top.
fn draw_slot(
    painter: &mut Painter,
    slot: Area,
    (choice, level): (Choice, u8),
    content: &Content,
    effects: &Effects,
) {
    let (pen, color) = (&mut painter.pen, icons::color_of(choice, content));
    let top_level = content.top_level(choice);
    let flash = match choice {
        Choice::Artifact(kind) => effects.triggers.strength(kind),
        _ => 0.0,
    };
    let rim = Stroke::plain(color.faded(0.6 + 0.4 * flash), 1.2);
    trim::plate(pen, slot, trim::VEIL.toward(color, 0.06 + 0.4 * flash), rim);
    icons::draw(pen, choice, content, slot.centre(), 10.0, color.toward(Color::WHITE, flash));

    let lit = if level >= top_level { palette::BOOST } else { color };
    trim::pips(pen, slot.part(0.0, SLOT.y + 2.0, SLOT.x, 3.0), top_level.into(), |pip| {
        if pip < level.into() { lit } else { trim::UNLIT }
    });
}
