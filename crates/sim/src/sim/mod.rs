mod partial;
mod runs;
mod steps;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::{Speed, Tick};
use hitstop_protocol::state::{
    Body, Enemy, Life, Object, ObjectOf, Path, Role, Run, RunPlan, Scene, Ship, Tally, Vitals,
};
use hitstop_protocol::{
    Answer, Controls, EnemyId, EnemyKind, ObjectId, RoomRules, Scripted, ShipId, ShipSet,
};
use xxhash_rust::xxh3::xxh3_64;

pub use self::steps::steering;
use crate::combat::ScriptedHits;
use crate::enemies::{EnemyIds, Notables};
use crate::modes::run::Director;
use crate::modes::{Mode, run};
use crate::objects::ObjectIds;
use crate::queries::{QueryCache, with_query, with_query_mut};
use crate::rewind::{self, Family, RestoreFault};
use crate::setting::{ModeRules, Now, Setting};
use crate::ships::{self, Squad};
use crate::space::{EnemyGrid, Physics};
use crate::spares::Spares;
use crate::tick::{IsPartial, Stages};
use crate::{Content, RestoreError, Terrain, TickOutcome, enemies};

/// What a tick spends on each thing in the world, in comparisons.
const EFFORT_PER_ENTITY: usize = 100;
/// What even an empty tick costs.
const EFFORT_PER_TICK: usize = 10_000;

/// A room's world, and the rules that take it on.
pub struct Sim {
    world: World,
    stages: Stages,
}

thread_local! {
/// The memory that a checksum is worked out in.
static SAVED: RefCell<Vec<u8>> = RefCell::default();
}

impl Sim {
    /// An empty world after `tick`, in which nothing moves until [`Sim::start`].
    pub fn new(content: Arc<Content>, rules: RoomRules, tick: Tick) -> Sim {
        let terrain = first_terrain(rules);
        let (mut world, mode) = (World::new(), Mode::new(rules.mode));
        rewind::register(&mut world);
        world.init_resource::<QueryCache>();
        world.insert_resource(Physics::new(&terrain, &content));
        world.insert_resource(Setting {
            content,
            rules,
            mode: mode.rules,
            terrain: Arc::new(terrain),
            arena: None,
        });
        world.insert_resource(Now(tick));
        world.insert_resource(Run {
            plan: RunPlan { seed: rules.seed, ..RunPlan::default() },
            ..Run::default()
        });
        world.init_resource::<Director>();
        world.init_resource::<EnemyIds>();
        world.init_resource::<ScriptedHits>();
        world.init_resource::<ObjectIds>();
        world.init_resource::<IsPartial>();
        world.init_resource::<Squad>();
        world.init_resource::<EnemyGrid>();
        world.init_resource::<Notables>();
        world.init_resource::<TickOutcome>();
        world.init_resource::<Spares<(EnemyId, Tick)>>();
        world.init_resource::<Spares<(ShipId, Tick)>>();
        Sim { world, stages: Stages::new(mode) }
    }

    /// The world that [`Sim::save`] wrote. The bytes may be a stranger's, so all of it is checked.
    pub fn restore(
        content: Arc<Content>,
        rules: RoomRules,
        bytes: &[u8],
    ) -> Result<Sim, RestoreError> {
        let mut sim = Sim::new(content.clone(), rules, Tick(0));
        rewind::restore(&mut sim.world, &content, bytes)?;
        let (ships, mut seats) = (sim.lives(), ShipSet::default());
        ships.iter().for_each(|&(ship, _)| seats.insert(ship));
        if seats != sim.run().seats || usize::from(seats.count()) != ships.len() {
            return Err(RestoreError { part: "the seats", fault: RestoreFault::Unsound });
        }
        sim.follow_arena();
        Ok(sim)
    }

    /// Makes the terrain that the run asks for, if that has changed.
    fn follow_arena(&mut self) {
        let arena = self.world.resource::<Run>().arena;
        if self.world.resource::<Setting>().arena != arena {
            let terrain = arena.map_or_else(|| first_terrain(self.rules()), Terrain::planned);
            self.world.insert_resource(Physics::new(&terrain, self.content()));
            let mut setting = self.world.resource_mut::<Setting>();
            (setting.terrain, setting.arena) = (Arc::new(terrain), arena);
        }
    }

