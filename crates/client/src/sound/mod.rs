//! Sound and music, all of it synthesised.
//!
//! ```text
//! game thread:    events, changes → call → orders
//! device thread:  orders, music → mix (a voice for each clip of the catalogue) → device
//! ```
//!
//! The two threads share only the orders, which cannot grow. So a device that is missing, slow or
//! stalled costs the game nothing but its sound.

mod call;
mod catalogue;
mod changes;
mod device;
mod events;
mod mix;
mod music;
mod orders;
mod synth;
mod voice;

use std::sync::Arc;

use hitstop_predict::ClientEvent;
use serde::{Deserialize, Serialize};

use self::call::Call;
use self::catalogue::Sound;
use self::changes::Changes;
use self::events::Events;
use self::music::Mood;
use self::orders::SharedOrders;
use crate::room::Room;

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
    Chat,
}

/// The game's side of the sound. No method waits for a device, and dropping it ends the sound.
#[derive(Default)]
pub struct Speakers {
    orders: Arc<SharedOrders>,
    events: Events,
    changes: Changes,
}

impl Speakers {
    /// Plays on the default device, whenever there is one. [`Speakers::default`] plays on none.
    pub fn open() -> Speakers {
        let speakers = Speakers::default();
        device::start(Arc::downgrade(&speakers.orders));
        speakers
    }

    pub fn set_volume(&mut self, volume: Volume) {
        self.orders.lock().volume = volume;
    }

    pub fn play(&mut self, sound: MenuSound) {
        self.orders.lock().add(Call::to(match sound {
            MenuSound::Move => Sound::MenuMove,
            MenuSound::Confirm => Sound::MenuConfirm,
            MenuSound::Back => Sound::MenuBack,
            MenuSound::Refuse => Sound::MenuRefuse,
            MenuSound::Chat => Sound::Chat,
        }));
    }

    pub fn hear(&mut self, event: &ClientEvent, room: &Room) {
        if let Some(call) = self.events.call_for(event, room) {
            self.orders.lock().add(call);
        }
        if let Some(length) = events::freeze_begun_by(event, room) {
            self.orders.lock().freeze = Some(length);
        }
    }

    /// Call once a frame, with `None` in the menus.
    pub fn follow(&mut self, room: Option<&Room>) {
        let calls = self.changes.notice(room);
        let mut orders = self.orders.lock();
        orders.next_frame();
        orders.mood = Some(Mood::of(room));
        calls.into_iter().for_each(|call| orders.add(call));
    }
}

#[cfg(test)]
mod tests;
