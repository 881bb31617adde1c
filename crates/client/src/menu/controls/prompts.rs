//! The bindings in the player's words.

use ggez::winit::keyboard::KeyCode;

use super::{Bindings, Button, Device, KeyNames, Pad, PlayerAction};
use crate::render::hud::Prompts;

/// What to press, for someone who last used `device`.
pub fn prompts(bindings: &Bindings, keys: &KeyNames, device: Device) -> Prompts {
    let first = |action| {
        let mut devices = [device, Device::Keyboard, Device::Mouse, Device::Pad].into_iter();
        let button = devices.find_map(|device| bindings.buttons(action, device).next());
        button.map_or_else(|| "(unbound)".to_owned(), |it| it.name(keys))
    };
    let ways =
        [PlayerAction::Up, PlayerAction::Left, PlayerAction::Down, PlayerAction::Right].map(first);
    let fly = match device {
        Device::Pad => "Left stick".to_owned(),
        Device::Mouse => first(PlayerAction::FlyToCursor),
        Device::Keyboard if ways.iter().all(|name| name.chars().count() == 1) => ways.concat(),
        Device::Keyboard => ways.join("/"),
    };
    // A gamepad reaches these through the menu.
    let unless_in_menu = |action| match bindings.buttons(action, Device::Pad).next() {
        None if device == Device::Pad => String::new(),
        _ => first(action),
    };
    let menu =
        if device == Device::Pad { Button::Pad(Pad::Start) } else { Button::Key(KeyCode::Escape) };
    Prompts {
        fly,
        boost: first(PlayerAction::Boost),
        warp: first(PlayerAction::Warp),
        picks: [PlayerAction::Pick1, PlayerAction::Pick2, PlayerAction::Pick3].map(first),
        reroll: unless_in_menu(PlayerAction::Reroll),
        banish: unless_in_menu(PlayerAction::Banish),
        skip: unless_in_menu(PlayerAction::Skip),
        chat: unless_in_menu(PlayerAction::Chat),
        pause: first(PlayerAction::Pause),
        menu: menu.name(keys),
    }
}

/// All of an action's buttons on one device.
pub fn names(bindings: &Bindings, keys: &KeyNames, action: PlayerAction, device: Device) -> String {
    bindings.buttons(action, device).map(|it| it.name(keys)).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::menu::controls::Rebinding;

    #[test]
    fn prompts_follow_the_bindings_and_the_device_in_hand() {
        let mut bindings = Bindings::default();
        bindings.bind(Rebinding::replacing(PlayerAction::Boost), Button::Key(KeyCode::ControlLeft));
        let table = [
            (Device::Keyboard, ["WASD", "Left Control", "1", "Esc"]),
            (Device::Mouse, ["Left click", "Right click", "1", "Esc"]),
            (Device::Pad, ["Left stick", "A", "X", "Start"]),
        ];
        for (device, words) in table {
            let Prompts { fly, boost, picks: [pick, ..], menu, .. } =
                prompts(&bindings, &KeyNames::default(), device);
            assert_eq!([fly, boost, pick, menu], words);
        }
    }

    #[test]
    fn keys_are_named_as_the_layout_names_them() {
        use KeyCode::*;
        for (typed, fly) in [("zqsd&", "ZQSD"), ("цфыв1", "ЦФЫВ"), (",aoß1", ",AOß")] {
            let mut keys = KeyNames::default();
            for (key, typed) in [KeyW, KeyA, KeyS, KeyD, Digit1].into_iter().zip(typed.chars()) {
                keys.learn(key, typed);
            }
            let prompts = prompts(&Bindings::default(), &keys, Device::Keyboard);
            assert_eq!([&prompts.fly, &prompts.picks[0]], [fly, "1"]);
        }
    }
}
