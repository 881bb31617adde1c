//! The keys that edit text, by each system's conventions.

use ggez::winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey};

use crate::menu::controls::{Edit, Input, Motion};

#[derive(Clone, Copy, PartialEq)]
pub enum Conventions {
    Mac,
    Pc,
}

impl Conventions {
    pub const HERE: Conventions =
        if cfg!(target_os = "macos") { Conventions::Mac } else { Conventions::Pc };
}

pub fn shortcut(
    key: &Key,
    place: Option<KeyCode>,
    held: ModifiersState,
    conventions: Conventions,
) -> Option<Input> {
    let (has_command, by_word, by_line) = match conventions {
        Conventions::Mac => (held.super_key(), held.alt_key(), held.super_key()),
        Conventions::Pc => (held.control_key() && !held.alt_key(), held.control_key(), false),
    };
    let reach = |[character, word, line]: [Motion; 3]| match (by_line, by_word) {
        (true, _) => line,
        (_, true) => word,
        _ => character,
    };
    let back = reach([Motion::Back, Motion::WordBack, Motion::Start]);
    let forward = reach([Motion::Forward, Motion::WordForward, Motion::End]);
    let go = if held.shift_key() { Edit::Select } else { Edit::Move };
    Some(Input::Edit(match key {
        Key::Named(NamedKey::ArrowLeft) => go(back),
        Key::Named(NamedKey::ArrowRight) => go(forward),
        Key::Named(NamedKey::Home) => go(Motion::Start),
        Key::Named(NamedKey::End) => go(Motion::End),
        Key::Named(NamedKey::Backspace) => Edit::Delete(back),
        Key::Named(NamedKey::Delete) if held.shift_key() => return Some(Input::Cut),
        Key::Named(NamedKey::Delete) => Edit::Delete(forward),
        Key::Named(NamedKey::Insert) if held.shift_key() => return Some(Input::Paste),
        Key::Named(NamedKey::Insert) if has_command => return Some(Input::Copy),
        _ if !has_command => return None,
        _ => match letter(key, place)? {
            'a' => Edit::SelectAll,
            'z' if !held.shift_key() => Edit::Undo,
            'z' | 'y' => Edit::Redo,
            'x' => return Some(Input::Cut),
            'c' => return Some(Input::Copy),
            'v' => return Some(Input::Paste),
            _ => return None,
        },
    }))
}

/// The Latin letter that a key types, or on a layout in another script, the one that has its place.
fn letter(key: &Key, place: Option<KeyCode>) -> Option<char> {
    let typed = key.to_text().and_then(|text| text.chars().next());
    if let Some(latin) = typed.filter(char::is_ascii) {
        return Some(latin.to_ascii_lowercase());
    }
    let places =
        [KeyCode::KeyA, KeyCode::KeyC, KeyCode::KeyV, KeyCode::KeyX, KeyCode::KeyY, KeyCode::KeyZ];
    places.into_iter().zip("acvxyz".chars()).find(|(it, _)| Some(*it) == place).map(|(_, it)| it)
}

#[cfg(test)]
mod tests {
    use super::Conventions::{Mac, Pc};
    use super::*;

    #[test]
    fn shortcuts_work_on_any_layout_and_by_each_systems_conventions() {
        let (control, alt, command) =
            (ModifiersState::CONTROL, ModifiersState::ALT, ModifiersState::SUPER);
        let (typing, left) =
            (|text: &str| Key::Character(text.into()), Key::Named(NamedKey::ArrowLeft));
        let edit = |edit| Some(Input::Edit(edit));
        let table = [
            // Russian, Dvorak twice, French, and Polish with AltGr.
            (typing("м"), KeyCode::KeyV, control, Pc, Some(Input::Paste)),
            (typing("v"), KeyCode::Period, control, Pc, Some(Input::Paste)),
            (typing("k"), KeyCode::KeyV, control, Pc, None),
            (typing("a"), KeyCode::KeyQ, control, Pc, edit(Edit::SelectAll)),
            (typing("ć"), KeyCode::KeyC, control | alt, Pc, None),
            (typing("Z"), KeyCode::KeyZ, command | ModifiersState::SHIFT, Mac, edit(Edit::Redo)),
            (left.clone(), KeyCode::ArrowLeft, control, Pc, edit(Edit::Move(Motion::WordBack))),
            (left.clone(), KeyCode::ArrowLeft, alt, Mac, edit(Edit::Move(Motion::WordBack))),
            (left, KeyCode::ArrowLeft, command, Mac, edit(Edit::Move(Motion::Start))),
        ];
        for (key, place, held, conventions, input) in table {
            assert_eq!(shortcut(&key, Some(place), held, conventions), input, "{key:?} {held:?}");
        }
    }
}
