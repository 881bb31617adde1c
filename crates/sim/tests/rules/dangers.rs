//! Each danger's rule against the danger below it, and endless runs.

use hitstop_protocol::ShipClass;
use hitstop_protocol::state::{Pickup, Rank, Role, RunPhase, RunPlan, RunPoint};

use crate::arena::{Arena, SHIP};
use crate::kit::Edit;

fn begin(plan: RunPlan, level: u8, edits: &[Edit]) -> Arena {
    let mut arena = Arena::directed(edits);
    arena.sim.prepare(plan, RunPoint { level, ..RunPoint::default() });
    arena.sim.start(arena.sim.tick() + 1);
    arena.change_ship(|ship| ship.build.armor = 100.0);
    arena
}

fn at_danger(danger: u8, level: u8, edits: &[Edit]) -> Arena {
    begin(RunPlan { danger, ..RunPlan::default() }, level, edits)
}

fn zones(arena: &mut Arena) -> usize {
    arena.roles().iter().filter(|it| matches!(it, Role::Zone(_))).count()
}

#[test]
fn from_danger_1_elites_have_two_more_affixes() {
    let [before, after] = [0, 1].map(|danger| {
        let mut arena =
            at_danger(danger, 0, &[("run.toml", "elite_interval = 600", "elite_interval = 1")]);
        arena.run(70);
        let elite = arena.sim.scene().enemies[0].species;
        assert_eq!(elite.rank, Rank::Elite);
        elite.affixes.0.count_ones()
    });
    assert_eq!(after, before + 2);
}

#[test]
fn from_danger_2_one_enemy_in_twelve_explodes() {
    let blasts = [1, 2].map(|danger| {
        let mut arena = at_danger(danger, 0, &[]);
        for _ in 0..24 {
            let enemy = arena.add_dummy(400.0, 0.0, 5.0, 1.0);
            arena.strike(enemy, 1.0);
        }
        arena.run(2);
        zones(&mut arena)
    });
    assert_eq!(blasts, [0, 2]);
}

#[test]
fn from_danger_3_a_champion_comes_with_the_boss() {
    let champions = [2, 3].map(|danger| {
        let mut arena = at_danger(danger, 1, &[]);
        arena.run(30);
        let champion = arena.sim.content().enemy_named("champion");
        arena.sim.scene().enemies.iter().filter(|it| Some(it.species.kind) == champion).count()
    });
    assert_eq!(champions, [0, 1]);
}

#[test]
fn from_danger_4_meteors_fall_in_a_level_that_has_none() {
    let most = [3, 4].map(|danger| {
        let mut arena = at_danger(danger, 0, &[]);
        (0..55).map(|_| (arena.run(10), zones(&mut arena)).1).max()
    });
    assert_eq!(most, [Some(0), Some(3)]);
}

#[test]
fn at_danger_5_no_ship_has_or_gains_a_death_defiance() {
    let tokens = [4, 5].map(|danger| {
        let mut arena = at_danger(danger, 0, &[]);
        arena.sim.put_ship(arena.sim.newcomer(SHIP, ShipClass(0)));
        arena.collect(Pickup::DefianceToken);
        arena.ship().vitals.defiance_tokens
    });
    assert_eq!(tokens, [2, 0]);
}

#[test]
fn an_endless_run_goes_on_harder_after_its_last_boss_and_then_ends_as_a_victory() {
    let mut arena = begin(RunPlan { is_endless: true, ..RunPlan::default() }, 1, &[]);
    arena.run(30);
    let first = arena.sim.scene().enemies;
    for body in first.iter().rev() {
        (0..30).for_each(|_| arena.strike(body.id, 999.0));
    }
    arena.run_until("boss_kill");
    arena.run(700);
    let (run, second) = (arena.sim.run(), arena.sim.scene().enemies);
    assert_eq!((run.lap, run.progress().index), (1, 1));
    assert_eq!(second[0].species.hp_max, 5.0 * first[0].species.hp_max);
    assert!(second[0].species.tier > first[0].species.tier);

    arena.change_ship(|it| {
        (it.build.armor, it.vitals.shield, it.vitals.defiance_tokens) = (0.0, 0.0, 0)
    });
    arena.change_ship(|it| it.vitals.invulnerable_left = 0);
    arena.hurt(SHIP, 999.0);
    arena.run(1);
    assert!(matches!(arena.sim.run().phase, RunPhase::Ended { victory: true, .. }));
}
