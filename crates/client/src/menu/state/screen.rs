use hitstop_net::Fingerprint;
use hitstop_protocol::{Name, ShipId};

use super::{Field, Intent};
use crate::menu::controls::{Button, PlayerAction, Rebinding};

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
    ConfirmTakeOver,
    Lobby,
    Options,
    Fight,
    Results,
    Build,
    Codex,
    Profile,
    SavedRuns,
    ConfirmDiscard(usize),
    /// Over the lobby, the fight or the results.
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
    Binding(PlayerAction),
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
    /// When it was opened, and when it last came to the top, in seconds since the program began.
    pub opened_at: f32,
    pub shown_at: f32,
    /// On a screen that has them: the tab that is up, and the item of its list that is shown.
    pub tab: usize,
    pub item: usize,
}

impl OpenScreen {
    fn new(screen: Screen, now: f32) -> OpenScreen {
        OpenScreen { screen, focus: None, opened_at: now, shown_at: now, tab: 0, item: 0 }
    }
}

/// The title, and the screens that are open over it. Only the top one is shown.
pub struct ScreenStack {
    title: OpenScreen,
    over: Vec<OpenScreen>,
}

impl Default for ScreenStack {
    fn default() -> ScreenStack {
        ScreenStack { title: OpenScreen::new(Screen::Title, 0.0), over: Vec::new() }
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
        self.over.push(OpenScreen::new(screen, now));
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
