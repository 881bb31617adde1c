//! The player's kills and streak, beside the minimap.

use ggez::graphics::Color;
use hitstop_protocol::state::Tally;

use super::area::Area;
use super::trim::{self, small_print, title};
use crate::paint::{Painter, Tint, palette};
use crate::view::figures::short;

/// A shorter run of kills is not worth a word.
const MIN_STREAK: u32 = 3;
/// A streak dims over its last ticks, as a warning.
const DIMMING_TICKS: f32 = 45.0;

pub fn draw(painter: &mut Painter, area: Area, tally: &Tally) {
    let mut write = |top: f32, word: &str, count: u32, color: Color| {
        let figure = title(short(count.into()), 26.0, color).flush_right();
        let word = small_print(word, color.toward(palette::QUIET_TEXT, 0.7)).flush_right();
        let width = figure.width().max(word.width()) + 12.0;
        trim::veil(&mut painter.pen, area.part(area.size.x - width, top, width, 44.0));
        painter.write(area.at(area.size.x - 5.0, top + 15.0), figure);
        painter.write(area.at(area.size.x - 8.0, top + 34.0), word);
    };
    write(0.0, "kills", tally.kills, palette::TEXT);
    if tally.streak >= MIN_STREAK {
        let opacity = (f32::from(tally.streak_left) / DIMMING_TICKS).clamp(0.4, 1.0);
        write(48.0, "streak", tally.streak, palette::BOOST.faded(opacity));
    }
}
