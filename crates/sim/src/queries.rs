//! Queries from outside a system. Building one costs more than running it over a small room, so each
//! is kept in the world.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

#[derive(Resource)]
struct Kept<D: QueryData + 'static>(Option<Box<QueryState<D>>>);

pub(crate) fn with_query<D: QueryData + 'static, T>(
    world: &mut World,
    act: impl FnOnce(&mut QueryState<D>, &mut World) -> T,
) -> T {
    let kept = world.get_resource_or_insert_with(|| Kept::<D>(None)).0.take();
    let mut query = kept.unwrap_or_else(|| Box::new(world.query()));
    let result = act(&mut query, world);
    world.resource_mut::<Kept<D>>().0 = Some(query);
    result
}
