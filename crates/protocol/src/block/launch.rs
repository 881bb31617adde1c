use std::io;

use glam::Vec2;
use hitstop_clock::Tick;

use super::coder::{Code, Coder};
use super::{CodedPosition, Entry, Quantised};
use crate::state::{EnemyShot, EnemyShotRound, Object, Path, Shot, ShotRound};
use crate::{EnemyKind, ObjectId, ShipId, WeaponKind};

/// An object's whole state at the snapshot's tick, from which a client flies it on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Launch {
    id: ObjectId,
    position: CodedPosition,
    velocity: Vec2,
    expires: Tick,
    payload: Payload,
}

#[derive(Clone, Debug, PartialEq)]
enum Payload {
    Shot(ShotRound),
    EnemyShot(EnemyShotRound),
}

impl Default for Payload {
    fn default() -> Self {
        Payload::Shot(ShotRound::default())
    }
}

impl Launch {
    pub fn of(object: &Object) -> Launch {
        let Path { position, velocity, expires } = *object.path();
        let payload = match object {
            Object::Shot(shot) => Payload::Shot(shot.round),
            Object::EnemyShot(shot) => Payload::EnemyShot(shot.round),
        };
        let position = CodedPosition::anchored(Quantised::of(position));
        Launch { id: object.id(), position, velocity, expires, payload }
    }

    /// Its size without its id.
    pub fn bits(&self, now: Tick) -> usize {
        super::bits_of(self, now)
    }

    pub fn complete(self, own_ship: Quantised) -> Option<Object> {
        let Launch { id, position, velocity, expires, payload } = self;
        let position = position.resolve(None, own_ship)?.position();
        let path = Path { position, velocity, expires };
        Some(match payload {
            Payload::Shot(round) => Object::Shot(Shot { id, path, round }),
            Payload::EnemyShot(round) => Object::EnemyShot(EnemyShot { id, path, round }),
        })
    }
}

impl Entry for Launch {
    fn id(&self) -> u32 {
        self.id.0
    }

    fn set_id(&mut self, id: u32) {
        self.id.0 = id;
    }
}

impl Code for Launch {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        Ok(Launch {
            id: self.id,
            position: self.position.code(coder)?,
            velocity: coder.velocity(self.velocity)?,
            expires: coder.deadline(self.expires)?,
            payload: self.payload.code(coder)?,
        })
    }
}

impl Code for Payload {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let blanks = [Payload::Shot(Default::default()), Payload::EnemyShot(Default::default())];
        Ok(match coder.variant(self, &blanks)? {
            Payload::Shot(round) => Payload::Shot(ShotRound {
                ship: ShipId(coder.small(round.ship.0)?),
                weapon: WeaponKind(coder.small(round.weapon.0)?),
            }),
            Payload::EnemyShot(round) => Payload::EnemyShot(EnemyShotRound {
                kind: EnemyKind(coder.small(round.kind.0)?),
                tier: coder.small(round.tier)?,
                armed_at: coder.deadline(round.armed_at)?,
            }),
        })
    }
}
