//! What the game wants heard, until the mix collects it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Volume;
use super::music::MusicMood;
use super::request::SoundRequest;

const FAINTEST_GAIN: f32 = 0.03;
/// Requests that have waited this long are for a device that has stalled, and are out of date.
const MAX_FRAMES_WAITED: u32 = 60;

#[derive(Default)]
pub struct MixerCommands {
    pub volume: Volume,
    /// `None` until the first frame, so that no music plays before the player's volume is known.
    pub mood: Option<MusicMood>,
    /// The length of a freeze that has just begun.
    pub freeze: Option<Duration>,
    /// At most one for each sound.
    pub requests: Vec<SoundRequest>,
    frames_waited: u32,
}

impl MixerCommands {
    /// Of several requests for one sound the loudest stands for all.
    pub fn add(&mut self, request: SoundRequest) {
        // A place comes from the network, and one that is not a number would silence the limiter.
        if request.gain < FAINTEST_GAIN || (request.gain + request.pan + request.semitones).is_nan()
        {
            return;
        }
        match self.requests.iter_mut().find(|other| other.sound == request.sound) {
            Some(other) if request.gain > other.gain => *other = request,
            Some(_) => {}
            None => self.requests.push(request),
        }
    }

    pub fn next_frame(&mut self) {
        self.frames_waited = self.frames_waited.saturating_add(1);
        if self.frames_waited > MAX_FRAMES_WAITED {
            self.requests.clear();
        }
    }

    /// Takes what is to happen once, and leaves the settings.
    pub fn collect(&mut self) -> MixerCommands {
        let standing =
            MixerCommands { volume: self.volume, mood: self.mood, ..MixerCommands::default() };
        std::mem::replace(self, standing)
    }
}

/// Neither thread does more under the lock than move a few values.
#[derive(Default)]
pub struct SharedCommands(Mutex<MixerCommands>);

impl SharedCommands {
    pub fn lock(&self) -> MutexGuard<'_, MixerCommands> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
