use std::io;

use glam::Vec2;
use hitstop_clock::Tick;

use super::coder::{Code, Coder, Context};
use super::{CodedPosition, Entry, Quantised};
use crate::state::{
    Affixes, Body, Brain, Enemy, Health, Mortality, Phase, Rank, ShipContacts, Species, Status,
};
use crate::{Angle, EnemyId, EnemyKind, MAX_SHIPS, ShipId, Variants, variants};

variants!(Variants for Rank: Common, Elite, PackLeader);
variants!(Variants for Mortality: Living, Dead);
variants!(Variants for Phase: Approach, WindUp, Strike, FollowThrough, Recover, Inert);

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
    pub status: Status,
    pub contacts: ShipContacts,
}

impl Condition {
    #[inline]
    pub fn of(enemy: &Enemy) -> Condition {
        let Enemy { health, brain, status, .. } = *enemy;
        Condition { health, brain, status, contacts: enemy.contacts.clone() }
    }

    #[inline]
    pub fn describes(&self, enemy: &Enemy) -> bool {
        (self.health, self.brain, self.status) == (enemy.health, enemy.brain, enemy.status)
            && self.contacts == enemy.contacts
    }
}

impl EnemyUpdate {
    /// Its size without its id, in a block where its species is one of a few already spelt out.
    pub fn bits(&self, now: Tick) -> usize {
        super::bits_of(
            self,
            Context { now, species: self.species.map_or(Vec::new(), |it| vec![it; 7]) },
        )
    }

    /// The whole enemy, given what was last *received* of it. `None` if that leaves a gap.
    pub fn complete(self, held: Option<&Enemy>, own_ship: Quantised) -> Option<Enemy> {
        let held_position = held.map(|enemy| Quantised::of(enemy.body.position));
        let position = self.position.resolve(held_position, own_ship)?.position();
        let species = self.species.or(held.map(|enemy| enemy.species))?;
        let Condition { health, brain, status, contacts } =
            self.condition.or_else(|| held.map(Condition::of))?;
        let body = Body { position, push: self.push, ..Body::default() };
        Some(Enemy { id: self.id, species, body, health, brain, status, contacts })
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
        if !coder.flag(self.condition.is_some())? {
            return Ok(EnemyUpdate { id: self.id, position, push, condition: None, species: None });
        }
        // A new enemy always comes with its condition, so most updates save this flag.
        let is_new = coder.flag(self.species.is_some())?;
        let species =
            is_new.then(|| name_species(self.species.unwrap_or_default(), coder)).transpose()?;
        let condition = self.condition.unwrap_or_default();
        let condition = Condition {
            health: code_health(condition.health, species.map(|it| it.hp_max), coder)?,
            brain: condition.brain.code(coder)?,
            status: condition.status.code(coder)?,
            contacts: condition.contacts.code(coder)?,
        };
        Ok(EnemyUpdate { id: self.id, position, push, condition: Some(condition), species })
    }
}

/// A crowd has few species, so each is spelt out once in a block.
fn name_species(species: Species, coder: &mut impl Coder) -> io::Result<Species> {
    let known = &coder.context().species;
    let (count, place) = (known.len(), known.iter().position(|it| *it == species));
    let index = coder.index(place.unwrap_or(count), count + 1)?;
    if index == count {
        let spelt = species.code(coder)?;
        coder.context().species.push(spelt);
    }
    Ok(coder.context().species[index])
}

impl Code for Species {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let is_special = coder.flag(self.rank != Rank::Common || self.affixes.0 != 0)?;
        let (mut rank, mut affixes) = Default::default();
        if is_special {
            rank = coder.variant(self.rank)?;
            affixes = Affixes(coder.bits(self.affixes.0.into(), u16::BITS)? as u16);
        }
        Ok(Species {
            kind: EnemyKind(coder.small(self.kind.0)?),
            tier: coder.small(self.tier)?,
            rank,
            affixes,
            radius: coder.amount(self.radius, RADIUS_STEP)?,
            hp_max: coder.amount(self.hp_max, 1.0)?,
        })
    }
}

/// `full` is the enemy's full health, if this update tells it.
fn code_health(health: Health, full: Option<f32>, coder: &mut impl Coder) -> io::Result<Health> {
    let mortality = coder.variant(health.mortality)?;
    let hp = match (mortality, full) {
        (Mortality::Dead, _) => 0.0,
        (Mortality::Living, Some(full)) if coder.flag(health.hp == full)? => full,
        (Mortality::Living, _) => coder.amount(health.hp, HP_STEP)?,
    };
    let shielded = coder.flag(health.shield > 0.0)?;
    let shield = if shielded { coder.amount(health.shield, HP_STEP)? } else { 0.0 };
    Ok(Health { hp, shield, mortality, until: coder.deadline(health.until)? })
}

impl Code for Brain {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let phase = coder.variant(self.phase)?;
        let aimed = matches!(phase, Phase::Strike | Phase::FollowThrough);
        let aim = if aimed { coder.angle(self.aim)? } else { Angle::default() };
        let attack = if coder.flag(self.attack > 0)? { coder.small(self.attack)? } else { 0 };
        Ok(Brain { phase, until: coder.deadline(self.until)?, aim, attack })
    }
}

impl Code for Status {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let now = coder.now();
        let deadlines = [self.stunned_until, self.immune_until, self.shredded_until];
        if !coder.flag(self.has_summoned || deadlines.iter().any(|until| until.is_after(now)))? {
            return Ok(Status::clear(now));
        }
        Ok(Status {
            stunned_until: coder.deadline(self.stunned_until)?,
            immune_until: coder.deadline(self.immune_until)?,
            shredded_until: coder.deadline(self.shredded_until)?,
            shred_stacks: coder.small(self.shred_stacks)?,
            has_summoned: coder.flag(self.has_summoned)?,
        })
    }
}

impl Code for ShipContacts {
    fn code(mut self, coder: &mut impl Coder) -> io::Result<Self> {
        let now = coder.now();
        self.0.retain(|(_, until)| until.is_after(now));
        let contacts = coder.few(self.0, MAX_SHIPS, |coder, (ship, until)| {
            Ok((ShipId(coder.small(ship.0)?), coder.deadline(until)?))
        });
        contacts.map(ShipContacts)
    }
}
