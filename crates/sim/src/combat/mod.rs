//! All damage passes through two chains: [`Combat::damage_enemy`] and [`Combat::damage_player`].
//! The other files here find the contacts that enter them.

mod attacks;
mod enemy_damage;
mod hit_stop;
mod player_damage;
mod ram;
mod streak;
mod weapons;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use hitstop_protocol::state::{
    Body, Brain, Build, Flight, Guns, Health, ShipContacts, Species, Tally, Vitals,
};
use hitstop_protocol::{EnemyId, ShipId};

use crate::TickOutcome;
use crate::tick::{Now, Setting};
pub(crate) use attacks::{land_attacks, land_enemy_shots};
pub(crate) use hit_stop::settle_freeze;
pub(crate) use ram::ram;
pub(crate) use streak::{age_tallies, judge_combos};
pub(crate) use weapons::{fire_weapons, land_shots};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct ShipParts {
    id: &'static ShipId,
    build: &'static Build,
    flight: &'static mut Flight,
    vitals: &'static mut Vitals,
    guns: &'static mut Guns,
    tally: &'static mut Tally,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct EnemyParts {
    entity: Entity,
    id: &'static EnemyId,
    species: &'static Species,
    body: &'static mut Body,
    health: &'static mut Health,
    brain: &'static mut Brain,
    contacts: &'static mut ShipContacts,
}

/// Everything that a hit can change.
#[derive(SystemParam)]
pub(crate) struct Combat<'w, 's> {
    ships: Query<'w, 's, ShipParts>,
    enemies: Query<'w, 's, EnemyParts>,
    squad: Res<'w, crate::ships::Squad>,
    outcome: ResMut<'w, TickOutcome>,
    setting: Res<'w, Setting>,
    now: Res<'w, Now>,
}
