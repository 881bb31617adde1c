//! What a tick costs: against Rapier, as the horde grows, and in a massacre. Each pair is measured in
//! alternation, so that both sides meet the same machine.

mod fight;

use std::alloc::System;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use glam::Vec2;
use hitstop_harness::percentile;
use hitstop_protocol::state::{Mortality, Path, Role, Scene, Zone, ZoneOwner};
use hitstop_protocol::{EnemyId, Signal, TICK_SECONDS};
use hitstop_sim::{LifeStage, life_stage};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use crate::fight::Fight;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let mut fight = Fight::formed(10_000);
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let runs = |part: &str| wanted.as_ref().is_none_or(|wanted| wanted == part);
    if runs("rapier") {
        against_rapier(&mut fight);
    }
    if runs("steady") {
        steady_state(&mut fight);
    }
    if runs("massacre") {
        massacre(&mut fight);
    }
    if runs("scaling") {
        scaling();
    }
}

fn median(times: &[Duration]) -> Duration {
    percentile(times, 50)
}

/// Rapier gets the crowd's bodies and each tick's velocities, and only its `step` is timed. It solves
/// contacts, where the sim only pushes enemies apart.
fn against_rapier(fight: &mut Fight) {
    let mut world = PhysicsWorld::new();
    world.gravity = Vec2::ZERO;
    world.integration_parameters.dt = TICK_SECONDS;
    world.integration_parameters.length_unit = 20.0;
    let mut bodies = HashMap::new();

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..12 {
        // Ten ticks of one side at a time, so that neither empties the other's cache.
        let ticks = Vec::from_iter((0..10).map(|_| (fight.step().took, fight.scene.clone())));
        for (took, scene) in ticks {
            mirror(&scene, &mut world, &mut bodies);
            let start = Instant::now();
            world.step();
            theirs.push(start.elapsed());
            ours.push(took);
        }
    }
    println!(
        "a whole tick {:.2?}, a Rapier step of {} bodies {:.2?}: {:.1} times faster",
        median(&ours),
        bodies.len(),
        median(&theirs),
        median(&theirs).div_duration_f64(median(&ours))
    );
}

/// Gives `world` a body for each living enemy, at that enemy's velocity.
fn mirror(scene: &Scene, world: &mut PhysicsWorld, bodies: &mut HashMap<EnemyId, RigidBodyHandle>) {
    let mut gone = std::mem::take(bodies);
    for enemy in scene.enemies.iter().filter(|it| it.health.mortality == Mortality::Living) {
        let body = gone.remove(&enemy.id).unwrap_or_else(|| {
            let body =
                RigidBodyBuilder::dynamic().translation(enemy.body.position).lock_rotations();
            world.insert(body, ColliderBuilder::ball(enemy.species.radius)).0
        });
        world.bodies[body].set_linvel(enemy.body.velocity, true);
        bodies.insert(enemy.id, body);
    }
    for body in gone.into_values() {
        world.remove_body(body);
    }
}

fn steady_state(fight: &mut Fight) {
    fight.skip(2400);
    let mut kills = 0;
    let steps = (0..1200).map(|_| (fight.step(), kills += kills_in_last_tick(fight)).0);
    let (times, allocations): (Vec<_>, Vec<_>) = steps.map(|it| (it.took, it.allocations)).unzip();
    println!(
        "over {} ticks with {kills} kills: p50 {:.2?}, p99 {:.2?}; {} allocations, in {} ticks",
        times.len(),
        median(&times),
        percentile(&times, 99),
        allocations.iter().sum::<usize>(),
        allocations.iter().filter(|&&count| count > 0).count()
    );
}

fn kills_in_last_tick(fight: &Fight) -> usize {
    let signals = &fight.sim.outcome().signals;
    signals.iter().filter(|signal| matches!(signal, Signal::EnemyKill { .. })).count()
}

/// The tick of the kills also spawns every replacement.
fn massacre(fight: &mut Fight) {
    let (mut ordinary, mut bloody, mut kills) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..15 {
        ordinary.extend((0..60).map(|_| fight.step().took).skip(30));
        set_off_blast(fight);
        bloody.push(fight.step().took);
        kills.push(kills_in_last_tick(fight));
    }
    println!(
        "a tick with {} kills {:.2?}, an ordinary one {:.2?}: {:.2} times",
        percentile(&kills, 50),
        median(&bloody),
        median(&ordinary),
        median(&bloody).div_duration_f64(median(&ordinary))
    );
}

/// One pulse of flame, as wide as it must be to kill a thousand.
fn set_off_blast(fight: &mut Fight) {
    let (scene, next) = (fight.sim.scene(), fight.sim.tick() + 1);
    let (ship, position) = (scene.ships[0].id, scene.ships[0].flight.position);
    let alive = scene.enemies.iter().filter(|it| life_stage(&it.health, next) == LifeStage::Alive);
    let mut distances: Vec<f32> = alive.map(|it| it.body.position.distance(position)).collect();
    // Some are immune in a lunge, and a few more make up for those.
    let radius = *distances.select_nth_unstable_by(1050, f32::total_cmp).1;
    let zone = Zone { owner: ZoneOwner::Ship(ship), radius, damage: 1e6, armed_at: next };
    fight.sim.add_object(Path { position, velocity: Vec2::ZERO, expires: next }, Role::Zone(zone));
}

/// A horde's radius grows with the root of its size, which keeps its density.
fn scaling() {
    let held = || ALLOCATOR.stats().bytes_allocated - ALLOCATOR.stats().bytes_deallocated;
    let mut sizes = [5_000, 50_000].map(|enemies| {
        let before = held();
        let mut fight = Fight::formed(enemies);
        fight.scene = Default::default();
        (held() - before, fight, Vec::new())
    });
    for _ in 0..10 {
        for (_, fight, times) in &mut sizes {
            times.extend((0..20).map(|_| fight.step().took));
        }
    }
    let [small, large] = sizes.map(|(bytes, _, times)| (median(&times), bytes as f64 / 1e6));
    println!(
        "5,000 enemies {:.2?} and {:.1} MB, 50,000 {:.2?} and {:.1} MB: {:.1} times the time, {:.1} times the memory",
        small.0,
        small.1,
        large.0,
        large.1,
        large.0.div_duration_f64(small.0),
        large.1 / small.1
    );
}
