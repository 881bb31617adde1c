//! What replication needs to know of enemies and of objects. A client should hold what it can see or
//! soon will, and the landmarks that it is pointed to.

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::block::Condition;
use hitstop_protocol::state::{Enemy, Mortality, Object, Phase, Pickup, Prop, Role, Species};
use hitstop_protocol::{EnemyId, ObjectId, VIEW_SIZE};
use hitstop_sim::Content;
use hitstop_sim::content::EnemyRole;

use super::priority::Wrongness;
use super::roll::{Entity, Version};

const VIEW_MARGIN: f32 = 200.0;
/// With the tracker's lingering, this stays within the reach of a position's widest form.
const LANDMARK_REACH: f32 = 1900.0;
/// A shove of this much in a tick marks an enemy in a crowd.
const CROWDED: f32 = 0.5;

fn reach(is_landmark: bool) -> Vec2 {
    if is_landmark { Vec2::splat(LANDMARK_REACH) } else { VIEW_SIZE / 2.0 + VIEW_MARGIN }
}

impl Entity for Enemy {
    type Id = EnemyId;
    type Memory = (Condition, Species);

    fn id(&self) -> EnemyId {
        self.id
    }

    fn position(&self) -> Vec2 {
        self.body.position
    }

    fn reach(&self, content: &Content) -> Vec2 {
        reach(content[self.species.kind].role != EnemyRole::Ordinary)
    }

    fn remember(&self) -> Self::Memory {
        (Condition::of(self), self.species)
    }

    fn changes_since(&self, (condition, species): &Self::Memory) -> Version {
        Version {
            health: (condition.health != self.health).into(),
            species: (*species != self.species).into(),
            whole: (!condition.describes(self) || *species != self.species).into(),
        }
    }

    fn wrongness(&self) -> Wrongness {
        let is_attacking = matches!(self.brain.phase, Phase::WindUp | Phase::Strike);
        let threat = if is_attacking { 2.0 } else { 1.0 };
        // A lone enemy follows the rules that the client runs too. One in a crowd inherits every error
        // of its neighbours.
        let drift = 0.25 + (self.body.jostle.length_squared() / (CROWDED * CROWDED)).min(1.0);
        let outdated = 1.25 * threat;
        match self.health.mortality {
            Mortality::Dead => Wrongness { missing: 0.0, unhurt: 60.0, outdated, drifting: 0.0 },
            Mortality::Living => {
                Wrongness { missing: 100.0, unhurt: 1.5, outdated, drifting: drift * threat }
            }
        }
    }

    fn foretold_end(&self) -> Option<Tick> {
        (self.health.mortality == Mortality::Dead).then_some(self.health.until)
    }
}

impl Entity for Object {
    type Id = ObjectId;
    /// A destructible is the one object that changes in a way that its launch does not foretell.
    type Memory = Option<Prop>;

    fn id(&self) -> ObjectId {
        self.id
    }

    fn position(&self) -> Vec2 {
        self.path.position
    }

    fn reach(&self, _: &Content) -> Vec2 {
        reach(matches!(self.role, Role::Pickup(loot) if !matches!(loot.pickup, Pickup::Xp(_))))
    }

    fn remember(&self) -> Option<Prop> {
        if let Role::Prop(prop) = self.role { Some(prop) } else { None }
    }

    fn changes_since(&self, memory: &Option<Prop>) -> Version {
        Version { whole: (self.remember() != *memory).into(), ..Version::default() }
    }

    fn wrongness(&self) -> Wrongness {
        let threat = match self.role {
            Role::EnemyShot(_) | Role::Zone(_) => 90.0,
            Role::Shot(_) => 30.0,
            Role::Pickup(_) | Role::Prop(_) => 4.0,
        };
        Wrongness { missing: threat, unhurt: threat, outdated: threat, drifting: 0.0 }
    }

    fn foretold_end(&self) -> Option<Tick> {
        Some(self.path.expires)
    }
}
