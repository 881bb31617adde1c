//! Sound and music, all of it synthesised.
//!
//! ```text
//! game thread:    events, changes → call → orders
//! device thread:  orders, music → mix (a voice for each clip of the catalogue) → device
//! ```
//!
//! The two threads share only the commands, which cannot grow. So a device that is missing, slow or
//! stalled costs the game nothing but its sound.

mod catalogue;
mod changes;
mod commands;
mod device;
mod events;
mod mix;
mod music;
mod request;
mod synth;
mod voice;

use std::sync::Arc;

use hitstop_predict::ClientEvent;
use serde::{Deserialize, Serialize};

use self::catalogue::Sound;
use self::changes::Changes;
use self::commands::SharedCommands;
use self::events::EventSounds;
use self::music::MusicMood;
use self::request::SoundRequest;
use crate::view::room::RoomScene;

/// Each from 0, which is silence, to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volume {
    pub master: f32,
    pub effects: f32,
    pub music: f32,
}

impl Default for Volume {
    fn default() -> Volume {
        Volume { master: 0.8, effects: 1.0, music: 0.7 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuSound {
    Move,
    Confirm,
    Back,
    Refuse,
}

/// The game's side of the sound. No method waits for a device, and dropping it ends the sound.
#[derive(Default)]
pub struct Audio {
    commands: Arc<SharedCommands>,
    events: EventSounds,
    changes: Changes,
}

impl Audio {
    /// Plays on the default device, whenever there is one. [`Audio::default`] plays on none.
    pub fn open() -> Audio {
        let audio = Audio::default();
        device::start(Arc::downgrade(&audio.commands));
        audio
    }

    pub fn set_volume(&mut self, volume: Volume) {
        self.commands.lock().volume = volume;
    }

    pub fn play(&mut self, sound: MenuSound) {
        self.commands.lock().add(SoundRequest::to(match sound {
            MenuSound::Move => Sound::MenuMove,
            MenuSound::Confirm => Sound::MenuConfirm,
            MenuSound::Back => Sound::MenuBack,
            MenuSound::Refuse => Sound::MenuRefuse,
        }));
    }

    pub fn hear(&mut self, event: &ClientEvent, room: &RoomScene) {
        if let Some(request) = self.events.call_for(event, room) {
            self.commands.lock().add(request);
        }
        if let Some(length) = events::freeze_begun_by(event, room) {
            self.commands.lock().freeze = Some(length);
        }
    }

    /// Call once a frame, with `None` in the menus.
    pub fn follow(&mut self, room: Option<&RoomScene>) {
        let requests = self.changes.notice(room);
        let mut commands = self.commands.lock();
        commands.next_frame();
        commands.mood = Some(MusicMood::of(room));
        requests.into_iter().for_each(|request| commands.add(request));
    }
}

#[cfg(test)]
mod tests;
