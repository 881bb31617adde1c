//! Rapier moves a ship against asteroids and walls. Each move is solved in a new Rapier world that
//! holds only the ship and what is in its reach, so no result depends on Rapier's memory of earlier
//! ticks. The one fact that must carry over is [`Flight::is_touching`].

use std::mem;

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::TICK_SECONDS;
use hitstop_protocol::state::{Build, Flight};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, PhysicsPipeline, PhysicsWorld, Pose, RigidBodyBuilder,
    SharedShape,
};

use crate::setting::Setting;
use crate::{Content, Terrain};

pub(crate) const SPEED_LIMIT: f32 = 5000.0;
/// Rapier scales its tolerances by the size of a typical body.
const TYPICAL_SIZE: f32 = 40.0;
/// Well beyond the distance at which Rapier begins to act on a contact.
const CONTACT_MARGIN: f32 = 4.0;
const BOUNCE: f32 = 0.35;
const WALL_THICKNESS: f32 = 400.0;

/// Shapes that are fixed for a room's life, and Rapier's scratch memory.
#[derive(Resource)]
pub(crate) struct Physics {
    obstacles: Vec<FixedShape>,
    /// For each class of ship.
    hulls: Vec<SharedShape>,
    pipeline: PhysicsPipeline,
}

struct FixedShape {
    shape: SharedShape,
    centre: Vec2,
    /// Of its bounding box.
    half_size: Vec2,
}

impl Physics {
    pub fn new(terrain: &Terrain, content: &Content) -> Physics {
        let rocks = terrain.asteroids().filter_map(|rock| {
            let shape = SharedShape::convex_hull(&rock.corners)?;
            Some(FixedShape { shape, centre: rock.centre, half_size: Vec2::splat(rock.radius) })
        });
        let walls = terrain.half_size().into_iter().flat_map(|to_wall| {
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| {
                let half_size = side.abs() * WALL_THICKNESS + side.perp().abs() * 2.0 * to_wall;
                let shape = SharedShape::cuboid(half_size.x, half_size.y);
                FixedShape { shape, centre: side * (to_wall + WALL_THICKNESS), half_size }
            })
        });
        let hulls = content.ships.iter().map(|spec| {
            let corners: Vec<Vec2> = spec.hitbox().collect();
            SharedShape::convex_hull(&corners).unwrap_or_else(|| SharedShape::ball(spec.reach()))
        });
        Physics {
            obstacles: rocks.chain(walls).collect(),
            hulls: hulls.collect(),
            pipeline: PhysicsPipeline::new(),
        }
    }

    /// `reach` bounds all that the ship can touch in this tick.
    fn solve(&mut self, build: &Build, flight: &mut Flight, reach: f32) {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec2::ZERO;
        let parameters = &mut world.integration_parameters;
        parameters.dt = TICK_SECONDS;
        parameters.length_unit = TYPICAL_SIZE;
        parameters.normalized_max_linear_velocity = SPEED_LIMIT / TYPICAL_SIZE;
        // A ship meets only fixed shapes, which one pass solves.
        parameters.num_solver_iterations = 1;

        for FixedShape { shape, centre, half_size } in &self.obstacles {
            if (flight.position - *centre).abs().cmple(*half_size + reach).all() {
                let collider = ColliderBuilder::new(shape.clone()).translation(*centre);
                world.colliders.insert(collider.friction(0.0));
            }
        }
        let hull = ColliderBuilder::new(self.hulls[usize::from(build.class.0)].clone())
            .friction(0.0)
            .restitution(if flight.is_touching { 0.0 } else { BOUNCE })
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let body = RigidBodyBuilder::dynamic()
            .lock_rotations()
            .pose(Pose::new(flight.position, flight.heading.radians()))
            .linvel(flight.velocity);
        let (body, _) = world.insert(body, hull);

        // Rapier sweeps every fast body against fixed shapes, so no ship tunnels.
        mem::swap(&mut world.physics_pipeline, &mut self.pipeline);
        world.step();
        mem::swap(&mut world.physics_pipeline, &mut self.pipeline);

        (flight.position, flight.velocity) =
            (world.bodies[body].translation(), world.bodies[body].linvel());
        flight.is_touching =
            world.narrow_phase.contact_pairs().any(|it| it.total_impulse_magnitude() > 0.0);
    }
}

/// Ships pass through each other, since a teammate's place is partly a guess.
pub(crate) fn move_ships(
    mut physics: ResMut<Physics>,
    mut ships: Query<(&Build, &mut Flight)>,
    setting: Res<Setting>,
) {
    for (build, mut flight) in &mut ships {
        flight.velocity = flight.velocity.clamp_length_max(SPEED_LIMIT);
        let step = flight.velocity * TICK_SECONDS;
        let reach = setting[build.class].reach() + step.length() + CONTACT_MARGIN;
        if setting.terrain.is_clear(flight.position, reach) {
            (flight.position, flight.is_touching) = (flight.position + step, false);
        } else {
            physics.solve(build, &mut flight, reach);
        }
    }
}
