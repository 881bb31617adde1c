//! Rapier moves ships against asteroids and walls. `Flight` is the truth: rams, hits, revivals and
//! snapshots all write to it, and the bodies are brought back in step with it before each move.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::TICK_SECONDS;
use hitstop_protocol::state::{Build, Flight};
use hitstop_protocol::{MAX_SHIPS, ShipClass, ShipId};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups, PhysicsWorld, Pose,
    RigidBodyBuilder, RigidBodyHandle,
};
use serde::{Serialize, Serializer};

use crate::Terrain;
use crate::content::ShipSpec;
use crate::tick::Setting;

pub(crate) const SPEED_LIMIT: f32 = 5000.0;
/// Rapier scales its tolerances by the size of a typical body.
const TYPICAL_SIZE: f32 = 40.0;
/// Well beyond the distance at which Rapier begins to act on a contact.
const CONTACT_MARGIN: f32 = 4.0;
const BOUNCE: f32 = 0.35;
const WALL_THICKNESS: f32 = 400.0;

#[derive(Resource)]
pub(crate) struct Physics {
    world: PhysicsWorld,
    ships: [Option<(RigidBodyHandle, ShipClass)>; MAX_SHIPS],
}

impl Physics {
    pub fn new(terrain: &Terrain) -> Physics {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec2::ZERO;
        let parameters = &mut world.integration_parameters;
        parameters.dt = TICK_SECONDS;
        parameters.length_unit = TYPICAL_SIZE;
        parameters.normalized_max_linear_velocity = SPEED_LIMIT / TYPICAL_SIZE;
        // Snapshots do not carry the solver's memory of earlier ticks, so as little as Rapier allows
        // depends on it: only whether a contact is new, which decides whether it bounces.
        parameters.warmstart_coefficient = 0.0;
        parameters.contact_recycling = false;
        // Ships meet only fixed shapes, one at a time, which one pass solves.
        parameters.num_solver_iterations = 1;

        let rocks = terrain.asteroids().filter_map(|asteroid| {
            Some(ColliderBuilder::convex_hull(&asteroid.corners)?.translation(asteroid.centre))
        });
        let walls = terrain.half_size().into_iter().flat_map(|half_size| {
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| {
                let half = side.abs() * WALL_THICKNESS + side.perp().abs() * 2.0 * half_size;
                ColliderBuilder::cuboid(half.x, half.y)
                    .translation(side * (half_size + WALL_THICKNESS))
            })
        });
        for collider in rocks.chain(walls) {
            world.colliders.insert(collider.friction(0.0).restitution(BOUNCE));
        }
        Physics { world, ships: [None; MAX_SHIPS] }
    }

    fn insert_ship(&mut self, spec: &ShipSpec) -> RigidBodyHandle {
        let corners: Vec<Vec2> = spec.hitbox().collect();
        // Ships pass through each other: a teammate's place is only a guess until a snapshot tells it.
        let groups =
            InteractionGroups::all().with_memberships(Group::GROUP_1).with_filter(Group::GROUP_2);
        let collider = ColliderBuilder::convex_hull(&corners)
            .unwrap_or_else(|| ColliderBuilder::ball(spec.reach()))
            .collision_groups(groups)
            .friction(0.0)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let body = RigidBodyBuilder::dynamic().lock_rotations().can_sleep(false);
        self.world.insert(body, collider).0
    }

    /// Gives each seat the body of its ship's class, or none.
    fn seat(&mut self, classes: [Option<ShipClass>; MAX_SHIPS], setting: &Setting) {
        for (seat, wanted) in classes.into_iter().enumerate() {
            if self.ships[seat].map(|(_, class)| class) != wanted {
                if let Some((body, _)) = self.ships[seat] {
                    self.world.remove_body(body);
                }
                self.ships[seat] = wanted.map(|class| (self.insert_ship(&setting[class]), class));
            }
        }
    }

    fn body_of(&self, ship: ShipId) -> RigidBodyHandle {
        self.ships[usize::from(ship.0)].expect("every ship was seated").0
    }
}

impl Clone for Physics {
    fn clone(&self) -> Physics {
        let mut copy = Physics { world: PhysicsWorld::new(), ships: self.ships };
        copy.clone_from(self);
        copy
    }

    /// The fields left out are empty or are scratch space.
    fn clone_from(&mut self, source: &Physics) {
        let (to, from) = (&mut self.world, &source.world);
        to.gravity = from.gravity;
        to.integration_parameters = from.integration_parameters;
        to.islands.clone_from(&from.islands);
        to.broad_phase.clone_from(&from.broad_phase);
        to.narrow_phase.clone_from(&from.narrow_phase);
        to.bodies.clone_from(&from.bodies);
        to.colliders.clone_from(&from.colliders);
        to.ccd_solver.clone_from(&from.ccd_solver);
        self.ships = source.ships;
    }
}

/// For checksums: where Rapier has each ship.
impl Serialize for Physics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = |(body, _)| self.world.bodies.get(body).map(|body| body.translation());
        self.ships.map(|seat| seat.and_then(place)).serialize(serializer)
    }
}

pub(crate) fn move_ships(
    mut physics: ResMut<Physics>,
    mut ships: Query<(&ShipId, &Build, &mut Flight)>,
    setting: Res<Setting>,
) {
    // With nothing near enough to touch, a step would only do this.
    let is_in_open_space = |(_, build, flight): (_, &Build, &Flight)| {
        let reach = setting[build.class].reach() + flight.velocity.length() * TICK_SECONDS;
        setting.terrain.is_clear(flight.position, reach + CONTACT_MARGIN)
    };
    if ships.iter().all(is_in_open_space) {
        for (.., mut flight) in &mut ships {
            let velocity = flight.velocity.clamp_length_max(SPEED_LIMIT);
            (flight.position, flight.velocity) =
                (flight.position + velocity * TICK_SECONDS, velocity);
        }
        return;
    }

    let mut classes = [None; MAX_SHIPS];
    ships.iter().for_each(|(id, build, _)| classes[usize::from(id.0)] = Some(build.class));
    physics.seat(classes, &setting);

    for (&id, _, flight) in &ships {
        let body = physics.body_of(id);
        let body = &mut physics.world.bodies[body];
        body.set_position(Pose::new(flight.position, flight.heading.radians()), true);
        body.set_linvel(flight.velocity, true);
    }
    // Rapier sweeps every fast body against fixed shapes, so no ship tunnels.
    physics.world.step();
    for (&id, _, mut flight) in &mut ships {
        let body = &physics.world.bodies[physics.body_of(id)];
        flight.position = body.translation();
        flight.velocity = body.linvel();
    }
}
