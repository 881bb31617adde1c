//! The player's kills and streak, beside the minimap.

use hitstop_protocol::state::Tally;

use super::area::Area;
use super::figures::short;
use super::trim::title;
use crate::paint::{Painter, Tint, palette};

/// A shorter run of kills is not worth a word.
const LEAST_STREAK: u32 = 3;
/// A streak dims over its last ticks, as a warning.
const DIMMING_TICKS: f32 = 45.0;

pub fn draw(painter: &mut Painter, area: Area, tally: &Tally) {
    let mut write = |top: f32, word: &str, count: u32, color| {
        let figure = title(short(count.into()), 26.0, color);
        painter.write(area.at(area.size.x, top + 11.0), figure.flush_right());
        let word = title(word, 12.0, color.toward(palette::QUIET_TEXT, 0.7));
        painter.write(area.at(area.size.x - 3.0, top + 31.0), word.flush_right());
    };
    write(0.0, "kills", tally.kills, palette::TEXT);
    if tally.streak >= LEAST_STREAK {
        let opacity = (f32::from(tally.streak_left) / DIMMING_TICKS).clamp(0.4, 1.0);
        write(48.0, "streak", tally.streak, palette::BOOST.faded(opacity));
    }
}
