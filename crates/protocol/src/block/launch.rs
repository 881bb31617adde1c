use std::io;

use glam::Vec2;
use hitstop_clock::Tick;

use super::coder::{Code, Coder, Context};
use super::{CodedPosition, Entry, Quantised};
use crate::state::{
    EnemyShot, Loot, Object, Path, Pickup, Prop, Role, Shot, TargetCooldowns, Zone, ZoneOwner,
};
use crate::{EnemyId, EnemyKind, ObjectId, PropKind, ShipId, Variants, WeaponKind, variants};

variants!(Variants for Role: Shot(Shot), EnemyShot(EnemyShot), Zone(Zone), Pickup(Loot), Prop(Prop));
variants!(Variants for ZoneOwner: Ship(ShipId), Enemy(EnemyKind));
variants!(Variants for Pickup: Xp(u32), WeaponBox, ArtifactBox, Repair, StarPower, DefianceToken);

const DAMAGE_STEP: f32 = 1.0 / 16.0;
/// A shot's latest targets are enough to keep it from hitting what it has just left.
const COOLDOWNS_SENT: usize = 3;

/// An object's state at the snapshot's tick, from which a client flies it on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Launch {
    id: ObjectId,
    position: CodedPosition,
    velocity: Vec2,
    expires: Tick,
    role: Role,
}

impl Launch {
    pub fn of(object: &Object) -> Launch {
        let Path { position, velocity, expires } = object.path;
        let position = CodedPosition::anchored(Quantised::of(position));
        Launch { id: object.id, position, velocity, expires, role: object.role.clone() }
    }

    /// Its size without its id.
    pub fn bits(&self, now: Tick) -> usize {
        super::bits_of(self, Context::at(now))
    }

    pub fn complete(self, own_ship: Quantised) -> Option<Object> {
        let Launch { id, position, velocity, expires, role } = self;
        let position = position.resolve(None, own_ship)?.position();
        Some(Object { id, path: Path { position, velocity, expires }, role })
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
            role: self.role.code(coder)?,
        })
    }
}

impl Code for Role {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        Ok(match coder.variant(self)? {
            Role::Shot(shot) => Role::Shot(shot.code(coder)?),
            Role::EnemyShot(shot) => Role::EnemyShot(shot.code(coder)?),
            Role::Zone(zone) => Role::Zone(zone.code(coder)?),
            Role::Pickup(pickup) => Role::Pickup(pickup.code(coder)?),
            Role::Prop(prop) => Role::Prop(Prop {
                kind: PropKind(coder.small(prop.kind.0)?),
                hp: coder.amount(prop.hp, DAMAGE_STEP)?,
            }),
        })
    }
}

impl Code for Shot {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let ship = ShipId(coder.small(self.ship.0)?);
        let weapon = WeaponKind(coder.small(self.weapon.0)?);
        let locked = coder.flag(self.lock.is_some())?;
        let lock =
            locked.then(|| coder.number::<8>(self.lock.unwrap_or_default().0)).transpose()?;
        let hits = if coder.flag(self.hits > 0)? { coder.small(self.hits)? } else { 0 };

        let mut latest = self.cooldowns.0;
        latest.drain(..latest.len().saturating_sub(COOLDOWNS_SENT));
        let cooldowns = coder.few(latest, COOLDOWNS_SENT, |coder, (enemy, until)| {
            Ok((EnemyId(coder.number::<8>(enemy.0)?), coder.deadline(until)?))
        })?;
        Ok(Shot {
            ship,
            weapon,
            lock: lock.map(EnemyId),
            hits,
            cooldowns: TargetCooldowns(cooldowns),
        })
    }
}

impl Code for EnemyShot {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        Ok(EnemyShot {
            kind: EnemyKind(coder.small(self.kind.0)?),
            damage: coder.amount(self.damage, DAMAGE_STEP)?,
            hull_multiplier: coder.amount(self.hull_multiplier, DAMAGE_STEP)?,
            radius: coder.amount(self.radius, 0.5)?,
            through_terrain: coder.flag(self.through_terrain)?,
            armed_at: coder.deadline(self.armed_at)?,
        })
    }
}

impl Code for Zone {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        Ok(Zone {
            owner: match coder.variant(self.owner)? {
                ZoneOwner::Ship(ship) => ZoneOwner::Ship(ShipId(coder.small(ship.0)?)),
                ZoneOwner::Enemy(kind) => ZoneOwner::Enemy(EnemyKind(coder.small(kind.0)?)),
            },
            radius: coder.amount(self.radius, 0.5)?,
            damage: coder.amount(self.damage, DAMAGE_STEP)?,
            armed_at: coder.deadline(self.armed_at)?,
        })
    }
}

impl Code for Loot {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let pickup = match coder.variant(self.pickup)? {
            Pickup::Xp(value) => Pickup::Xp(coder.number::<6>(value)?),
            other => other,
        };
        let is_owned = coder.flag(self.owner.is_some())?;
        let owner = is_owned.then(|| coder.small(self.owner.unwrap_or_default().0)).transpose()?;
        Ok(Loot { owner: owner.map(ShipId), ..pickup.into() })
    }
}
