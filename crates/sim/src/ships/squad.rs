use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Bonus, Build, Flight, Vitals};
use hitstop_protocol::{ShipId, TICK_SECONDS};
use wide::f32x4;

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
pub(crate) struct Squad {
    ships: Vec<SquadShip>,
    /// Their x and y, four ships at a time. The last ship fills any spare lanes.
    places: Vec<[f32x4; 2]>,
}

impl Squad {
    pub fn members(&self) -> &[SquadShip] {
        &self.ships
    }

    pub fn flying(&self) -> impl Iterator<Item = &SquadShip> + Clone {
        self.ships.iter().filter(|member| member.flying)
    }

    pub fn entity_of(&self, ship: ShipId) -> Option<Entity> {
        self.ships.iter().find(|member| member.id == ship).map(|member| member.entity)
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

    /// Whether any ship, flying or not, is within `reach`.
    #[inline]
    pub fn is_any_within(&self, reach: f32, point: Vec2) -> bool {
        let near = self.places.iter().fold(f32x4::ZERO, |near, &[x, y]| {
            let (across, down) = (x - point.x, y - point.y);
            near | (across * across + down * down).simd_le(f32x4::splat(reach * reach))
        });
        near.any()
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
    squad.ships.clear();
    squad.ships.extend(ships.iter().map(|(entity, &id, build, flight, vitals)| SquadShip {
        id,
        entity,
        position: flight.position,
        velocity: flight.velocity,
        flying: vitals.is_flying(),
        reach: setting[build.class].reach(),
        magnet_range: setting.loot.magnet_range * build.bonuses.factor(Bonus::Magnet),
    }));
    squad.ships.sort_unstable_by_key(|member| member.id);
    let Squad { ships, places } = &mut *squad;
    places.clear();
    places.extend(ships.chunks(4).map(|four| {
        [0, 1].map(|axis| {
            f32x4::from([0, 1, 2, 3].map(|lane| four[lane.min(four.len() - 1)].position[axis]))
        })
    }));
}
