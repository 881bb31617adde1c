//! A bevy_replicon server and its clients, which replicate a recorded horde.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_replicon::bytes::Bytes;
use bevy_replicon::prelude::*;
use bevy_replicon::server::visibility::client_visibility::ClientVisibility;
use bevy_replicon::server::visibility::filters_mask::FilterBit;
use bevy_replicon::server::visibility::registry::FilterRegistry;
use bevy_replicon::shared::replication::registry::ReplicationRegistry;
use bevy_replicon::shared::replication::visibility::ScopeLifetime;
use bevy_replicon::shared::server_entity_map::ServerEntityMap;
use bevy_replicon::test_app::{ServerTestAppExt, TestClientEntity};
use hitstop_harness::{SnapshotCost, percentile};
use hitstop_protocol::{EnemyId, SNAPSHOTS_PER_SECOND};
use serde::{Deserialize, Serialize};

use crate::recording::{Round, is_in_view};

/// These carry every spawn, as Hitstop's full snapshot did before the measurement.
const WARM_UP_ROUNDS: usize = 30;
const ROUNDS_IN_FLIGHT: usize =
    (SnapshotCost::ROUND_TRIP.as_millis() * SNAPSHOTS_PER_SECOND as u128 / 1000) as usize;
const STEPS_PER_UNIT: f32 = 4.0;
/// An enemy stays visible until this many times as many are nearer, so that few come and go.
const HYSTERESIS: f32 = 1.5;

/// What each client is sent.
#[derive(Clone, Copy)]
pub enum Policy {
    Everything,
    /// By visibility: this many of the enemies nearest to its ship, in every round.
    Nearest(f32),
    /// By priority: every enemy, and one at the ship's side with this priority.
    ByDistance(f32),
}

#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Position {
    #[serde(with = "postcard::fixint::le")]
    x: i16,
    #[serde(with = "postcard::fixint::le")]
    y: i16,
}

struct PeerClient {
    app: App,
    on_server: Entity,
    visible: EntityHashSet,
    /// The messages of each round that is on its way, with their channels.
    in_flight: VecDeque<Vec<(usize, Bytes)>>,
}

#[derive(Default)]
pub struct PeerCost {
    /// The server's update in each round. Choosing what to send is not timed.
    pub server_times: Vec<Duration>,
    client_time: Duration,
    bytes: usize,
    /// For each enemy in a ship's view that its client has, how far that is from where it was sent.
    errors: Vec<f32>,
    in_view: usize,
}

impl PeerCost {
    fn snapshots(&self) -> usize {
        self.server_times.len() * SnapshotCost::CLIENTS
    }

    pub fn bytes_per_snapshot(&self) -> f32 {
        self.bytes as f32 / self.snapshots() as f32
    }

    pub fn client_time_per_snapshot(&self) -> Duration {
        self.client_time / self.snapshots() as u32
    }

    pub fn known_share(&self) -> f32 {
        self.errors.len() as f32 / self.in_view as f32
    }

    pub fn error_p95(&self) -> f32 {
        percentile(&self.errors, 95)
    }
}

struct Peer {
    server: App,
    clients: Vec<PeerClient>,
    entities: HashMap<EnemyId, Entity>,
    visibility_bit: FilterBit,
    cost: PeerCost,
}

pub fn replicate(rounds: &[Round], policy: Policy) -> PeerCost {
    let mut peer = Peer::new();
    for (number, round) in rounds.iter().enumerate() {
        if number == WARM_UP_ROUNDS {
            peer.cost = PeerCost::default();
        }
        let spawned = peer.mirror(round);
        peer.choose(round, &spawned, policy);
        peer.exchange();
        // A client is judged by the round that has reached it, so delay is no error.
        if let Some(arrived) = number.checked_sub(ROUNDS_IN_FLIGHT) {
            peer.judge(&rounds[arrived]);
        }
    }
    peer.cost
}

fn app() -> App {
    let mut app = App::new();
    let replicon = RepliconPlugins.set(ServerPlugin::new(PostUpdate));
    app.add_plugins((MinimalPlugins, StatesPlugin, replicon)).replicate::<Position>().finish();
    app
}

impl Peer {
    fn new() -> Peer {
        let mut server = app();
        let visibility_bit =
            server.world_mut().resource_scope(|world, mut filters: Mut<FilterRegistry>| {
                world.resource_scope(|world, mut registry: Mut<ReplicationRegistry>| {
                    let lifetime = ScopeLifetime::WhileVisible;
                    filters.register_scope::<Entity>(world, &mut registry, lifetime)
                })
            });
        let clients = (0..SnapshotCost::CLIENTS).map(|_| {
            let mut app = app();
            server.connect_client(&mut app);
            let on_server = **app.world().resource::<TestClientEntity>();
            let in_flight = vec![Vec::new(); ROUNDS_IN_FLIGHT].into();
            PeerClient { app, on_server, visible: EntityHashSet::new(), in_flight }
        });
        let clients = clients.collect();
        Peer { server, clients, entities: HashMap::new(), visibility_bit, cost: default() }
    }

