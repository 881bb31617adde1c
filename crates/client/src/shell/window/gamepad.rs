//! From the gamepads' events to plain inputs.

use ggez::Context;
use ggez::input::gamepad::gilrs::{self, Axis, EventType};
use glam::Vec2;

use crate::menu::controls::{Button, Input, Pad};

/// Gamepads are heard by every program at once, so only the window with the focus listens.
pub fn poll(context: &mut Context, mut give: impl FnMut(Input)) {
    let has_focus = context.gfx.window().has_focus();
    while let Some(gilrs::Event { id, event, .. }) = context.gamepad.next_event() {
        let input = match event {
            EventType::ButtonPressed(button, _) => pad(button).map(Input::Press),
            EventType::ButtonReleased(button, _) => pad(button).map(Input::Release),
            EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                let moved = context.gamepad.gamepads().find(|(_, gamepad)| gamepad.id() == id);
                moved.map(|(_, gamepad)| {
                    let [x, y] = [Axis::LeftStickX, Axis::LeftStickY].map(|it| gamepad.value(it));
                    Input::Stick(Vec2::new(x, -y))
                })
            }
            EventType::Disconnected => Some(Input::FocusLost),
            _ => None,
        };
        input.filter(|_| has_focus).into_iter().for_each(&mut give);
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
