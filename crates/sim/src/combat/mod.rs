//! All damage passes through two chains: [`Combat::damage_enemy`] and [`Combat::damage_player`].
//! The other files here find the contacts that enter them.

mod abilities;
mod actions;
mod affixes;
mod areas;
mod artifacts;
mod attacks;
mod death;
mod enemy_damage;
mod firing;
mod hit_stop;
mod launched;
mod player_damage;
mod props;
mod ram;
mod script;
mod streak;
mod weapon_hits;
mod zones;

pub(crate) use abilities::use_abilities;
pub(crate) use affixes::pulse_affixes;
pub(crate) use areas::land_warps;
pub(crate) use attacks::{land_attacks, land_enemy_shots};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
pub(crate) use firing::fire_weapons;
pub(crate) use hit_stop::settle_freezes;
use hitstop_clock::Tick;
use hitstop_protocol::state::{
    Body, Brain, Build, Flight, Guns, Health, Record, Run, ShipContacts, Species, Status, Tally,
    Vitals,
};
use hitstop_protocol::{EnemyId, ShipId};
pub(crate) use launched::land_launched;
pub(crate) use props::break_props;
pub(crate) use ram::ram;
pub use ram::weak_point;
pub(crate) use script::{ScriptedHits, hurt_by_script, strike_by_script};
pub(crate) use streak::{MILESTONES, age_tallies, judge_combos};
pub(crate) use weapon_hits::land_shots;
pub(crate) use zones::{burn_enemies, burn_ships, close_ring, limit_flames};

use crate::enemies::Notables;
use crate::objects::Launcher;
use crate::setting::{Now, Setting};
use crate::ships::Squad;
use crate::space::{EnemyGrid, GridEntry};
use crate::spares::Spares;
use crate::{Content, TickOutcome};

/// Far more signals, cues and hit records than a real fight yields in one tick.
const MAX_EVENTS: usize = 60_000;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct ShipParts {
    id: &'static ShipId,
    build: &'static Build,
    flight: &'static mut Flight,
    vitals: &'static mut Vitals,
    guns: &'static mut Guns,
    tally: &'static mut Tally,
    record: &'static mut Record,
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
    status: &'static mut Status,
    contacts: &'static mut ShipContacts,
}

/// Everything that a hit can change.
#[derive(SystemParam)]
pub(crate) struct Combat<'w, 's> {
    ships: Query<'w, 's, ShipParts>,
    enemies: Query<'w, 's, EnemyParts>,
    launcher: Launcher<'w, 's>,
    run: ResMut<'w, Run>,
    outcome: ResMut<'w, TickOutcome>,
    squad: Res<'w, Squad>,
    grid: Res<'w, EnemyGrid>,
    notables: Res<'w, Notables>,
    setting: Res<'w, Setting>,
    now: Res<'w, Now>,
    spare_cooldowns: ResMut<'w, Spares<(EnemyId, Tick)>>,
    spare_contacts: ResMut<'w, Spares<(ShipId, Tick)>>,
    /// Each search takes a list of its own, because hitting what it finds can start another.
    spare_searches: Local<'s, Spares<GridEntry>>,
    /// How many calls to the enemy damage chain are under way.
    depth: Local<'s, u8>,
}

// These outlive a borrow of the whole, so a caller can keep them across calls to the chains.
impl<'w, 's> Combat<'w, 's> {
    fn content(&self) -> &'w Content {
        Res::clone(&self.setting).into_inner()
    }

    fn squad(&self) -> &'w Squad {
        Res::clone(&self.squad).into_inner()
    }

    /// Beams, blasts and artifacts multiply in a crowd, so they stop once a tick has done this much.
    fn is_swamped(&self) -> bool {
        let TickOutcome { signals, cues, weapon_hits, .. } = &*self.outcome;
        signals.len() + cues.len() + weapon_hits.len() >= MAX_EVENTS
    }

    fn ship_mut(&mut self, ship: ShipId) -> Option<ShipPartsItem<'_, 's>> {
        self.ships.get_mut(self.squad.entity_of(ship)?).ok()
    }

    fn ship(&self, ship: ShipId) -> Option<ShipPartsReadOnlyItem<'_, 's>> {
        self.ships.get(self.squad.entity_of(ship)?).ok()
    }
}
