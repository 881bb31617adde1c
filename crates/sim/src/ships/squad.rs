use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Bonus, Build, Flight, Vitals};
use hitstop_protocol::{ShipId, TICK_SECONDS};

use crate::setting::Setting;

/// How far contacts later in the tick can move a ship from where it was mustered.
const LEEWAY: f32 = 40.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SquadShip {
    pub id: ShipId,
    pub entity: Entity,
    pub position: Vec2,
    pub velocity: Vec2,
    pub flying: bool,
    /// The radius of the circle that bounds its hull.
    pub reach: f32,
    pub magnet_range: f32,
}

impl SquadShip {
    /// The broad phase for a circle that moves at `velocity`.
    pub fn might_touch(&self, centre: Vec2, radius: f32, velocity: Vec2) -> bool {
        let travel = (velocity - self.velocity).abs().element_sum() * TICK_SECONDS;
        let bound = self.reach + radius + travel + LEEWAY;
        self.position.distance_squared(centre) <= bound * bound
    }
}

/// The ships as they stand after this tick's move, in order of id, which both sides agree on.
#[derive(Resource, Debug, Default)]
pub(crate) struct Squad(Vec<SquadShip>);

impl Squad {
    pub fn members(&self) -> &[SquadShip] {
        &self.0
    }

    pub fn flying(&self) -> impl Iterator<Item = &SquadShip> + Clone {
        self.0.iter().filter(|member| member.flying)
    }

    pub fn entity_of(&self, ship: ShipId) -> Option<Entity> {
        self.0.iter().find(|member| member.id == ship).map(|member| member.entity)
    }

    /// The nearest flying ship.
    pub fn nearest(&self, point: Vec2) -> Option<&SquadShip> {
        let mut nearest = (f32::INFINITY, None);
        for member in self.flying() {
            let distance = member.position.distance_squared(point);
            if distance < nearest.0 {
                nearest = (distance, Some(member));
            }
        }
        nearest.1
    }

    pub fn way_to_nearest(&self, point: Vec2) -> Option<Vec2> {
        self.nearest(point).map(|member| member.position - point)
    }
}

pub(crate) fn muster(
    mut squad: ResMut<Squad>,
    ships: Query<(Entity, &ShipId, &Build, &Flight, &Vitals)>,
    setting: Res<Setting>,
) {
    squad.0.clear();
    squad.0.extend(ships.iter().map(|(entity, &id, build, flight, vitals)| SquadShip {
        id,
        entity,
        position: flight.position,
        velocity: flight.velocity,
        flying: vitals.is_flying(),
        reach: setting[build.class].reach(),
        magnet_range: setting.loot.magnet_range * build.bonuses.factor(Bonus::Magnet),
    }));
    squad.0.sort_unstable_by_key(|member| member.id);
}
