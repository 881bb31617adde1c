//! One frame of the networked game, and what it leaves to be shown.

use std::mem;
use std::sync::Arc;
use std::time::Instant;

use hitstop_net::DisconnectReason;
use hitstop_predict::{ClientEvent, Game};
use hitstop_protocol::state::{Scene, Ship};
use hitstop_protocol::{Controls, Name, ShipId};
use hitstop_sim::{Content, Terrain};

use crate::effects::Effects;
use crate::seat::Seat;

/// The weight of each new sample in the ping and frame rate, which would flicker unsmoothed.
const SAMPLE_WEIGHT: f32 = 0.05;

pub struct Play {
    seat: Seat,
    last_frame: Instant,
    /// `None` until the first snapshot. After a disconnect it keeps its last picture.
    pub room: Option<Room>,
    pub effects: Effects,
    pub ending: Option<DisconnectReason>,
    pub round_trip_seconds: Option<f32>,
    pub frame_seconds: Option<f32>,
}

/// The room as the player sees it now.
pub struct Room {
    pub own_id: ShipId,
    pub content: Arc<Content>,
    pub terrain: Arc<Terrain>,
    pub scene: Scene,
}

impl Room {
    fn of(game: &Game) -> Room {
        let (content, terrain) = (game.content().clone(), game.terrain().clone());
        Room { own_id: game.ship(), content, terrain, scene: Scene::default() }
    }

    pub fn own_ship(&self) -> Option<&Ship> {
        self.scene.ship(self.own_id)
    }

    pub fn teammates(&self) -> impl Iterator<Item = &Ship> {
        self.scene.ships.iter().filter(|ship| ship.id != self.own_id)
    }
}

impl Play {
    pub fn new(seat: Seat) -> Play {
        Play {
            seat,
            last_frame: Instant::now(),
            room: None,
            effects: Effects::new(),
            ending: None,
            round_trip_seconds: None,
            frame_seconds: None,
        }
    }

    pub fn frame(&mut self, now: Instant, controls: Controls) {
        let elapsed = (now - mem::replace(&mut self.last_frame, now)).as_secs_f32();
        smooth(&mut self.frame_seconds, elapsed);
        // Before the events, so that however slow the frame, a new effect is drawn at least once.
        self.effects.advance(elapsed);

        self.seat.link.frame(now, controls);
        if let Some(game) = self.seat.link.client.game() {
            game.picture(&mut self.room.get_or_insert_with(|| Room::of(game)).scene);
        }
        while let Some(event) = self.seat.link.client.poll_event() {
            self.handle(event);
        }
    }

    /// Empty until the name has arrived.
    pub fn name_of(&self, ship: ShipId) -> &str {
        self.seat.link.client.names().get(&ship).map_or("", Name::as_str)
    }

    fn handle(&mut self, event: ClientEvent) {
        match (event, &self.room) {
            (ClientEvent::Effect(signal), Some(room)) => self.effects.play_signal(signal, room),
            (ClientEvent::Freeze(verdict), Some(room)) => self.effects.play_freeze(verdict, room),
            (ClientEvent::Snapshot { round_trip: Some(round_trip) }, _) => {
                smooth(&mut self.round_trip_seconds, round_trip.as_secs_f32());
            }
            (ClientEvent::Disconnected(reason), _) => self.ending = Some(reason),
            _ => {}
        }
    }
}

fn smooth(mean: &mut Option<f32>, sample: f32) {
    *mean = Some(mean.map_or(sample, |mean| mean + (sample - mean) * SAMPLE_WEIGHT));
}
