use super::MenuPage;
use super::parts::{MARGIN, captioned, headed, offer_back, offer_dial, offer_field, quiet, strip};
use crate::menu::settings::Dial;
use crate::menu::state::{Field, Intent, MenuState};
use crate::menu::widgets::{ACCENT, Look, Words};
use crate::paint::palette;

const ROW_HEIGHT: f32 = 48.0;
const ROW_PITCH: f32 = 60.0;

const PICTURE: [(&str, Dial); 4] = [
    ("Fullscreen (F11)", Dial::Fullscreen),
    ("Quality", Dial::Quality),
    ("Screen flashes", Dial::Flashing),
    ("Screen shake", Dial::Shake),
];
const SOUND: [(&str, Dial); 3] = [
    ("Master", Dial::MasterVolume),
    ("Effects", Dial::EffectsVolume),
    ("Music", Dial::MusicVolume),
];
const FLYING: [(&str, &str, Intent); 2] = [
    ("CONTROLS", "Rebind the keyboard, mouse and gamepad", Intent::OpenControls),
    ("REPLAY HINTS", "Learn to steer, boost, ram and warp again", Intent::ReplayHints),
];

pub fn page(state: &MenuState) -> MenuPage {
    let mut page = headed("SETTINGS");
    let picture = captioned(&mut page, [MARGIN, 116.0, 570.0, 362.0], "PICTURE", ACCENT);
    let sound = captioned(&mut page, [650.0, 116.0, 570.0, 244.0], "SOUND", ACCENT);
    for (list, dials) in [(picture, &PICTURE[..]), (sound, &SOUND[..])] {
        for (row, &(label, dial)) in dials.iter().enumerate() {
            let area = strip(list, ROW_PITCH * row as f32, ROW_HEIGHT);
            offer_dial(&mut page, area, state, label, dial);
        }
    }
    let note = "Limited flashes never exceed three a second. Auto quality drops to low on a slow \
                machine.";
    page.show(strip(picture, 246.0, 42.0), quiet(note));

    let pilot = captioned(&mut page, [MARGIN, 494.0, 570.0, 114.0], "YOUR NAME", ACCENT);
    offer_field(&mut page, strip(pilot, 0.0, 42.0), state, Field::Name);
    if state.room.is_some() {
        let later = Words::right("from the next game that you join", palette::QUIET_TEXT);
        page.show(strip(pilot, -34.0, 20.0), Look::Text(later, 15.0));
    }

    let flying = captioned(&mut page, [650.0, 376.0, 570.0, 232.0], "FLYING", ACCENT);
    for (row, (label, detail, intent)) in FLYING.into_iter().enumerate() {
        let look = Look::Button { label: label.into(), detail: Some(detail.into()), color: ACCENT };
        page.offer(strip(flying, 86.0 * row as f32, 74.0), look, intent);
    }
    offer_back(&mut page);
    page
}
