//! What the keys type on the player's layout. winit says so only of a key that is pressed.

use ggez::winit::event::WindowEvent;
use ggez::winit::keyboard::{KeyCode, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::menu::controls::Input;

pub struct KeyLayout {
    /// Whether the system told of all its keys. If not, each is learnt when it is pressed.
    is_known: bool,
}

impl KeyLayout {
    pub fn read(give: impl FnMut(Input)) -> KeyLayout {
        let keys = ask_system().unwrap_or_default();
        let is_known = !keys.is_empty();
        keys.into_iter().map(|(key, typed)| Input::KeyName(key, typed)).for_each(give);
        KeyLayout { is_known }
    }

    pub fn follow(&mut self, event: &WindowEvent, mut give: impl FnMut(Input)) {
        match event {
            // The player may have changed the layout in the system's settings meanwhile.
            WindowEvent::Focused(true) => *self = KeyLayout::read(give),
            WindowEvent::KeyboardInput { event, .. } if !self.is_known => {
                let typed = event.key_without_modifiers().to_text().and_then(|it| it.parse().ok());
                if let (PhysicalKey::Code(key), Some(typed)) = (event.physical_key, typed) {
                    give(Input::KeyName(key, typed));
                }
            }
            _ => {}
        }
    }
}

/// Under Wayland, Xwayland has the same layout.
#[cfg(target_os = "linux")]
fn ask_system() -> Option<Vec<(KeyCode, char)>> {
    use ggez::winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X numbers keys as the kernel does, but from this.
    const FIRST: u8 = 8;
    let (connection, _) = x11rb::connect(None).ok()?;
    let mapping = connection.get_keyboard_mapping(FIRST, u8::MAX - FIRST).ok()?.reply().ok()?;
    let typed = |key: KeyCode| {
        let index = key.to_scancode()? as usize * usize::from(mapping.keysyms_per_keycode);
        Some((key, xkeysym::Keysym::new(*mapping.keysyms.get(index)?).key_char()?))
    };
    Some(crate::menu::controls::CHARACTER_KEYS.into_iter().filter_map(typed).collect())
}

#[cfg(windows)]
fn ask_system() -> Option<Vec<(KeyCode, char)>> {
    let typed =
        |key| Some((key, key_names::physical_key_name(PhysicalKey::Code(key)).parse().ok()?));
    Some(crate::menu::controls::CHARACTER_KEYS.into_iter().filter_map(typed).collect())
}

#[cfg(not(any(target_os = "linux", windows)))]
fn ask_system() -> Option<Vec<(KeyCode, char)>> {
    None
}
