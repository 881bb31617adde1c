//! What is printed on the player's keys.

use std::collections::HashMap;

use ggez::winit::keyboard::KeyCode::{self, *};

/// The keys that differ between layouts. The digits' row has its digits printed on it in all of them.
#[rustfmt::skip]
pub const CHARACTER_KEYS: [KeyCode; 40] = [
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
    KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Backquote, Minus, Equal, BracketLeft, BracketRight,
    Backslash, Semicolon, Quote, Comma, Period, Slash, IntlBackslash, IntlRo, IntlYen,
];

/// A key of which nothing is known is named as on a US keyboard.
#[derive(Clone, Debug, Default)]
pub struct KeyNames(HashMap<KeyCode, char>);

impl KeyNames {
    /// `typed` is what the key types with no modifier.
    pub fn learn(&mut self, key: KeyCode, typed: char) {
        if CHARACTER_KEYS.contains(&key) && !typed.is_control() && !typed.is_whitespace() {
            // The capital of ß is two letters, and no key has it.
            let mut capital = typed.to_uppercase();
            self.0.insert(key, capital.next().filter(|_| capital.len() == 0).unwrap_or(typed));
        }
    }

    pub fn of(&self, key: KeyCode) -> String {
        if let Some(character) = self.0.get(&key) {
            return character.to_string();
        }
        let name = format!("{key:?}");
        let bare = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix));
        let sided = |side: &str| Some(format!("{side} {}", name.strip_suffix(side)?));
        (bare.map(str::to_owned))
            .or_else(|| ["Left", "Right"].into_iter().find_map(sided))
            .unwrap_or_else(|| name.replace("Numpad", "Num ").replace("Escape", "Esc"))
    }
}
