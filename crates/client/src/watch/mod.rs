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
use hitstop_server::replay::{Blocks, Playback};

use self::viewer::Viewer;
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

impl Show for Watch {
    fn input(&mut self, input: Input) {
        self.settings.fullscreen ^= input == Input::Press(Button::FULLSCREEN);
        self.viewer.input(input);
    }

    fn update(&mut self, seconds: f32, window: Option<Vec2>) {
        // A hidden window waits, so that nothing is missed.
        let events = window.map(|window| self.viewer.update(seconds, window)).unwrap_or_default();
        let room = self.viewer.audible_room().filter(|_| window.is_some());
        if let Some(room) = room {
            events.iter().for_each(|event| self.speakers.hear(event, room));
        }
        self.speakers.follow(room);
    }

    fn draw(&self, gfx: &mut GraphicsContext, renderer: &mut Renderer) -> GameResult {
        renderer.quality = self.settings.quality;
        renderer.draw(gfx, self.viewer.fight(), |painter, world| self.viewer.draw(painter, world))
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
