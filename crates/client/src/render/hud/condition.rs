use ggez::graphics::Color;
use hitstop_protocol::state::{Bonus, Ship};
use hitstop_protocol::ticks;
use hitstop_sim::Content;

use crate::paint::palette;

const LOW_HULL: f32 = 0.3;

/// How a ship is doing, in shares from 0 to 1. An ability is ready at 1.
pub struct Condition {
    pub hull: f32,
    pub shield: f32,
    pub boost: f32,
    pub warp: f32,
}

impl Condition {
    pub fn of(Ship { vitals, build, flight, .. }: &Ship, content: &Content) -> Condition {
        let share = |left: f32, most: f32| (left / most.max(f32::EPSILON)).clamp(0.0, 1.0);
        let readiness = |left: u16, cooldown: f32| {
            if vitals.is_flying() { 1.0 - share(left.into(), ticks(cooldown).into()) } else { 0.0 }
        };
        Condition {
            hull: share(vitals.hp, build.hp_max),
            shield: share(vitals.shield, build.shield_max),
            boost: readiness(
                flight.boost_cooldown,
                content[build.class].boost.cooldown / build.bonuses.factor(Bonus::BoostRate),
            ),
            warp: readiness(
                flight.warp_cooldown,
                content[build.class].ability_cooldown(&content.abilities)
                    / build.bonuses.factor(Bonus::AbilityRate),
            ),
        }
    }

    pub fn hull_color(&self) -> Color {
        if self.hull < LOW_HULL { palette::DANGER } else { palette::HULL }
    }
}
