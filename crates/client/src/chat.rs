//! What has been said in the room, and who has come and gone.

use std::collections::VecDeque;

use hitstop_protocol::ShipId;

use crate::effects::Fade;

const MOST_ENTRIES: usize = 50;
const FRESH_SECONDS: f32 = 10.0;

#[derive(Default)]
pub struct Chat {
    entries: VecDeque<Entry>,
}

pub struct Entry {
    pub voice: Voice,
    pub text: String,
    /// In a fight, an entry is shown only while this runs.
    pub freshness: Fade,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Voice {
    /// A spectator has no ship.
    Player {
        ship: Option<ShipId>,
        name: String,
    },
    Server,
    /// Comings and goings.
    Roster,
}

impl Chat {
    pub fn add(&mut self, voice: Voice, text: impl Into<String>) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_back();
        }
        let freshness = Fade::over(FRESH_SECONDS);
        self.entries.push_front(Entry { voice, text: text.into(), freshness });
    }

    pub fn advance(&mut self, seconds: f32) {
        self.entries.iter_mut().for_each(|entry| entry.freshness.advance(seconds));
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }
}
