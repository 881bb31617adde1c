//! What artifacts, passives and abilities do.

use std::f32::consts::TAU;

use glam::Vec2;
use hitstop_protocol::state::{Bonus, Choice, Held};
use hitstop_protocol::{EnemyHit, HitKind, ShipId, ticks};

use super::{Combat, ShipPartsItem};
use crate::content::{Action, Nova};
use crate::ships::give_star_power;

impl Combat<'_, '_> {
    /// It acts at `place`, or else at the ship. Its damage also grows with the ship's damage bonus.
    pub(super) fn act(
        &mut self,
        (id, kind): (ShipId, HitKind),
        action: &Action,
        strength: f32,
        place: Option<Vec2>,
    ) {
        let Some(ship) = self.ship(id) else { return };
        let power = strength * ship.build.bonuses.factor(Bonus::Damage);
        let (from, nose) = (ship.flight.position, ship.flight.heading.direction());
        let place = place.unwrap_or(from);
        match *action {
            Action::Nova(ref nova) => self.set_off((id, kind), nova, place, power),
            Action::Lance { damage, length, width, tag } => {
                self.trace_beam(id, (from, from + nose * length, width), tag, |combat, enemy| {
                    combat.damage_enemy(
                        enemy.entity,
                        EnemyHit { ship: id, amount: damage * power, tag, kind },
                    );
                });
            }
            Action::Flames { damage_per_second, radius, seconds } => {
                self.light_flames(id, place, radius, damage_per_second * power, seconds);
            }
            Action::Mend { hull, shield, radius } => self.help(id, from, radius, |ship| {
                ship.vitals.hp = ship.build.hp_max.min(ship.vitals.hp + hull * strength);
                ship.vitals.shield =
                    ship.build.shield_max.min(ship.vitals.shield + shield * strength);
            }),
            Action::StarPower { seconds, radius } => self
                .help(id, from, radius, |it| give_star_power(&mut it.vitals, seconds * strength)),
            Action::Recharge { boost_seconds, ability_seconds, weapon_seconds, radius } => {
                let cut = |left: &mut u16, seconds| {
                    *left = left.saturating_sub(ticks(seconds * strength))
                };
                self.help(id, from, radius, |ship| {
                    cut(&mut ship.flight.boost_cooldown, boost_seconds);
                    cut(&mut ship.flight.warp_cooldown, ability_seconds);
                    ship.guns.cooldowns.iter_mut().for_each(|left| cut(left, weapon_seconds));
                });
            }
            Action::Salvo { ref weapon, count } => {
                let Some(kind) = self.content().weapon_named(weapon) else { return };
                let weapon = Held { kind, level: ship.build.level_of(Choice::Weapon(kind)) };
                let count = (f32::from(count) * strength).round() as u8;
                let target = self.nearest_alive(place, self.content()[kind].range);
                for shot in 0..count {
                    let turn = Vec2::from_angle(TAU * f32::from(shot) / f32::from(count));
                    self.fire(id, weapon, place, turn.rotate(nose), target);
                }
            }
        }
    }

    pub(super) fn set_off(
        &mut self,
        (ship, kind): (ShipId, HitKind),
        nova: &Nova,
        place: Vec2,
        power: f32,
    ) {
        let hit = EnemyHit { ship, amount: nova.damage * power, tag: nova.tag, kind };
        self.nova(place, nova.radius, hit, nova.push - nova.pull, nova.stun);
    }

    /// For a ship, and its flying teammates within `radius`.
    fn help(&mut self, id: ShipId, from: Vec2, radius: f32, give: impl Fn(&mut ShipPartsItem)) {
        for member in self.squad().flying() {
            if member.id == id || member.position.distance(from) < radius {
                let ship = self.ship_mut(member.id).filter(|ship| ship.vitals.is_flying());
                ship.into_iter().for_each(|mut ship| give(&mut ship));
            }
        }
    }
}
