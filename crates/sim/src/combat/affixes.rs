//! The affixes that filter hits or act by themselves. `death.rs` has the volatile one, and
//! `enemies/offspring.rs` the summoner.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Affixes, Mortality, Species};
use hitstop_protocol::{Angle, DamageSource, EnemyId, PlayerHit, TICK_SECONDS};

use super::Combat;
use crate::Content;
use crate::content::AffixEffect;
use crate::enemies::is_phased_out;
use crate::queries::ONE_TABLE;

/// Auras and regeneration act in pulses, so that an enemy's state holds still in between.
const PULSE_TICKS: u32 = 32;
const PULSE_SECONDS: f32 = PULSE_TICKS as f32 * TICK_SECONDS;

pub(super) struct Target<'a> {
    pub id: EnemyId,
    pub species: &'a Species,
    pub position: Vec2,
    pub anchors: u8,
}

/// Passes damage through the target's affixes, from the highest priority down, until none is left.
/// Returns what remains, and any hit that goes back at the ship at `attacker`.
pub(super) fn filter(
    content: &Content,
    target: &Target,
    mut amount: f32,
    attacker: Option<Vec2>,
    now: Tick,
) -> (f32, Option<PlayerHit>) {
    let mut retaliation = None;
    for affix in content.affixes_in(target.species.affixes) {
        if amount <= 0.0 {
            break;
        }
        match affix.effect {
            AffixEffect::Anchored if target.anchors > 0 => amount = 0.0,
            ref phasing if is_phased_out(phasing, target.id, now) => amount = 0.0,
            AffixEffect::Armored { factor } => amount *= factor,
            AffixEffect::Reflective { least_hit, damage, radius } if amount >= least_hit => {
                let way = attacker
                    .map(|ship| target.position - ship)
                    .filter(|way| way.length() <= radius);
                let source = DamageSource::Affix(target.species.kind);
                retaliation = way.map(|way| PlayerHit::new(damage, Angle::of(way), source));
            }
            _ => {}
        }
    }
    (amount, retaliation)
}

pub(crate) fn pulse_affixes(mut combat: Combat, all: Query<(Entity, &EnemyId, &Species)>) {
    let (content, squad, now) = (combat.content(), combat.squad(), combat.now.0);
    let (entities, ids, species) =
        all.contiguous_iter().expect(ONE_TABLE).next().unwrap_or_default();
    let due = entities.iter().zip(ids).zip(species).filter(|((_, id), species)| {
        species.affixes != Affixes::default()
            && now.0.wrapping_add(id.0).is_multiple_of(PULSE_TICKS)
    });
    for ((&entity, _), _) in due {
        let enemy = combat.enemies.get_mut(entity).ok();
        let Some(mut enemy) = enemy.filter(|it| it.health.mortality == Mortality::Living) else {
            continue;
        };
        for affix in content.affixes_in(enemy.species.affixes) {
            match affix.effect {
                AffixEffect::Regenerating { share_per_second } => {
                    let mended =
                        enemy.health.hp + enemy.species.hp_max * share_per_second * PULSE_SECONDS;
                    enemy.health.hp = mended.min(enemy.species.hp_max);
                }
                AffixEffect::Aura { damage_per_second, radius } => {
                    let source = DamageSource::Affix(enemy.species.kind);
                    let ways =
                        squad.flying().map(|ship| (ship.id, enemy.body.position - ship.position));
                    let hits = ways.filter(|(_, way)| way.length() <= radius).map(|(ship, way)| {
                        (
                            ship,
                            PlayerHit::new(
                                damage_per_second * PULSE_SECONDS,
                                Angle::of(way),
                                source,
                            ),
                        )
                    });
                    combat.outcome.handover.retaliations.extend(hits);
                }
                _ => {}
            }
        }
    }

    // These hits can set off artifacts, which can provoke more. Those are dropped, so that the tick ends.
    for index in 0..combat.outcome.handover.retaliations.len() {
        let (ship, hit) = combat.outcome.handover.retaliations[index];
        combat.damage_player(ship, hit);
    }
}
