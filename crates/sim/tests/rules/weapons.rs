use glam::Vec2;
use hitstop_protocol::state::Bonus;
use hitstop_protocol::{Controls, DamageTag, GameMode, Signal, WeaponHitRecord};
use hitstop_sim::Cue;

use crate::arena::{Arena, SHIP, TEAMMATE, assert_near, count};
use crate::kit;

/// What targets in these places lose to a ship that holds these things.
fn losses<const N: usize>(held: &[&str], places: [(f32, f32); N], ticks: usize) -> [f32; N] {
    let mut arena = Arena::holding(held);
    let targets = arena.add_targets(places);
    arena.run(ticks);
    targets.map(|target| arena.lost(target))
}

#[test]
fn a_first_hit_bullet_stops_at_the_nearest_enemy_however_fast_it_is() {
    for x in (100..190).step_by(7).map(|x| x as f32) {
        assert_eq!(losses(&["slug"], [(x + 15.0, 0.0), (x, 0.0)], 20), [0.0, 40.0], "at {x}");
    }
}

#[test]
fn a_piercing_bullet_counts_its_targets() {
    assert_eq!(
        losses(&["spike"], [(130.0, 0.0), (100.0, 0.0), (115.0, 0.0)], 20),
        [0.0, 40.0, 40.0]
    );
}

#[test]
fn no_shot_or_pierce_is_spent_on_an_enemy_that_died_in_the_same_tick() {
    for (weapon, behind) in [("slug", [40.0, 0.0]), ("spike", [80.0, 40.0])] {
        let mut arena = Arena::holding(&[weapon]);
        let mut twin = arena.ship();
        twin.id = TEAMMATE;
        arena.sim.put_ship(twin);
        arena.add_dummy(100.0, 0.0, 5.0, 1.0);
        let targets = arena.add_targets([(115.0, 0.0), (130.0, 0.0)]);
        arena.run(20);
        assert_eq!(targets.map(|target| arena.lost(target)), behind, "{weapon}");
    }
}

#[test]
fn unlimited_pierce_hits_each_enemy_once_and_echoes_only_at_the_first() {
    let places = [(100.0, 0.0), (200.0, 0.0), (300.0, 0.0), (100.0, 25.0), (450.0, 0.0)];
    assert_eq!(losses(&["ember"], places, 120), [60.0, 40.0, 40.0, 20.0, 0.0]);
}

#[test]
fn a_locked_shot_passes_other_enemies_until_its_own_is_gone() {
    for (opening_blow, bystander_loses) in [(0.0, 0.0), (1000.0, 40.0)] {
        let mut arena = Arena::holding(&["seeker"]);
        let [target] = arena.add_targets([(200.0, 0.0)]);
        arena.hit(target, opening_blow);
        let [bystander] = arena.add_targets([(100.0, 0.0)]);
        assert_eq!(count(&arena.run(90), "bullet_hit"), 1);
        assert_eq!(arena.lost(bystander), bystander_loses);
    }
}

#[test]
fn a_locked_shot_follows_its_enemy() {
    let mut arena = Arena::holding(&["seeker"]);
    let target = arena.add_inert("charger", 250.0, 0.0, |enemy| enemy.body.push = Vec2::Y * 900.0);
    arena.run(120);
    assert_eq!(arena.lost(target), 40.0);
}