    /// All that later ticks depend on, but for the content and the rules.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(SAVED.with_borrow(Vec::len));
        rewind::save(&self.world, &mut bytes);
        bytes
    }

    /// Runs one tick, with the controls that each ship holds.
    pub fn step(&mut self) -> &TickOutcome {
        let _span = tracing::trace_span!("tick").entered();
        self.world.resource_mut::<Now>().0 = self.tick() + 1;
        self.world.resource_mut::<TickOutcome>().clear();
        self.world.resource_mut::<ObjectIds>().launched_this_tick = 0;
        self.stages.run(&mut self.world);
        self.follow_arena();
        let now = self.tick();
        self.world.resource_mut::<ScriptedHits>().0.retain(|(due, _)| due.is_after(now));
        // Bevy keeps a log of removed components until it is told that a frame is over.
        self.world.clear_trackers();
        self.outcome()
    }

    /// The last tick run.
    pub fn tick(&self) -> Tick {
        self.world.resource::<Now>().0
    }

    /// What the last tick yielded.
    pub fn outcome(&self) -> &TickOutcome {
        self.world.resource()
    }

    /// How many things the world holds.
    pub fn population(&self) -> usize {
        self.world.archetypes().iter().map(|archetype| archetype.len() as usize).sum()
    }

    pub fn enemy_count(&self) -> usize {
        Enemy::count(&self.world)
    }

    /// What the last tick cost, in comparisons of a nanosecond or two. It reads no clock.
    pub fn effort(&self) -> usize {
        self.world.resource::<EnemyGrid>().work()
            + EFFORT_PER_ENTITY * self.population()
            + EFFORT_PER_TICK
    }

    pub fn run(&self) -> Run {
        *self.world.resource()
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.world.resource::<Setting>().content
    }

    pub fn rules(&self) -> RoomRules {
        self.world.resource::<Setting>().rules
    }

    pub fn mode(&self) -> ModeRules {
        self.world.resource::<Setting>().mode
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.world.resource::<Setting>().terrain
    }

    /// What the run asks of the clock's level-speed and slow-motion channels.
    pub fn pace(&self) -> (Speed, Speed) {
        run::pace(self.content(), &self.run(), self.tick())
    }

    /// Answers a ship's offer, between ticks, so that it also works while the room is paused.
    pub fn pick(&mut self, ship: ShipId, offer_number: u16, answer: Answer) {
        if let Some(mut ship) = self.ship(ship) {
            ships::pick(self.world.resource(), &self.run(), &mut ship, offer_number, answer);
            self.put_ship(ship);
        }
    }

    /// Adds `ship`, or replaces the one in its seat.
    pub fn put_ship(&mut self, ship: Ship) {
        self.world.resource_mut::<Run>().seats.insert(ship.id);
        match self.find_ship(ship.id) {
            Some(entity) => self.world.entity_mut(entity).insert(ship).id(),
            None => self.world.spawn(ship).id(),
        };
    }

    pub fn remove_ship(&mut self, ship: ShipId) {
        self.world.resource_mut::<Run>().seats.remove(ship);
        if let Some(entity) = self.find_ship(ship) {
            self.world.despawn(entity);
        }
    }

    pub fn ship(&self, id: ShipId) -> Option<Ship> {
        let entity = self.find_ship(id)?;
        Ship::at(&self.world, entity)
    }

    /// How each ship is doing, in the order of [`Scene::ships`].
    pub fn lives(&self) -> Vec<(ShipId, Life)> {
        with_query::<(&ShipId, &Vitals), _>(&self.world, |ships, world| {
            ships.iter(world).map(|(&id, vitals)| (id, vitals.life)).collect()
        })
    }

    /// The longest personal freeze that any of a squad of this size can be given next.
    pub fn longest_personal_freeze(&self, squad_size: u8) -> Duration {
        let budget = self.rules().freeze_budget;
        with_query::<&Tally, _>(&self.world, |ships, world| {
            let longest =
                ships.iter(world).map(|it| it.freeze_bucket.longest_personal(budget, squad_size));
            longest.max().unwrap_or_default()
        })
    }

    /// Fills `held` with each ship's controls, in the same order.
    pub fn list_controls(&self, held: &mut Vec<(ShipId, Controls)>) {
        held.clear();
        with_query::<(&ShipId, &Controls), _>(&self.world, |ships, world| {
            held.extend(ships.iter(world).map(|(&id, &controls)| (id, controls)));
        });
    }

    /// The ship holds these until it is given others.
    pub fn set_controls(&mut self, ship: ShipId, controls: Controls) {
        self.change_controls(ship, |held| *held = controls);
    }

    pub(crate) fn change_controls(&mut self, ship: ShipId, change: impl FnOnce(&mut Controls)) {
        if let Some(mut held) =
            self.find_ship(ship).and_then(|it| self.world.get_mut::<Controls>(it))
        {
            change(&mut held);
        }
    }

    /// An enemy as it would be added now, without spawn protection.
    pub fn new_enemy(&self, kind: EnemyKind, position: Vec2) -> Enemy {
        let (id, species) = (self.next_enemy_id(), enemies::species(self.content(), kind, 0));
        let mut enemy = enemies::new_enemy(self.content(), id, species, position, self.tick());
        enemy.health.until = self.tick();
        enemy
    }

    /// Adds an enemy without spawn protection, after `adjust` has had its say.
    pub fn add_enemy(
        &mut self,
        kind: EnemyKind,
        position: Vec2,
        adjust: impl FnOnce(&mut Enemy),
    ) -> EnemyId {
        let mut enemy = self.new_enemy(kind, position);
        adjust(&mut enemy);
        self.world.spawn(enemy);
        self.world.resource_mut::<EnemyIds>().take()
    }

    pub fn add_object(&mut self, path: Path, role: Role) -> ObjectId {
        let id = self.world.resource_mut::<ObjectIds>().take();
        match role {
            Role::Shot(role) => self.world.spawn(ObjectOf { id, path, role }),
            Role::EnemyShot(role) => self.world.spawn(ObjectOf { id, path, role }),
            Role::Zone(role) => self.world.spawn(ObjectOf { id, path, role }),
            Role::Pickup(role) => self.world.spawn(ObjectOf { id, path, role }),
            Role::Prop(role) => self.world.spawn(ObjectOf { id, path, role }),
            Role::Launched(role) => self.world.spawn(ObjectOf { id, path, role }),
        };
        id
    }

    /// Moves an enemy by no step, which spoils a copy of a world as a bug would.
    pub fn displace_enemy(&mut self, enemy: EnemyId, by: Vec2) {
        with_query_mut::<(&EnemyId, &mut Body), _>(&mut self.world, |enemies, world| {
            enemies
                .iter_mut(world)
                .filter(|(id, _)| **id == enemy)
                .for_each(|(_, mut body)| body.position += by);
        });
    }

    /// Numbers the enemies and objects to come from `next` on.
    pub fn count_ids_from(&mut self, next: u32) {
        self.world.resource_mut::<EnemyIds>().next = next;
        self.world.resource_mut::<ObjectIds>().next = next;
    }

    /// Arranges a hit for a later tick.
    pub fn script(&mut self, tick: Tick, hit: Scripted) {
        self.world.resource_mut::<ScriptedHits>().0.push((tick, hit));
    }

    /// Fills `scene` with the present state, reusing its memory.
    pub fn capture(&self, scene: &mut Scene) {
        scene.tick = self.tick();
        scene.run = self.run();
        let Scene { ships, enemies, objects, .. } = scene;
        ships.clear();
        enemies.clear();
        objects.clear();
        Ship::each(&self.world, |ship| ships.push(ship));
        Enemy::each(&self.world, |enemy| enemies.push(enemy));
        capture_objects(&self.world, objects, Role::Shot);
        capture_objects(&self.world, objects, Role::EnemyShot);
        capture_objects(&self.world, objects, Role::Zone);
        capture_objects(&self.world, objects, Role::Pickup);
        capture_objects(&self.world, objects, Role::Prop);
        capture_objects(&self.world, objects, Role::Launched);
    }

    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        self.capture(&mut scene);
        scene
    }

    /// Takes on the state of `other`, a sim with the same content and rules.
    pub fn copy_from(&mut self, other: &Sim) {
        rewind::copy(&other.world, &mut self.world, &|_| true);
        self.world.resource_mut::<IsPartial>().0 = false;
        self.follow_arena();
    }

    /// A hash of all that [`Sim::save`] writes.
    pub fn checksum(&self) -> u64 {
        SAVED.with_borrow_mut(|saved| {
            saved.clear();
            rewind::save(&self.world, saved);
            xxh3_64(saved)
        })
    }

    fn find_ship(&self, ship: ShipId) -> Option<Entity> {
        with_query::<(Entity, &ShipId), _>(&self.world, |ships, world| {
            ships.iter(world).find(|&(_, &id)| id == ship).map(|(entity, _)| entity)
        })
    }
}

fn first_terrain(rules: RoomRules) -> Terrain {
    if rules.arena { Terrain::arena(rules.seed) } else { Terrain::default() }
}

fn capture_objects<R: Component>(world: &World, objects: &mut Vec<Object>, wrap: fn(R) -> Role)
where
    ObjectOf<R>: Family,
{
    ObjectOf::each(world, |ObjectOf { id, path, role }| {
        objects.push(Object { id, path, role: wrap(role) })
    });
}
