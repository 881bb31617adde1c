//! The order of a tick.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::RoomRules;
use hitstop_protocol::state::Run;
use serde::Serialize;

use crate::{Content, Terrain, combat, enemies, loot, objects, run, ships, space};

/// The tick being run, or between ticks, the last one run.
#[derive(Resource, Clone, Copy, Debug, Serialize)]
pub(crate) struct Now(pub Tick);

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

/// How much of a tick a sim runs. Each level includes those before it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stages {
    /// Things move, and nothing is hurt or removed: a client's replica.
    Motion,
    /// Weapons, contacts, damage and freezes: a client's prediction.
    Combat,
    /// Spawning, loot, revival and the course of the run: the server.
    Authority,
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct InFight;

pub(crate) fn schedule(stages: Stages) -> Schedule {
    use Stages::{Authority, Combat, Motion};

    let ships_move = (ships::pilot, space::move_ships, ships::muster);
    let enemies_move = (enemies::steer, space::rebuild_grid, enemies::separate);
    let spend_shots = objects::spend_shots.run_if(move || stages == Motion);
    let objects_move =
        (objects::home, objects::fly, objects::find_targets, spend_shots, loot::attract);
    let ships_attack = (
        combat::land_warps,
        combat::fire_weapons,
        combat::land_shots,
        combat::burn_enemies,
        combat::break_props,
        combat::ram,
    );
    let enemies_attack =
        (combat::land_enemy_shots, combat::land_attacks, combat::burn_ships, combat::pulse_affixes);
    let clean_up = (loot::collect, combat::limit_flames, objects::expire);
    let rewards =
        (loot::reward, loot::drop_loot, loot::drop_boss_rewards, ships::level_up, ships::revive);
    let arrivals = (
        enemies::remove_dead,
        run::spawn_offspring,
        run::summon_boss,
        run::direct,
        run::keep_horde,
        loot::scatter_props,
    );

    let fight = (
        (run::follow_squad_size, run::tally_boss).chain().in_set(Authority),
        (ships_move.chain(), ships::recover, enemies_move.chain(), objects_move.chain())
            .chain()
            .in_set(Motion),
        (combat::age_tallies, ships_attack.chain()).chain().in_set(Combat),
        run::strike_by_script.in_set(Authority),
        // Combos are judged before any damage to a ship, so that no hit can hide one.
        (combat::judge_combos, enemies_attack.chain()).chain().in_set(Combat),
        run::hurt_by_script.in_set(Authority),
        (combat::settle_freeze, clean_up.chain()).chain().in_set(Combat),
        (rewards.chain(), arrivals.chain(), run::advance_level).chain().in_set(Authority),
    );

    let mut schedule = Schedule::default();
    schedule.add_systems(
        (
            fight.chain().in_set(InFight),
            ships::ignore_presses.run_if(not(is_fighting)),
            run::judge_run.in_set(Authority),
        )
            .chain(),
    );
    schedule.configure_sets(InFight.run_if(is_fighting));
    for set in [Combat, Authority] {
        schedule.configure_sets(set.run_if(move || set <= stages));
    }
    schedule
}

fn is_fighting(run: Res<Run>, now: Res<Now>) -> bool {
    run.is_fighting(now.0)
}
