//! Which screen is up, and what each input does there.
//!
//! [`Flow`] has no window, clock or socket. It is given [`Input`](crate::controls::Input), [`News`]
//! and a [`RoomView`], and hands back [`Request`]s.

mod drafts;
mod fight;
mod intents;
mod menu;
mod news;
mod room_view;
mod terms;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;
use hitstop_net::Password;
use hitstop_protocol::ShipClass;
use hitstop_sim::Content;

pub use self::drafts::{Drafts, Field};
pub use self::room_view::{Invitation, Pilot, RoomView, Stage};
pub use self::terms::{Call, Intent, Lan, News, ReplayFile, Request, Screen};
use crate::controls::{Device, Helm, StickSteps};
use crate::seat::{Order, Plan};
use crate::settings::{Dial, Recent, Settings};
use crate::sound::MenuSound;
use crate::widgets::PAGE_SIZE;

const NOTICE_SECONDS: f32 = 6.0;

pub struct Flow {
    pub settings: Settings,
    pub recent: Recent,
    pub drafts: Drafts,
    pub lan: Lan,
    /// What is wrong with a saved file.
    pub trouble: Option<String>,
    pub helm: Helm,
    /// The one last used, which prompts speak of.
    pub device: Device,
    pub shows_net_graph: bool,
    /// The last attempt to take a seat, which is also what Retry repeats.
    pub order: Option<Order>,
    pub room: Option<RoomView>,
    /// The leftmost in the hangar.
    pub first_ship_shown: usize,
    /// The newest first.
    pub replays: Vec<ReplayFile>,
    pub first_replay_shown: usize,
    /// Since the program began.
    pub seconds: f32,
    title: Layer,
    /// The screens over the title, of which only the last is shown.
    layers: Vec<Layer>,
    /// Tried before the player is asked for one.
    password: Option<Password>,
    holds_pause: bool,
    notice: Option<(String, f32)>,
    window: Vec2,
    /// In pixels.
    pointer: Option<Vec2>,
    dragged: Option<Dial>,
    stick: StickSteps,
    /// Whether a field had the focus before the last key went down. The key that leads to a field
    /// must not also be typed into it.
    was_typing: bool,
    /// The clipboard answers later, and an Enter that follows a paste must wait for it.
    paste: Option<Paste>,
    requests: VecDeque<Request>,
}

struct Paste {
    then_submits: bool,
}

struct Layer {
    screen: Screen,
    focus: Option<Intent>,
    shown_at: f32,
}

impl Flow {
    pub fn new(settings: Settings, recent: Recent, password: Option<Password>) -> Flow {
        Flow {
            drafts: Drafts::new(&settings.name),
            settings,
            recent,
            lan: Lan::NotSearched,
            trouble: None,
            helm: Helm::default(),
            device: Device::default(),
            shows_net_graph: false,
            order: None,
            room: None,
            first_ship_shown: 0,
            replays: Vec::new(),
            first_replay_shown: 0,
            seconds: 0.0,
            title: Layer { screen: Screen::Title, focus: None, shown_at: 0.0 },
            layers: Vec::new(),
            password,
            holds_pause: false,
            notice: None,
            window: PAGE_SIZE,
            pointer: None,
            dragged: None,
            stick: StickSteps::default(),
            was_typing: false,
            paste: None,
            requests: VecDeque::new(),
        }
    }

    /// Lets time pass, in a window of so many pixels.
    pub fn advance(&mut self, seconds: f32, window: Vec2) {
        self.seconds += seconds;
        self.window = window;
        self.notice.take_if(|(_, until)| *until < self.seconds);
        if let Some(way) = self.stick.advance(seconds) {
            self.step(way);
        }
    }

    pub fn poll_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    pub fn screen(&self) -> &Screen {
        &self.top().screen
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.order.as_ref().map(|order| &order.plan)
    }

    pub fn stage(&self) -> Option<Stage> {
        self.room.as_ref().map(|room| room.stage)
    }

    /// The room's, which may have ships of its own.
    pub fn content(&self) -> Arc<Content> {
        self.room.as_ref().map_or_else(Content::built_in, |room| room.content.clone())
    }

    pub fn chosen_ship(&self) -> ShipClass {
        let lobby = self.room.as_ref().filter(|room| room.stage == Stage::Lobby);
        (lobby.and_then(|room| room.own_pilot()?.class))
            .or_else(|| self.content().ship_named(self.settings.ship.as_str()))
            .unwrap_or(ShipClass(0))
    }

    fn top(&self) -> &Layer {
        self.layers.last().unwrap_or(&self.title)
    }

    fn top_mut(&mut self) -> &mut Layer {
        self.layers.last_mut().unwrap_or(&mut self.title)
    }

    fn open(&mut self, screen: Screen) {
        self.layers.push(Layer { screen, focus: None, shown_at: self.seconds });
        self.let_go();
    }

    fn close(&mut self) {
        self.layers.pop();
        self.top_mut().shown_at = self.seconds;
        self.let_go();
    }

    fn replace(&mut self, screen: Screen) {
        self.layers.pop();
        self.open(screen);
    }

    /// What was held for one screen means nothing on the next.
    fn let_go(&mut self) {
        self.helm.release_all();
        self.stick.stop_repeating();
        (self.dragged, self.paste) = (None, None);
    }

    fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), self.seconds + NOTICE_SECONDS));
    }

    fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    fn call(&mut self, call: Call) {
        self.request(Request::Call(call));
    }

    fn sound(&mut self, sound: MenuSound) {
        self.request(Request::Sound(sound));
    }
}

#[cfg(test)]
mod tests;
