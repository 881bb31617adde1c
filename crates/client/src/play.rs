//! One frame of the networked game, and what it leaves to be shown.

use std::collections::BTreeMap;
use std::mem;
use std::time::Instant;

use hitstop_net::DisconnectReason;
use hitstop_predict::ClientEvent;
use hitstop_protocol::state::Record;
use hitstop_protocol::{Controls, Name, RoomMessage, ShipId};

use crate::captures::Captures;
use crate::effects::Effects;
use crate::room::Room;
use crate::seat::Seat;

/// The weight of each new sample in the ping and frame rate, which would flicker unsmoothed.
const SAMPLE_WEIGHT: f32 = 0.05;

pub struct Play {
    seat: Seat,
    last_frame: Instant,
    /// `None` until the first snapshot. After a disconnect it keeps its last picture.
    pub room: Option<Room>,
    pub effects: Effects,
    pub captures: Captures,
    pub wants_pause: bool,
    /// Of the run that has just ended.
    pub results: BTreeMap<ShipId, Record>,
    pub ending: Option<DisconnectReason>,
    pub round_trip_seconds: Option<f32>,
    pub frame_seconds: Option<f32>,
}

impl Play {
    pub fn new(seat: Seat, captures: Captures) -> Play {
        Play {
            seat,
            last_frame: Instant::now(),
            room: None,
            effects: Effects::new(),
            captures,
            wants_pause: false,
            results: BTreeMap::new(),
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
            let room = self.room.get_or_insert_with(|| {
                Room::new(game.ship(), game.content().clone(), game.terrain().clone())
            });
            room.refresh(game);
            self.effects.boss_bar.follow(room.scene.run.boss, elapsed);
            if room.is_counting_down() {
                self.results.clear();
            }
        }
        while let Some(event) = self.seat.link.client.poll_event() {
            self.handle(event);
        }
    }

    pub fn pick(&mut self, index: u8) {
        if self.room.as_ref().is_some_and(|room| room.offer.is_some()) {
            self.seat.link.client.pick(index);
        }
    }

    pub fn toggle_pause(&mut self) {
        self.wants_pause = !self.wants_pause;
        self.seat.link.client.want_pause(self.wants_pause);
    }

    pub fn save_capture(&mut self) {
        if let Some(capture) = self.seat.link.client.capture() {
            self.captures.save(&capture);
        }
    }

    /// Empty until the name has arrived.
    pub fn name_of(&self, ship: ShipId) -> &str {
        self.seat.link.client.names().get(&ship).map_or("", Name::as_str)
    }

    fn handle(&mut self, event: ClientEvent) {
        match (event, &self.room) {
            (ClientEvent::Effect(signal), Some(room)) => self.effects.play_signal(signal, room),
            (ClientEvent::Cue(cue), Some(room)) => self.effects.play_cue(cue, room),
            (ClientEvent::Room(RoomMessage::Result { ship, record }), _) => {
                self.results.insert(ship, record);
            }
            (ClientEvent::Room(RoomMessage::Left { ship }), _) => {
                self.results.remove(&ship);
            }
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
