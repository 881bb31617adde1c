//! Weapons choose their own targets and fire when ready.

use std::f32::consts::TAU;

use glam::Vec2;
use hitstop_protocol::state::{Held, Shot, TargetCooldowns};
use hitstop_protocol::{AfterSeconds, Angle, ShipId, WeaponKind, ticks};

use super::Combat;
use super::weapon_hits::WeaponHit;
use crate::Cue;
use crate::content::{Aim, EnemyRole, Guidance, Launch, WeaponMode, WeaponSpec};
use crate::objects::{at_rest, course};
use crate::space::GridEntry;

/// A power of two, so that a spinning aim does not jump when ticks wrap.
const SPIN_TICKS_PER_TURN: u32 = 256;
/// A strike lands near the point at this share of the weapon's range.
const STRIKE_SHARE: f32 = 0.55;
/// Where it is drawn as falling from.
const STRIKE_FROM: Vec2 = Vec2::new(-110.0, -330.0);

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
        let (content, now) = (self.content(), self.now.0);
        let Some(ship) = self.ship(id).filter(|ship| ship.guns.cooldowns.get(slot) == Some(&0))
        else {
            return;
        };
        let (flight, weapon) = (*ship.flight, ship.build.weapons[slot]);
        let (from, spec) = (flight.position, &content[weapon.kind]);
        let mut target = match spec.mode {
            WeaponMode::Trail { .. } if flight.boost_left == 0 => return,
            WeaponMode::Trail { .. } | WeaponMode::Orbit { .. } => None,
            _ => match self.choose_target(from, spec) {
                None => return,
                found => found,
            },
        };

        let Some(mut ship) = self.ship_mut(id) else { return };
        let cooldown = content.weapon_rules.cooldown(spec, weapon.level, &ship.build.bonuses);
        ship.guns.cooldowns[slot] = ticks(cooldown).max(1);
        let volleys =
            if ship.vitals.star_power_left > 0 { content.abilities.star_power.shots } else { 1 };

        self.outcome.cues.push(Cue::Fired { ship: id, weapon: weapon.kind });
        let aim = match (spec.aim, target) {
            (Aim::Target, Some(target)) => (target.position - from).normalize_or(Vec2::X),
            (Aim::Target | Aim::Nose, _) => flight.heading.direction(),
            (Aim::Spin, _) => Vec2::from_angle(
                TAU * (now.0 % SPIN_TICKS_PER_TURN) as f32 / SPIN_TICKS_PER_TURN as f32,
            ),
        };
        let (rules, shots) =
            (spec.mode.rules(), spec.shots_at(weapon.level).saturating_mul(volleys));
        let is_all_around =
            spec.aim == Aim::Spin || matches!(rules.guidance, Guidance::Orbit { .. });
        let spread = if is_all_around { TAU / f32::from(shots) } else { spec.spread };
        for shot in 0..shots {
            // An instant shot may have killed the target of the next.
            if matches!(rules.launch, Launch::Arc { .. })
                && target.is_some_and(|it| !self.is_alive(it.entity))
            {
                target = self.nearest_alive(from, spec.range);
            }
            // The first goes straight, and the rest to each side in turn.
            let off_centre = f32::from(shot.div_ceil(2)) * if shot % 2 == 0 { -1.0 } else { 1.0 };
            let direction = Vec2::from_angle(off_centre * spread).rotate(aim);
            let own_target =
                target.filter(|_| shot == 0 || !matches!(rules.launch, Launch::Strike));
            self.fire(id, weapon, from, direction, own_target);
        }
    }

    fn choose_target(&self, from: Vec2, spec: &WeaponSpec) -> Option<GridEntry> {
        let content = self.content();
        let notables = self.notables.0.iter().filter(|_| content.weapon_rules.prefers_elites);
        let in_range = notables.filter_map(|&entity| {
            let enemy = self.enemies.get(entity).ok().filter(|_| self.is_alive(entity))?;
            let (position, radius) = (enemy.body.position, enemy.species.radius);
            let is_guarded = enemy.status.immune_until.since(self.now.0) > ticks(0.25).into()
                || content[enemy.species.kind].role == EnemyRole::Sharer
                    && self.run.boss.anchors > 0;
            let distance = position.distance(from) - radius;
            (distance <= spec.range && !is_guarded).then_some((
                distance,
                GridEntry { entity, id: *enemy.id, position, radius, row: 0 },
            ))
        });
        let notable = in_range.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
        notable.map(|(_, entry)| entry).or_else(|| self.nearest_alive(from, spec.range))
    }

    pub(super) fn nearest_alive(&self, from: Vec2, range: f32) -> Option<GridEntry> {
        self.grid.nearest(from, range, |enemy| self.is_alive(enemy.entity))
    }

    /// One shot.
    pub(super) fn fire(
        &mut self,
        ship: ShipId,
        weapon: Held<WeaponKind>,
        from: Vec2,
        direction: Vec2,
        target: Option<GridEntry>,
    ) {
        let (spec, now) = (&self.content()[weapon.kind], self.now.0);
        let shot = Shot { ship, weapon: weapon.kind, ..Shot::default() };
        let mut hit = WeaponHit { ship, weapon: weapon.kind, earlier_hits: 0, share: 1.0 };
        let mut hit_each = |combat: &mut Self, enemy: GridEntry| {
            if combat.is_alive(enemy.entity) {
                combat.land_hit(hit, enemy);
                hit.earlier_hits = hit.earlier_hits.saturating_add(1);
            }
        };
        match spec.mode.rules().launch {
            Launch::Projectile { speed, travel, turn } => {
                let shot = Shot { lock: turn.and(target).map(|it| it.id), ..shot };
                self.launcher.launch(course(from, direction, speed, travel, now), shot);
            }
            Launch::Placed { distance, seconds } => {
                let path = at_rest(from + direction * distance, now.after_seconds(seconds));
                self.launcher.launch(path, Shot { bearing: Angle::of(direction), ..shot });
            }
            Launch::Beam { length, width } => {
                self.trace_beam(ship, (from, from + direction * length, width), spec.tag, hit_each);
            }
            Launch::Burst => self.each_within(from, spec.range, hit_each),
            Launch::Strike => {
                let near = from + direction * spec.range * STRIKE_SHARE;
                let found = target.or_else(|| self.nearest_alive(near, spec.range * STRIKE_SHARE));
                let Some(enemy) = found else { return };
                let (from, to) = (enemy.position + STRIKE_FROM, enemy.position);
                self.outcome.cues.push(Cue::Beam {
                    ship,
                    from,
                    to,
                    width: enemy.radius.min(24.0),
                    tag: spec.tag,
                });
                hit_each(self, enemy);
            }
            Launch::Arc { hops, hops_per_level } => {
                let Some(target) = target else { return };
                self.outcome.cues.push(Cue::Arc { ship, from, to: target.position });
                hit_each(self, target);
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
