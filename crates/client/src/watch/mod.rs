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
use crate::controls::{Button, Input};
use crate::renderer::Renderer;
use crate::settings::{self, Settings};
use crate::sound::Speakers;
use crate::window::Show;

pub struct Watch {
    viewer: Viewer,
    /// Read, and never saved.
    settings: Settings,
    speakers: Speakers,
}

impl Watch {
    pub fn open(replay: &Path, config_dir: Option<&Path>) -> anyhow::Result<Watch> {
        let playback = Blocks::open(replay).and_then(Playback::new);
        let playback = playback.with_context(|| format!("cannot play {}", replay.display()))?;
        let load = |folder: &Path| settings::load::<Settings>(&folder.join("settings.toml")).0;
        let (settings, mut speakers) = (config_dir.map(load).unwrap_or_default(), Speakers::open());
        speakers.set_volume(settings.volume());
        Ok(Watch { viewer: Viewer::new(playback, settings.comfort()), settings, speakers })
    }
}

/// The viewer's shell, which the menu uses too.
impl Viewer {
    pub fn frame(&mut self, seconds: f32, window: Option<Vec2>, speakers: &mut Speakers) {
        // A hidden window waits, so that nothing is missed.
        let events = window.map(|window| self.update(seconds, window)).unwrap_or_default();
        let room = self.audible_room().filter(|_| window.is_some());
        if let Some(room) = room {
            events.iter().for_each(|event| speakers.hear(event, room));
        }
        speakers.follow(room);
    }

    pub fn render(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult {
        renderer.draw(gfx, self.fight(), |painter, world| self.draw(painter, world))
    }
}

impl Show for Watch {
    fn input(&mut self, input: Input) {
        self.settings.fullscreen ^= input == Input::Press(Button::FULLSCREEN);
        self.viewer.input(input);
    }

    fn update(&mut self, seconds: f32, window: Option<Vec2>) {
        self.viewer.frame(seconds, window, &mut self.speakers);
    }

    fn draw(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult {
        renderer.quality = self.settings.quality;
        self.viewer.render(gfx, renderer)
    }

    fn ask_to_quit(&mut self) {
        self.viewer.has_quit = true;
    }

    fn has_quit(&self) -> bool {
        self.viewer.has_quit
    }

    fn is_in_fight(&self) -> bool {
        self.viewer.is_playing()
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }
}

#[cfg(test)]
mod tests;
