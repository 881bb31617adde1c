//! The order of a tick.

use bevy_ecs::prelude::*;
use hitstop_protocol::state::Run;
use tracing::{Span, trace_span};

use crate::modes::{Mode, Systems};
use crate::setting::Now;
use crate::{combat, enemies, loot, objects, ships, space};

/// Set in a copy of a world that leaves out far enemies. No enemy arrives in it, since the rules would replace those left out.
#[derive(Resource, Default)]
pub(crate) struct IsPartial(pub bool);

/// A tick's stages, each with its tracing span.
pub(crate) struct Stages {
    fight: Vec<(fn() -> Span, Schedule)>,
    always: Schedule,
}

/// A macro, because a span's name must be a literal.
macro_rules! stage {
    ($name:literal, $systems:expr) => {
        ((|| trace_span!($name)) as fn() -> Span, schedule($systems.chain()))
    };
}

impl Stages {
    pub fn new(mode: Mode) -> Stages {
        let ships_move = (ships::pilot, space::move_ships, ships::muster, ships::recover);
        let enemies_move = (enemies::steer, space::rebuild_grid, enemies::separate);
        let objects_move =
            (objects::home, objects::guide, objects::fly, objects::find_targets, loot::attract);
        let ships_attack = (
            combat::age_tallies,
            combat::land_warps,
            combat::use_abilities,
            combat::fire_weapons,
            combat::land_shots,
            combat::burn_enemies,
            combat::break_props,
            combat::land_launched,
            combat::ram,
            combat::strike_by_script,
            // Combos are judged before any damage to a ship, so that no hit can hide one.
            combat::judge_combos,
        );
        let enemies_attack = (
            combat::land_enemy_shots,
            combat::land_attacks,
            combat::burn_ships,
            combat::close_ring,
            combat::pulse_affixes,
            combat::hurt_by_script,
            combat::settle_freezes,
        );
        let clean_up = (loot::collect, combat::limit_flames, objects::expire);
        let rewards =
            (loot::reward, mode.drop_loot, loot::drop_boss_rewards, ships::level_up, ships::revive);
        let arrivals = (enemies::spawn_offspring, mode.spawn).chain().run_if(is_whole);

        let fight = [
            stage!("prepare", (mode.prepare, enemies::tally_boss)),
            stage!("ships_move", ships_move),
            stage!("enemies_move", enemies_move),
            stage!("objects_move", objects_move),
            stage!("ships_attack", ships_attack),
            stage!("enemies_attack", enemies_attack),
            stage!("clean_up", clean_up),
            stage!("rewards", rewards),
            stage!("arrivals", (enemies::remove_dead, arrivals, mode.advance)),
        ];
        let outside_a_fight = ships::ignore_presses.run_if(not(is_fighting));
        Stages { fight: fight.into(), always: schedule((outside_a_fight, mode.judge).chain()) }
    }

    pub fn run(&mut self, world: &mut World) {
        if world.resource::<Run>().is_fighting(world.resource::<Now>().0) {
            for (span, schedule) in &mut self.fight {
                let _span = span().entered();
                schedule.run(world);
            }
        }
        self.always.run(world);
    }
}

fn schedule(systems: Systems) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.add_systems(systems);
    schedule
}

fn is_fighting(run: Res<Run>, now: Res<Now>) -> bool {
    run.is_fighting(now.0)
}

fn is_whole(is_partial: Res<IsPartial>) -> bool {
    !is_partial.0
}
