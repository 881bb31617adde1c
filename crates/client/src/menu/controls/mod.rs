//! From keys, mouse and gamepad to what the player asks for.

mod action;
mod bindings;
mod button;
mod edit;
mod key_names;
mod prompts;
mod ship_input;
mod stick;

use ggez::winit::keyboard::KeyCode;
use glam::Vec2;

pub use self::action::PlayerAction;
pub use self::bindings::{Bindings, Rebinding};
pub use self::button::{Button, Device, Mouse, Pad};
pub use self::edit::{Edit, Motion};
#[cfg(any(target_os = "linux", windows))]
pub use self::key_names::CHARACTER_KEYS;
pub use self::key_names::KeyNames;
pub use self::prompts::{names, prompts};
pub use self::ship_input::ShipInput;
pub use self::stick::StickSteps;

/// What a device has done, in terms that need no window.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press(Button),
    /// A key that is held, at the system's rate.
    Repeat(Button),
    Release(Button),
    /// What a key press spells. It follows the press.
    Text(String),
    /// What a key press does in a text field. It follows the press.
    Edit(Edit),
    /// What an input method has so far, with its caret. Empty when it has nothing.
    Compose(String, usize),
    /// What an input method has finished.
    Commit(String),
    /// The system's shortcuts.
    Cut,
    Copy,
    Paste,
    /// What a key types on the player's layout.
    KeyName(KeyCode, char),
    /// The mouse, in pixels.
    Point(Vec2),
    /// The left stick, within ±1 and with y downward.
    Stick(Vec2),
    /// A window without focus is not told when a key comes up.
    FocusLost,
}
