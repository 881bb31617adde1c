//! Which screen is up, and what each input does there.
//!
//! [`Flow`] has no window, clock or socket. It is given [`Input`](crate::menu::controls::Input), [`ShellEvent`]
//! and a [`RoomView`](super::state::RoomView), and hands back [`ShellRequest`]s.

mod events;
mod fight;
mod intents;
mod messages;
mod navigation;
mod runs;
mod typing;

use std::collections::VecDeque;

use glam::Vec2;
use hitstop_net::Password;

pub use self::messages::{RoomRequest, ShellEvent, ShellRequest};
use crate::menu::controls::{ShipInput, StickSteps};
use crate::menu::settings::{PlayerSettings, Recent};
use crate::menu::state::{Intent, MenuState, Screen};
use crate::menu::widgets::PAGE_SIZE;
use crate::sound::MenuSound;

pub struct Flow {
    pub state: MenuState,
    pub ship_input: ShipInput,
    pub shows_net_graph: bool,
    /// Tried before the player is asked for one.
    password: Option<Password>,
    holds_pause: bool,

    window: Vec2,
    /// In pixels.
    pointer: Option<Vec2>,
    /// False from a key or a gamepad's button until the mouse is next moved or clicked.
    is_pointing: bool,
    /// The slider or the field in which the mouse button went down.
    dragged: Option<Intent>,
    /// When a field was last clicked, and where.
    last_click: (f32, Option<Vec2>),
    stick: StickSteps,
    /// Whether a field had the focus before the last key went down. The key that leads to a field
    /// must not also be typed into it.
    was_typing: bool,
    /// The clipboard answers later, and an Enter that follows a paste must wait for it.
    paste: Option<Paste>,
    requests: VecDeque<ShellRequest>,
}

struct Paste {
    then_submits: bool,
}

impl Flow {
    pub fn new(settings: PlayerSettings, recent: Recent, password: Option<Password>) -> Flow {
        Flow {
            state: MenuState::new(settings, recent),
            ship_input: ShipInput::default(),
            shows_net_graph: false,
            password,
            holds_pause: false,

            window: PAGE_SIZE,
            pointer: None,
            is_pointing: false,
            dragged: None,
            last_click: (0.0, None),
            stick: StickSteps::default(),
            was_typing: false,
            paste: None,
            requests: VecDeque::new(),
        }
    }

    /// Lets time pass, in a window of so many pixels.
    pub fn advance(&mut self, seconds: f32, window: Vec2) {
        self.state.seconds += seconds;
        self.window = window;

        if let Some(way) = self.stick.advance(seconds) {
            self.step(way);
        }
    }

    pub fn poll_request(&mut self) -> Option<ShellRequest> {
        self.requests.pop_front()
    }

    fn open(&mut self, screen: Screen) {
        self.state.screens.push(screen, self.state.seconds);
        self.let_go();
    }

    fn close(&mut self) {
        self.state.screens.pop(self.state.seconds);
        self.let_go();
    }

    fn replace(&mut self, screen: Screen) {
        self.state.screens.pop(self.state.seconds);
        self.open(screen);
    }

    /// What was held for one screen means nothing on the next.
    fn let_go(&mut self) {
        self.ship_input.release_all();
        self.stick.stop_repeating();
        self.state.text_fields.stop_composing();
        (self.dragged, self.paste) = (None, None);
    }

    fn request(&mut self, request: ShellRequest) {
        self.requests.push_back(request);
    }

    fn call(&mut self, call: RoomRequest) {
        self.request(ShellRequest::Call(call));
    }

    fn sound(&mut self, sound: MenuSound) {
        self.request(ShellRequest::Sound(sound));
    }
}

#[cfg(test)]
mod tests;
