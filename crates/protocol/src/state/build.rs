use std::ops::{Index, IndexMut};

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use crate::{Answer, ArtifactKind, SectorKind, ShipClass, UpgradeKind, WeaponKind};

/// What a ship is, as opposed to how it is doing. It changes only with a pick.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub class: ShipClass,
    pub hp_max: f32,
    pub shield_max: f32,
    /// The percentage of damage that it stops.
    pub armor: f32,
    pub bonuses: Bonuses,
    pub weapons: Vec<Held<WeaponKind>>,
    pub artifacts: Vec<Held<ArtifactKind>>,
    pub upgrades: Vec<Held<UpgradeKind>>,
    pub picks: Picks,
}

impl Build {
    /// The most of each of weapons, artifacts and upgrades, so that a ship always fits in a snapshot.
    pub const MAX_HELD: usize = 16;

    /// Its weapons, artifacts and upgrades, in that order.
    pub fn held(&self) -> impl Iterator<Item = Choice> {
        (self.weapons.iter().map(|held| Choice::Weapon(held.kind)))
            .chain(self.artifacts.iter().map(|held| Choice::Artifact(held.kind)))
            .chain(self.upgrades.iter().map(|held| Choice::Upgrade(held.kind)))
    }

    /// 0 if it is not held.
    pub fn level_of(&self, choice: Choice) -> u8 {
        fn level<Kind: PartialEq>(held: &[Held<Kind>], kind: Kind) -> u8 {
            held.iter().find(|held| held.kind == kind).map_or(0, |held| held.level)
        }
        match choice {
            Choice::Weapon(kind) => level(&self.weapons, kind),
            Choice::Artifact(kind) => level(&self.artifacts, kind),
            Choice::Upgrade(kind) => level(&self.upgrades, kind),
            Choice::Sector(_) => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held<Kind> {
    pub kind: Kind,
    /// From 1.
    pub level: u8,
}

/// What classes, upgrades and artifacts can add to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Bonus {
    /// A share of the base, as are the next seven.
    Damage,
    FireRate,
    Speed,
    Ram,
    Magnet,
    ShieldRate,
    BoostRate,
    AbilityRate,
    /// Hull each second.
    HullRegen,
    /// The share of damage dealt that mends the hull.
    LifeSteal,
    /// The speed that a weapon hit gives an enemy.
    Knockback,
    /// The seconds for which a weapon hit stuns.
    Stun,
    /// The share of a chain arc's damage that explodes at its first strike.
    ChainExplosion,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bonuses([f32; Bonus::COUNT]);

impl Bonus {
    /// Whether it is a share of a base, and not an amount of its own.
    pub fn is_share(self) -> bool {
        self <= Bonus::AbilityRate
    }
}

impl Bonuses {
    /// For the bonuses that are a share of the base. However many costs are paid, a little is left.
    pub fn factor(&self, bonus: Bonus) -> f32 {
        (1.0 + self[bonus]).max(0.1)
    }

    pub fn amounts(&self) -> impl Iterator<Item = f32> {
        self.0.into_iter()
    }
}

impl Index<Bonus> for Bonuses {
    type Output = f32;

    fn index(&self, bonus: Bonus) -> &f32 {
        &self.0[bonus as usize]
    }
}

impl IndexMut<Bonus> for Bonuses {
    fn index_mut(&mut self, bonus: Bonus) -> &mut f32 {
        &mut self.0[bonus as usize]
    }
}

/// The picks that a ship has coming. They queue up, and are offered one at a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picks {
    /// The squad's level-ups for which this ship has been made an offer.
    pub levels_offered: u16,
    pub weapon_boxes: u8,
    pub artifact_boxes: u8,
    /// Of the run's fallen bosses, those whose box this ship has had, and those whose repair.
    pub boss_boxes: u8,
    pub boss_repairs: u8,
    /// Counts offers, wrapping, so that an answer cannot be taken for the answer to a later one.
    pub offer_number: u16,
    /// Empty when there is nothing to choose.
    pub offer: Vec<Choice>,
    /// What that offer is for.
    pub occasion: Occasion,
    pub rerolls_used: u8,
    /// What is never offered again in this run.
    pub banished: Vec<Choice>,
    /// An offer that waits while the squad votes.
    pub held_back: Vec<Choice>,
    /// This ship's, while a vote is open.
    pub vote: Option<SectorKind>,
    /// What its player has yet to unlock, and so is not offered.
    pub locked_weapons: KindSet,
    pub locked_artifacts: KindSet,
}

/// A set of indices into one of the content's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KindSet([u64; 4]);

impl KindSet {
    pub fn contains(self, index: u8) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }
}

impl FromIterator<u8> for KindSet {
    fn from_iter<I: IntoIterator<Item = u8>>(indices: I) -> KindSet {
        let mut set = KindSet::default();
        indices.into_iter().for_each(|index| set.0[usize::from(index / 64)] |= 1 << (index % 64));
        set
    }
}

impl Picks {
    pub fn is_locked(&self, choice: Choice) -> bool {
        match choice {
            Choice::Weapon(kind) => self.locked_weapons.contains(kind.0),
            Choice::Artifact(kind) => self.locked_artifacts.contains(kind.0),
            Choice::Upgrade(_) | Choice::Sector(_) => false,
        }
    }

    /// Whether the offer is of sectors to vote for.
    pub fn is_ballot(&self) -> bool {
        matches!(self.offer.first(), Some(Choice::Sector(_)))
    }

    /// Whether the offer takes this answer, in a run with so many rerolls and banishes.
    pub fn allows(&self, answer: Answer, rerolls: u8, banishes: u8) -> bool {
        let has_card = |index: u8| usize::from(index) < self.offer.len();
        match answer {
            Answer::Take(index) => has_card(index),
            _ if self.is_ballot() || self.offer.is_empty() => false,
            Answer::Reroll => self.rerolls_used < rerolls,
            Answer::Banish(index) => has_card(index) && self.banished.len() < banishes.into(),
            Answer::Skip => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occasion {
    #[default]
    LevelUp,
    WeaponBox,
    ArtifactBox,
}

/// Each gives the thing, or its next level if it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Weapon(WeaponKind),
    Artifact(ArtifactKind),
    Upgrade(UpgradeKind),
    /// A vote for where to go next.
    Sector(SectorKind),
}
