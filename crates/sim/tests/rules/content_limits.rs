//! Content within the limits can be silly, but must not break the sim or stall it.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Role, Shot};
use hitstop_sim::Content;
use hitstop_sim::content::{ContentError, Sources};

use crate::arena::Arena;
use crate::brawl;
use crate::kit::{self, Edit};

/// Brings the elites, the props and the boss into a short fight.
const BUSY: [Edit; 4] = [
    ("run.toml", "most_enemies = 0", "most_enemies = 20"),
    ("run.toml", "elite_interval = 600", "elite_interval = 0.5"),
    ("run.toml", "seconds = 10", "seconds = 1"),
    ("loot.toml", "most_props = 0", "most_props = 2"),
];

fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '-' || c == '.';
    text.match_indices([' ', '[']).filter_map(move |(before, _)| {
        let length = text[before + 1..].find(|c| !is_numeric(c))?;
        (length > 0).then_some(before + 1..before + 1 + length)
    })
}

fn with(
    sources: &Sources,
    file: &str,
    place: Range<usize>,
    number: &str,
) -> Result<Content, ContentError> {
    let mut sources = sources.clone();
    sources.file_mut(file).unwrap().replace_range(place, number);
    Content::parse(sources)
}

#[test]
fn every_number_can_be_played_at_its_lowest_and_its_highest() {
    let (sources, mut played) = (kit::full(&BUSY).sources.clone(), 0);
    for (file, text) in sources.files() {
        for place in numbers(text) {
            // The refusal of an absurd value tells the limits.
            let refusal = with(&sources, file, place.clone(), "1e30").map(drop).unwrap_err();
            let words: Vec<_> = refusal.message.split([' ', ',']).collect();
            for limit in [words[4], words[6]] {
                // Another check may refuse it still, as when a hull turns concave.
                let Ok(content) = with(&sources, file, place.clone(), limit) else { continue };
                let mut sim = brawl::squad(&Arc::new(content), 1, false);
                brawl::add_every_enemy(&mut sim);
                (0..70).for_each(|_| brawl::step(&mut sim, 1));
                assert!(brawl::is_finite(&sim.scene()), "{file}: {} = {limit}", refusal.key);
                let restored =
                    hitstop_sim::Sim::restore(sim.content().clone(), sim.rules(), &sim.save());
                assert!(
                    restored.is_ok(),
                    "{file}: {} = {limit}: {:?}",
                    refusal.key,
                    restored.err()
                );
                played += 1;
            }
        }
    }
    assert!(played > 600, "only {played} were played");
}

#[test]
fn enemies_that_split_into_themselves_do_not_fill_the_room() {
    let mut arena =
        Arena::directed(&[("enemies.toml", "\"mite\", count = 3", "\"lobber\", count = 32")]);
    arena.add_enemy("lobber", 900.0, 0.0);
    for _ in 0..3 {
        arena.sim.scene().enemies.iter().for_each(|enemy| arena.strike(enemy.id, 999.0));
        arena.run(16);
    }
    assert!((32..=1000).contains(&arena.sim.scene().enemies.len()));
}

#[test]
fn packs_do_not_fill_the_room() {
    let mut arena = Arena::directed(&[
        ("run.toml", "elite_interval = 600", "elite_interval = 0.05"),
        ("run.toml", "pack_size = 4", "pack_size = 32"),
    ]);
    (1..8).for_each(|id| arena.add_ship(ShipId(id), |_| {}));
    arena.run(60);
    assert!((900..=1000).contains(&arena.sim.scene().enemies.len()));
}

#[test]
fn slow_bullets_do_not_fill_the_room() {
    let mut arena = Arena::directed(&[(
        "enemies.toml",
        "bullets = 4, spread = 3, speed = 150",
        "bullets = 64, spread = 3, speed = 1",
    )]);
    for _ in 0..6 {
        for y in 0..100 {
            let needler = arena.add_enemy("needler", 900.0, y as f32 * 30.0);
            arena.strike(needler, 999.0);
        }
        arena.run(1);
    }
    assert!((30_000..33_000).contains(&arena.roles().len()));
}

#[test]
fn beams_that_blast_a_crowd_land_a_bounded_number_of_hits() {
    let mut arena =
        Arena::directed(&[("weapons.toml", "shreds = true", "shots = 32\nblast_radius = 1000")]);
    arena.grant("rasp");
    (0..200).for_each(|x| _ = arena.add_dummy(50.0 + x as f32, 0.0, 1.0, 1e7));
    assert!((1..31_000).contains(&arena.sim.step().weapon_hits.len()));
}

#[test]
fn novas_that_answer_every_kill_in_a_crowd_do_a_bounded_amount_of_work() {
    let mut arena = Arena::directed(&[("artifacts.toml", "radius = 30", "radius = 1000")]);
    arena.grant("powder");
    (0..900).for_each(|x| _ = arena.add_dummy(4500.0 + x as f32, 0.0, 1.0, 1e7));
    let frail: Vec<_> = (0..200).map(|y| arena.add_dummy(5000.0, y as f32, 1.0, 9e3)).collect();
    frail.into_iter().for_each(|enemy| arena.strike(enemy, 9e3));
    assert!((50_000..70_000).contains(&arena.run(1).len()));
}

#[test]
fn a_swarm_of_vast_bullets_in_a_crowd_is_not_searched_to_its_end() {
    let mut arena = Arena::directed(&[(
        "weapons.toml",
        "travel = 400, radius = 4",
        "travel = 400, radius = 1000",
    )]);
    let weapon = arena.sim.content().weapon_named("ember").unwrap();
    (0..900).for_each(|x| _ = arena.add_dummy(50.0 + x as f32, 0.0, 1.0, 1e7));
    for _ in 0..2000 {
        arena.add_object(Vec2::ZERO, Vec2::X, Role::Shot(Shot { weapon, ..Shot::default() }));
    }
    arena.run(1);
    let unspent = |role: &Role| matches!(role, Role::Shot(Shot { hits: 0, .. }));
    assert!((1000..2000).contains(&arena.roles().into_iter().filter(unspent).count()));
}
