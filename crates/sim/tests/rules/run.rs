use glam::Vec2;
use hitstop_clock::Speed;
use hitstop_protocol::state::{Affixes, Enemy, Life, Mortality, Pickup, Rank, RunPhase};
use hitstop_protocol::{GameMode, ShipId, distance_from_view};

use crate::arena::{Arena, SHIP, TEAMMATE};
use crate::kit::{self, Edit};

const ROOMY: Edit = ("run.toml", "most_enemies = 0", "most_enemies = 500");

fn enemies_after(edits: &[Edit], ships: u8, ticks: usize) -> Vec<Enemy> {
    let mut arena = Arena::directed(edits);
    (0..ships).for_each(|id| arena.add_ship(ShipId(id), |ship| ship.build.armor = 100.0));
    arena.run(ticks);
    arena.sim.scene().enemies
}

#[test]
fn the_director_spawns_by_rate_and_squad_size_up_to_the_levels_limit() {
    let opening_wave = 8;
    assert_eq!(enemies_after(&[ROOMY], 1, 122).len(), opening_wave + 12);
    assert_eq!(enemies_after(&[ROOMY], 3, 122).len(), opening_wave + 36);
    assert_eq!(
        enemies_after(&[("run.toml", "most_enemies = 0", "most_enemies = 11")], 3, 122).len(),
        11
    );
}

#[test]
fn pressure_speeds_the_spawns_of_an_unhurt_squad_and_slows_those_of_a_hurt_one() {
    for (damage, enemies) in [(0.0, 25), (45.0, 14)] {
        let mut arena = Arena::directed(&[ROOMY, ("run.toml", "drift = 0", "drift = 1")]);
        arena.hurt(SHIP, damage);
        arena.run(122);
        assert_eq!(arena.sim.scene().enemies.len(), enemies);
    }
}

#[test]
fn enemies_arrive_out_of_sight_and_toughen_and_vary_with_time() {
    let edits = [ROOMY, ("run.toml", "tiers = [0, 0]", "tiers = [0, 2]")];
    assert!(
        enemies_after(&edits, 1, 1)
            .iter()
            .all(|enemy| distance_from_view(Vec2::ZERO, enemy.body.position) > 0.0)
    );
    let enemies = enemies_after(&edits, 1, 590);
    let mut seen: Vec<_> =
        enemies.iter().map(|it| (it.species.tier, it.species.hp_max as u32)).collect();
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen, [(0, 40), (1, 80), (1, 200)]);
}

#[test]
fn elites_have_affixes_and_every_second_one_leads_a_pack() {
    let enemies =
        enemies_after(&[("run.toml", "elite_interval = 600", "elite_interval = 1")], 1, 130);
    let ranks: Vec<_> = enemies.iter().map(|enemy| enemy.species.rank).collect();
    assert_eq!(ranks, [&[Rank::Elite, Rank::PackLeader][..], &[Rank::Common; 4]].concat());
    assert!(
        enemies[..2]
            .iter()
            .all(|it| it.species.affixes != Affixes(0) && it.species.hp_max == 320.0)
    );
}

#[test]
fn a_guest_arrives_once_at_its_time() {
    let edits = [("run.toml", "at_second = 900", "at_second = 1")];
    assert_eq!([60, 61, 200].map(|ticks| enemies_after(&edits, 1, ticks).len()), [0, 1, 1]);
}

#[test]
fn a_guest_and_a_boss_that_are_due_while_nobody_flies_wait_for_a_ship() {
    let guest = ("run.toml", "at_second = 900", "at_second = 1");
    for (edit, bodies) in [(guest, 1), (("run.toml", "seconds = 10", "seconds = 1"), 3)] {
        let mut arena = Arena::directed(&[edit]);
        arena.change_ship(|ship| ship.vitals.life = Life::Defying { left: 90 });
        arena.run(80);
        assert_eq!(arena.sim.scene().enemies, []);
        arena.run(12);
        let enemies = arena.sim.scene().enemies;
        assert_eq!(enemies.len(), bodies);
        assert!(enemies.iter().all(|it| it.body.position.length() > 250.0));
    }
}

#[test]
fn an_entry_of_no_weight_never_spawns_even_as_an_elite() {
    let edits = [
        ("run.toml", "elite_interval = 600", "elite_interval = 0.5"),
        ("run.toml", "weight = 1, from_second = 5", "weight = 0"),
        ROOMY,
    ];
    let (enemies, mite) = (enemies_after(&edits, 1, 400), kit::plain().enemy_named("mite"));
    assert!(enemies.iter().filter(|it| it.species.rank != Rank::Common).count() > 2);
    assert!(enemies.iter().all(|it| Some(it.species.kind) == mite));
}

