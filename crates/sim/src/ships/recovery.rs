use bevy_ecs::prelude::*;
use hitstop_clock::{TICK_SECONDS, ticks};
use hitstop_protocol::state::{Build, Vitals};

use crate::content::ShipSpec;
use crate::tick::Setting;

/// After the delay, a broken shield fills unseen for this long and then returns whole.
const HIDDEN_FILL: u16 = ticks(2.0);
/// Chained sources of invulnerability must not add up to a ship that cannot be hurt.
const LONGEST_INVULNERABILITY: u16 = ticks(5.0);

pub(crate) fn recover(mut ships: Query<(&Build, &mut Vitals)>, setting: Res<Setting>) {
    for (build, mut vitals) in ships.iter_mut().filter(|(_, vitals)| vitals.is_flying()) {
        wear_off_invulnerability(&mut vitals);
        regenerate_shield(&setting[build.class], build.shield_max, &mut vitals);
    }
}

fn wear_off_invulnerability(vitals: &mut Vitals) {
    vitals.invulnerable_left = vitals.invulnerable_left.saturating_sub(1);
    if vitals.invulnerable_left == 0 || vitals.invulnerable_for >= LONGEST_INVULNERABILITY {
        (vitals.invulnerable_left, vitals.invulnerable_for) = (0, 0);
    } else {
        vitals.invulnerable_for += 1;
    }
}

fn regenerate_shield(spec: &ShipSpec, shield_max: f32, vitals: &mut Vitals) {
    if vitals.shield >= shield_max {
        vitals.undamaged_for = 0;
        return;
    }
    vitals.undamaged_for = vitals.undamaged_for.saturating_add(1);
    let past_delay = vitals.undamaged_for.saturating_sub(ticks(spec.shield_delay));
    if vitals.shield > 0.0 && past_delay > 0 {
        vitals.shield = shield_max.min(vitals.shield + spec.shield_rate * 0.5 * TICK_SECONDS);
    } else if past_delay >= HIDDEN_FILL {
        vitals.shield = shield_max;
    }
}
