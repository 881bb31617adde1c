//! Contact between a ship's hull and an enemy's body: a bump, or at speed, a ram.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Bonus, ShipContacts};
use hitstop_protocol::{AfterSeconds, EnemyId, RamTag, ShipId, Signal, TICK_SECONDS, ticks};

use super::Combat;
use super::artifacts::Prompt;
use super::launched::{Blow, deflected};
use crate::Cue;
use crate::content::RamSpec;
use crate::enemies::is_lunging;
use crate::space::{GridEntry, SPEED_LIMIT, touch_hull};

/// What even a ship at rest gives an enemy that touches it.
const MIN_KNOCKBACK: f32 = 90.0;
/// However much is refunded, one boost does not run into the next.
const MIN_BOOST_GAP: u16 = ticks(0.35);
/// A power of two, so that the weak point does not jump when ticks wrap.
const WEAK_POINT_TICKS_PER_TURN: u32 = 1024;

/// The direction from a body's centre to its weak point, if its shell has one.
pub fn weak_point(now: Tick) -> Vec2 {
    Vec2::from_angle(
        TAU * (now.0 % WEAK_POINT_TICKS_PER_TURN) as f32 / WEAK_POINT_TICKS_PER_TURN as f32,
    )
}

pub(crate) fn ram(mut combat: Combat, mut nearby: Local<Vec<GridEntry>>) {
    for member in combat.squad().flying() {
        let way = member.velocity * TICK_SECONDS;
        combat.grid.collect(
            member.position - way / 2.0,
            member.reach + way.length() / 2.0,
            &mut nearby,
        );
        for entry in nearby.iter() {
            if combat.is_alive(entry.entity) {
                combat.resolve_contact(member.entity, entry.entity);
            }
        }
    }
}

impl Combat<'_, '_> {
    fn resolve_contact(&mut self, ship: Entity, entity: Entity) {
        let (Ok(mut ship), Ok(mut enemy)) =
            (self.ships.get_mut(ship), self.enemies.get_mut(entity))
        else {
            return;
        };
        let (spec, now, radius) =
            (&self.setting[ship.build.class], self.now.0, enemy.species.radius);
        if is_cooling_down(&enemy.contacts, *ship.id, now)
            || is_lunging(&self.setting[enemy.species.kind], &enemy.brain)
        {
            return;
        }
        let Some(touch) = touch_hull(spec, &ship.flight, enemy.body.position, radius, Vec2::ZERO)
        else {
            return;
        };
        enemy.contacts.0.retain(|&(_, until)| until.is_after(now));
        let contact = (*ship.id, now.after_seconds(spec.contact_cooldown));
        self.spare_contacts.push_onto(&mut enemy.contacts.0, contact);

        let (velocity, speed) = (ship.flight.velocity, ship.flight.velocity.length());
        let tag = ram_tag(ship.flight.heading.direction(), touch.offset);
        let enemy_share = radius * radius / (spec.mass + radius * radius);
        ship.flight.position -= touch.normal * touch.depth * enemy_share;
        ship.flight.velocity *= speed_kept(enemy_share);
        enemy.body.position += touch.normal * touch.depth * (1.0 - enemy_share);
        enemy.body.push += touch.normal * (MIN_KNOCKBACK + speed) * (1.0 - enemy_share);

        let Some(damage) = ram_damage(&spec.ram, ship.build.bonuses.factor(Bonus::Ram), speed)
        else {
            return;
        };
        let (ship, position, enemy) = (*ship.id, enemy.body.position, *enemy.id);
        let damage =
            damage * self.pincer(ship, enemy, position) * self.crack(ship, entity, touch.normal);
        self.emit(Signal::TboneHit { ship, enemy, tag, speed, damage });

        let abilities = &self.content().abilities;
        let launch = abilities.launch.as_ref();
        let velocity = deflected(velocity, touch.normal) * launch.map_or(0.0, |it| it.multiplier);
        let relaunches = launch.map(|it| it.relaunches);
        let has_killed = self.strike(entity, Blow { ship, damage, velocity, relaunches });
        let content = self.content();
        let Some(mut ship) = self.ship_mut(ship) else { return };
        if !has_killed {
            ship.tally.last_ram =
                abilities.pincer.as_ref().map(|it| (enemy, ticks(it.window) as u8));
        } else if let Some(launch) = launch.filter(|_| ship.flight.boost_left > 0) {
            let refund = ticks(launch.refund * content[ship.build.class].boost.cooldown);
            let least = ship
                .flight
                .boost_cooldown
                .min(ship.flight.boost_left.saturating_add(MIN_BOOST_GAP));
            ship.flight.boost_cooldown =
                ship.flight.boost_cooldown.saturating_sub(refund).max(least);
        }
    }

