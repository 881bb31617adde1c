//! Each built-in entry does something. No test here depends on its numbers.

use std::collections::BTreeSet;

use glam::Vec2;
use hitstop_protocol::state::{Choice, Pickup, Ship};
use hitstop_protocol::{
    Answer, ArtifactKind, DamageTag, EnemyKind, GameMode, Presses, ShipClass, WeaponKind,
};
use hitstop_sim::content::EnemyRole;
use hitstop_sim::{Content, Cue, Dice, is_useful, new_ship};

use crate::arena::{Arena, SHIP};

/// An unarmed ship in a crowd that stands still, whose every fourth is frail, and with a shell ahead of it.
fn in_a_crowd(class: u8) -> Arena {
    let mut arena = Arena::new(Content::built_in(), 1, false, GameMode::Empty);
    let mut ship = new_ship(arena.sim.content(), SHIP, ShipClass(class), Vec2::ZERO);
    ship.build.weapons.clear();
    arena.sim.put_ship(ship);
    let mut dice = Dice::new(1, 0, Default::default());
    for index in 0..200 {
        let place = dice.in_ring(60.0, 330.0);
        arena.add_dummy(place.x, place.y, 10.0, if index % 4 == 0 { 1.0 } else { 1e5 });
    }
    arena.add_dummy(55.0, 0.0, 10.0, 1.0);
    arena.add_inert("ironclad", 75.0, 0.0, |_| {});
    arena
}

#[test]
fn every_weapon_and_fusion_hurts_a_crowd_in_a_way_of_its_own() {
    let (content, mut patterns) = (Content::built_in(), BTreeSet::new());
    for spec in &content.weapons {
        let mut arena = in_a_crowd(0);
        arena.run(12);
        arena.grant(&spec.name);
        arena.press(SHIP, Presses::press_boost);
        let hits: Vec<_> = (0..180)
            .flat_map(|_| arena.sim.step().weapon_hits.clone())
            .map(|it| it.enemy)
            .collect();
        assert!(!hits.is_empty() && patterns.insert(hits), "{}", spec.name);
    }
}

#[test]
fn every_pair_of_tags_has_a_fusion_and_two_weapons_that_make_it() {
    let (content, tags) = (
        Content::built_in(),
        [DamageTag::Bullet, DamageTag::Energy, DamageTag::Bomb, DamageTag::Fire],
    );
    for (index, &one) in tags.iter().enumerate() {
        assert!(
            content.weapons.iter().filter(|it| it.fuses.is_none() && it.family() == one).count()
                >= 2
        );
        for &other in &tags[index..] {
            assert_eq!(
                content.weapons.iter().filter(|it| it.fuses == Some([one, other])).count(),
                1
            );
        }
    }
}

#[test]
fn every_artifact_is_set_off_in_a_fight() {
    let content = Content::built_in();
    for (artifact, spec) in (0..).map(ArtifactKind).zip(&content.artifacts) {
        let mut arena = in_a_crowd(0);
        arena.run(12);
        ["mortar", "prism", &spec.name].into_iter().for_each(|name| arena.grant(name));
        arena.press(SHIP, Presses::press_boost);
        let is_set_off = (0..300).any(|tick| {
            match tick {
                60 => arena.kill(10),
                100 => arena.press(SHIP, Presses::press_warp),
                120 | 180 => arena.hurt(SHIP, 60.0),
                _ => {}
            }
            arena.sim.step().cues.contains(&Cue::Triggered { ship: SHIP, artifact })
        });
        assert!(is_set_off, "{}", spec.name);
    }
}

#[test]
fn every_ships_ability_changes_the_fight_and_its_passive_is_set_off() {
    for (class, spec) in (0..).zip(&Content::built_in().ships) {
        let [unused, used] = [false, true].map(|presses| {
            let mut arena = in_a_crowd(class);
            arena.change_ship(|ship| ship.vitals.hp = 10.0);
            arena.run(12);
            if presses {
                arena.press(SHIP, Presses::press_warp);
            }
            arena.run(60);
            let Ship { vitals, record, .. } = arena.ship();
            vitals.hp + record.damage_dealt as f32
        });
        assert!(used > unused, "{}", spec.name);

        let mut arena = in_a_crowd(class);
        arena.run(12);
        arena.press(SHIP, Presses::press_boost);
        [1.0, 500.0].into_iter().for_each(|damage| arena.hurt(SHIP, damage));
        let is_set_off = (0..30).any(|_| {
            arena.run(1);
            arena.ship().guns.passive_cooldown > 0
        });
        assert!(is_set_off, "{}", spec.passive.as_ref().unwrap().name);
    }
}

#[test]
fn every_enemy_that_can_attack_troubles_a_ship_that_stands_still() {
    let content = Content::built_in();
    let attackers = (0..)
        .map(EnemyKind)
        .zip(&content.enemies)
        .filter(|(_, it)| it.attacks[0].timing.range > 0.0);
    for (kind, spec) in attackers {
        let mut arena = Arena::new(content.clone(), 1, false, GameMode::Empty);
        arena.add_ship(SHIP, |_| {});
        arena.sim.add_enemy(kind, Vec2::X * 300.0, |_| {});
        let wounded = arena.add_inert("mite", 300.0, 60.0, |it| it.health.hp = 1.0);
        let troubles = (0..900).any(|_| {
            !arena.sim.step().damage_records.is_empty()
                || !arena.roles().is_empty()
                || arena.enemy(wounded).unwrap().health.hp > 1.0
        });
        assert!(troubles, "{}", spec.name);
        assert!(
            spec.role != EnemyRole::Sharer || spec.radius >= 50.0,
            "{} is small for a boss",
            spec.name
        );
    }
}

#[test]
fn no_offer_holds_a_card_that_can_do_nothing() {
    let content = Content::built_in();
    let bombs = Choice::Artifact(content.artifact_named("powder-trail").unwrap());
    let has_bomb = |kind: WeaponKind| content[kind].tag == DamageTag::Bomb;
    for seed in 0..30 {
        let mut arena = Arena::new(content.clone(), seed, false, GameMode::Empty);
        let class = ShipClass(seed as u8 % content.ships.len() as u8);
        arena.sim.put_ship(new_ship(&content, SHIP, class, Vec2::ZERO));
        for turn in 0..60 {
            arena.collect(if turn % 5 == 0 { Pickup::ArtifactBox } else { Pickup::Xp(3000) });
            let build = arena.ship().build;
            assert!(build.picks.offer.iter().all(|&it| is_useful(&content, &build, it)));
            assert!(
                !build.picks.offer.contains(&bombs)
                    || build.weapons.iter().any(|it| has_bomb(it.kind))
            );
            arena.answer(SHIP, Answer::Take(0));
        }
    }
}
