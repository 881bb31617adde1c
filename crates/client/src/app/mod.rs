//! The shell around the flow: it carries out requests, and runs the game or the backdrop.

mod backdrop;
mod errands;
mod files;
mod replays;
mod session;
mod worker;

use std::mem;
use std::path::Path;

use ggez::GameResult;
use ggez::graphics::GraphicsContext;
use glam::Vec2;
use hitstop_net::Password;
use tracing::debug;

use self::backdrop::Backdrop;
use self::errands::Errands;
use self::files::Files;
pub use self::replays::QUOTA_MB;
use self::replays::Recording;
use self::session::Session;
use crate::camera::Camera;
use crate::controls::{Button, Input, prompts};
use crate::flow::{Call, Flow, News, Request, Screen, Stage};
use crate::renderer::Renderer;
use crate::seat::{Premises, Seat, Server};
use crate::settings::{Dial, Settings};
use crate::sound::Speakers;
use crate::watch::Viewer;
use crate::window::Show;
use crate::{captures, hud, widgets};

pub struct App {
    flow: Flow,
    session: Option<Session>,
    /// A replay, which is shown in the place of everything else.
    viewer: Option<Viewer>,
    errands: Errands,
    /// It is dropped after the errands, so that it can write the end of the last game.
    recording: Recording,
    /// Whether to record whatever the settings say.
    pub always_records: bool,
    files: Files,
    backdrop: Backdrop,
    speakers: Speakers,
    window: Vec2,
    logged_screen: Option<Screen>,
    has_quit: bool,
}

impl App {
    pub fn new(premises: Premises, config_dir: Option<&Path>, password: Option<Password>) -> App {
        let errands = Errands::start(premises);
        let (files, settings, recent) = Files::open(config_dir, &errands);
        App {
            flow: Flow::new(settings, recent, password),
            session: None,
            viewer: None,
            errands,
            recording: Recording::default(),
            always_records: false,
            files,
            backdrop: Backdrop::new(),
            speakers: Speakers::open(),
            window: widgets::PAGE_SIZE,
            logged_screen: None,
            has_quit: false,
        }
    }

    /// `prints_invite` is for a host who came from a terminal.
    pub fn sit(&mut self, seat: Seat, prints_invite: bool) {
        let entry = match &seat.server {
            Server::Own(_) => None,
            Server::Visited { entry, .. } => Some(entry.clone()),
        };
        self.flow.hear(News::Seated(seat.order.clone(), entry));
        if self.always_records || self.flow.settings.record_replays {
            match self.recording.observer(&self.errands.premises) {
                Ok(observer) => seat.link.with(|client| client.set_observer(Some(observer))),
                Err(error) => self.flow.hear(News::Notice(format!("Not recording: {error:#}"))),
            }
        }
        self.session = Some(Session::new(seat, prints_invite));
    }
}

impl Show for App {
    fn settings(&self) -> &Settings {
        &self.flow.settings
    }

    fn input(&mut self, input: Input) {
        if let Some(viewer) = &mut self.viewer {
            if input == Input::Press(Button::FULLSCREEN) {
                Dial::Fullscreen.turn(&mut self.flow.settings, 1);
            }
            return viewer.input(input);
        }
        match self.card_under_cursor() {
            Some(index) if input == Input::Press(Button::CLICK) => self.call(Call::Pick(index)),
            _ => self.flow.input(input),
        }
    }

