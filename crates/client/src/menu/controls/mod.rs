//! From keys, mouse and gamepad to what the player asks for.

mod action;
mod bindings;
mod button;
mod prompts;
mod ship_input;
mod stick;

use glam::Vec2;

pub use self::action::Action;
pub use self::bindings::Bindings;
pub use self::button::{Button, Device, Mouse, Pad};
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
    /// The system's shortcuts.
    Copy,
    Paste,
    /// The mouse, in pixels.
    Point(Vec2),
    /// The left stick, within ±1 and with y downward.
    #[cfg_attr(all(target_os = "linux", not(feature = "gamepad")), allow(dead_code))]
    Stick(Vec2),
    /// A window without focus is not told when a key comes up.
    FocusLost,
}
