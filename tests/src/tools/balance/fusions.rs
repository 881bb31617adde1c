//! A fusion against its parts: each is flown by the same bot in the same crowd.

use std::sync::Arc;

use hitstop_pilot::decide;
use hitstop_protocol::state::{Held, RunPlan, Scene};
use hitstop_protocol::{EnemyKind, GameMode, ShipClass, ShipId, WeaponKind, ticks};
use hitstop_sim::{Content, Dice};

use crate::tools::trial::{DECISION_TICKS, start};

const SECONDS: f32 = 30.0;
const SEEDS: u64 = 3;
const CROWD: usize = 120;
/// Several hits of any weapon, so that little damage is lost on the dying.
const ENEMY_HP: f32 = 600.0;
const ARRIVAL_RING: (f32, f32) = (300.0, 600.0);

/// For each fusion, its damage over that of the strongest pair that can make it.
pub(super) fn gains(content: &Arc<Content>) -> Vec<(WeaponKind, Option<f64>)> {
    let kinds = (0..content.weapons.len() as u8).map(WeaponKind);
    let unfused = kinds.clone().filter(|&kind| content[kind].fuses.is_none());
    let mut parts: Vec<_> = unfused.map(|kind| (kind, damage(content, &[kind]))).collect();
    parts.sort_by(|a, b| b.1.total_cmp(&a.1));
    let best = |tag, other| {
        parts.iter().map(|it| it.0).find(|&it| content[it].family() == tag && Some(it) != other)
    };
    let gain = |kind, [one, other]: [_; 2]| {
        let first = best(one, None)?;
        Some(damage(content, &[kind]) / damage(content, &[first, best(other, Some(first))?]))
    };
    kinds.filter_map(|kind| Some((kind, gain(kind, content[kind].fuses?)))).collect()
}

fn damage(content: &Arc<Content>, weapons: &[WeaponKind]) -> f64 {
    let (level, mut dealt, mut scene) =
        (content.weapon_rules.fusion_level(), 0.0, Scene::default());
    for seed in 1..=SEEDS {
        let mut sim = start(
            content,
            RunPlan { seed, ..RunPlan::default() },
            GameMode::Empty,
            &[ShipClass(0)],
        );
        let mut dice = Dice::new(seed, 0, sim.tick());
        for tick in 0..u32::from(ticks(SECONDS)) {
            if tick.is_multiple_of(DECISION_TICKS)
                && let Some(mut ship) = sim.ship(ShipId(0))
            {
                for _ in sim.enemy_count()..CROWD {
                    let place = ship.flight.position + dice.in_ring(ARRIVAL_RING.0, ARRIVAL_RING.1);
                    sim.add_enemy(EnemyKind(0), place, |it| {
                        (it.species.hp_max, it.health.hp) = (ENEMY_HP, ENEMY_HP)
                    });
                }
                sim.capture(&mut scene);
                ship.controls = decide(&scene, ship.id, content, sim.terrain(), ship.controls);
                ship.build.weapons = weapons.iter().map(|&kind| Held { kind, level }).collect();
                ship.vitals.invulnerable_left = u16::MAX;
                sim.put_ship(ship);
            }
            dealt += sim.step().weapon_hits.iter().map(|hit| f64::from(hit.dealt)).sum::<f64>();
        }
    }
    dealt
}