#[test]
fn a_boss_keeps_its_share_of_health_as_ships_come_and_go() {
    let mut arena = Arena::directed(&[]);
    arena.add_ship(TEAMMATE, |_| {});
    arena.run(620);
    let pylon = arena.sim.scene().enemies[1].id;
    arena.hit(pylon, 30.0);
    let mut health = |change: &dyn Fn(&mut Arena)| {
        change(&mut arena);
        arena.run(1);
        arena.enemy(pylon).map(|it| (it.health.hp, it.species.hp_max)).unwrap()
    };
    assert_eq!(health(&|_| {}), (120.0, 150.0));
    assert_eq!(health(&|arena| arena.sim.remove_ship(TEAMMATE)), (80.0, 100.0));
    assert_eq!(health(&|arena| arena.add_ship(TEAMMATE, |_| {})), (120.0, 150.0));
}

#[test]
fn only_ordinary_enemies_are_left_behind() {
    let mut arena = Arena::directed(&[]);
    let far = ["mite", "champion", "limb"].map(|kind| arena.add_enemy(kind, 3000.0, 0.0));
    assert_eq!(arena.run(1), []);
    assert_eq!(far.map(|id| arena.enemy(id).is_some()), [false, true, true]);
}

#[test]
fn a_boss_grows_with_the_squad() {
    let health =
        |ships| enemies_after(&[], ships, 610).iter().map(|it| it.health.hp).collect::<Vec<_>>();
    assert_eq!([health(1), health(3)], [[1000.0, 100.0, 100.0], [2000.0, 200.0, 200.0]]);
}

#[test]
fn a_run_passes_through_its_levels_to_a_slow_motion_victory() {
    let mut arena = Arena::directed(&[]);
    arena.change_ship(|ship| ship.build.armor = 100.0);
    arena.run(599);
    assert_eq!(arena.sim.pace(), (Speed::NORMAL, Speed::NORMAL));
    arena.run(1300);
    assert_eq!(arena.sim.run().level.unwrap().index, 1, "a boss cannot be outwaited");
    assert_eq!(arena.sim.pace(), (1.5.into(), Speed::NORMAL));

    for body in arena.sim.scene().enemies.iter().rev() {
        (0..30).for_each(|_| arena.strike(body.id, 999.0));
    }
    arena.run_until("boss_kill");
    arena.run(59);
    assert_eq!(arena.sim.pace(), (1.5.into(), 0.25.into()));
    arena.run(1);
    assert!(matches!(arena.sim.run().phase, RunPhase::Ended { victory: true, .. }));
    assert_eq!(arena.sim.pace(), (Speed::NORMAL, Speed::NORMAL));
}

#[test]
fn a_run_ends_when_every_ship_is_a_wreck_and_the_next_keeps_nothing_of_it() {
    let mut arena = Arena::directed(&[ROOMY]);
    arena.add_ship(TEAMMATE, |ship| (ship.vitals.shield, ship.flight.position.x) = (0.0, 900.0));
    arena.change_ship(|ship| (ship.vitals.shield, ship.vitals.defiance_tokens) = (0.0, 0));
    arena.collect(Pickup::Xp(2500));
    arena.hurt(SHIP, 999.0);
    arena.hurt(TEAMMATE, 999.0);
    arena.run(1);
    assert!(arena.sim.run().is_fighting(arena.sim.tick()), "a defying ship is still in the fight");
    arena.sim.remove_ship(TEAMMATE);
    arena.run(1);
    assert!(matches!(arena.sim.run().phase, RunPhase::Ended { victory: false, .. }));

    arena.run(120);
    assert!(matches!(arena.sim.run().phase, RunPhase::Ended { .. }), "only a room starts the next");
    arena.sim.prepare(Default::default(), Default::default());
    let scene = arena.sim.scene();
    assert!(scene.enemies.is_empty() && scene.objects.is_empty());
    assert_eq!((scene.run.phase, scene.run.level_ups, scene.run.xp), (RunPhase::Gathering, 0, 0));
}

#[test]
fn a_horde_replaces_its_dead() {
    let content = kit::edited(&[("run.toml", "\"lobber\"", "\"mite\"")]);
    let mut arena = Arena::new(content, 3, true, GameMode::Horde(300));
    arena.add_ship(SHIP, |_| {});
    arena.grant("pulse");
    arena.run(400);
    let enemies = arena.sim.scene().enemies;
    assert!(arena.ship().tally.kills > 3);
    assert_eq!(enemies.iter().filter(|it| it.health.mortality == Mortality::Living).count(), 300);
}
