use ggez::winit::keyboard::KeyCode;
use serde::{Deserialize, Serialize};

use super::KeyNames;

/// A key is bound by its place, so WASD keeps its shape on every layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a button such as KeyW, Space, MouseLeft or PadSouth")]
pub enum Button {
    Key(KeyCode),
    Mouse(Mouse),
    Pad(Pad),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mouse {
    #[serde(rename = "MouseLeft")]
    Left,
    #[serde(rename = "MouseRight")]
    Right,
    #[serde(rename = "MouseMiddle")]
    Middle,
    #[serde(rename = "MouseBack")]
    Back,
    #[serde(rename = "MouseForward")]
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pad {
    #[serde(rename = "PadSouth")]
    South,
    #[serde(rename = "PadEast")]
    East,
    #[serde(rename = "PadWest")]
    West,
    #[serde(rename = "PadNorth")]
    North,
    #[serde(rename = "PadLeftBumper")]
    LeftBumper,
    #[serde(rename = "PadRightBumper")]
    RightBumper,
    #[serde(rename = "PadLeftTrigger")]
    LeftTrigger,
    #[serde(rename = "PadRightTrigger")]
    RightTrigger,
    #[serde(rename = "PadSelect")]
    Select,
    #[serde(rename = "PadStart")]
    Start,
    #[serde(rename = "PadUp")]
    Up,
    #[serde(rename = "PadDown")]
    Down,
    #[serde(rename = "PadLeft")]
    Left,
    #[serde(rename = "PadRight")]
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Pad,
}

impl Button {
    pub const CLICK: Button = Button::Mouse(Mouse::Left);
    pub const FULLSCREEN: Button = Button::Key(KeyCode::F11);

    pub fn device(self) -> Device {
        match self {
            Button::Key(_) => Device::Keyboard,
            Button::Mouse(_) => Device::Mouse,
            Button::Pad(_) => Device::Pad,
        }
    }

    pub fn opens_menu(self) -> bool {
        matches!(self, Button::Key(KeyCode::Escape) | Button::Pad(Pad::Start))
    }

    /// No binding can take these, so there is always a way back to the settings.
    pub fn is_reserved(self) -> bool {
        self.opens_menu() || self == Button::FULLSCREEN
    }

    /// As printed on the player's keyboard, or on an Xbox pad.
    pub fn name(self, keys: &KeyNames) -> String {
        match self {
            Button::Key(code) => keys.of(code),
            Button::Mouse(side @ (Mouse::Back | Mouse::Forward)) => format!("Mouse {side:?}"),
            Button::Mouse(button) => format!("{button:?} click"),
            Button::Pad(button) => pad_name(button).to_owned(),
        }
    }
}

fn pad_name(button: Pad) -> &'static str {
    match button {
        Pad::South => "A",
        Pad::East => "B",
        Pad::West => "X",
        Pad::North => "Y",
        Pad::LeftBumper => "LB",
        Pad::RightBumper => "RB",
        Pad::LeftTrigger => "LT",
        Pad::RightTrigger => "RT",
        Pad::Select => "Select",
        Pad::Start => "Start",
        Pad::Up => "D-pad up",
        Pad::Down => "D-pad down",
        Pad::Left => "D-pad left",
        Pad::Right => "D-pad right",
    }
}
