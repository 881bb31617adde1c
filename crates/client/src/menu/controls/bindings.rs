use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Button, Device};

/// The buttons of every action. No button does two things.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Bindings(BTreeMap<Action, Vec<Button>>);

/// By name, so that a file may leave an action out, or hold one from a later release.
type Written = BTreeMap<String, Vec<Button>>;

impl Bindings {
    pub fn action_of(&self, button: Button) -> Option<Action> {
        self.0.iter().find(|(_, buttons)| buttons.contains(&button)).map(|(&action, _)| action)
    }

    pub fn buttons(&self, action: Action, device: Device) -> impl Iterator<Item = Button> {
        let buttons = self.0.get(&action).into_iter().flatten().copied();
        buttons.filter(move |button| button.device() == device)
    }

    /// Makes `button` the action's only one on its device. An action that so loses its last button
    /// there gets the freed ones in exchange.
    pub fn bind(&mut self, action: Action, button: Button) {
        let device = button.device();
        let freed: Vec<Button> = self.buttons(action, device).collect();
        let loser = self.action_of(button);
        self.unbind(|held| held == button || freed.contains(&held));
        self.0.entry(action).or_default().push(button);
        if let Some(loser) = loser.filter(|&loser| self.buttons(loser, device).next().is_none()) {
            self.0.entry(loser).or_default().extend(freed);
        }
    }

    fn unbind(&mut self, is_freed: impl Fn(Button) -> bool) {
        self.0.values_mut().for_each(|buttons| buttons.retain(|&button| !is_freed(button)));
    }
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings(Action::ALL.map(|action| (action, action.default_buttons())).into())
    }
}

impl TryFrom<Written> for Bindings {
    type Error = String;

    fn try_from(mut written: Written) -> Result<Bindings, String> {
        let mut chosen = Bindings(BTreeMap::new());
        for action in Action::ALL {
            let Some(buttons) = written.remove(action.key()) else { continue };
            for &button in &buttons {
                let (name, key) = (button.name(), action.key());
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
        bindings.bind(Action::Boost, Button::Key(KeyJ));
        assert_eq!(bindings.action_of(Button::Key(Space)), None);
        for button in [Button::Key(KeyJ), Button::Mouse(Mouse::Right), Button::Pad(Pad::South)] {
            assert_eq!(bindings.action_of(button), Some(Action::Boost));
        }
    }

    #[test]
    fn taking_the_last_key_of_another_action_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::NetGraph, Button::Key(KeyP));
        assert_eq!(bindings.action_of(Button::Key(KeyP)), Some(Action::NetGraph));
        assert_eq!(bindings.action_of(Button::Key(F3)), Some(Action::Pause));
    }

    #[test]
    fn a_written_binding_wins_over_a_default() {
        let bindings: Bindings = toml::from_str("save_capture = ['KeyE']").unwrap();
        assert_eq!(bindings.action_of(Button::Key(KeyE)), Some(Action::SaveCapture));
        assert_eq!(bindings.action_of(Button::Key(KeyQ)), Some(Action::Warp));
    }
}
