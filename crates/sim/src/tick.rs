//! The order of a tick.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::RoomRules;
use hitstop_protocol::state::Run;
use serde::Serialize;

use crate::{Content, Terrain, combat, enemies, objects, run, ships, space};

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
    /// Spawning, revival and the course of the run: the server.
    Authority,
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct InFight;

pub(crate) fn schedule(stages: Stages) -> Schedule {
    use Stages::{Authority, Combat, Motion};

    let fight = (
        (
            ships::pilot,
            space::move_ships,
            ships::muster,
            enemies::steer,
            space::rebuild_grid,
            enemies::separate,
            objects::fly,
        )
            .chain()
            .in_set(Motion),
        // What ships do to enemies.
        (
            ships::recover,
            combat::age_tallies,
            combat::fire_weapons,
            combat::land_shots,
            combat::ram,
        )
            .chain()
            .in_set(Combat),
        run::strike_by_script.in_set(Authority),
        // What enemies do to ships. Combos are judged first, so that no hit can hide one.
        (combat::judge_combos, combat::land_enemy_shots, combat::land_attacks)
            .chain()
            .in_set(Combat),
        run::hurt_by_script.in_set(Authority),
        (combat::settle_freeze, objects::expire).chain().in_set(Combat),
        (enemies::remove_dead, ships::revive, run::oppose).chain().in_set(Authority),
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
