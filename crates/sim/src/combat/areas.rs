//! Damage to everything in a circle or a corridor.

use glam::Vec2;
use hitstop_protocol::state::Bonus;
use hitstop_protocol::{DamageTag, EnemyHit, HitKind, ShipId};

use super::Combat;
use crate::Cue;
use crate::space::{EnemyGrid, GridEntry, distance_to_segment};

/// A stretch from one point to another, and its width.
pub(super) type Corridor = (Vec2, Vec2, f32);

impl Combat<'_, '_> {
    /// Visits the enemies that overlap a circle, in order of id.
    pub(super) fn each_within(
        &mut self,
        centre: Vec2,
        radius: f32,
        visit: impl FnMut(&mut Self, GridEntry),
    ) {
        let mut found = self.spare_searches.take();
        self.grid.collect(centre, radius, &mut found);
        self.visit_all(found, visit);
    }

    /// Visits the enemies whose centres are in a corridor, in order of id.
    fn each_along(&mut self, (from, to, width): Corridor, visit: impl FnMut(&mut Self, GridEntry)) {
        let mut found = self.spare_searches.take();
        self.grid.overlapping(from.midpoint(to), (from.distance(to) + width) / 2.0, |enemy| {
            // A boss is far wider than a beam, and must not be missed by one that crosses it.
            let reach = (width / 2.0).max(enemy.radius);
            found
                .extend((distance_to_segment(from, to, enemy.position) <= reach).then_some(*enemy));
        });
        found.sort_unstable_by_key(|enemy| enemy.id);
        self.visit_all(found, visit);
    }

    fn visit_all(
        &mut self,
        mut found: Vec<GridEntry>,
        mut visit: impl FnMut(&mut Self, GridEntry),
    ) {
        self.grid.afford(found.len() * EnemyGrid::WORK_PER_FIND);
        if !self.is_swamped() {
            found.iter().for_each(|&enemy| visit(self, enemy));
        }
        self.spare_searches.reclaim(&mut found);
    }

    /// Shows a beam, and visits the enemies in it.
    pub(super) fn trace_beam(
        &mut self,
        ship: ShipId,
        beam @ (from, to, width): Corridor,
        tag: DamageTag,
        visit: impl FnMut(&mut Self, GridEntry),
    ) {
        self.outcome.cues.push(Cue::Beam { ship, from, to, width, tag });
        self.each_along(beam, visit);
    }

    /// The same hit on every enemy in a circle, which also throws and stuns them. A negative `push` draws
    /// them in, the furthest fastest, so that they end up together.
    pub(super) fn nova(&mut self, centre: Vec2, radius: f32, hit: EnemyHit, push: f32, stun: f32) {
        self.outcome.cues.push(Cue::Blast {
            ship: hit.ship,
            position: centre,
            radius,
            tag: hit.tag,
        });
        self.each_within(centre, radius, |combat, enemy| {
            combat.damage_enemy(enemy.entity, hit);
            let away = enemy.position - centre;
            let way = if push < 0.0 { away / radius.max(1.0) } else { away.normalize_or_zero() };
            combat.stagger(enemy.entity, way * push, stun);
        });
    }
}

/// A warp damages its corridor, and throws what is in it to the nearer side.
pub(crate) fn land_warps(mut combat: Combat) {
    let warp = &combat.content().abilities.warp;
    for index in 0..combat.outcome.handover.warps.len() {
        let (ship, from, to) = combat.outcome.handover.warps[index];
        let power = combat.ship(ship).map_or(1.0, |ship| ship.build.bonuses.factor(Bonus::Damage));
        let across = (to - from).normalize_or_zero().perp();
        combat.outcome.cues.push(Cue::Warp { ship, from, to });
        combat.each_along((from, to, warp.width), |combat, enemy| {
            combat.damage_enemy(
                enemy.entity,
                EnemyHit {
                    ship,
                    amount: warp.damage * power,
                    tag: DamageTag::Energy,
                    kind: HitKind::Warp,
                },
            );
            let side = (enemy.position - from).dot(across).signum();
            combat.stagger(enemy.entity, across * side * warp.push, 0.0);
        });
    }
}
