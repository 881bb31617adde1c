//! What several screens have.

use std::ops::Range;

use ggez::graphics::{Color, Rect};

use super::MenuPage;
use crate::menu::controls::Device;
use crate::menu::settings::{DEFAULT_NAME, Dial};
use crate::menu::state::{Field, Intent, MenuState};
use crate::menu::widgets::{ACCENT, GO, LINE_PITCH, Look, Veil, Words};
use crate::paint::palette;

pub const MARGIN: f32 = 60.0;
/// The row of buttons along the bottom.
pub const FOOT: Rect = Rect::new(MARGIN, 632.0, 1160.0, 52.0);

/// A full screen, under its heading.
pub fn headed(heading: &str) -> MenuPage {
    let mut page = MenuPage::new(Veil::Full);
    page.show([MARGIN, 48.0, 1160.0, 44.0], Look::Heading(Words::left(heading, ACCENT)));
    page
}

pub fn offer_back(page: &mut MenuPage) {
    page.offer(Rect { w: 180.0, ..FOOT }, Look::button("BACK", ACCENT), Intent::Back);
}

/// A panel with a caption. Returns the room that is left inside.
pub fn captioned(page: &mut MenuPage, area: impl Into<Rect>, caption: &str, color: Color) -> Rect {
    let area = area.into();
    page.show(area, Look::Panel(color));
    let line = Rect::new(area.x + 24.0, area.y + 16.0, area.w - 48.0, 20.0);
    page.show(line, Look::Heading(Words::left(caption, color)));
    Rect { y: area.y + 50.0, h: area.h - 70.0, ..line }
}

/// A strip of `area`, so far below its top.
pub fn strip(area: Rect, below: f32, height: f32) -> Rect {
    Rect { y: area.y + below, h: height, ..area }
}

pub fn inset(area: Rect, left: f32, right: f32) -> Rect {
    Rect { x: area.x + left, w: area.w - left - right, ..area }
}

pub fn quiet(text: impl Into<String>) -> Look {
    Look::Text(Words::left(text, palette::QUIET_TEXT), 16.0)
}

pub fn offer_field(page: &mut MenuPage, area: Rect, state: &MenuState, field: Field) {
    page.offer(area, field_look(state, field), Intent::Edit(field));
}

pub fn field_look(state: &MenuState, field: Field) -> Look {
    let placeholder = match field {
        Field::Password => "Password",
        Field::Server => "A code, an invite, or a server's address",
        Field::Room => "Room name (optional)",
        Field::Name => DEFAULT_NAME,
        Field::Chat => "",
    };
    Look::Field { typing: state.text_fields.typing(field), placeholder }
}

pub fn offer_dial(
    page: &mut MenuPage,
    area: Rect,
    state: &MenuState,
    label: &'static str,
    dial: Dial,
) {
    let (reading, share) = (dial.reading(&state.settings), dial.share(&state.settings));
    page.offer(area, Look::Dial { label, reading, share }, Intent::Turn(dial));
}

/// One line, in the middle of `area`'s height.
pub fn line(page: &mut MenuPage, area: Rect, words: Words, height: f32) {
    let pitch = LINE_PITCH * height;
    page.show(strip(area, (area.h - pitch) / 2.0, pitch), Look::Text(words, height));
}

/// A label on the left of `area`, and its figure on the right.
pub fn show_figure(page: &mut MenuPage, area: Rect, label: &str, figure: String, color: Color) {
    line(page, area, Words::left(label, palette::QUIET_TEXT), 16.0);
    line(page, area, Words::right(figure, color), 16.0);
}

/// A row of them beside the heading, ending at the right margin.
pub fn offer_tabs(page: &mut MenuPage, state: &MenuState, labels: &[&str], width: f32) {
    for (tab, label) in labels.iter().enumerate() {
        let area = Rect::new(
            FOOT.right() + 8.0 - (labels.len() - tab) as f32 * (width + 8.0),
            52.0,
            width,
            40.0,
        );
        let is_chosen = state.screens.top().tab == tab;
        let color = if is_chosen { GO } else { ACCENT };
        page.offer(area, Look::Card { color, is_chosen }, Intent::ShowTab(tab));
        page.show(strip(area, 11.0, 18.0), Look::Heading(Words::centred(*label, color)));
    }
}

/// Of a list of `count`, those on the page with the item that is shown. If there are more pages, a button
/// in `more` leads to the next.
pub fn paged(
    page: &mut MenuPage,
    state: &MenuState,
    count: usize,
    per_page: usize,
    more: Rect,
) -> Range<usize> {
    let first = shown_item(state, count) / per_page * per_page;
    if count > per_page {
        let label = format!("MORE {}/{}", first / per_page + 1, count.div_ceil(per_page));
        let next = if first + per_page < count { first + per_page } else { 0 };
        page.offer(more, Look::button(label, ACCENT), Intent::TurnTo(next));
    }
    first..count.min(first + per_page)
}

/// Zero for an empty list.
pub fn shown_item(state: &MenuState, count: usize) -> usize {
    state.screens.top().item.min(count.saturating_sub(1))
}

/// The cell of a grid in `area` that is at `index`, row by row.
pub fn cell(area: Rect, [columns, rows]: [usize; 2], gap: f32, index: usize) -> Rect {
    let (width, height) = ((area.w + gap) / columns as f32, (area.h + gap) / rows as f32);
    let (column, row) = ((index % columns) as f32, (index / columns) as f32);
    Rect::new(area.x + column * width, area.y + row * height, width - gap, height - gap)
}

/// A square of this size at the left of `area`, in the middle of its height.
pub fn badge(area: Rect, left: f32, size: f32) -> Rect {
    Rect::new(area.x + left, area.y + (area.h - size) / 2.0, size, size)
}

/// The device whose buttons to name in a prompt that has no wording for the mouse.
pub fn keys_or_pad(state: &MenuState) -> Device {
    if state.device == Device::Pad { Device::Pad } else { Device::Keyboard }
}
