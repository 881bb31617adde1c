//! Signals are delivered as they happen, to the artifacts and the passive of the ship concerned.

use glam::Vec2;
use hitstop_protocol::{HitKind, ShipId, Signal, ticks};

use super::Combat;
use crate::Cue;
use crate::content::Trigger;

/// What a trigger can answer.
#[derive(Clone, Copy)]
pub(super) enum Prompt<'a> {
    Signal(&'a Signal),
    /// One of the content's [`MOMENTS`](crate::content::MOMENTS).
    Moment(&'static str),
}

impl Prompt<'_> {
    fn is_for(self, trigger: &Trigger) -> bool {
        let (name, tag) = match self {
            Prompt::Signal(signal) => (signal.name(), signal.tag()),
            Prompt::Moment(name) => (name, None),
        };
        trigger.signal == name && trigger.tagged.as_deref().is_none_or(|wanted| tag == Some(wanted))
    }

    /// Starts a trigger's cooldown if it is ready, and returns whether it was.
    fn take_turn(self, trigger: &Trigger, cooldown: &mut u16) -> bool {
        // An enemy dies once but can be hit without end, so hits that answered every hit would multiply.
        let is_hit =
            matches!(self, Prompt::Signal(Signal::DamageDealt { .. } | Signal::BulletHit { .. }));
        let is_ready = *cooldown == 0 && self.is_for(trigger);
        if is_ready {
            *cooldown = ticks(trigger.cooldown).max(is_hit.into());
        }
        is_ready
    }
}

impl Combat<'_, '_> {
    pub(super) fn emit(&mut self, signal: Signal) {
        self.outcome.signals.push(signal);
        self.prompt(signal.ship(), Prompt::Signal(&signal));
    }

    pub(super) fn prompt(&mut self, id: ShipId, prompt: Prompt) {
        if self.is_swamped() {
            return;
        }
        let content = self.content();
        // An action can change anything about the ship, so it is fetched again after each.
        let mut next = 0;
        while let Some(mut ship) = self.ship_mut(id).filter(|ship| ship.vitals.is_flying()) {
            let mut slots =
                ship.build.artifacts.iter().zip(&mut ship.guns.artifact_cooldowns).skip(next);
            let triggered = slots.find_map(|(held, cooldown)| {
                next += 1;
                prompt.take_turn(&content[held.kind].trigger, cooldown).then_some(*held)
            });
            let Some(held) = triggered else {
                if let Some(passive) = &content[ship.build.class].passive
                    && prompt.take_turn(&passive.trigger, &mut ship.guns.passive_cooldown)
                {
                    self.act((id, HitKind::Ship), &passive.action, 1.0, self.place_of(prompt));
                }
                return;
            };
            self.outcome.cues.push(Cue::Triggered { ship: id, artifact: held.kind });
            let strength = content.artifact_rules.strength(held.level);
            self.act(
                (id, HitKind::Artifact(held.kind)),
                &content[held.kind].action,
                strength,
                self.place_of(prompt),
            );
        }
    }

    /// Where the signal's enemy is.
    fn place_of(&self, prompt: Prompt) -> Option<Vec2> {
        let Prompt::Signal(signal) = prompt else { return None };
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
