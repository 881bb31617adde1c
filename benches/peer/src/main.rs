//! Gives bevy_replicon the motion of the very horde that Hitstop is replicating, round by round.
//!
//! The peer has the easier job: positions only, in 16 bits an axis, sent only when they change, with
//! no encryption and no packet headers counted. Its copies are exact to a quarter of a unit.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_replicon::prelude::*;
use bevy_replicon::test_app::ServerTestAppExt;
use hitstop_harness::{SnapshotCost, percentile};
use hitstop_protocol::EnemyId;
use hitstop_protocol::state::Scene;
use serde::{Deserialize, Serialize};

const SECONDS: usize = 20;
/// The peer's first rounds carry every spawn, as Hitstop's did before the measurement.
const WARM_UP_ROUNDS: usize = 30;

#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Position {
    #[serde(with = "postcard::fixint::le")]
    x: i16,
    #[serde(with = "postcard::fixint::le")]
    y: i16,
}

struct Peer {
    server: App,
    clients: Vec<App>,
    entities: HashMap<EnemyId, Entity>,
    /// The time and the bytes of each round, and the share of enemies that had moved.
    rounds: Vec<(Duration, usize, f64)>,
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
        let mut clients: Vec<App> = (0..SnapshotCost::CLIENTS).map(|_| app()).collect();
        clients.iter_mut().for_each(|client| server.connect_client(client));
        Peer { server, clients, entities: HashMap::new(), rounds: Vec::new() }
    }

    fn replicate(&mut self, scene: &Scene) {
        let moved = self.mirror(scene);
        let start = Instant::now();
        self.server.update();
        let took = start.elapsed();
        let sent = self.server.world().resource::<ServerMessages>().iter_sent();
        self.rounds.push((took, sent.map(|(.., message)| message.len()).sum(), moved));

        for client in &mut self.clients {
            self.server.exchange_with_client(client);
            client.update();
            self.server.exchange_with_client(client);
            let held = client.world_mut().query::<&Position>().iter(client.world()).count();
            assert_eq!(held, scene.enemies.len(), "the peer must really be replicating");
        }
    }

    /// Returns the share of enemies whose position has changed.
    fn mirror(&mut self, scene: &Scene) -> f64 {
        let (world, mut gone) = (self.server.world_mut(), std::mem::take(&mut self.entities));
        let mut moved = 0;
        for enemy in &scene.enemies {
            let [x, y] = (enemy.body.position * 4.0).round().to_array().map(|it| it as i16);
            let position = Position { x, y };
            let spawn = || world.spawn((Replicated, position)).id();
            let entity = gone.remove(&enemy.id).unwrap_or_else(spawn);
            moved += usize::from(world.get_mut::<Position>(entity).unwrap().set_if_neq(position));
            self.entities.insert(enemy.id, entity);
        }
        for entity in gone.into_values() {
            world.despawn(entity);
        }
        moved as f64 / scene.enemies.len() as f64
    }
}

fn main() {
    let mut peer = Peer::new();
    let ours = SnapshotCost::measure(SECONDS, |scene| peer.replicate(scene));
    let rounds = &peer.rounds[WARM_UP_ROUNDS..];
    let times: Vec<Duration> = rounds.iter().map(|round| round.0).collect();
    let bytes = rounds.iter().map(|round| round.1).sum::<usize>() / rounds.len();
    let moved = rounds.iter().map(|round| round.2).sum::<f64>() / rounds.len() as f64;

    println!("{ours}");
    println!(
        "replicon  p50 {:.2?}, p99 {:.2?} a round; {} bytes a snapshot; {:.0}% of enemies moved",
        percentile(&times, 50),
        percentile(&times, 99),
        bytes / SnapshotCost::CLIENTS,
        100.0 * moved
    );
    println!(
        "ratio     {:.1} times less time, {:.1} times fewer bytes",
        percentile(&times, 50).div_duration_f64(percentile(&ours.times, 50)),
        bytes as f64 * ours.times.len() as f64 / ours.bytes as f64
    );
}
