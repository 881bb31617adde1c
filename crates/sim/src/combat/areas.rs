//! Damage to everything in a circle or a corridor.

use glam::Vec2;
use hitstop_protocol::state::Bonus;
use hitstop_protocol::{DamageTag, EnemyHit, ShipId};

use super::Combat;
use super::artifacts::own_hit;
use crate::Cue;
use crate::space::{GridEntry, distance_to_segment};

impl Combat<'_, '_> {
    /// A list of its own, because hitting these can start another search.
    pub(super) fn enemies_within(&self, centre: Vec2, radius: f32) -> Vec<GridEntry> {
        let mut found = Vec::new();
        self.grid.collect(centre, radius, &mut found);
        found
    }

    /// The enemies whose centres are within half of `width` of a segment.
    fn enemies_along(&self, from: Vec2, to: Vec2, width: f32) -> Vec<GridEntry> {
        let mut found = Vec::new();
        self.grid.overlapping(from.midpoint(to), (from.distance(to) + width) / 2.0, |enemy| {
            // A boss is far wider than a beam, and must not be missed by one that crosses it.
            let reach = (width / 2.0).max(enemy.radius);
            found
                .extend((distance_to_segment(from, to, enemy.position) <= reach).then_some(*enemy));
        });
        found.sort_unstable_by_key(|enemy| enemy.id);
        found
    }

    /// Shows a beam, and returns the enemies in it.
    pub(super) fn trace_beam(
        &mut self,
        ship: ShipId,
        from: Vec2,
        to: Vec2,
        width: f32,
        tag: DamageTag,
    ) -> Vec<GridEntry> {
        self.outcome.cues.push(Cue::Beam { ship, from, to, width, tag });
        self.enemies_along(from, to, width)
    }

    /// The same hit on every enemy in a circle, which also throws and stuns them.
    pub(super) fn nova(&mut self, centre: Vec2, radius: f32, hit: EnemyHit, push: f32, stun: f32) {
        self.outcome.cues.push(Cue::Blast { position: centre, radius, tag: hit.tag });
        for enemy in self.enemies_within(centre, radius) {
            self.damage_enemy(enemy.entity, hit);
            self.stagger(enemy.entity, (enemy.position - centre).normalize_or_zero() * push, stun);
        }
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
        for enemy in combat.enemies_along(from, to, warp.width) {
            combat
                .damage_enemy(enemy.entity, own_hit(ship, warp.damage * power, DamageTag::Energy));
            let side = (enemy.position - from).dot(across).signum();
            combat.stagger(enemy.entity, across * side * warp.push, 0.0);
        }
    }
}
