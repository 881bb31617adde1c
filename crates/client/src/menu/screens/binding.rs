//! Changing the buttons of one action.

use ggez::graphics::Rect;

use super::MenuPage;
use super::dialogs::{BODY, CANCEL, dialog, say_above};
use super::parts::strip;
use crate::menu::controls::{Button, Device, PlayerAction, Rebinding, names};
use crate::menu::state::{Intent, MenuState};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, STOP, Words};
use crate::paint::palette;

const COLUMNS: usize = 4;
const MAX_SHOWN: usize = 2 * COLUMNS;

pub fn page(state: &MenuState, action: PlayerAction) -> MenuPage {
    let buttons = state.settings.controls.all_buttons(action);
    let answers = [
        ("ADD", GO, Intent::Rebind(Rebinding::adding(action))),
        ("REPLACE", ACCENT, Intent::Rebind(Rebinding::replacing(action))),
        ("DONE", ACCENT, Intent::Back),
    ];
    let is_full = buttons.len() >= MAX_SHOWN;
    let mut page =
        dialog(&action.title().to_uppercase(), ACCENT, "", &answers[usize::from(is_full)..]);
    let note =
        if buttons.is_empty() { "It has no button." } else { "Choose a button to remove it." };
    page.show(
        strip(BODY, -14.0, 22.0),
        Look::Text(Words::centred(note, palette::QUIET_TEXT), 17.0),
    );
    let pitch = (BODY.w + 8.0) / COLUMNS as f32;
    for (row, buttons) in buttons.chunks(COLUMNS).take(MAX_SHOWN / COLUMNS).enumerate() {
        let left = BODY.x + pitch * (COLUMNS - buttons.len()) as f32 / 2.0;
        for (column, &button) in buttons.iter().enumerate() {
            let (x, y) = (left + pitch * column as f32, BODY.y + 24.0 + 48.0 * row as f32);
            let area = Rect::new(x, y, pitch - 8.0, 40.0);
            page.offer(area, Look::Card { color: STOP, is_chosen: false }, Intent::Unbind(button));
            let device = if button.device() == Device::Pad { "Gamepad " } else { "" };
            let name =
                Words::centred(device.to_owned() + &button.name(&state.key_names), palette::TEXT);
            page.show(area, Look::Text(name, 18.0));
        }
    }
    page
}

/// It has no buttons, since any click is an answer.
pub fn waiting(Rebinding { action, replaces }: Rebinding) -> MenuPage {
    let mut page = dialog(&action.title().to_uppercase(), ACCENT, "", &[]);
    let effect = if replaces { " It replaces the others on its device." } else { "" };
    say_above(&mut page, &format!("Press a key, a mouse button or a gamepad button.{effect}"));
    page.show(strip(BODY, 60.0, 56.0), Look::Spinner);
    let cancel = Words::centred("Esc or Start keeps it as it is.", palette::QUIET_TEXT);
    page.show(strip(BODY, 160.0, 22.0), Look::Text(cancel, 17.0));
    page
}

pub fn confirm(state: &MenuState, rebinding: Rebinding, button: Button) -> MenuPage {
    let (mut after, keys) = (state.settings.controls.clone(), &state.key_names);
    let loser = after.action_of(button).unwrap_or(rebinding.action);
    after.bind(rebinding, button);
    let left = match names(&after, keys, loser, button.device()) {
        left if left.is_empty() => "no button on this device".to_owned(),
        left => left,
    };
    let words = format!(
        "{} is bound to “{}”, which would be left with {left}.",
        button.name(keys),
        loser.title()
    );
    let take = ("TAKE IT", STOP, Intent::Bind(rebinding, button));
    dialog("THAT BUTTON IS IN USE", CAUTION, &words, &[CANCEL, take])
}
