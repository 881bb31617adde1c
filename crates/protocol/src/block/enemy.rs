use std::io;

use glam::Vec2;
use hitstop_clock::Tick;

use super::coder::{Code, Coder, invalid};
use super::{CodedPosition, Entry, Quantised};
use crate::state::{Body, Brain, Enemy, Health, Mortality, Phase, ShipContacts, Species};
use crate::{Angle, EnemyId, EnemyKind, MAX_SHIPS, ShipId};

const HP_STEP: f32 = 1.0 / 16.0;
const RADIUS_STEP: f32 = 0.25;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnemyUpdate {
    pub id: EnemyId,
    pub position: CodedPosition,
    pub push: Vec2,
    /// Left out once the client has acknowledged the present one.
    pub condition: Option<Condition>,
    /// Left out once the client has acknowledged the enemy.
    pub species: Option<Species>,
}

/// The part of an enemy that changes only when something happens to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition {
    pub health: Health,
    pub brain: Brain,
    pub contacts: ShipContacts,
}

impl Condition {
    pub fn of(enemy: &Enemy) -> Condition {
        Condition { health: enemy.health, brain: enemy.brain, contacts: enemy.contacts.clone() }
    }

    pub fn describes(&self, enemy: &Enemy) -> bool {
        self.health == enemy.health && self.brain == enemy.brain && self.contacts == enemy.contacts
    }
}

impl EnemyUpdate {
    /// Its size without its id.
    pub fn bits(&self, now: Tick) -> usize {
        super::bits_of(self, now)
    }

    /// The whole enemy, given what was last *received* of it. `None` if that leaves a gap.
    pub fn complete(self, held: Option<&Enemy>, own_ship: Quantised) -> Option<Enemy> {
        let held_position = held.map(|enemy| Quantised::of(enemy.body.position));
        let position = self.position.resolve(held_position, own_ship)?.position();
        let species = self.species.or(held.map(|enemy| enemy.species))?;
        let Condition { health, brain, contacts } =
            self.condition.or_else(|| held.map(Condition::of))?;
        let body = Body { position, push: self.push, velocity: Vec2::ZERO };
        Some(Enemy { id: self.id, species, body, health, brain, contacts })
    }
}

impl Entry for EnemyUpdate {
    fn id(&self) -> u32 {
        self.id.0
    }

    fn set_id(&mut self, id: u32) {
        self.id.0 = id;
    }
}

impl Code for EnemyUpdate {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let position = self.position.code(coder)?;
        let push = coder.velocity(self.push)?;
        let condition = coder.option(self.condition)?;
        // A new enemy always comes with its condition, so most updates save this flag.
        let species = if condition.is_some() { coder.option(self.species)? } else { None };
        Ok(EnemyUpdate { id: self.id, position, push, condition, species })
    }
}

impl Code for Species {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        Ok(Species {
            kind: EnemyKind(coder.small(self.kind.0)?),
            tier: coder.small(self.tier)?,
            radius: coder.amount(self.radius, RADIUS_STEP)?,
            hp_max: coder.amount(self.hp_max, 1.0)?,
        })
    }
}

impl Code for Condition {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        Ok(Condition {
            health: self.health.code(coder)?,
            brain: self.brain.code(coder)?,
            contacts: self.contacts.code(coder)?,
        })
    }
}

impl Code for Health {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let mortality = coder.one_of(self.mortality, &[Mortality::Living, Mortality::Dead])?;
        let hp = match mortality {
            Mortality::Living => coder.amount(self.hp, HP_STEP)?,
            Mortality::Dead => 0.0,
        };
        Ok(Health { hp, mortality, until: coder.deadline(self.until)? })
    }
}

impl Code for Brain {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        use Phase::{Approach, FollowThrough, Inert, Recover, Strike, WindUp};
        let phases = [Approach, WindUp, Strike, FollowThrough, Recover, Inert];
        let phase = coder.one_of(self.phase, &phases)?;
        let aimed = matches!(phase, Strike | FollowThrough);
        let aim = if aimed { coder.angle(self.aim)? } else { Angle::default() };
        Ok(Brain { phase, until: coder.deadline(self.until)?, aim })
    }
}

impl Code for ShipContacts {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let now = coder.now();
        let mut running = self.0.into_iter().filter(|&(_, until)| until.is_after(now)).peekable();
        let mut contacts = Vec::new();
        while coder.flag(running.peek().is_some())? {
            if contacts.len() == MAX_SHIPS {
                return Err(invalid("more contacts than ships"));
            }
            let (ship, until) = running.next().unwrap_or_default();
            contacts.push((ShipId(coder.small(ship.0)?), coder.deadline(until)?));
        }
        Ok(ShipContacts(contacts))
    }
}
