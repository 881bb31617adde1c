use bevy_ecs::prelude::*;
use hitstop_protocol::state::{Bonus, Build, Guns, Vitals};
use hitstop_protocol::{TICK_SECONDS, ticks};

use crate::content::ShipSpec;
use crate::setting::Setting;

/// After the delay, a broken shield fills unseen for this long and then returns whole.
const HIDDEN_FILL: u16 = ticks(2.0);
/// Chained sources of invulnerability must not add up to a ship that cannot be hurt.
const MAX_INVULNERABILITY: u16 = ticks(5.0);

/// Runs a ship's timers, and mends it.
pub(crate) fn recover(mut ships: Query<(&Build, &mut Vitals, &mut Guns)>, setting: Res<Setting>) {
    for (build, mut vitals, mut guns) in
        ships.iter_mut().filter(|(_, vitals, _)| vitals.is_flying())
    {
        wear_off_invulnerability(&mut vitals);
        // Star Power is kept apart from other invulnerability, and so from its watchdog.
        vitals.star_power_left = vitals.star_power_left.saturating_sub(1);
        regenerate_shield(&setting[build.class], build, &mut vitals);
        vitals.hp =
            build.hp_max.min(vitals.hp + build.bonuses[Bonus::HullRegen].max(0.0) * TICK_SECONDS);
        count_down(&mut guns.cooldowns, build.weapons.len());
        count_down(&mut guns.artifact_cooldowns, build.artifacts.len());
        guns.passive_cooldown = guns.passive_cooldown.saturating_sub(1);
    }
}

/// More Star Power adds to what is left.
pub(crate) fn give_star_power(vitals: &mut Vitals, seconds: f32) {
    vitals.star_power_left = vitals.star_power_left.saturating_add(ticks(seconds));
}

fn count_down(cooldowns: &mut Vec<u16>, slots: usize) {
    cooldowns.resize(slots, 0);
    cooldowns.iter_mut().for_each(|left| *left = left.saturating_sub(1));
}

fn wear_off_invulnerability(vitals: &mut Vitals) {
    vitals.invulnerable_left = vitals.invulnerable_left.saturating_sub(1);
    if vitals.invulnerable_left == 0 || vitals.invulnerable_for >= MAX_INVULNERABILITY {
        (vitals.invulnerable_left, vitals.invulnerable_for) = (0, 0);
    } else {
        vitals.invulnerable_for += 1;
    }
}

fn regenerate_shield(spec: &ShipSpec, build: &Build, vitals: &mut Vitals) {
    let (shield_max, rate) =
        (build.shield_max, spec.shield_rate * build.bonuses.factor(Bonus::ShieldRate));
    if vitals.shield >= shield_max {
        vitals.undamaged_for = 0;
        return;
    }
    vitals.undamaged_for = vitals.undamaged_for.saturating_add(1);
    let past_delay = vitals.undamaged_for.saturating_sub(ticks(spec.shield_delay));
    if vitals.shield > 0.0 && past_delay > 0 {
        vitals.shield = shield_max.min(vitals.shield + rate * 0.5 * TICK_SECONDS);
    } else if past_delay >= HIDDEN_FILL {
        vitals.shield = shield_max;
    }
}
