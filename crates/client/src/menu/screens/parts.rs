//! What several screens have.

use ggez::graphics::{Color, Rect};

use super::MenuPage;
use crate::menu::controls::Device;
use crate::menu::settings::{DEFAULT_NAME, Dial};
use crate::menu::state::{Field, Intent, MenuState};
use crate::menu::widgets::{ACCENT, Look, Veil, Words};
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

/// The device whose buttons to name in a prompt that has no wording for the mouse.
pub fn keys_or_pad(state: &MenuState) -> Device {
    if state.device == Device::Pad { Device::Pad } else { Device::Keyboard }
}
