//! Signals are delivered as they happen, to the artifacts of the ship concerned.

use glam::Vec2;
use hitstop_protocol::state::{Bonus, Held};
use hitstop_protocol::{ArtifactKind, DamageTag, EnemyHit, HitKind, ShipId, Signal, ticks};

use super::Combat;
use crate::Cue;
use crate::content::{ArtifactAction, Trigger};
use crate::ships::give_star_power;

impl Combat<'_, '_> {
    pub(super) fn emit(&mut self, signal: Signal) {
        self.outcome.signals.push(signal);
        if self.is_swamped() {
            return;
        }
        let held = self.ship(signal.ship()).map_or(0, |ship| ship.build.artifacts.len());
        for slot in 0..held {
            if let Some(artifact) = self.trigger(slot, &signal) {
                self.act(artifact, &signal);
            }
        }
    }

    /// Starts the cooldown of the artifact in `slot` and returns it, if it is ready and listens for this.
    fn trigger(&mut self, slot: usize, signal: &Signal) -> Option<Held<ArtifactKind>> {
        let content = self.content();
        let mut ship = self.ship_mut(signal.ship()).filter(|ship| ship.vitals.is_flying())?;
        let artifact = ship.build.artifacts[slot];
        let trigger = &content[artifact.kind].trigger;
        if !listens_for(trigger, signal) {
            return None;
        }
        let cooldown = ship.guns.artifact_cooldowns.get_mut(slot).filter(|left| **left == 0)?;
        // An enemy dies once but can be hit without end, so hits that answered every hit would multiply.
        let is_hit = matches!(signal, Signal::DamageDealt { .. } | Signal::BulletHit { .. });
        *cooldown = ticks(trigger.cooldown).max(is_hit.into());
        Some(artifact)
    }

    fn act(&mut self, artifact: Held<ArtifactKind>, signal: &Signal) {
        let (content, id) = (self.content(), signal.ship());
        self.outcome.cues.push(Cue::Triggered { ship: id, artifact: artifact.kind });
        let place = self.place_of(signal);
        let Some(mut ship) = self.ship_mut(id) else { return };
        let strength =
            1.0 + content.artifact_rules.growth * f32::from(artifact.level.saturating_sub(1));
        let power = strength * ship.build.bonuses.factor(Bonus::Damage);
        let (from, nose) = (ship.flight.position, ship.flight.heading.direction());

        match content[artifact.kind].action {
            ArtifactAction::Nova(ref nova) => {
                let hit = own_hit(id, nova.damage * power, nova.tag);
                self.nova(place.unwrap_or(from), nova.radius, hit, nova.push, nova.stun);
            }
            ArtifactAction::Lance { damage, length, width, tag } => {
                self.trace_beam(id, (from, from + nose * length, width), tag, |combat, enemy| {
                    combat.damage_enemy(enemy.entity, own_hit(id, damage * power, tag));
                });
            }
            ArtifactAction::Flames { damage_per_second, radius, seconds } => {
                self.light_flames(
                    id,
                    place.unwrap_or(from),
                    radius,
                    damage_per_second * power,
                    seconds,
                );
            }
            ArtifactAction::Mend { hull, shield } => {
                ship.vitals.hp = ship.build.hp_max.min(ship.vitals.hp + hull * strength);
                ship.vitals.shield =
                    ship.build.shield_max.min(ship.vitals.shield + shield * strength);
            }
            ArtifactAction::StarPower { seconds } => {
                give_star_power(&mut ship.vitals, seconds * strength)
            }
        }
    }

    /// Where the signal's enemy is.
    fn place_of(&self, signal: &Signal) -> Option<Vec2> {
        let id = signal.enemy()?;
        match *signal {
            Signal::DamageDealt { position, .. }
            | Signal::EnemyKill { position, .. }
            | Signal::TaggedKill { position, .. } => Some(position),
            _ => {
                self.grid.entries().iter().find(|enemy| enemy.id == id).map(|enemy| enemy.position)
            }
        }
    }
}

fn listens_for(trigger: &Trigger, signal: &Signal) -> bool {
    trigger.signal == signal.name()
        && trigger.tagged.as_deref().is_none_or(|tag| signal.tag() == Some(tag))
}

pub(super) fn own_hit(ship: ShipId, amount: f32, tag: DamageTag) -> EnemyHit {
    EnemyHit { ship, amount, tag, kind: HitKind::Ship }
}
