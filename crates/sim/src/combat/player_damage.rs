//! The player damage chain: invulnerability, armour, threshold, knockback, then shield or hull.

use bevy_ecs::system::Res;
use hitstop_protocol::state::{Build, Vitals};
use hitstop_protocol::{
    DamageOutcome, DamageRecord, Impact, Layer, PlayerHit, ShipId, Signal, ticks,
};

use super::{Combat, streak};
use crate::ships::go_down;

const SHIELD_BREAK_GRACE: u16 = ticks(0.5);

impl Combat<'_, '_> {
    /// The only way in which a ship is hurt. Every call leaves a record, whichever stage ends it.
    pub fn damage_player(&mut self, ship: ShipId, hit: PlayerHit) {
        let setting = Res::clone(&self.setting);
        let Some(mut parts) = self.ship_mut(ship) else { return };
        let (before, hp_max, shield_max) =
            (*parts.vitals, parts.build.hp_max, parts.build.shield_max);
        let record = run_chain(ship, hit, parts.build, &mut parts.vitals);
        parts.flight.velocity -= hit.angle.direction() * record.knockback;

        let (absorbed, hull_lost) =
            (before.shield.min(record.final_damage), before.hp - record.hp_after);
        parts.record.damage_taken += f64::from(absorbed + hull_lost);
        parts.record.lowest_hull = parts.record.lowest_hull.min(record.hp_after / hp_max);
        if matches!(record.outcome, DamageOutcome::Hull | DamageOutcome::Destroyed) {
            streak::end(&mut parts.tally);
        }
        if record.outcome == DamageOutcome::Destroyed {
            parts.record.defiances_used +=
                u32::from(go_down(&setting, parts.build, &mut parts.vitals));
        }

        self.outcome.damage_records.push(record);
        let angle = hit.angle;
        match record.outcome {
            DamageOutcome::Invulnerable | DamageOutcome::AlreadyDown | DamageOutcome::Nullified => {
            }
            DamageOutcome::Shield | DamageOutcome::ShieldBreak => {
                self.outcome.call_for_freeze(ship, Impact::shield_hit(absorbed / shield_max));
                self.emit(Signal::ShieldHit { ship, absorbed, angle });
                if record.outcome == DamageOutcome::ShieldBreak {
                    self.outcome.call_for_freeze(ship, Impact::SHIELD_BREAK);
                    self.emit(Signal::ShieldBreak { ship });
                }
                self.emit(Signal::PlayerDamage { ship, damage: absorbed, tag: Layer::Shield });
            }
            DamageOutcome::Hull | DamageOutcome::Destroyed => {
                let damage = record.final_damage * hit.hull_multiplier;
                self.outcome.call_for_freeze(ship, Impact::hull_hit(damage / hp_max));
                self.emit(Signal::HullDamage { ship, damage, angle });
                self.emit(Signal::PlayerDamage { ship, damage, tag: Layer::Hull });
            }
        }
    }
}

/// Whether a hit would get past the first stage of the chain.
pub(super) fn is_vulnerable(vitals: &Vitals) -> bool {
    vitals.is_flying() && vitals.invulnerable_left == 0 && vitals.star_power_left == 0
}

fn run_chain(ship: ShipId, hit: PlayerHit, build: &Build, vitals: &mut Vitals) -> DamageRecord {
    let mut record = DamageRecord {
        ship,
        hit,
        armor_factor: 1.0,
        threshold_factor: 1.0,
        final_damage: 0.0,
        knockback: 0.0,
        outcome: DamageOutcome::Invulnerable,
        shield_after: vitals.shield,
        hp_after: vitals.hp,
    };
    if !vitals.is_flying() {
        record.outcome = DamageOutcome::AlreadyDown;
    } else if is_vulnerable(vitals) {
        record.armor_factor = armor_factor(build.armor);
        record.threshold_factor = threshold_factor(vitals.hp / build.hp_max);
        record.final_damage = hit.amount * record.armor_factor * record.threshold_factor;
        record.knockback = knockback(record.final_damage);
        record.outcome = route(record.final_damage, hit.hull_multiplier, vitals);
        (record.shield_after, record.hp_after) = (vitals.shield, vitals.hp);
    }
    record
}

fn armor_factor(armor: f32) -> f32 {
    (1.0 - armor / 100.0).max(0.0)
}

/// A ship near death takes up to 24% less.
fn threshold_factor(hull_fraction: f32) -> f32 {
    1.0 - 0.24 * ((0.40 - hull_fraction) / (0.40 - 0.05)).clamp(0.0, 1.0)
}

fn knockback(final_damage: f32) -> f32 {
    (5.0 + 0.19 * final_damage).min(15.0)
}

/// Any shield at all takes the whole hit: nothing leaks through to the hull.
fn route(damage: f32, hull_multiplier: f32, vitals: &mut Vitals) -> DamageOutcome {
    if damage <= 0.0 {
        return DamageOutcome::Nullified;
    }
    vitals.undamaged_for = 0;
    if vitals.shield > damage {
        vitals.shield -= damage;
        DamageOutcome::Shield
    } else if vitals.shield > 0.0 {
        vitals.shield = 0.0;
        vitals.invulnerable_left = vitals.invulnerable_left.max(SHIELD_BREAK_GRACE);
        DamageOutcome::ShieldBreak
    } else if vitals.hp > damage * hull_multiplier {
        vitals.hp -= damage * hull_multiplier;
        DamageOutcome::Hull
    } else {
        vitals.hp = 0.0;
        DamageOutcome::Destroyed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_table(rule: fn(f32) -> f32, table: &[(f32, f32)]) {
        for &(given, expected) in table {
            assert!((rule(given) - expected).abs() < 1e-5, "{given} gave {}", rule(given));
        }
    }

    #[test]
    fn armour_is_a_percentage() {
        assert_table(armor_factor, &[(0.0, 1.0), (25.0, 0.75), (100.0, 0.0), (150.0, 0.0)]);
    }

    #[test]
    fn threshold_reduction_grows_from_forty_to_five_percent_hull() {
        let table = [(1.0, 1.0), (0.4, 1.0), (0.225, 0.88), (0.05, 0.76), (0.01, 0.76)];
        assert_table(threshold_factor, &table);
    }

    #[test]
    fn knockback_has_a_floor_and_a_cap() {
        assert_table(knockback, &[(0.0, 5.0), (20.0, 8.8), (53.0, 15.0), (900.0, 15.0)]);
    }
}