    fn ask_to_quit(&mut self) {
        self.flow.ask_to_quit();
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn is_in_fight(&self) -> bool {
        self.flow.stage() == Some(Stage::Fight)
            || self.viewer.as_ref().is_some_and(Viewer::is_playing)
    }

    fn update(&mut self, seconds: f32, window: Option<Vec2>) {
        self.window = window.unwrap_or(self.window);
        self.flow.advance(seconds, self.window);
        while let Some(request) = self.flow.poll_request() {
            self.carry_out(request);
        }
        match self.errands.poll_seat() {
            Some(Ok(seat)) => self.sit(seat, false),
            Some(Err(refusal)) => self.flow.hear(News::Refused(refusal)),
            None => {}
        }
        self.errands.news().for_each(|news| self.flow.hear(news));

        if let Some(session) = &mut self.session {
            session.frame(seconds, self.window, &mut self.flow, &mut self.speakers);
        }
        self.viewer.take_if(|viewer| viewer.has_quit);
        if let Some(viewer) = &mut self.viewer {
            viewer.frame(seconds, window, &mut self.speakers);
        } else {
            let fight = self.session.as_ref().filter(|_| self.is_in_fight());
            self.speakers.follow(fight.and_then(|session| session.play.room.as_ref()));
        }
        self.speakers.set_volume(self.flow.settings.volume());
        let is_in_menus =
            self.viewer.is_none() && matches!(self.flow.stage(), None | Some(Stage::Lobby));
        if window.is_some() && is_in_menus {
            self.backdrop.advance(seconds);
        }

        self.files.save_changes(&self.flow.settings, &self.flow.recent, &self.errands);
        let screen = Some(self.flow.screen().clone());
        if mem::replace(&mut self.logged_screen, screen) != self.logged_screen {
            debug!("now showing {:?}", self.flow.screen());
        }
    }

    fn draw(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult {
        let (flow, stage) = (&self.flow, self.flow.stage());
        let play = self.session.as_ref().map(|session| &session.play);
        let fight = (play.filter(|_| !matches!(stage, None | Some(Stage::Lobby))))
            .and_then(|play| Some((play.room.as_ref()?, &play.effects)));
        renderer.quality = flow.settings.quality;
        if let Some(viewer) = &self.viewer {
            return viewer.render(gfx, renderer);
        }
        renderer.draw(gfx, Some(fight.unwrap_or(self.backdrop.fight())), |painter, world| {
            let play = play
                .filter(|_| matches!(flow.screen(), Screen::Fight | Screen::Chat | Screen::Lobby));
            if let (Some(play), Some(Stage::Fight)) = (play, stage) {
                let player = hud::Player {
                    cursor: flow.helm.cursor(),
                    prompts: &prompts(&flow.settings.controls, flow.device),
                    chat_draft: flow.chat_draft(),
                    wants_pause: flow.wants_pause(),
                    shows_net_graph: flow.shows_net_graph,
                    notice: flow.notice(),
                };
                hud::draw(painter, play, world, &player);
            }
            let page = flow.page();
            widgets::draw(painter, &page, &flow.attention(&page));
            if let (Some(play), Some(Stage::Lobby)) = (play, stage) {
                hud::draw_chat(painter, &play.chat, flow.chat_draft());
            }
        })
    }
}

impl App {
    fn carry_out(&mut self, request: Request) {
        match request {
            Request::TakeSeat(order) => self.errands.take_seat(order),
            Request::LeaveSeat => self.leave_seat(),
            Request::Call(call) => self.call(call),
            Request::SearchLan => self.errands.search_lan(),
            Request::ListReplays => self.errands.list_replays(),
            Request::OpenReplay(path) => self.errands.open_replay(path),
            Request::Watch(playback) => {
                self.viewer = Some(Viewer::new(*playback, self.flow.settings.comfort()))
            }
            Request::Copy(text) => self.errands.copy(text),
            Request::Paste(field) => self.errands.paste(field),
            Request::Sound(sound) => self.speakers.play(sound),
            Request::Quit => self.has_quit = true,
        }
    }

    fn call(&mut self, call: Call) {
        if let Some(session) = &self.session {
            session.call(call, |capture| {
                self.errands.file(|premises| Some(News::Notice(captures::save(premises, capture))));
            });
        }
    }

    fn leave_seat(&mut self) {
        self.errands.leave_seat(self.session.take().map(|session| session.seat));
    }

    fn card_under_cursor(&self) -> Option<u8> {
        let room = self.session.as_ref().filter(|_| self.flow.is_flying())?.play.room.as_ref()?;
        hud::card_at(room.offer.as_ref()?, &Camera::on_hud(self.window), self.flow.helm.cursor()?)
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.leave_seat();
    }
}
