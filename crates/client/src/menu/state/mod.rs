//! All that the screens show. The flow changes it, and the screens only read it.

mod intent;
mod room_view;
mod screen;
mod text_edit;
mod text_fields;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use hitstop_net::ServerStatus;
use hitstop_progress::{Profile, SavedRun, Unlock};
use hitstop_protocol::{NetworkPath, RunOptions, ShipClass};
use hitstop_sim::Content;

pub use self::intent::Intent;
pub use self::room_view::{Reconnection, RoomStage, RoomView, RosterRow};
pub use self::screen::{Screen, ScreenStack};
use self::text_edit::TextEdit;
pub use self::text_fields::{Field, TextFields};
use crate::connection::{GameChoice, JoinPlan};
use crate::menu::controls::{Device, KeyNames};
use crate::menu::settings::{OptionDial, PlayerSettings, Recent};

const NOTICE_SECONDS: f32 = 6.0;

pub struct ReplayFile {
    pub path: PathBuf,
    pub bytes: u64,
    pub ended: SystemTime,
}

pub enum Lan {
    NotSearched,
    Searching,
    Found(Vec<(SocketAddr, ServerStatus)>),
}

/// What the player's files hold of their runs.
#[derive(Default)]
pub struct SavedProgress {
    pub profile: Profile,
    /// The newest first.
    pub saved_runs: Vec<SavedRun>,
    /// What is wrong with one of those files.
    pub trouble: Option<String>,
}

pub struct MenuState {
    pub screens: ScreenStack,
    pub settings: PlayerSettings,
    pub recent: Recent,
    pub progress: SavedProgress,
    /// The last game's run, for as long as it could be continued.
    pub last_run: Option<SavedRun>,
    pub text_fields: TextFields,
    pub lan: Lan,
    /// What is wrong with a saved file.
    pub trouble: Option<String>,
    /// The device last used, whose buttons the prompts name.
    pub device: Device,
    pub key_names: KeyNames,
    /// Which of the on-screen keyboard's sets of characters is up.
    pub keyboard_layer: usize,
    /// The last attempt to connect, which is also what Retry repeats.
    pub join_plan: Option<JoinPlan>,
    pub room: Option<RoomView>,
    /// The leftmost ship in the hangar.
    pub first_ship_shown: usize,
    /// The newest first.
    pub replays: Vec<ReplayFile>,
    pub first_replay_shown: usize,
    /// Since the program began.
    pub seconds: f32,
    /// Its text, and when it ends.
    notice: Option<(String, f32)>,
}

impl MenuState {
    pub fn new(settings: PlayerSettings, recent: Recent) -> MenuState {
        MenuState {
            screens: ScreenStack::default(),
            text_fields: TextFields::new(&settings.name),
            settings,
            recent,
            progress: SavedProgress::default(),
            last_run: None,
            lan: Lan::NotSearched,
            trouble: None,
            device: Device::default(),
            key_names: KeyNames::default(),
            keyboard_layer: 0,
            join_plan: None,
            room: None,
            first_ship_shown: 0,
            replays: Vec::new(),
            first_replay_shown: 0,
            seconds: 0.0,
            notice: None,
        }
    }

    pub fn screen(&self) -> &Screen {
        &self.screens.top().screen
    }

    pub fn notice(&self) -> Option<&str> {
        let current = self.notice.as_ref().filter(|(_, until)| self.seconds <= *until);
        current.map(|(text, _)| text.as_str())
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), self.seconds + NOTICE_SECONDS));
    }

    pub fn plan(&self) -> Option<&GameChoice> {
        self.join_plan.as_ref().map(|join_plan| &join_plan.plan)
    }

    /// Whether this player hosts someone who would be cut off by "This network only".
    pub fn has_distant_guest(&self) -> bool {
        let mut paths = self.room.iter().flat_map(|room| &room.pilots).map(|it| it.member.path);
        matches!(self.plan(), Some(GameChoice::Host(_)))
            && paths.any(|path| matches!(path, NetworkPath::Direct | NetworkPath::Relay))
    }

    pub fn stage(&self) -> Option<RoomStage> {
        self.room.as_ref().map(|room| room.stage)
    }

    /// The room's, which may have ships of its own.
    pub fn content(&self) -> Arc<Content> {
        self.room.as_ref().map_or_else(Content::built_in, |room| room.content.clone())
    }

    pub fn chosen_ship(&self) -> ShipClass {
        let (content, saved) = (self.content(), self.settings.ship.as_str());
        let in_room = self.room.as_ref().and_then(|room| Some(room.own_pilot()?.member.class));
        (in_room.filter(|class| usize::from(class.0) < content.ships.len()))
            .or_else(|| {
                content
                    .ship_named(saved)
                    .filter(|_| self.profile().has_unlocked(Unlock::Ship(saved)))
            })
            .unwrap_or(ShipClass(0))
    }

    pub fn profile(&self) -> &Profile {
        &self.progress.profile
    }

    /// Whether a pause that this player asks for is sure to come.
    pub fn is_alone(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.people().count() == 1)
    }

    /// The room's, or else those that Play would start with.
    pub fn options(&self) -> RunOptions {
        self.room.as_ref().map_or_else(|| self.settings.run_options(), |room| room.options)
    }

    /// A run that is continued keeps its own rules.
    pub fn can_turn(&self, dial: OptionDial) -> bool {
        let is_rule =
            matches!(dial, OptionDial::Difficulty | OptionDial::Danger | OptionDial::Mode);
        self.room
            .as_ref()
            .is_none_or(|room| room.is_leader() && !(is_rule && room.resumed().is_some()))
    }
}
