//! Input while the player flies.

use super::{Call, Field, Flow, Screen, Stage};
use crate::controls::{Action, Button};
use crate::sound::MenuSound;

impl Flow {
    pub fn is_flying(&self) -> bool {
        *self.screen() == Screen::Fight
    }

    /// By the pause key, or by a menu over the fight. Chatting does not ask for one.
    pub fn wants_pause(&self) -> bool {
        let in_menu = !matches!(self.screen(), Screen::Fight | Screen::Chat);
        self.stage() == Some(Stage::Fight) && (self.holds_pause || in_menu)
    }

    pub fn chat_draft(&self) -> Option<&str> {
        (*self.screen() == Screen::Chat).then(|| self.drafts.text(Field::Chat))
    }

    pub(super) fn press_in_fight(&mut self, button: Button) {
        if button.opens_menu() {
            self.sound(MenuSound::Confirm);
            // Resume must resume, whichever way the pause began.
            self.holds_pause = false;
            return self.open(Screen::Pause);
        }
        match self.settings.controls.action_of(button) {
            Some(Action::Pick1) => self.call(Call::Pick(0)),
            Some(Action::Pick2) => self.call(Call::Pick(1)),
            Some(Action::Pick3) => self.call(Call::Pick(2)),
            Some(Action::Pause) => self.holds_pause = !self.holds_pause,
            Some(Action::Chat) => self.open(Screen::Chat),
            Some(Action::WatchNext) => self.call(Call::WatchNext),
            Some(Action::NetGraph) => self.shows_net_graph = !self.shows_net_graph,
            Some(Action::SaveCapture) => self.call(Call::SaveCapture),
            Some(action) => self.helm.press(button, action),
            None => {}
        }
    }
}
