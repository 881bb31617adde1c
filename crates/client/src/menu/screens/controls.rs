use ggez::graphics::Rect;

use super::MenuPage;
use super::parts::{FOOT, MARGIN, headed, inset, offer_back, quiet, strip};
use crate::menu::controls::{Device, PlayerAction, names};
use crate::menu::state::{Intent, MenuState};
use crate::menu::widgets::{ACCENT, CAUTION, Look, Words};
use crate::paint::palette;

const TABLE: Rect = Rect::new(MARGIN, 128.0, 1160.0, 0.0);
const ROW_PITCH: f32 = 26.0;
/// Each with the left and right edges of its column.
const COLUMNS: [(Device, &str, f32, f32); 3] = [
    (Device::Keyboard, "KEYBOARD", 320.0, 480.0),
    (Device::Mouse, "MOUSE", 700.0, 240.0),
    (Device::Pad, "GAMEPAD", 940.0, 10.0),
];

pub fn page(state: &MenuState) -> MenuPage {
    let mut page = headed("CONTROLS");
    for (_, name, left, right) in COLUMNS {
        let area = inset(strip(TABLE, -26.0, 18.0), left, right);
        page.show(area, Look::Heading(Words::left(name, ACCENT)));
    }
    for (row, action) in PlayerAction::ALL.into_iter().enumerate() {
        let area = strip(TABLE, ROW_PITCH * row as f32, ROW_PITCH - 2.0);
        page.offer(
            area,
            Look::Card { color: ACCENT, is_chosen: false },
            Intent::OpenBinding(action),
        );
        let title = Words::left(action.title(), palette::QUIET_TEXT);
        page.show(inset(area, 20.0, 0.0), Look::Text(title, 17.0));
        for (device, _, left, right) in COLUMNS {
            let buttons = names(&state.settings.controls, &state.key_names, action, device);
            let buttons = Words::left(buttons, palette::TEXT);
            page.show(inset(area, left, right), Look::Text(buttons, 17.0));
        }
    }
    offer_back(&mut page);
    let note =
        "Choose a row to change it. The left stick always flies, and Esc or Start opens the menu.";
    page.show(strip(inset(FOOT, 210.0, 420.0), 6.0, 42.0), quiet(note));
    page.offer(inset(FOOT, 885.0, 0.0), Look::button("RESET ALL", CAUTION), Intent::ResetControls);
    page
}
