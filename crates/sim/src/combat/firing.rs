//! Weapons choose their own targets and fire when ready.

use glam::Vec2;
use hitstop_protocol::state::{Bonus, Held, Shot, TargetCooldowns};
use hitstop_protocol::{ShipId, WeaponKind, ticks};

use super::Combat;
use crate::Cue;
use crate::content::Launch;
use crate::objects::{at_rest, course};
use crate::space::GridEntry;

pub(crate) fn fire_weapons(mut combat: Combat) {
    for member in combat.squad().flying() {
        let slots = combat.ship(member.id).map_or(0, |ship| ship.build.weapons.len());
        for slot in 0..slots {
            combat.fire_if_ready(member.id, slot);
        }
    }
}

impl Combat<'_, '_> {
    fn fire_if_ready(&mut self, id: ShipId, slot: usize) {
        let content = self.content();
        let Some(ship) = self.ship(id).filter(|ship| ship.guns.cooldowns.get(slot) == Some(&0))
        else {
            return;
        };
        let (from, weapon) = (ship.flight.position, ship.build.weapons[slot]);
        let spec = &content[weapon.kind];
        let Some(mut target) = self.nearest_alive(from, spec.range) else { return };

        let Some(mut ship) = self.ship_mut(id) else { return };
        let rate = (1.0
            + content.weapon_rules.rate_growth * f32::from(weapon.level.saturating_sub(1)))
            * ship.build.bonuses.factor(Bonus::FireRate);
        ship.guns.cooldowns[slot] = ticks(spec.cooldown / rate).max(1);
        let volleys =
            if ship.vitals.star_power_left > 0 { content.abilities.star_power.shots } else { 1 };

        self.outcome.cues.push(Cue::Fired { ship: id, weapon: weapon.kind });
        let aim = (target.position - from).normalize_or(Vec2::X);
        for shot in 0..spec.shots_at(weapon.level).saturating_mul(volleys) {
            // An instant shot may have killed the target of the next.
            if matches!(spec.mode.rules().launch, Launch::Arc { .. })
                && !self.is_alive(target.entity)
            {
                let Some(next) = self.nearest_alive(from, spec.range) else { return };
                target = next;
            }
            // The first goes straight, and the rest to each side in turn.
            let off_centre = f32::from(shot.div_ceil(2)) * if shot % 2 == 0 { -1.0 } else { 1.0 };
            let direction = Vec2::from_angle(off_centre * spec.spread).rotate(aim);
            self.fire(id, weapon, from, direction, target);
        }
    }

    fn nearest_alive(&self, from: Vec2, range: f32) -> Option<GridEntry> {
        self.grid.nearest(from, range, |enemy| self.is_alive(enemy.entity))
    }

    fn fire(
        &mut self,
        ship: ShipId,
        weapon: Held<WeaponKind>,
        from: Vec2,
        direction: Vec2,
        target: GridEntry,
    ) {
        let (spec, now) = (&self.content()[weapon.kind], self.now.0);
        let shot = Shot { ship, weapon: weapon.kind, ..Shot::default() };
        match spec.mode.rules().launch {
            Launch::Projectile { speed, travel, turn } => {
                let shot = Shot { lock: turn.map(|_| target.id), ..shot };
                self.launcher.launch(course(from, direction, speed, travel, now), shot);
            }
            Launch::Beam { length, width } => {
                let (beam, mut earlier_hits) = ((from, from + direction * length, width), 0u8);
                self.trace_beam(ship, beam, spec.tag, |combat, enemy| {
                    if combat.is_alive(enemy.entity) {
                        combat.land_hit(ship, weapon.kind, enemy, earlier_hits);
                        earlier_hits = earlier_hits.saturating_add(1);
                    }
                });
            }
            Launch::Arc { hops, hops_per_level } => {
                self.outcome.cues.push(Cue::Arc { ship, from, to: target.position });
                self.land_hit(ship, weapon.kind, target, 0);
                let extra = i32::from(hops_per_level) * i32::from(weapon.level.saturating_sub(1));
                let expires = now + i32::from(hops) + extra;
                let mut cooldowns = TargetCooldowns::default();
                self.spare_cooldowns.push_onto(&mut cooldowns.0, (target.id, expires + 1));
                self.launcher
                    .launch(at_rest(target.position, expires), Shot { hits: 1, cooldowns, ..shot });
            }
        }
    }
}
