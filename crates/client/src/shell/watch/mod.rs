//! `hitstop watch`: a replay in the window.
//!
//! | Module | Job |
//! |---|---|
//! | `viewer` | What is shown, and what each input does. It has no window or clock |
//! | `timeline` | The bar along the bottom |

mod timeline;
mod viewer;

use std::path::Path;

use anyhow::Context;
use ggez::GameResult;
use ggez::graphics::GraphicsContext;
use glam::Vec2;
use hitstop_replay::{Blocks, Playback};

pub use self::viewer::Viewer;
use crate::menu::controls::{Button, Input};
use crate::menu::settings::{self, PlayerSettings};
use crate::render::renderer::Renderer;
use crate::shell::window::WindowContent;
use crate::sound::Audio;

pub struct ReplayApp {
    viewer: Viewer,
    /// The viewer reads the settings, and never saves them.
    settings: PlayerSettings,
    audio: Audio,
}

impl ReplayApp {
    pub fn open(replay: &Path, config_dir: Option<&Path>) -> anyhow::Result<ReplayApp> {
        let playback = Blocks::open(replay).and_then(Playback::new);
        let playback = playback.with_context(|| format!("cannot play {}", replay.display()))?;
        let load =
            |folder: &Path| settings::load::<PlayerSettings>(&folder.join("settings.toml")).0;
        let (settings, mut audio) = (config_dir.map(load).unwrap_or_default(), Audio::open());
        audio.set_volume(settings.volume());
        Ok(ReplayApp { viewer: Viewer::new(playback, &settings), settings, audio })
    }
}

/// The viewer's shell, which the menu uses too.
impl Viewer {
    pub fn frame(&mut self, seconds: f32, window: Option<Vec2>, audio: &mut Audio) {
        // A hidden window waits, so that nothing is missed.
        let events = window.map(|window| self.update(seconds, window)).unwrap_or_default();
        let room = self.audible_room().filter(|_| window.is_some());
        if let Some(room) = room {
            events.iter().for_each(|event| audio.hear(event, room));
        }
        audio.follow(room);
    }

    pub fn render(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult {
        renderer.draw(gfx, self.fight(), |painter, world| self.draw(painter, world))
    }
}

impl WindowContent for ReplayApp {
    fn input(&mut self, input: Input) {
        self.settings.fullscreen ^= input == Input::Press(Button::FULLSCREEN);
        self.viewer.input(input);
    }

    fn update(&mut self, seconds: f32, window: Option<Vec2>) {
        self.viewer.frame(seconds, window, &mut self.audio);
    }

    fn draw(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult {
        self.viewer.render(gfx, renderer)
    }

    fn ask_to_quit(&mut self) {
        self.viewer.has_quit = true;
    }

    fn wants_input_method(&self) -> bool {
        false
    }

    fn has_quit(&self) -> bool {
        self.viewer.has_quit
    }

    fn is_in_fight(&self) -> bool {
        self.viewer.is_playing()
    }

    fn settings(&self) -> &PlayerSettings {
        &self.settings
    }
}

#[cfg(test)]
mod tests;
