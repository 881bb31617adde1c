use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Flight, Vitals};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: ShipId,
    pub entity: Entity,
    pub position: Vec2,
    pub flying: bool,
}

/// The ships as they stand after this tick's move, in order of id, which both sides agree on.
#[derive(Resource, Debug, Default)]
pub(crate) struct Squad(Vec<Member>);

impl Squad {
    pub fn members(&self) -> &[Member] {
        &self.0
    }

    pub fn flying(&self) -> impl Iterator<Item = &Member> + Clone {
        self.0.iter().filter(|member| member.flying)
    }

    pub fn entity_of(&self, ship: ShipId) -> Option<Entity> {
        self.0.iter().find(|member| member.id == ship).map(|member| member.entity)
    }

    /// The way from `point` to the nearest flying ship.
    pub fn way_to_nearest(&self, point: Vec2) -> Option<Vec2> {
        let ways = self.flying().map(|member| member.position - point);
        ways.reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a })
    }
}

pub(crate) fn muster(mut squad: ResMut<Squad>, ships: Query<(Entity, &ShipId, &Flight, &Vitals)>) {
    squad.0.clear();
    squad.0.extend(ships.iter().map(|(entity, &id, flight, vitals)| Member {
        id,
        entity,
        position: flight.position,
        flying: vitals.is_flying(),
    }));
    squad.0.sort_unstable_by_key(|member| member.id);
}
