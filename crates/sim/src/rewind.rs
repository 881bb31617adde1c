//! The one list of the state that carries from tick to tick. A bevy `World` cannot be cloned, so
//! copies, saves and checksums all walk this list. Whatever is not in it is fixed, or rebuilt each tick.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use hitstop_protocol::state::{
    Body, Brain, Build, Enemy, EnemyShot, Flight, Guns, Health, Launched, Loot, ObjectOf, Path,
    Prop, Record, Run, Ship, ShipContacts, Shot, Species, Status, Tally, Vitals, Zone,
};
use hitstop_protocol::wire::{self, WireError};
use hitstop_protocol::{Controls, EnemyId, MAX_HORDE, MAX_SHIPS, ObjectId, ShipId};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Content;
use crate::combat::ScriptedHits;
use crate::content::Admissible;
use crate::enemies::EnemyIds;
use crate::modes::run::Director;
use crate::objects::{MAX_OBJECTS, ObjectIds};
use crate::queries::{with_query, with_query_mut};
use crate::setting::Now;

/// The most bytes in a save: several times the largest horde's.
pub const MAX_SAVE_BYTES: usize = 32 << 20;
/// The living, and as many again who are dying or overflow.
const MAX_ENEMIES: usize = 2 * MAX_HORDE as usize;

const REGISTRY: &[StatePart] = &[
    resource::<Now>("the tick"),
    resource::<Run>("the run"),
    resource::<Director>("the director"),
    resource::<EnemyIds>("the enemies' ids"),
    resource::<ScriptedHits>("the scripted hits"),
    resource::<ObjectIds>("the objects' ids"),
    family::<Ship>("the ships", MAX_SHIPS),
    StatePart {
        copy: |from, to, keep_enemy| Enemy::copy(from, to, keep_enemy),
        ..family::<Enemy>("the enemies", MAX_ENEMIES)
    },
    family::<ObjectOf<Shot>>("the shots", MAX_OBJECTS),
    family::<ObjectOf<EnemyShot>>("the enemies' shots", MAX_OBJECTS),
    family::<ObjectOf<Zone>>("the zones", MAX_OBJECTS),
    family::<ObjectOf<Loot>>("the loot", MAX_OBJECTS),
    family::<ObjectOf<Prop>>("the destructibles", MAX_OBJECTS),
    family::<ObjectOf<Launched>>("the launched bodies", MAX_OBJECTS),
];

/// Why a save was refused.
#[derive(Debug, thiserror::Error)]
#[error("cannot restore {part}: {fault}")]
pub struct RestoreError {
    pub(crate) part: &'static str,
    pub(crate) fault: RestoreFault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RestoreFault {
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error("there are {count}, and a world holds at most {most}")]
    TooMany { count: usize, most: usize },
    #[error("a number is out of range, or names something that does not exist")]
    Unsound,
}

type EnemyFilter<'a> = &'a dyn Fn(&Enemy) -> bool;

/// Makes every component known to a new world, so that it can be queried before it has any entity.
pub(crate) fn register(world: &mut World) {
    REGISTRY.iter().for_each(|entry| (entry.register)(world));
}

pub(crate) fn copy(from: &World, to: &mut World, keep_enemy: EnemyFilter) {
    REGISTRY.iter().for_each(|entry| (entry.copy)(from, to, keep_enemy));
}

pub(crate) fn save(world: &World, bytes: &mut Vec<u8>) {
    REGISTRY.iter().for_each(|entry| (entry.save)(world, bytes));
}

/// `world` must have no entities yet.
pub(crate) fn restore(
    world: &mut World,
    content: &Content,
    mut bytes: &[u8],
) -> Result<(), RestoreError> {
    for entry in REGISTRY {
        let restored = (entry.restore)(world, content, &mut bytes, entry.most);
        restored.map_err(|fault| RestoreError { part: entry.name, fault })?;
    }
    match bytes.len() {
        0 => Ok(()),
        stray => Err(RestoreError { part: "the end", fault: WireError::Trailing(stray).into() }),
    }
}

type Restore = fn(&mut World, &Content, &mut &[u8], usize) -> Result<(), RestoreFault>;

struct StatePart {
    name: &'static str,
    /// How many of it a world can hold.
    most: usize,
    copy: fn(&World, &mut World, EnemyFilter),
    save: fn(&World, &mut Vec<u8>),
    register: fn(&mut World),
    restore: Restore,
}

fn take_checked<T: DeserializeOwned + Admissible>(
    content: &Content,
    bytes: &mut &[u8],
) -> Result<T, RestoreFault> {
    Some(wire::take::<T>(bytes)?)
        .filter(|it| it.is_admissible(content))
        .ok_or(RestoreFault::Unsound)
}

