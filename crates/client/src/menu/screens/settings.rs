use super::MenuPage;
use super::parts::{
    MARGIN, captioned, headed, inset, offer_back, offer_dial, offer_field, quiet, strip,
};
use crate::menu::settings::Dial;
use crate::menu::state::{Field, Intent, MenuState};
use crate::menu::widgets::{ACCENT, Look, Words};
use crate::paint::palette;

const ROW_HEIGHT: f32 = 40.0;
const ROW_PITCH: f32 = 47.0;

const PICTURE: [(&str, Dial); 8] = [
    ("Fullscreen (F11)", Dial::Fullscreen),
    ("Quality", Dial::Quality),
    ("Interface scale", Dial::InterfaceScale),
    ("Colour blindness", Dial::ColorVision),
    ("Damage numbers", Dial::DamageNumbers),
    ("Allies' effects", Dial::AllyEffects),
    ("Screen flashes", Dial::Flashing),
    ("Screen shake", Dial::Shake),
];
const SOUND: [(&str, Dial); 3] = [
    ("Master", Dial::MasterVolume),
    ("Effects", Dial::EffectsVolume),
    ("Music", Dial::MusicVolume),
];
const FLYING: [(&str, Intent); 2] =
    [("CONTROLS", Intent::OpenControls), ("REPLAY HINTS", Intent::ReplayHints)];

pub fn page(state: &MenuState) -> MenuPage {
    let mut page = headed("SETTINGS");
    let picture = captioned(&mut page, [MARGIN, 116.0, 570.0, 492.0], "PICTURE", ACCENT);
    let sound = captioned(&mut page, [650.0, 116.0, 570.0, 202.0], "SOUND", ACCENT);
    for (list, dials) in [(picture, &PICTURE[..]), (sound, &SOUND[..])] {
        for (row, &(label, dial)) in dials.iter().enumerate() {
            let area = strip(list, ROW_PITCH * row as f32, ROW_HEIGHT);
            offer_dial(&mut page, area, state, label, dial);
        }
    }
    let note = "Limited flashes never exceed three a second. Auto quality drops to low on a slow \
                machine.";
    page.show(strip(picture, 384.0, 42.0), quiet(note));

    let flying = captioned(&mut page, [650.0, 330.0, 570.0, 156.0], "PLAYING", ACCENT);
    for ((label, intent), (left, right)) in FLYING.into_iter().zip([(0.0, 266.0), (266.0, 0.0)]) {
        let area = inset(strip(flying, 0.0, ROW_HEIGHT), left, right);
        page.offer(area, Look::button(label, ACCENT), intent);
    }
    if !state.has_distant_guest() {
        let area = strip(flying, ROW_PITCH, ROW_HEIGHT);
        offer_dial(&mut page, area, state, "Host for friends in", Dial::LanOnly);
    }

    let pilot = captioned(&mut page, [650.0, 498.0, 570.0, 110.0], "YOUR NAME", ACCENT);
    offer_field(&mut page, strip(pilot, 0.0, 42.0), state, Field::Name);
    if state.room.is_some() {
        let later = Words::right("from the next game that you join", palette::QUIET_TEXT);
        page.show(strip(pilot, -34.0, 20.0), Look::Text(later, 15.0));
    }
    offer_back(&mut page);
    page
}
