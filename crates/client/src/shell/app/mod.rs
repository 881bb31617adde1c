//! The shell around the flow: it carries out requests, and runs the game or the backdrop.

mod backdrop;
mod files;
mod jobs;
mod progress;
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

use self::backdrop::MenuBackdrop;
use self::files::SettingsFiles;
use self::jobs::BackgroundJobs;
use self::progress::ProgressFiles;
use self::replays::ReplayWriter;
use self::session::PlaySession;
use crate::connection::{GameServer, LocalEnv, RoomConnection};
use crate::menu::controls::{Button, Input, prompts};
use crate::menu::flow::{Flow, RoomRequest, ShellEvent, ShellRequest};
use crate::menu::settings::{Dial, PlayerSettings};
use crate::menu::state::{MenuState, RoomStage, Screen};
use crate::menu::widgets;
use crate::paint::Camera;
use crate::render::hud;
use crate::render::renderer::Renderer;
use crate::shell::captures;
use crate::shell::watch::Viewer;
use crate::shell::window::WindowContent;
use crate::sound::Audio;

pub struct App {
    flow: Flow,
    session: Option<PlaySession>,
    /// A replay, which is shown in the place of everything else.
    viewer: Option<Viewer>,
    jobs: BackgroundJobs,
    /// It is dropped after the background jobs, so that it can write the end of the last game.
    recording: ReplayWriter,
    /// Whether to record whatever the settings say.
    pub always_records: bool,
    files: SettingsFiles,
    backdrop: MenuBackdrop,
    audio: Audio,
    window: Vec2,
    logged_screen: Option<Screen>,
    has_quit: bool,
}

impl App {
    pub fn new(local_env: LocalEnv, config_dir: Option<&Path>, password: Option<Password>) -> App {
        let mut progress_files = local_env.data_dir.as_deref().map(ProgressFiles::new);
        let progress = progress_files.as_mut().map(ProgressFiles::load).unwrap_or_default();
        let jobs = BackgroundJobs::start(local_env, progress_files);
        let (files, settings, recent) = SettingsFiles::open(config_dir, &jobs);
        let mut flow = Flow::new(settings, recent, password);
        flow.hear(ShellEvent::Progress(progress.into()));
        App {
            flow,
            session: None,
            viewer: None,
            jobs,
            recording: ReplayWriter::default(),
            always_records: false,
            files,
            backdrop: MenuBackdrop::new(),
            audio: Audio::open(),
            window: widgets::PAGE_SIZE,
            logged_screen: None,
            has_quit: false,
        }
    }

    pub fn menu_state(&self) -> &MenuState {
        &self.flow.state
    }

    /// `prints_invite` is for a host who came from a terminal.
    pub fn enter(&mut self, connection: RoomConnection, prints_invite: bool) {
        let entry = match &connection.server {
            GameServer::Own(_) => None,
            GameServer::Visited { entry, .. } => Some(entry.clone()),
        };
        self.flow.hear(ShellEvent::Connected(connection.join_plan.clone().into(), entry));
        if self.always_records || self.flow.state.settings.record_replays {
            match self.recording.observer(&self.jobs.local_env) {
                Ok(observer) => connection.link.with(|client| client.set_observer(Some(observer))),
                Err(error) => {
                    self.flow.hear(ShellEvent::Notice(format!("Not recording: {error:#}")))
                }
            }
        }
        self.session = Some(PlaySession::new(connection, prints_invite));
    }
}

impl WindowContent for App {
    fn settings(&self) -> &PlayerSettings {
        &self.flow.state.settings
    }

    fn input(&mut self, input: Input) {
        if let Some(viewer) = &mut self.viewer {
            if input == Input::Press(Button::FULLSCREEN) {
                Dial::Fullscreen.turn(&mut self.flow.state.settings, 1);
            }
            if !matches!(input, Input::KeyName(..)) {
                return viewer.input(input);
            }
        }
        match self.card_under_cursor() {
            Some(index) if input == Input::Press(Button::CLICK) => {
                self.call(RoomRequest::Pick(index))
            }
            _ => self.flow.input(input),
        }
    }

    fn ask_to_quit(&mut self) {
        self.flow.ask_to_quit();
    }

