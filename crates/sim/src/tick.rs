//! The order of a tick.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::RoomRules;
use hitstop_protocol::state::Run;
use serde::{Deserialize, Serialize};

use crate::content::Admissible;
use crate::partial::IsPartial;
use crate::{Content, Terrain, combat, enemies, loot, objects, run, ships, space};

/// The tick being run, or between ticks, the last one run.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Now(pub Tick);

impl Admissible for Now {
    fn is_admissible(&self, _: &Content) -> bool {
        true
    }
}

/// All that is fixed for a room's life.
#[derive(Resource, Clone)]
pub(crate) struct Setting {
    pub content: Arc<Content>,
    pub rules: RoomRules,
    pub terrain: Arc<Terrain>,
}

impl Deref for Setting {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.content
    }
}

pub(crate) fn schedule() -> Schedule {
    let ships_move = (ships::pilot, space::move_ships, ships::muster, ships::recover);
    let enemies_move = (enemies::steer, space::rebuild_grid, enemies::separate);
    let objects_move = (objects::home, objects::fly, objects::find_targets, loot::attract);
    let ships_attack = (
        combat::age_tallies,
        combat::land_warps,
        combat::fire_weapons,
        combat::land_shots,
        combat::burn_enemies,
        combat::break_props,
        combat::ram,
        run::strike_by_script,
    );
    let enemies_attack = (
        combat::land_enemy_shots,
        combat::land_attacks,
        combat::burn_ships,
        combat::pulse_affixes,
        run::hurt_by_script,
    );
    let clean_up = (loot::collect, combat::limit_flames, objects::expire);
    let rewards =
        (loot::reward, loot::drop_loot, loot::drop_boss_rewards, ships::level_up, ships::revive);
    let arrivals = (run::spawn_offspring, run::summon_boss, run::direct, run::keep_horde);

    let fight = (
        (run::follow_squad_size, run::tally_boss).chain(),
        ships_move.chain(),
        enemies_move.chain(),
        objects_move.chain(),
        ships_attack.chain(),
        // Combos are judged before any damage to a ship, so that no hit can hide one.
        combat::judge_combos,
        enemies_attack.chain(),
        combat::settle_freezes,
        clean_up.chain(),
        rewards.chain(),
        enemies::remove_dead,
        arrivals.chain().run_if(is_whole),
        loot::scatter_props,
        run::advance_level,
    );
    let outside_a_fight = ships::ignore_presses.run_if(not(is_fighting));
    let mut schedule = Schedule::default();
    schedule
        .add_systems((fight.chain().run_if(is_fighting), outside_a_fight, run::judge_run).chain());
    schedule
}

fn is_fighting(run: Res<Run>, now: Res<Now>) -> bool {
    run.is_fighting(now.0)
}

fn is_whole(is_partial: Res<IsPartial>) -> bool {
    !is_partial.0
}
