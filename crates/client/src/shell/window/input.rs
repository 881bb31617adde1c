//! From the window's events to plain inputs.

use ggez::winit::event::{Ime, KeyEvent, MouseButton, WindowEvent};
use ggez::winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use glam::Vec2;

use super::shortcuts::{Conventions, shortcut};
use crate::menu::controls::{Button, Input, Mouse};

pub fn translate(event: WindowEvent, modifiers: ModifiersState, mut give: impl FnMut(Input)) {
    match event {
        // A synthetic press is of a key that was already down when the window gained the focus.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            translate_key(event, modifiers, give);
        }
        WindowEvent::MouseInput { state, button, .. } => {
            let change = if state.is_pressed() { Input::Press } else { Input::Release };
            mouse(button).into_iter().for_each(|button| give(change(Button::Mouse(button))));
        }
        WindowEvent::CursorMoved { position, .. } => {
            give(Input::Point(Vec2::new(position.x as f32, position.y as f32)));
        }
        WindowEvent::Ime(Ime::Preedit(text, caret)) => {
            let caret = caret.map_or(text.len(), |(start, _)| start);
            give(Input::Compose(text, caret));
        }
        WindowEvent::Ime(Ime::Commit(text)) => give(Input::Commit(text)),
        WindowEvent::Ime(Ime::Disabled) => give(Input::Compose(String::new(), 0)),
        WindowEvent::Focused(false) => give(Input::FocusLost),
        _ => {}
    }
}

fn translate_key(key: KeyEvent, modifiers: ModifiersState, mut give: impl FnMut(Input)) {
    let code = match (&key.logical_key, key.physical_key) {
        // By meaning and not by place, since many people move these to other keys.
        (Key::Named(NamedKey::Escape), _) => Some(KeyCode::Escape),
        (Key::Named(NamedKey::Backspace), _) => Some(KeyCode::Backspace),
        (_, PhysicalKey::Code(code)) => Some(code),
        _ => None,
    };
    let change = match (key.state.is_pressed(), key.repeat) {
        (false, _) => Input::Release,
        (true, false) => Input::Press,
        (true, true) => Input::Repeat,
    };
    code.into_iter().for_each(|code| give(change(Button::Key(code))));
    if !key.state.is_pressed() {
        return;
    }
    // Windows reports AltGr, which types, as Control with Alt.
    let is_command = modifiers.control_key() && !modifiers.alt_key() || modifiers.super_key();
    let typed = key.text.filter(|_| !is_command).map(|text| Input::Text(text.into()));
    shortcut(&key.logical_key, code, modifiers, Conventions::HERE)
        .or(typed)
        .into_iter()
        .for_each(give);
}

fn mouse(button: MouseButton) -> Option<Mouse> {
    match button {
        MouseButton::Left => Some(Mouse::Left),
        MouseButton::Right => Some(Mouse::Right),
        MouseButton::Middle => Some(Mouse::Middle),
        MouseButton::Back => Some(Mouse::Back),
        MouseButton::Forward => Some(Mouse::Forward),
        MouseButton::Other(_) => None,
    }
}