#[test]
fn a_beam_hits_at_once_all_within_its_width_and_length() {
    let places = [(100.0, 0.0), (200.0, 19.0), (250.0, -21.0), (330.0, 0.0), (-150.0, 0.0)];
    assert_eq!(losses(&["prism"], places, 1), [40.0, 40.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_chain_hops_once_a_tick_with_falloff_until_its_hops_or_range_run_out() {
    let row = [(100.0, 0.0), (180.0, 0.0), (260.0, 0.0), (340.0, 0.0)];
    assert_eq!(losses(&["arc"], row, 2), [40.0, 20.0, 0.0, 0.0]);
    assert_eq!(losses(&["arc"], row, 9), [40.0, 20.0, 10.0, 0.0]);
    assert_eq!(losses(&["arc", "arc"], row, 9), [60.0, 30.0, 15.0, 7.5]);
    assert_eq!(losses(&["arc"], [(100.0, 0.0), (210.0, 0.0)], 9), [40.0, 0.0]);
}

#[test]
fn a_chain_explodes_only_at_its_first_strike() {
    let mut arena = Arena::holding(&["arc"]);
    arena.change_ship(|ship| ship.build.bonuses[Bonus::ChainExplosion] = 0.25);
    let targets = arena.add_targets([(100.0, 0.0), (180.0, 0.0), (260.0, 0.0)]);
    arena.run(9);
    assert_eq!(targets.map(|target| arena.lost(target)), [40.0, 30.0, 10.0]);
}

#[test]
fn a_line_hits_each_enemy_between_its_balls_on_a_cooldown_of_its_own() {
    let mut arena = Arena::holding(&["tether"]);
    let targets = arena.add_targets([(100.5, 0.0), (103.5, 40.0), (100.0, 70.0)]);
    let mut ticks = [vec![], vec![], vec![]];
    for tick in 0..200 {
        for hit in &arena.sim.step().weapon_hits {
            ticks[targets.iter().position(|&id| id == hit.enemy).unwrap()].push(tick);
        }
    }
    assert_eq!(ticks, [vec![91, 97, 103, 109], vec![94, 100, 106, 112], vec![]]);
}

#[test]
fn a_blast_falls_off_and_spares_the_enemy_that_was_struck() {
    let [struck, near, far] =
        losses(&["mortar"], [(100.0, 0.0), (100.0, 50.0), (100.0, 110.0)], 30);
    assert_eq!((struck, far), (40.0, 0.0));
    assert_near(near, 13.0);
}

#[test]
fn a_hit_reports_both_tags_and_a_kill_the_primary() {
    let mut arena = Arena::holding(&["spike"]);
    arena.add_dummy(100.0, 0.0, 5.0, 1.0);
    let signals = arena.run(9);
    let tagged: Vec<_> = signals.iter().filter_map(|it| Some((it.name(), it.tag()?))).collect();
    let primary = ["damage_dealt", "tagged_kill", "bullet_hit"].map(|name| (name, "true"));
    assert_eq!(tagged, [&primary[..], &[("bullet_hit", "bullet")]].concat());
}

#[test]
fn every_weapon_hit_is_recorded_without_overkill_and_even_when_turned_away() {
    let mut arena = Arena::holding(&["prism"]);
    let (weapon, until) = (arena.ship().build.weapons[0].kind, arena.sim.tick() + 9);
    let frail = arena.add_dummy(100.0, 0.0, 5.0, 15.0);
    let immune = arena.add_inert("mite", 200.0, 0.0, |enemy| enemy.status.immune_until = until);
    let record = |enemy, dealt| WeaponHitRecord { ship: SHIP, weapon, enemy, amount: 40.0, dealt };
    assert_eq!(arena.sim.step().weapon_hits, [record(frail, 15.0), record(immune, 0.0)]);
    assert!(arena.cued(|&cue| cue == Cue::Fired { ship: SHIP, weapon }));
    assert!(arena.cued(|cue| matches!(cue, Cue::Beam { .. })));
}

#[test]
fn levels_and_bonuses_raise_damage_rate_and_shots() {
    let place = [(40.0, 0.0)];
    assert_eq!(losses(&["prism", "overdrive"], place, 1), [80.0]);
    assert_eq!(losses(&["pulse"], place, 24), [2.0 * 25.0]);
    assert_eq!(losses(&["pulse"; 2], place, 24), [4.0 * 37.5]);
    assert_eq!(losses(&["pulse"; 3], place, 24), [12.0 * 50.0]);
}

#[test]
fn the_global_multiplier_applies_to_weapons_and_not_to_rams() {
    let mut arena = Arena::directed(&[("weapons.toml", "multiplier = 1.0", "multiplier = 3")]);
    arena.grant("prism");
    arena.change_ship(|ship| ship.flight.velocity = Vec2::X * 153.0);
    let [target] = arena.add_targets([(26.0, 0.0)]);
    arena.run(1);
    assert_eq!(arena.lost(target), 120.0 + 40.0);
}

#[test]
fn a_warp_damages_its_corridor_throws_enemies_aside_and_cools_down() {
    let mut arena = Arena::with_ship(|_| {});
    let targets = arena.add_targets([(100.0, 30.0), (200.0, -30.0), (150.0, 50.0)]);
    let mut controls = Controls::default();
    let mut warp = |arena: &mut Arena| -> Vec<Signal> {
        controls.presses.press_warp();
        arena.sim.set_controls(SHIP, controls);
        arena.run(1)
    };
    assert_eq!(count(&warp(&mut arena), "damage_dealt"), 2);
    assert!(arena.cued(|cue| matches!(cue, Cue::Warp { .. })));
    for (target, (lost, push)) in
        targets.into_iter().zip([(60.0, 400.0), (60.0, -400.0), (0.0, 0.0)])
    {
        assert_eq!(arena.lost(target), lost);
        assert_near(arena.enemy(target).unwrap().body.push.y, push);
    }
    warp(&mut arena);
    assert_near(arena.ship().flight.position.x, 300.0);
    arena.run(120);
    warp(&mut arena);
    assert_near(arena.ship().flight.position.x, 600.0);
}

#[test]
fn an_asteroid_stops_plain_bullets_but_not_missiles_or_beams() {
    for (weapon, hits) in [("mortar", 0), ("ember", 0), ("seeker", 1), ("prism", 1)] {
        let mut arena = Arena::new(kit::plain(), 1, true, GameMode::Empty);
        let rock = arena.sim.terrain().asteroids().nth(30).unwrap().clone();
        let beside = Vec2::X * (rock.radius + 40.0);
        arena.add_ship(SHIP, |ship| ship.flight.position = rock.centre - beside);
        arena.grant(weapon);
        arena.add_targets([(rock.centre + beside).into()]);
        assert_eq!(count(&arena.run(90), "bullet_hit"), hits, "{weapon}");
    }
}

#[test]
fn weapons_and_their_blasts_and_flames_spare_teammates() {
    let mut arena = Arena::holding(&["mortar", "ember", "prism"]);
    arena.add_ship(TEAMMATE, |ship| ship.flight.position = Vec2::X * 170.0);
    let [target] = arena.add_targets([(199.0, 0.0)]);
    assert_eq!(arena.hits_taken(90), []);
    assert_eq!(arena.lost(target), 140.0);
}

#[test]
fn each_hop_of_a_chain_and_each_blast_is_cued() {
    let mut arena = Arena::holding(&["arc", "mortar"]);
    arena.add_targets([(100.0, 0.0), (180.0, 0.0)]);
    let mut cues: Vec<_> = (0..30).flat_map(|_| arena.sim.step().cues.clone()).collect();
    cues.retain(|cue| !matches!(cue, Cue::Fired { .. } | Cue::WeaponHit { .. }));
    let arc = |from, to| Cue::Arc { ship: SHIP, from: Vec2::X * from, to: Vec2::X * to };
    let blast =
        Cue::Blast { ship: SHIP, position: Vec2::X * 100.0, radius: 100.0, tag: DamageTag::Bomb };
    assert_eq!(cues, [arc(0.0, 100.0), arc(100.0, 180.0), blast]);
}