    /// What multiplies a ram that follows a teammate's on the same enemy. Both can then boost at once.
    fn pincer(&mut self, ship: ShipId, enemy: EnemyId, position: Vec2) -> f32 {
        let Some(rules) = &self.content().abilities.pincer else { return 1.0 };
        let has_rammed = |mate: &ShipId| {
            *mate != ship
                && self
                    .ship(*mate)
                    .is_some_and(|it| it.tally.last_ram.is_some_and(|it| it.0 == enemy))
        };
        let Some(mate) = self.squad().flying().map(|member| member.id).find(has_rammed) else {
            return 1.0;
        };
        for id in [ship, mate] {
            if let Some(mut parts) = self.ship_mut(id) {
                (parts.flight.boost_cooldown, parts.tally.last_ram) = (0, None);
            }
        }
        self.outcome.cues.push(Cue::Pincer { ship, position });
        rules.multiplier
    }

    /// Opens the enemy's shell if this ram can, and returns what then multiplies the ram.
    fn crack(&mut self, ship: ShipId, entity: Entity, toward_enemy: Vec2) -> f32 {
        let (content, now) = (self.content(), self.now.0);
        let Ok(mut enemy) = self.enemies.get_mut(entity) else { return 1.0 };
        let Some(shell) = &content[enemy.species.kind].shell else { return 1.0 };
        let misses = |arc| weak_point(now).dot(-toward_enemy) < libm::cosf(arc);
        if enemy.status.cracked_until.is_after(now) || shell.arc.is_some_and(misses) {
            return 1.0;
        }
        enemy.status.cracked_until = now.after_seconds(shell.seconds);
        let (position, radius) = (enemy.body.position, enemy.species.radius);
        self.outcome.cues.push(Cue::Cracked { enemy: *enemy.id, position, radius });
        self.prompt(ship, Prompt::Moment("crack"));
        shell.multiplier
    }
}

fn is_cooling_down(contacts: &ShipContacts, ship: ShipId, now: Tick) -> bool {
    contacts.0.iter().any(|&(toucher, until)| toucher == ship && until.is_after(now))
}

/// `None` below the threshold.
fn ram_damage(spec: &RamSpec, bonus: f32, speed: f32) -> Option<f32> {
    let share = ((speed - spec.threshold) / (SPEED_LIMIT - spec.threshold)).clamp(0.0, 1.0);
    let damage = spec.least_damage + share * (spec.most_damage - spec.least_damage);
    (speed >= spec.threshold).then(|| (damage * spec.multiplier * bonus).round())
}

fn ram_tag(nose: Vec2, to_enemy: Vec2) -> RamTag {
    let ahead = nose.dot(to_enemy) >= FRAC_1_SQRT_2 * to_enemy.length();
    if ahead { RamTag::Tbone } else { RamTag::Ram }
}

/// A ship ploughs through light enemies and stops against heavy ones, but never quite does either.
fn speed_kept(enemy_share: f32) -> f32 {
    1.0 - enemy_share.clamp(0.15, 0.85)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ram_damage_grows_from_the_threshold_to_the_speed_limit() {
        let spec =
            RamSpec { threshold: 150.0, least_damage: 40.0, most_damage: 1000.0, multiplier: 1.0 };
        let table = [(149.9, None), (150.0, Some(40.0)), (400.0, Some(89.0)), (9e3, Some(1000.0))];
        for (speed, damage) in table {
            assert_eq!(ram_damage(&spec, 1.0, speed), damage, "at {speed}");
        }
        assert_eq!(ram_damage(&RamSpec { multiplier: 1.5, ..spec }, 1.0, 400.0), Some(134.0));
    }

    #[test]
    fn the_forward_arc_is_forty_five_degrees_each_way() {
        for (degrees, tag) in
            [(44, RamTag::Tbone), (-44, RamTag::Tbone), (46, RamTag::Ram), (180, RamTag::Ram)]
        {
            let to_enemy = Vec2::from_angle((degrees as f32).to_radians()) * 30.0;
            assert_eq!(ram_tag(Vec2::X, to_enemy), tag, "at {degrees}°");
        }
    }

    #[test]
    fn speed_bleeds_by_the_enemys_share_of_the_mass() {
        for (share, kept) in [(0.01, 0.85), (0.5, 0.5), (0.99, 0.15)] {
            assert!((speed_kept(share) - kept).abs() < 1e-6);
        }
    }
}
