//! The one list of the state that carries from tick to tick. A bevy `World` cannot be cloned, so
//! copying and checksums both walk this list. Whatever is not in it is fixed, or rebuilt each tick.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use hitstop_protocol::state::{
    Body, Brain, Build, Enemy, EnemyShot, Flight, Guns, Health, Loot, ObjectOf, Path, Prop, Record,
    Run, Ship, ShipContacts, Shot, Species, Status, Tally, Vitals, Zone,
};
use hitstop_protocol::{Controls, EnemyId, ObjectId, ShipId, wire};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::objects::ObjectIds;
use crate::queries::with_query;
use crate::run::{Director, EnemyIds, Script};
use crate::space::Physics;
use crate::tick::Now;

const REGISTRY: &[Entry] = &[
    resource::<Now>(),
    resource::<Run>(),
    resource::<Director>(),
    resource::<EnemyIds>(),
    resource::<Script>(),
    resource::<ObjectIds>(),
    resource::<Physics>(),
    family::<Ship>(),
    family::<Enemy>(),
    family::<ObjectOf<Shot>>(),
    family::<ObjectOf<EnemyShot>>(),
    family::<ObjectOf<Zone>>(),
    family::<ObjectOf<Loot>>(),
    family::<ObjectOf<Prop>>(),
];

pub(crate) fn copy(from: &mut World, to: &mut World) {
    REGISTRY.iter().for_each(|entry| (entry.copy)(from, to));
}

pub(crate) fn checksum(world: &mut World) -> u64 {
    let mut hasher = Xxh3::new();
    REGISTRY.iter().for_each(|entry| (entry.hash)(world, &mut hasher));
    hasher.digest()
}

struct Entry {
    copy: fn(&mut World, &mut World),
    hash: fn(&mut World, &mut Xxh3),
}

const fn resource<R: Resource<Mutability = Mutable> + Clone + Serialize>() -> Entry {
    Entry {
        copy: |from, to| to.resource_mut::<R>().clone_from(from.resource::<R>()),
        hash: |world, hasher| hasher.update(&wire::encode(world.resource::<R>())),
    }
}

const fn family<F: Family>() -> Entry {
    Entry {
        copy: F::copy,
        hash: |world, hasher| F::each(world, |member| hasher.update(&wire::encode(&member))),
    }
}

/// A kind of entity. All its members have the same components and so lie in one table, whose order
/// a copy keeps: systems then meet them in the same order on both sides of a rewind.
pub(crate) trait Family: Bundle + Serialize {
    fn each(world: &mut World, visit: impl FnMut(Self));
    fn copy(from: &mut World, to: &mut World);
}

macro_rules! families {
    ($($type:ty = $family:ident { $($field:ident: $component:ty),* })*) => {$(
        impl Family for $type {
            fn each(world: &mut World, mut visit: impl FnMut(Self)) {
                with_query::<($(&$component),*), _>(world, |members, world| {
                    members.iter(world).for_each(|($($field),*)| {
                        visit($family { $($field: $field.clone()),* })
                    });
                });
            }

            fn copy(from: &mut World, to: &mut World) {
                with_query::<($(&$component),*), _>(from, |sources, from| {
                    let mut sources =
                        sources.iter(from).map(|($($field),*)| $family { $($field: $field.clone()),* });
                    let mut surplus = Vec::new();
                    with_query::<(Entity, $(&mut $component),*), _>(to, |targets, to| {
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
}
