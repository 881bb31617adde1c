//! The weapons and artifacts that the player holds, with their levels.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Build;
use hitstop_sim::Content;

use super::{MARGIN, gauges};
use crate::effects::Effects;
use crate::paint::{Label, Painter, Tint, heading, palette};

const TOP: f32 = gauges::BOTTOM;
const WIDTH: f32 = 172.0;
const ROW_HEIGHT: f32 = 17.0;
const TEXT_HEIGHT: f32 = 14.0;

pub fn bottom_right(build: &Build) -> Vec2 {
    let rows = build.weapons.len() + build.artifacts.len();
    Vec2::new(MARGIN / 2.0 + WIDTH, TOP + rows as f32 * ROW_HEIGHT)
}

pub fn draw(painter: &mut Painter, build: &Build, content: &Content, effects: &Effects) {
    let weapons = build
        .weapons
        .iter()
        .map(|held| (&content[held.kind].name, held.level, palette::WEAPON, 0.0));
    let artifacts = build.artifacts.iter().map(|held| {
        let flash = effects.triggers.strength(held.kind);
        (&content[held.kind].name, held.level, palette::ARTIFACT, flash)
    });
    for (row, (name, level, color, flash)) in weapons.chain(artifacts).enumerate() {
        let top_left = Vec2::new(MARGIN / 2.0, TOP + row as f32 * ROW_HEIGHT);
        let ground = palette::PANEL.toward(color, 0.45 * flash);
        painter.pen.rectangle(top_left, Vec2::new(WIDTH, ROW_HEIGHT), ground);

        let start = top_left + Vec2::new(MARGIN, ROW_HEIGHT) / 2.0;
        let name = Label::new(heading(name), TEXT_HEIGHT, color.toward(Color::WHITE, flash));
        painter.write(start, name.cut_to(WIDTH - 2.0 * MARGIN).flush_left());
        let level = Label::new(level.to_string(), TEXT_HEIGHT, palette::TEXT).flush_right();
        painter.write(start + Vec2::X * (WIDTH - MARGIN), level);
    }
}
