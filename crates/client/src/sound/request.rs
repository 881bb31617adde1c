//! A request for one sound, and where it is heard from.

use glam::Vec2;
use hitstop_protocol::{ShipId, VIEW_SIZE};

use super::catalogue::Sound;
use crate::view::room::RoomScene;

/// The distance at which a sound has faded to nothing: a little beyond the corners of the view.
const EARSHOT: f32 = 1300.0;
/// Short of 1, since a sound in one ear only is unpleasant on headphones.
const MAX_PAN: f32 = 0.8;
/// A player must be able to tell their own hits and shots from the squad's.
const TEAMMATE_GAIN: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundRequest {
    pub sound: Sound,
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    pub semitones: f32,
}

impl SoundRequest {
    pub fn to(sound: Sound) -> SoundRequest {
        SoundRequest { sound, gain: 1.0, pan: 0.0, semitones: 0.0 }
    }

    pub fn scaled(self, gain: f32) -> SoundRequest {
        SoundRequest { gain: self.gain * gain, ..self }
    }

    pub fn transposed(self, semitones: f32) -> SoundRequest {
        SoundRequest { semitones: self.semitones + semitones, ..self }
    }

    /// From the direction of `position`, but at full strength however far that is.
    pub fn toward(self, position: Vec2, room: &RoomScene) -> SoundRequest {
        let side = (position - room.focus()).x / (VIEW_SIZE.x / 2.0);
        SoundRequest { pan: side.clamp(-1.0, 1.0) * MAX_PAN, ..self }
    }

    pub fn at(self, position: Vec2, room: &RoomScene) -> SoundRequest {
        let nearness = 1.0 - position.distance(room.focus()) / EARSHOT;
        self.toward(position, room).scaled(nearness.max(0.0))
    }

    /// `None` if the ship has left.
    pub fn aboard(self, ship: ShipId, room: &RoomScene) -> Option<SoundRequest> {
        let request = self.at(room.scene.ship(ship)?.flight.position, room);
        Some(if ship == room.own_id { request } else { request.scaled(TEAMMATE_GAIN) })
    }
}
