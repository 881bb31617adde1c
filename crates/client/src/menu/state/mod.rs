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
use hitstop_protocol::{NetworkPath, ShipClass};
use hitstop_sim::Content;

pub use self::intent::Intent;
pub use self::room_view::{Reconnection, RoomStage, RoomView, RosterRow};
pub use self::screen::{Screen, ScreenStack};
use self::text_edit::TextEdit;
pub use self::text_fields::{Field, TextFields};
use crate::connection::{GameChoice, JoinPlan};
use crate::menu::controls::{Device, KeyNames};
use crate::menu::settings::{PlayerSettings, Recent};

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

pub struct MenuState {
    pub screens: ScreenStack,
    pub settings: PlayerSettings,
    pub recent: Recent,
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
        let lobby = self.room.as_ref().filter(|room| room.stage == RoomStage::Lobby);
        (lobby.and_then(|room| room.own_pilot()?.class))
            .or_else(|| self.content().ship_named(self.settings.ship.as_str()))
            .unwrap_or(ShipClass(0))
    }
}
