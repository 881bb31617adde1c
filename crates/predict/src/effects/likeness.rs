use std::mem::{Discriminant, discriminant};

use hitstop_protocol::{EnemyId, ShipId, Signal};
use hitstop_sim::Cue;

/// What makes two effects the same event, when their numbers, places and ticks may differ a little.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Likeness {
    Signal(Discriminant<Signal>, ShipId, Option<EnemyId>),
    /// An enemy dies once, whoever is given the kill.
    Kill(Discriminant<Signal>, EnemyId),
    /// With the number of its weapon, artifact or enemy.
    Cue(Discriminant<Cue>, Option<ShipId>, u32),
}

/// The enemy whose death this is.
pub(super) fn victim(signal: &Signal) -> Option<EnemyId> {
    match *signal {
        Signal::EnemyKill { enemy, .. }
        | Signal::TaggedKill { enemy, .. }
        | Signal::BossAnchorDestroyed { enemy, .. }
        | Signal::BossBodyKill { enemy, .. }
        | Signal::BossKill { enemy, .. } => Some(enemy),
        _ => None,
    }
}

impl Likeness {
    pub fn of_signal(signal: &Signal) -> Likeness {
        match victim(signal) {
            Some(enemy) => Likeness::Kill(discriminant(signal), enemy),
            None => Likeness::Signal(discriminant(signal), signal.ship(), signal.enemy()),
        }
    }

    pub fn of_cue(cue: &Cue) -> Likeness {
        let (ship, subject) = match *cue {
            Cue::Fired { ship, weapon } | Cue::WeaponHit { ship, weapon } => {
                (Some(ship), weapon.0.into())
            }
            Cue::Triggered { ship, artifact } => (Some(ship), artifact.0.into()),
            Cue::Beam { ship, .. }
            | Cue::Arc { ship, .. }
            | Cue::Warp { ship, .. }
            | Cue::Slam { ship }
            | Cue::Ability { ship }
            | Cue::Pincer { ship, .. }
            | Cue::UnplayedFreeze { ship, .. }
            | Cue::Collected { ship, .. } => (Some(ship), 0),
            Cue::Immune { enemy, .. } | Cue::Ping { enemy, .. } | Cue::Cracked { enemy, .. } => {
                (None, enemy.0)
            }
            Cue::Blast { radius, .. }
            | Cue::EnemyBlast { radius, .. }
            | Cue::EnemyAid { radius, .. } => (None, radius.to_bits()),
            Cue::PropHit { .. } | Cue::PropBroken { .. } => (None, 0),
        };
        Likeness::Cue(discriminant(cue), ship, subject)
    }
}
