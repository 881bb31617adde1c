//! What the game wants heard, until the mix collects it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Volume;
use super::call::Call;
use super::music::Mood;

const FAINTEST_GAIN: f32 = 0.03;
/// Calls that have waited this long are for a device that has stalled, and are out of date.
const MOST_FRAMES_WAITED: u32 = 60;

#[derive(Default)]
pub struct Orders {
    pub volume: Volume,
    /// `None` until the first frame, so that no music plays before the player's volume is known.
    pub mood: Option<Mood>,
    /// The length of a freeze that has just begun.
    pub freeze: Option<Duration>,
    /// At most one for each sound.
    pub calls: Vec<Call>,
    frames_waited: u32,
}

impl Orders {
    /// Of several calls for one sound the loudest stands for all.
    pub fn add(&mut self, call: Call) {
        // A place comes from the network, and one that is not a number would silence the limiter.
        if call.gain < FAINTEST_GAIN || (call.gain + call.pan + call.semitones).is_nan() {
            return;
        }
        match self.calls.iter_mut().find(|other| other.sound == call.sound) {
            Some(other) if call.gain > other.gain => *other = call,
            Some(_) => {}
            None => self.calls.push(call),
        }
    }

    pub fn next_frame(&mut self) {
        self.frames_waited = self.frames_waited.saturating_add(1);
        if self.frames_waited > MOST_FRAMES_WAITED {
            self.calls.clear();
        }
    }

    /// Takes what is to happen once, and leaves the settings.
    pub fn collect(&mut self) -> Orders {
        let standing = Orders { volume: self.volume, mood: self.mood, ..Orders::default() };
        std::mem::replace(self, standing)
    }
}

/// Neither thread does more under the lock than move a few values.
#[derive(Default)]
pub struct SharedOrders(Mutex<Orders>);

impl SharedOrders {
    pub fn lock(&self) -> MutexGuard<'_, Orders> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
