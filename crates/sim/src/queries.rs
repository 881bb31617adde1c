//! Queries from outside a system. Building one costs more than running it over a small room, so each
//! is kept in the world.

use std::any::{Any, TypeId};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, ReadOnlyQueryData};

/// Why a query can be read as slices, which is several times faster than row by row.
pub(crate) const ONE_TABLE: &str = "every component is stored in a table";

/// There are too few for hashing to pay.
type Queries = Vec<(TypeId, Box<dyn Any + Send>)>;

/// Behind a lock, because bevy updates a query whenever it is used, even to read.
#[derive(Resource, Default)]
pub(crate) struct QueryCache(Mutex<Queries>);

fn cache(world: &World) -> MutexGuard<'_, Queries> {
    world.resource::<QueryCache>().0.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take<D: QueryData + 'static>(world: &World) -> Box<QueryState<D>> {
    let mut queries = cache(world);
    let place = queries.iter().rposition(|(kind, _)| *kind == TypeId::of::<D>());
    let kept = place.and_then(|place| queries.remove(place).1.downcast().ok());
    kept.unwrap_or_else(|| {
        Box::new(world.try_query().expect("a new sim registers all its components"))
    })
}

pub(crate) fn with_query<D: ReadOnlyQueryData + 'static, T>(
    world: &World,
    read: impl FnOnce(&mut QueryState<D>, &World) -> T,
) -> T {
    let mut query = take(world);
    let result = read(&mut query, world);
    cache(world).push((TypeId::of::<D>(), query));
    result
}

pub(crate) fn with_query_mut<D: QueryData + 'static, T>(
    world: &mut World,
    change: impl FnOnce(&mut QueryState<D>, &mut World) -> T,
) -> T {
    let mut query = take(world);
    let result = change(&mut query, world);
    cache(world).push((TypeId::of::<D>(), query));
    result
}
