//! The bindings in the player's words.

use ggez::winit::keyboard::KeyCode;

use super::{Action, Bindings, Button, Device, Pad};
use crate::render::hud::Prompts;

/// What to press, for someone who last used `device`.
pub fn prompts(bindings: &Bindings, device: Device) -> Prompts {
    let first = |action| {
        let mut devices = [device, Device::Keyboard, Device::Mouse, Device::Pad].into_iter();
        let button = devices.find_map(|device| bindings.buttons(action, device).next());
        button.map_or_else(|| "(unbound)".to_owned(), Button::name)
    };
    let ways = [Action::Up, Action::Left, Action::Down, Action::Right].map(first);
    let fly = match device {
        Device::Pad => "Left stick".to_owned(),
        Device::Mouse => first(Action::FlyToCursor),
        Device::Keyboard if ways.iter().all(|name| name.len() == 1) => ways.concat(),
        Device::Keyboard => ways.join("/"),
    };
    let menu =
        if device == Device::Pad { Button::Pad(Pad::Start) } else { Button::Key(KeyCode::Escape) };
    Prompts {
        fly,
        boost: first(Action::Boost),
        warp: first(Action::Warp),
        picks: [Action::Pick1, Action::Pick2, Action::Pick3].map(first),
        chat: first(Action::Chat),
        pause: first(Action::Pause),
        menu: menu.name(),
    }
}

/// All of an action's buttons on one device.
pub fn names(bindings: &Bindings, action: Action, device: Device) -> String {
    bindings.buttons(action, device).map(Button::name).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompts_follow_the_bindings_and_the_device_in_hand() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Boost, Button::Key(KeyCode::ControlLeft));
        let table = [
            (Device::Keyboard, ["WASD", "Left Control", "1", "Esc"]),
            (Device::Mouse, ["Left click", "Right click", "1", "Esc"]),
            (Device::Pad, ["Left stick", "A", "X", "Start"]),
        ];
        for (device, words) in table {
            let Prompts { fly, boost, picks: [pick, ..], menu, .. } = prompts(&bindings, device);
            assert_eq!([fly, boost, pick, menu], words);
        }
    }
}