    /// Returns the entities that are new.
    fn mirror(&mut self, round: &Round) -> Vec<Entity> {
        let (world, mut gone) = (self.server.world_mut(), std::mem::take(&mut self.entities));
        let mut spawned = Vec::new();
        for &(id, place) in &round.enemies {
            let [x, y] = (place * STEPS_PER_UNIT).round().to_array().map(|it| it as i16);
            let position = Position { x, y };
            let spawn = || *spawned.push_mut(world.spawn((Replicated, position)).id());
            let entity = gone.remove(&id).unwrap_or_else(spawn);
            world.get_mut::<Position>(entity).unwrap().set_if_neq(position);
            self.entities.insert(id, entity);
        }
        for entity in gone.into_values() {
            world.despawn(entity);
        }
        spawned
    }

    fn choose(&mut self, round: &Round, spawned: &[Entity], policy: Policy) {
        for (client, ship) in self.clients.iter_mut().zip(&round.ships) {
            let mut on_server = self.server.world_mut().entity_mut(client.on_server);
            let distances =
                round.enemies.iter().map(|(id, place)| (self.entities[id], place.distance(*ship)));
            match policy {
                Policy::Everything => {}
                Policy::Nearest(count) => {
                    let mut distances = Vec::from_iter(distances);
                    distances.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
                    let ranked = (0u16..).map(f32::from).zip(distances);
                    let visible = ranked.filter(|(rank, (entity, _))| {
                        let was_visible = client.visible.contains(entity);
                        *rank < count * if was_visible { HYSTERESIS } else { 1.0 }
                    });
                    let visible: EntityHashSet = visible.map(|(_, (entity, _))| entity).collect();
                    let mut visibility = on_server.get_mut::<ClientVisibility>().unwrap();
                    let alive = round.enemies.iter().map(|(id, _)| self.entities[id]);
                    for entity in alive.filter(|it| {
                        spawned.contains(it) || visible.contains(it) != client.visible.contains(it)
                    }) {
                        visibility.set(entity, self.visibility_bit, visible.contains(&entity));
                    }
                    client.visible = visible;
                }
                Policy::ByDistance(priority) => {
                    let falling = |distance: f32| priority / (1.0 + (distance / 200.0).powi(2));
                    let mut priorities = on_server.get_mut::<PriorityMap>().unwrap();
                    priorities.extend(distances.map(|(entity, it)| (entity, falling(it))));
                }
            }
        }
    }

    fn exchange(&mut self) {
        let start = Instant::now();
        self.server.update();
        self.cost.server_times.push(start.elapsed());

        let mut on_server = self.server.world_mut().resource_mut::<ServerMessages>();
        let sent = Vec::from_iter(on_server.drain_sent());
        self.cost.bytes += sent.iter().map(|(.., message)| message.len()).sum::<usize>();
        for client in &mut self.clients {
            let own = sent.iter().filter(|(to, ..)| *to == client.on_server);
            client
                .in_flight
                .push_back(own.map(|(_, channel, it)| (*channel, it.clone())).collect());
            let mut messages = client.app.world_mut().resource_mut::<ClientMessages>();
            for (channel, message) in client.in_flight.pop_front().unwrap() {
                messages.insert_received(channel, message);
            }
            let start = Instant::now();
            client.app.update();
            self.cost.client_time += start.elapsed();
            let mut messages = client.app.world_mut().resource_mut::<ClientMessages>();
            for (channel, message) in messages.drain_sent() {
                on_server.insert_received(client.on_server, channel, message);
            }
        }
    }

    /// Leaves out the enemies that the server has since removed.
    fn judge(&mut self, round: &Round) {
        for (client, &ship) in self.clients.iter().zip(&round.ships) {
            let world = client.app.world();
            let to_client = world.resource::<ServerEntityMap>().to_client();
            for (id, place) in round.enemies.iter().filter(|it| is_in_view(ship, it.1)) {
                let Some(entity) = self.entities.get(id) else { continue };
                let held = to_client.get(entity).and_then(|&it| world.get::<Position>(it));
                let held = held.map(|it| Vec2::new(it.x.into(), it.y.into()) / STEPS_PER_UNIT);
                self.cost.errors.extend(held.map(|held| held.distance(*place)));
                self.cost.in_view += 1;
            }
        }
    }
}