const fn resource<R>(name: &'static str) -> StatePart
where
    R: Resource<Mutability = Mutable> + Clone + Serialize + DeserializeOwned + Admissible,
{
    StatePart {
        name,
        most: 1,
        register: |_| {},
        copy: |from, to, _| to.resource_mut::<R>().clone_from(from.resource::<R>()),
        save: |world, bytes| wire::append(world.resource::<R>(), bytes),
        restore: |world, content, bytes, _| {
            *world.resource_mut::<R>() = take_checked(content, bytes)?;
            Ok(())
        },
    }
}

const fn family<F: Family + DeserializeOwned + Admissible>(
    name: &'static str,
    most: usize,
) -> StatePart {
    StatePart {
        name,
        most,
        register: |world| _ = world.register_bundle::<F>(),
        copy: |from, to, _| F::copy(from, to, |_| true),
        save: |world, bytes| {
            wire::append(&F::count(world), bytes);
            F::each(world, |member| wire::append(&member, bytes));
        },
        restore: |world, content, bytes, most| {
            let count = wire::take(bytes)?;
            if count > most {
                return Err(RestoreFault::TooMany { count, most });
            }
            for _ in 0..count {
                world.spawn(take_checked::<F>(content, bytes)?);
            }
            Ok(())
        },
    }
}

/// A kind of entity. All its members have the same components and so lie in one table, whose order
/// a copy and a save keep: systems meet entities in that order, and add up floats in it.
pub(crate) trait Family: Bundle + Serialize {
    fn count(world: &World) -> usize;
    fn at(world: &World, entity: Entity) -> Option<Self>;
    fn each(world: &World, visit: impl FnMut(Self));
    fn copy(from: &World, to: &mut World, keep: impl Fn(&Self) -> bool);
}

macro_rules! families {
    ($($type:ty = $family:ident { $($field:ident: $component:ty),* })*) => {$(
        impl Family for $type {
            fn count(world: &World) -> usize {
                with_query::<($(&$component),*), _>(world, |members, world| members.iter(world).len())
            }

            fn at(world: &World, entity: Entity) -> Option<Self> {
                with_query::<($(&$component),*), _>(world, |members, world| {
                    let ($($field),*) = members.get(world, entity).ok()?;
                    Some($family { $($field: $field.clone()),* })
                })
            }

            fn each(world: &World, mut visit: impl FnMut(Self)) {
                with_query::<($(&$component),*), _>(world, |members, world| {
                    members.iter(world).for_each(|($($field),*)| {
                        visit($family { $($field: $field.clone()),* })
                    });
                });
            }

            fn copy(from: &World, to: &mut World, keep: impl Fn(&Self) -> bool) {
                with_query::<($(&$component),*), _>(from, |sources, from| {
                    let mut sources = sources
                        .iter(from)
                        .map(|($($field),*)| $family { $($field: $field.clone()),* })
                        .filter(keep);
                    let mut surplus = Vec::new();
                    with_query_mut::<(Entity, $(&mut $component),*), _>(to, |targets, to| {
                        for (entity, $(mut $field),*) in targets.iter_mut(to) {
                            match sources.next() {
                                Some(source) => { $(*$field = source.$field;)* }
                                None => surplus.push(entity),
                            }
                        }
                    });
                    for entity in surplus.into_iter().rev() {
                        to.despawn(entity);
                    }
                    for source in sources {
                        to.spawn(source);
                    }
                });
            }
        }
    )*};
}

families! {
    Ship = Ship {
        id: ShipId, build: Build, controls: Controls, flight: Flight, vitals: Vitals, guns: Guns,
        tally: Tally, record: Record
    }
    Enemy = Enemy {
        id: EnemyId, species: Species, body: Body, health: Health, brain: Brain, status: Status,
        contacts: ShipContacts
    }
    ObjectOf<Shot> = ObjectOf { id: ObjectId, path: Path, role: Shot }
    ObjectOf<EnemyShot> = ObjectOf { id: ObjectId, path: Path, role: EnemyShot }
    ObjectOf<Zone> = ObjectOf { id: ObjectId, path: Path, role: Zone }
    ObjectOf<Loot> = ObjectOf { id: ObjectId, path: Path, role: Loot }
    ObjectOf<Prop> = ObjectOf { id: ObjectId, path: Path, role: Prop }
    ObjectOf<Launched> = ObjectOf { id: ObjectId, path: Path, role: Launched }
}
