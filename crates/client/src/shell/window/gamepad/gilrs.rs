//! Gamepads through ggez.

use ggez::Context;
use ggez::input::gamepad::gilrs::{self, Axis, EventType};
use glam::Vec2;

use crate::menu::controls::{Button, Input, Pad};

pub struct Gamepads;

impl Gamepads {
    pub fn open() -> Gamepads {
        Gamepads
    }

    pub fn poll(&mut self, context: &mut Context) -> Vec<Input> {
        let mut inputs = Vec::new();
        while let Some(gilrs::Event { id, event, .. }) = context.gamepad.next_event() {
            inputs.extend(match event {
                EventType::ButtonPressed(button, _) => pad(button).map(Input::Press),
                EventType::ButtonReleased(button, _) => pad(button).map(Input::Release),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let moved = context.gamepad.gamepads().find(|(_, gamepad)| gamepad.id() == id);
                    moved.map(|(_, gamepad)| {
                        let [x, y] =
                            [Axis::LeftStickX, Axis::LeftStickY].map(|it| gamepad.value(it));
                        Input::Stick(Vec2::new(x, -y))
                    })
                }
                EventType::Disconnected => Some(Input::FocusLost),
                _ => None,
            });
        }
        inputs
    }
}

fn pad(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    Some(Button::Pad(match button {
        South => Pad::South,
        East => Pad::East,
        West => Pad::West,
        North => Pad::North,
        LeftTrigger => Pad::LeftBumper,
        RightTrigger => Pad::RightBumper,
        LeftTrigger2 => Pad::LeftTrigger,
        RightTrigger2 => Pad::RightTrigger,
        Select => Pad::Select,
        Start => Pad::Start,
        DPadUp => Pad::Up,
        DPadDown => Pad::Down,
        DPadLeft => Pad::Left,
        DPadRight => Pad::Right,
        _ => return None,
    }))
}
