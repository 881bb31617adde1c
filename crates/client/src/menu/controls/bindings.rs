use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Button, Device, KeyNames, PlayerAction};

/// The buttons of every action. No button does two things.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Bindings(BTreeMap<PlayerAction, Vec<Button>>);

/// By name, so that a file may leave an action out, or hold one from a later release.
type Written = BTreeMap<String, Vec<Button>>;

/// What to do with the next button that the player presses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rebinding {
    pub action: PlayerAction,
    /// Whether the action loses its other buttons on that device.
    pub replaces: bool,
}

impl Rebinding {
    pub fn adding(action: PlayerAction) -> Rebinding {
        Rebinding { action, replaces: false }
    }

    pub fn replacing(action: PlayerAction) -> Rebinding {
        Rebinding { action, replaces: true }
    }
}

impl Bindings {
    pub fn action_of(&self, button: Button) -> Option<PlayerAction> {
        self.0.iter().find(|(_, buttons)| buttons.contains(&button)).map(|(&action, _)| action)
    }

    pub fn buttons(&self, action: PlayerAction, device: Device) -> impl Iterator<Item = Button> {
        self.all_buttons(action).iter().copied().filter(move |button| button.device() == device)
    }

    pub fn all_buttons(&self, action: PlayerAction) -> &[Button] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Another action that has `button` loses it, so ask the player first.
    pub fn bind(&mut self, Rebinding { action, replaces }: Rebinding, button: Button) {
        self.unbind(|held| held == button);
        let buttons = self.0.entry(action).or_default();
        buttons.retain(|held| !replaces || held.device() != button.device());
        buttons.push(button);
    }

    pub fn unbind(&mut self, is_freed: impl Fn(Button) -> bool) {
        self.0.values_mut().for_each(|buttons| buttons.retain(|&button| !is_freed(button)));
    }
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(PlayerAction::ALL.map(|action| (action, action.default_buttons())).into())
    }
}

impl TryFrom<Written> for Bindings {
    type Error = String;

    fn try_from(mut written: Written) -> Result<Bindings, String> {
        let mut chosen = Bindings(BTreeMap::new());
        for action in PlayerAction::ALL {
            let Some(buttons) = written.remove(action.key()) else { continue };
            for &button in &buttons {
                let (name, key) = (button.name(&KeyNames::default()), action.key());
                if button.is_reserved() {
                    return Err(format!("{name} cannot be bound; give {key} another button"));
                } else if let Some(other) = chosen.action_of(button) {
                    return Err(format!("{name} is bound to both {} and {key}", other.key()));
                }
            }
            chosen.0.insert(action, buttons);
        }
        let mut bindings = Bindings::default();
        bindings.unbind(|button| chosen.action_of(button).is_some());
        bindings.0.extend(chosen.0);
        Ok(bindings)
    }
}

impl From<Bindings> for Written {
    fn from(bindings: Bindings) -> Written {
        bindings.0.into_iter().map(|(action, buttons)| (action.key().to_owned(), buttons)).collect()
    }
}

#[cfg(test)]
mod tests {
    use ggez::winit::keyboard::KeyCode::*;

    use super::*;
    use crate::menu::controls::{Mouse, Pad};

    #[test]
    fn the_defaults_obey_the_rules_of_a_file() {
        assert_eq!(Bindings::try_from(Written::from(Bindings::default())), Ok(Bindings::default()));
    }

    #[test]
    fn a_new_key_replaces_the_keys_and_leaves_mouse_and_pad() {
        let mut bindings = Bindings::default();
        bindings.bind(Rebinding::replacing(PlayerAction::Boost), Button::Key(KeyJ));
        assert_eq!(bindings.action_of(Button::Key(Space)), None);
        for button in [Button::Key(KeyJ), Button::Mouse(Mouse::Right), Button::Pad(Pad::South)] {
            assert_eq!(bindings.action_of(button), Some(PlayerAction::Boost));
        }
    }

    #[test]
    fn a_written_binding_wins_over_a_default() {
        let bindings: Bindings = toml::from_str("save_capture = ['KeyE']").unwrap();
        assert_eq!(bindings.action_of(Button::Key(KeyE)), Some(PlayerAction::SaveCapture));
        assert_eq!(bindings.action_of(Button::Key(KeyQ)), Some(PlayerAction::Warp));
    }
}
