use hitstop_net::Fingerprint;
use hitstop_protocol::{Name, ShipId};

use super::{Field, Intent};
use crate::menu::controls::{Action, Button, Rebinding};

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title,
    /// The choice of ship, before a solo run or on its own.
    Hangar {
        launches: bool,
    },
    Join,
    Connecting,
    Password {
        was_wrong: bool,
    },
    KeyChanged {
        expected: Fingerprint,
        found: Fingerprint,
    },
    Refused(String),
    Disconnected(String),
    /// There is nothing to retry, since each game has a new code.
    HostLeft,
    Lobby,
    Fight,
    /// Over the lobby or the fight.
    Chat,
    Pause,
    Invite,
    Reconnecting,
    ConfirmLeave {
        quits: bool,
    },
    ConfirmKick(ShipId, Name),
    Replays,
    Settings,
    Controls,
    /// The buttons of one action.
    Binding(Action),
    /// Waits for a button.
    Rebind(Rebinding),
    /// Asks before a button is taken from another action.
    ConfirmRebind(Rebinding, Button),
    /// For typing with a gamepad.
    Keyboard(Field),
}

pub struct OpenScreen {
    pub screen: Screen,
    pub focus: Option<Intent>,
    /// When it last came to the top, in seconds since the program began.
    pub shown_at: f32,
}

/// The title, and the screens that are open over it. Only the top one is shown.
pub struct ScreenStack {
    title: OpenScreen,
    over: Vec<OpenScreen>,
}

impl Default for ScreenStack {
    fn default() -> ScreenStack {
        let title = OpenScreen { screen: Screen::Title, focus: None, shown_at: 0.0 };
        ScreenStack { title, over: Vec::new() }
    }
}

impl ScreenStack {
    pub fn top(&self) -> &OpenScreen {
        self.over.last().unwrap_or(&self.title)
    }

    pub fn top_mut(&mut self) -> &mut OpenScreen {
        self.over.last_mut().unwrap_or(&mut self.title)
    }

    pub fn push(&mut self, screen: Screen, now: f32) {
        self.over.push(OpenScreen { screen, focus: None, shown_at: now });
    }

    /// The title is never closed.
    pub fn pop(&mut self, now: f32) {
        self.over.pop();
        self.top_mut().shown_at = now;
    }

    pub fn return_to_title(&mut self, now: f32) {
        self.over.clear();
        self.title.shown_at = now;
    }
}
