//! What the networked game leaves to be shown.

use std::collections::BTreeMap;

use hitstop_predict::{Client, ClientEvent};
use hitstop_protocol::state::Record;
use hitstop_protocol::{RoomMessage, ShipId};

use crate::chat::{Chat, Voice};
use crate::effects::Effects;
use crate::hints::Hints;
use crate::room::Room;

/// Each frame, call [`advance`](Self::advance), then [`refresh`](Self::refresh), and then
/// [`hear`](Self::hear) for each event. In that order a new effect is drawn at least once, however
/// slow the frame.
pub struct Play {
    /// `None` until the first snapshot. Without a connection it keeps its last picture.
    pub room: Option<Room>,
    pub effects: Effects,
    pub chat: Chat,
    pub hints: Hints,
    /// Of the run that has just ended.
    pub results: BTreeMap<ShipId, Record>,
}

impl Default for Play {
    fn default() -> Play {
        Play::new()
    }
}

impl Play {
    pub fn new() -> Play {
        Play {
            room: None,
            effects: Effects::new(),
            chat: Chat::default(),
            hints: Hints::default(),
            results: BTreeMap::new(),
        }
    }

    /// Lets wall time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.effects.advance(seconds);
        self.chat.advance(seconds);
        if let Some(room) = &self.room {
            self.effects.boss_bar.follow(room.scene.run.boss, seconds);
            self.hints.advance(seconds, room);
        }
    }

    pub fn refresh(&mut self, client: &mut Client) {
        let Some(game) = client.game() else { return };
        self.room.take_if(|room| !room.shows(game));
        let room = self.room.get_or_insert_with(|| {
            Room::new(game.ship(), game.content().clone(), game.terrain().clone())
        });
        room.refresh(game);
        self.effects.follow(room);
        room.roster = client.roster().iter().map(|(&ship, it)| (ship, it.name.clone())).collect();
        if room.is_counting_down() {
            self.results.clear();
        }
    }

    pub fn hear(&mut self, event: &ClientEvent) {
        match event {
            ClientEvent::Accepted { .. } => self.results.clear(),
            ClientEvent::Room(RoomMessage::Member(hitstop_protocol::Member { name, .. })) => {
                self.chat.add(Voice::Roster, format!("{} joined", name.as_str()));
            }
            ClientEvent::Room(RoomMessage::Result { ship, record }) => {
                self.results.insert(*ship, *record);
            }
            ClientEvent::Room(RoomMessage::Left { ship }) => drop(self.results.remove(ship)),
            _ => {}
        }
        let Some(room) = &self.room else { return };
        self.hints.hear(event, room);
        match *event {
            ClientEvent::Effect(signal) => self.effects.play_signal(signal, room),
            ClientEvent::Cue(cue) => self.effects.play_cue(cue, room),
            ClientEvent::Freeze(verdict) => self.effects.play_freeze(verdict, room),
            _ => {}
        }
    }
}
