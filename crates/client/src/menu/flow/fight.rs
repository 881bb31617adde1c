//! Input while the player flies.

use super::{Flow, RoomRequest};
use crate::menu::controls::{Action, Button, Device};
use crate::menu::state::{Field, RoomStage, Screen};
use crate::sound::MenuSound;

impl Flow {
    pub fn is_flying(&self) -> bool {
        *self.state.screen() == Screen::Fight
    }

    /// By the pause key, or by a menu over the fight. Chatting does not ask for one.
    pub fn wants_pause(&self) -> bool {
        let in_menu = !matches!(self.state.screen(), Screen::Fight | Screen::Chat);
        self.state.stage() == Some(RoomStage::Fight) && (self.holds_pause || in_menu)
    }

    pub(super) fn open_chat(&mut self) {
        let has_keys = self.state.device != Device::Pad;
        self.open(if has_keys { Screen::Chat } else { Screen::Keyboard(Field::Chat) });
    }

    pub(super) fn press_in_fight(&mut self, button: Button) {
        if button.opens_menu() {
            self.sound(MenuSound::Confirm);
            // Clears a pause that the pause key began, so that Resume always resumes.
            self.holds_pause = false;
            return self.open(Screen::Pause);
        }
        match self.state.settings.controls.action_of(button) {
            Some(Action::Pick1) => self.call(RoomRequest::Pick(0)),
            Some(Action::Pick2) => self.call(RoomRequest::Pick(1)),
            Some(Action::Pick3) => self.call(RoomRequest::Pick(2)),
            Some(Action::Pause) => self.holds_pause = !self.holds_pause,
            Some(Action::Chat) => self.open_chat(),
            Some(Action::WatchNext) => self.call(RoomRequest::WatchNext),
            Some(Action::NetGraph) => self.shows_net_graph = !self.shows_net_graph,
            Some(Action::SaveCapture) => self.call(RoomRequest::SaveCapture),
            Some(action) => self.ship_input.press(button, action),
            None => {}
        }
    }
}
