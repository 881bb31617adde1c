//! The chat, in the bottom left corner.

use ggez::graphics::Color;
use glam::Vec2;

use super::area::Area;
use super::layout::Layout;
use super::trim;
use crate::paint::{Label, Painter, Stroke, Tint, fold, palette};
use crate::view::chat::{Chat, ChatEntry, Speaker};

const TEXT_HEIGHT: f32 = 14.0;
const ROW_HEIGHT: f32 = 16.0;
const COLUMNS: usize = 36;
const PADDING: f32 = 7.0;
/// With the chat closed it keeps to these, and leaves more of the fight in view.
const MAX_PASSING_ROWS: usize = 8;

/// The beginning of a row may be part of a name, which has a colour of its own.
struct ChatRow {
    name: Label,
    words: Label,
    opacity: f32,
}

/// Keeps within 300 units of the left edge and 260 of the bottom. With a draft, older lines show too.
pub fn draw_chat(painter: &mut Painter, chat: &Chat, draft: Option<&str>) {
    let area = Layout::of(painter.camera.size()).chat;
    let (log, field) = split(area, draft);
    let rows = newest_rows(chat, log, draft.is_some());
    let top_of = |index: usize| log.at(0.0, log.size.y - ROW_HEIGHT * (index + 1) as f32);
    for (index, row) in rows.iter().enumerate() {
        let size = Vec2::new(row.name.width() + row.words.width() + 2.0 * PADDING, ROW_HEIGHT);
        painter.pen.rectangle(
            top_of(index),
            size,
            Color { a: row.opacity * palette::SOLID_PANEL.a, ..palette::SPACE },
        );
    }
    if let Some(draft) = draft {
        draw_field(painter, field, draft);
    }
    for (index, ChatRow { name, words, .. }) in rows.into_iter().enumerate() {
        let start = top_of(index) + Vec2::new(PADDING, ROW_HEIGHT / 2.0);
        painter.write(start + Vec2::X * name.width(), words);
        if !name.text().is_empty() {
            painter.write(start, name);
        }
    }
}

/// The part of `area` that the chat covers, if any.
pub fn extent(area: Area, chat: &Chat, draft: Option<&str>) -> Option<Area> {
    let (log, _) = split(area, draft);
    let spare = log.size.y - ROW_HEIGHT * newest_rows(chat, log, draft.is_some()).len() as f32;
    (spare < area.size.y).then(|| area.part(0.0, spare, area.size.x, area.size.y - spare))
}

/// The log, and under it the field, which grows with the draft.
fn split(area: Area, draft: Option<&str>) -> (Area, Area) {
    let height = draft.map_or(0.0, |draft| ROW_HEIGHT * draft_rows(draft).len() as f32 + 14.0);
    let top = area.size.y - height;
    (area.part(0.0, 0.0, area.size.x, top), area.part(0.0, top + 4.0, area.size.x, height - 4.0))
}

fn draft_rows(draft: &str) -> Vec<String> {
    fold(&format!("{draft}_"), COLUMNS).into_iter().map(str::to_owned).collect()
}

fn draw_field(painter: &mut Painter, field: Area, draft: &str) {
    trim::plate(&mut painter.pen, field, palette::SPACE, Stroke::plain(palette::WEAPON, 1.3));
    for (index, row) in draft_rows(draft).into_iter().enumerate() {
        let at = field.at(PADDING, 13.0 + ROW_HEIGHT * index as f32);
        painter.write(at, Label::new(row, TEXT_HEIGHT, palette::TEXT).flush_left());
    }
}

/// From the bottom up.
fn newest_rows(chat: &Chat, log: Area, is_open: bool) -> Vec<ChatRow> {
    let most = if is_open { (log.size.y / ROW_HEIGHT) as usize } else { MAX_PASSING_ROWS };
    let entries = chat.newest_first().take_while(|entry| is_open || entry.freshness.is_running());
    let opacity =
        |entry: &ChatEntry| if is_open { 1.0 } else { entry.freshness.seconds_left().min(1.0) };
    entries.flat_map(|entry| rows_of(entry, opacity(entry)).into_iter().rev()).take(most).collect()
}

fn rows_of(entry: &ChatEntry, opacity: f32) -> Vec<ChatRow> {
    let (name, name_color, color) = match &entry.voice {
        Speaker::Player { ship: Some(ship), name } => {
            (format!("{name}: "), palette::seat(*ship), palette::TEXT)
        }
        Speaker::Player { ship: None, name } => {
            (format!("{name} (watching): "), palette::QUIET_TEXT, palette::TEXT)
        }
        Speaker::Server => ("» ".to_owned(), palette::BOOST, palette::BOOST),
        Speaker::Roster => (String::new(), palette::QUIET_TEXT, palette::QUIET_TEXT),
    };
    let label = |text: String, color: Color| {
        Label::new(text, TEXT_HEIGHT, color.faded(opacity)).flush_left()
    };
    let mut name_left = name.chars().count();
    let row = |row: &str| {
        let (name, words) =
            (row.chars().take(name_left).collect(), row.chars().skip(name_left).collect());
        // One more, for the space that the break took.
        name_left = name_left.saturating_sub(row.chars().count() + 1);
        ChatRow { name: label(name, name_color), words: label(words, color), opacity }
    };
    fold(&(name + &entry.text), COLUMNS).into_iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::{Line, Name};

    use super::*;

    #[test]
    fn the_longest_lines_stay_in_their_corner_and_old_ones_return_when_the_chat_opens() {
        let (area, mut chat) = (Layout::of(Vec2::new(1280.0, 720.0)).chat, Chat::default());
        let line = "W".repeat(Line::MAX_LENGTH);
        for _ in 0..20 {
            chat.add(Speaker::Player { ship: None, name: "W".repeat(Name::MAX_LENGTH) }, &line);
        }
        for draft in [None, Some(line.as_str())] {
            assert!(area.encloses(extent(area, &chat, draft).unwrap()));
        }
        let fits =
            |row: &ChatRow| row.name.width() + row.words.width() + 2.0 * PADDING <= area.size.x;
        assert!(newest_rows(&chat, area, true).iter().all(fits));

        chat.advance(60.0, true);
        assert_eq!(extent(area, &chat, None), None);
        assert!(!newest_rows(&chat, area, true).is_empty());
    }
}
