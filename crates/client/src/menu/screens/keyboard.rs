//! The on-screen keyboard, for those who have only a gamepad.

use ggez::graphics::Rect;

use super::MenuPage;
use super::parts::{field_look, inset, strip};
use crate::menu::state::{Field, Intent, MenuState};
use crate::menu::widgets::{ACCENT, GO, Look, Veil, Words};
use crate::paint::palette;

const COLUMNS: usize = 10;
/// Each with its name. Between them they have all of printable ASCII, and so any address or invite.
const LAYERS: [(&str, &str); 4] = [
    ("abc", "1234567890qwertyuiopasdfghjkl-zxcvbnm_.:"),
    ("ABC", "1234567890QWERTYUIOPASDFGHJKL-ZXCVBNM_.:"),
    ("#+=", "!\"#$%&'()*+,/;<=>?@[\\]^`{|}~¡¿€£¥§°×«»…·"),
    ("äéñ", "àáâãäåæçćčèéêëęìíîïłñòóôõöøœřśšßùúûüýźżž"),
];
const BODY: Rect = Rect::new(250.0, 130.0, 788.0, 0.0);
const PITCH: [f32; 2] = [78.8, 60.0];

pub fn character_at(layer: usize, key: usize) -> Option<char> {
    LAYERS[layer % LAYERS.len()].1.chars().nth(key)
}

pub fn page(state: &MenuState, field: Field) -> MenuPage {
    let mut page = MenuPage::new(Veil::Full);
    page.show([210.0, 100.0, 860.0, 530.0], Look::Panel(ACCENT));
    let heading = match field {
        Field::Name => "YOUR NAME",
        Field::Server => "INVITE OR ADDRESS",
        Field::Room => "ROOM NAME",
        Field::Password => "PASSWORD",
        Field::Chat => "CHAT",
    };
    page.show(strip(BODY, 0.0, 30.0), Look::Heading(Words::left(heading, ACCENT)));
    page.show(strip(inset(BODY, 0.0, 8.0), 44.0, 48.0), field_look(state, field));

    let key_area = |row: usize, column: usize, span: f32| {
        let (x, y) = (BODY.x + PITCH[0] * column as f32, BODY.y + 114.0 + PITCH[1] * row as f32);
        Rect::new(x, y, PITCH[0] * span - 8.0, PITCH[1] - 8.0)
    };
    let mut offer_key = |area: Rect, label: String, intent| {
        page.offer(area, Look::Card { color: ACCENT, is_chosen: false }, intent);
        page.show(area, Look::Text(Words::centred(label, palette::TEXT), 25.0));
    };
    let layer = |ahead: usize| LAYERS[(state.keyboard_layer + ahead) % LAYERS.len()];
    for (key, character) in layer(0).1.chars().enumerate() {
        offer_key(
            key_area(key / COLUMNS, key % COLUMNS, 1.0),
            character.into(),
            Intent::TypeKey(key),
        );
    }
    offer_key(key_area(4, 0, 2.0), layer(1).0.into(), Intent::NextLayer);
    let others = [
        ("SPACE", ACCENT, Intent::TypeSpace),
        ("ERASE", ACCENT, Intent::Erase),
        ("PASTE", ACCENT, Intent::Paste(field)),
        (if field == Field::Chat { "SEND" } else { "DONE" }, GO, Intent::FinishTyping),
    ];
    for (index, (label, color, intent)) in (1..).zip(others) {
        page.offer(key_area(4, 2 * index, 2.0), Look::button(label, color), intent);
    }
    let help = "[X] erase    [Y] space    [LT] more characters    [LB] [RB] caret    [Start] done    [B] back";
    page.show(
        strip(BODY, 436.0, 22.0),
        Look::Text(Words::centred(help, palette::QUIET_TEXT), 17.0),
    );
    MenuPage { first_focus: Some(Intent::TypeKey(COLUMNS)), ..page }
}
