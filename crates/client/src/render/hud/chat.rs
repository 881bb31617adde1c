//! The chat, in the bottom left corner.

use ggez::graphics::Color;
use glam::Vec2;

use super::area::Area;
use super::layout::Layout;
use super::trim;
use crate::paint::{Label, Painter, Stroke, TextBox, Tint, Typing, isolated, palette};
use crate::view::chat::{Chat, ChatEntry, Speaker};

const TEXT_HEIGHT: f32 = 15.0;
const ROW_HEIGHT: f32 = 17.0;
const PADDING: f32 = 7.0;
/// With the chat closed it keeps to these, and leaves more of the fight in view.
const MAX_PASSING_ROWS: usize = 8;
const MAX_DRAFT_ROWS: usize = 11;

/// An entry, and the part of the log that it covers.
struct ChatLine {
    label: Label,
    area: Area,
    opacity: f32,
}

/// Keeps within 300 units of the left edge and 260 of the bottom. With a draft, older lines show too.
pub fn draw_chat(painter: &mut Painter, chat: &Chat, draft: Option<&Typing>) {
    let area = Layout::of(painter.camera.size()).chat;
    let (log, field) = split(area, draft);
    let lines = newest_lines(chat, log, draft.is_some());
    for ChatLine { area, opacity, .. } in &lines {
        let ground = Color { a: opacity * palette::SOLID_PANEL.a, ..palette::SPACE };
        painter.pen.rectangle(area.top_left, area.size, ground);
    }
    if let Some(draft) = draft {
        trim::plate(&mut painter.pen, field, palette::SPACE, Stroke::plain(palette::WEAPON, 1.3));
        draft_box(area, draft).draw(painter, field.at(PADDING, 13.5), Some(palette::WEAPON));
    }
    for ChatLine { label, area, .. } in lines {
        painter.write(area.at(PADDING, ROW_HEIGHT / 2.0), label);
    }
}

/// The part of `area` that the chat covers, if any.
pub fn extent(area: Area, chat: &Chat, draft: Option<&Typing>) -> Option<Area> {
    let (log, _) = split(area, draft);
    let oldest = newest_lines(chat, log, draft.is_some()).pop();
    let spare = oldest.map_or(log.size.y, |line| line.area.top_left.y - area.top_left.y);
    (spare < area.size.y).then(|| area.part(0.0, spare, area.size.x, area.size.y - spare))
}

/// The log, and under it the field, which grows with the draft.
fn split(area: Area, draft: Option<&Typing>) -> (Area, Area) {
    let height =
        draft.map_or(0.0, |it| ROW_HEIGHT * draft_box(area, it).line_count() as f32 + 14.0);
    let top = area.size.y - height;
    (area.part(0.0, 0.0, area.size.x, top), area.part(0.0, top + 4.0, area.size.x, height - 4.0))
}

fn draft_box(area: Area, draft: &Typing) -> TextBox<'_> {
    TextBox::one_line(draft, TEXT_HEIGHT, area.size.x - 2.0 * PADDING)
        .wrapped(MAX_DRAFT_ROWS, ROW_HEIGHT)
}

/// From the bottom up. The oldest is cut short if it does not fit.
fn newest_lines(chat: &Chat, log: Area, is_open: bool) -> Vec<ChatLine> {
    let most = if is_open { (log.size.y / ROW_HEIGHT) as usize } else { MAX_PASSING_ROWS };
    let (mut lines, mut rows) = (Vec::new(), 0);
    for entry in chat.newest_first().take_while(|it| is_open || it.freshness.is_running()) {
        if rows >= most {
            break;
        }
        let opacity = if is_open { 1.0 } else { entry.freshness.seconds_left().min(1.0) };
        let label =
            label_of(entry, opacity).wrapped(log.size.x - 2.0 * PADDING, most - rows, ROW_HEIGHT);
        let size = Vec2::new(label.width() + 2.0 * PADDING, ROW_HEIGHT * label.line_count() as f32);
        rows += label.line_count();
        let top_left = log.at(0.0, log.size.y - ROW_HEIGHT * rows as f32);
        lines.push(ChatLine { label, area: Area { top_left, size }, opacity });
    }
    lines
}

fn label_of(entry: &ChatEntry, opacity: f32) -> Label {
    let (lead, lead_color, color) = match &entry.voice {
        Speaker::Player { ship: Some(ship), name } => {
            (isolated(name) + ": ", palette::seat(*ship), palette::TEXT)
        }
        Speaker::Player { ship: None, name } => {
            (isolated(name) + " (watching): ", palette::QUIET_TEXT, palette::TEXT)
        }
        Speaker::Server => ("» ".to_owned(), palette::BOOST, palette::BOOST),
        Speaker::Roster { name } => {
            (isolated(name) + " ", palette::QUIET_TEXT, palette::QUIET_TEXT)
        }
    };
    Label::new(isolated(&entry.text), TEXT_HEIGHT, color.faded(opacity))
        .led_by(&lead, lead_color.faded(opacity))
        .flush_left()
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::{Line, Name};

    use super::*;

    #[test]
    fn the_longest_lines_stay_in_their_corner_and_old_ones_return_when_the_chat_opens() {
        let (area, mut chat) = (Layout::of(Vec2::new(960.0, 540.0)).chat, Chat::default());
        let draft = Typing { text: "W".repeat(Line::MAX_LENGTH), ..Typing::default() };
        for _ in 0..20 {
            let name = "W".repeat(Name::MAX_LENGTH);
            chat.add(Speaker::Player { ship: None, name }, &draft.text);
        }
        for draft in [None, Some(&draft)] {
            assert!(area.encloses(extent(area, &chat, draft).unwrap()));
        }
        assert!(newest_lines(&chat, area, true).iter().all(|line| area.encloses(line.area)));

        chat.advance(60.0, true);
        assert_eq!(extent(area, &chat, None), None);
        assert!(!newest_lines(&chat, area, true).is_empty());
    }
}
