//! What a client should hold: what it can see or soon will, and the landmarks that it is pointed to.

use glam::Vec2;
use hitstop_protocol::distance_from_view;
use hitstop_protocol::state::{Enemy, Object, Pickup, Role};
use hitstop_sim::Content;
use hitstop_sim::content::EnemyRole;

const VIEW_MARGIN: f32 = 200.0;
/// With [`LINGER`], this stays within the reach of a position's widest form.
const LANDMARK_REACH: f32 = 1900.0;
/// An entity that is held stays so for this much further, so that none flickers in and out.
const LINGER: f32 = 100.0;

/// How far an entity is beyond where it becomes of interest; at most zero within.
#[derive(Clone, Copy)]
pub(super) struct Remoteness(f32);

impl Remoteness {
    pub fn of_enemy(content: &Content, centre: Vec2, enemy: &Enemy) -> Remoteness {
        Self::at(
            centre,
            enemy.body.position,
            content[enemy.species.kind].role != EnemyRole::Ordinary,
        )
    }

    pub fn of_object(centre: Vec2, object: &Object) -> Remoteness {
        let is_prize =
            matches!(object.role, Role::Pickup(pickup) if !matches!(pickup, Pickup::Xp(_)));
        Self::at(centre, object.path.position, is_prize)
    }

    fn at(centre: Vec2, position: Vec2, is_landmark: bool) -> Remoteness {
        Remoteness(if is_landmark {
            (position - centre).abs().max_element() - LANDMARK_REACH
        } else {
            distance_from_view(centre, position) - VIEW_MARGIN
        })
    }

    pub fn enters(self) -> bool {
        self.0 <= 0.0
    }

    pub fn leaves(self) -> bool {
        self.0 > LINGER
    }
}