    fn wants_input_method(&self) -> bool {
        self.viewer.is_none() && self.flow.wants_input_method()
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn is_in_fight(&self) -> bool {
        matches!(self.flow.state.stage(), Some(RoomStage::Fight | RoomStage::Results))
            || self.viewer.as_ref().is_some_and(Viewer::is_playing)
    }

    fn update(&mut self, seconds: f32, window: Option<Vec2>) {
        self.window = window.unwrap_or(self.window);
        self.flow.advance(seconds, self.window);
        self.carry_out_requests();
        match self.jobs.poll_connection() {
            Some(Ok(connection)) => self.enter(connection, false),
            Some(Err(refusal)) => self.flow.hear(ShellEvent::Refused(refusal)),
            None => {}
        }
        self.jobs.news().for_each(|news| self.flow.hear(news));

        if let Some(session) = &mut self.session {
            session.frame(seconds, self.window, &mut self.flow, &mut self.audio);
        }
        // A checkpoint is saved without waiting for another frame, which may never come.
        self.carry_out_requests();
        self.viewer.take_if(|viewer| viewer.has_quit);
        if let Some(viewer) = &mut self.viewer {
            viewer.frame(seconds, window, &mut self.audio);
        } else {
            let fight = self.session.as_ref().filter(|_| self.is_in_fight());
            self.audio.follow(fight.and_then(|session| session.play.room.as_ref()));
        }
        self.audio.set_volume(self.flow.state.settings.volume());
        let is_in_menus = self.viewer.is_none()
            && matches!(self.flow.state.stage(), None | Some(RoomStage::Lobby));
        if window.is_some() && is_in_menus {
            self.backdrop.advance(seconds, self.window);
        }

        self.files.save_changes(&self.flow.state.settings, &self.flow.state.recent, &self.jobs);
        let screen = Some(self.flow.state.screen().clone());
        if mem::replace(&mut self.logged_screen, screen) != self.logged_screen {
            debug!("now showing {:?}", self.flow.state.screen());
        }
    }

    fn draw(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult {
        let (flow, stage) = (&self.flow, self.flow.state.stage());
        let play = self.session.as_ref().map(|session| &session.play);
        let fight = (play.filter(|_| !matches!(stage, None | Some(RoomStage::Lobby))))
            .and_then(|play| Some((play.room.as_ref()?, &play.effects)));
        let (state, chat_draft) = (&flow.state, flow.chat_draft());
        if let Some(viewer) = &self.viewer {
            return viewer.render(gfx, renderer);
        }
        renderer.draw(gfx, Some(fight.unwrap_or(self.backdrop.fight())), |painter, world| {
            let play = play.filter(|_| {
                matches!(
                    flow.state.screen(),
                    Screen::Fight | Screen::Chat | Screen::Lobby | Screen::Results
                )
            });
            if let (Some(play), Some(RoomStage::Fight)) = (play, stage) {
                let player = hud::HudPlayer {
                    cursor: flow.ship_input.cursor(),
                    prompts: &prompts(&state.settings.controls, &state.key_names, state.device),
                    chat_draft: chat_draft.as_ref(),
                    wants_pause: flow.wants_pause(),
                    shows_net_graph: flow.shows_net_graph,
                    shows_results: false,
                    notice: flow.state.notice(),
                };
                hud::draw(painter, play, world, &player);
            }
            let (page, scale) = (flow.page(), state.settings.picture().interface_scale);
            painter.look_through(Camera::on_menu(self.window, scale));
            widgets::draw(painter, &page, &flow.attention(&page));
            if let (Some(play), Some(RoomStage::Lobby | RoomStage::Results)) = (play, stage) {
                hud::draw_chat(painter, &play.chat, chat_draft.as_ref());
            }
        })
    }
}

impl App {
    fn carry_out_requests(&mut self) {
        while let Some(request) = self.flow.poll_request() {
            self.carry_out(request);
        }
    }

    fn carry_out(&mut self, request: ShellRequest) {
        match request {
            ShellRequest::Connect(join_plan) => self.jobs.connect(join_plan),
            ShellRequest::Disconnect => self.disconnect(),
            ShellRequest::Call(call) => self.call(call),
            ShellRequest::LoadProgress => self.jobs.progress(ProgressFiles::load),
            ShellRequest::SaveProgress(update, run) => {
                self.jobs.progress(|files| files.save(*update, run.map(|run| *run)))
            }
            ShellRequest::DiscardRun(run) => self.jobs.progress(move |files| files.discard(&run)),
            ShellRequest::SearchLan => self.jobs.search_lan(),
            ShellRequest::ListReplays => self.jobs.list_replays(),
            ShellRequest::OpenReplay(path) => self.jobs.open_replay(path),
            ShellRequest::Watch(playback) => {
                self.viewer = Some(Viewer::new(*playback, &self.flow.state.settings))
            }
            ShellRequest::Copy { text, notice } => self.jobs.copy(text, notice),
            ShellRequest::Paste(field) => self.jobs.paste(field),
            ShellRequest::Sound(sound) => self.audio.play(sound),
            ShellRequest::Quit => self.has_quit = true,
        }
    }

    fn call(&mut self, call: RoomRequest) {
        if let Some(session) = &mut self.session {
            session.call(call, |capture| {
                self.jobs
                    .file(|local_env| Some(ShellEvent::Notice(captures::save(local_env, capture))));
            });
        }
    }

    fn disconnect(&mut self) {
        self.session.iter_mut().for_each(|session| session.report_run(&mut self.flow, true));
        self.jobs.disconnect(self.session.take().map(|session| session.connection));
    }

    fn card_under_cursor(&self) -> Option<u8> {
        let room = self.session.as_ref().filter(|_| self.flow.is_flying())?.play.room.as_ref()?;
        hud::card_at(
            room.offer.as_ref()?,
            &Camera::on_hud(self.window, self.settings().picture().interface_scale),
            self.flow.ship_input.cursor()?,
        )
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.disconnect();
        // What the player has done in this level is among them.
        self.carry_out_requests();
    }
}
