//! Input while the player flies.

use glam::Vec2;

use super::{Flow, RoomRequest};
use crate::menu::controls::{Button, Device, PlayerAction};
use crate::menu::state::{Field, RoomStage, Screen};
use crate::paint::Camera;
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
            // It would go off when the pause ends.
            Some(PlayerAction::Boost | PlayerAction::Warp) if self.is_paused() => {}
            Some(action) if action.flies() => self.ship_input.press(button, action),
            Some(action) => self.perform(action),
            None => {}
        }
    }

    /// A lone player's pause is sure to come, and is taken as come.
    fn is_paused(&self) -> bool {
        self.state.room.as_ref().is_some_and(|room| room.is_paused)
            || self.holds_pause && self.state.is_alone()
    }

    pub(super) fn perform(&mut self, action: PlayerAction) {
        match action {
            PlayerAction::Pick1 => self.call(RoomRequest::Pick(0)),
            PlayerAction::Pick2 => self.call(RoomRequest::Pick(1)),
            PlayerAction::Pick3 => self.call(RoomRequest::Pick(2)),
            PlayerAction::Reroll => self.call(RoomRequest::Reroll),
            PlayerAction::Banish => self.call(RoomRequest::ToggleBanish),
            PlayerAction::Skip => self.call(RoomRequest::Skip),
            PlayerAction::Ping => {
                let camera = Camera::on_world(self.window, Vec2::ZERO, Vec2::ZERO);
                let offset = self.ship_input.cursor().map(|pixel| camera.point_at(pixel));
                self.call(RoomRequest::Ping(offset.unwrap_or_default()));
            }
            PlayerAction::Pause => self.holds_pause = !self.holds_pause,
            PlayerAction::Chat => self.open_chat(),
            PlayerAction::WatchNext => self.call(RoomRequest::WatchNext),
            PlayerAction::NetGraph => self.shows_net_graph = !self.shows_net_graph,
            PlayerAction::SaveCapture => self.call(RoomRequest::SaveCapture),
            PlayerAction::Up
            | PlayerAction::Left
            | PlayerAction::Down
            | PlayerAction::Right
            | PlayerAction::FlyToCursor
            | PlayerAction::Boost
            | PlayerAction::Warp => {}
        }
    }
}
