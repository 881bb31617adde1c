//! Joining, leaving and rough weather, with the server and client cores wired straight together.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hitstop_net::{Destination, DisconnectReason, Keypair};
use hitstop_predict::{Client, ClientConfig, ClientEvent, Foresight};
use hitstop_protocol::{Controls, ShipId, distance_from_view};
use hitstop_server::{Server, Settings};
use hitstop_sim::{Dice, Opposition, Scripted, Sim};

const STEP: Duration = Duration::from_millis(5);

fn address(port: usize) -> SocketAddr {
    ([127, 0, 0, 1], port as u16).into()
}

struct Player {
    client: Client,
    controls: Controls,
    /// The share of its datagrams that are lost, both ways.
    loss: f32,
    events: Vec<ClientEvent>,
}

struct Table {
    now: Instant,
    server: Server,
    players: Vec<Player>,
    dice: Dice,
}

fn guest(name: &str) -> ClientConfig {
    let destination = Destination {
        label: String::new(),
        addresses: vec![address(7777)],
        fingerprint: None,
        room: None,
    };
    ClientConfig::guest(destination, name.parse().unwrap(), Foresight::Prediction)
}

impl Table {
    fn new(adjust: impl FnOnce(&mut Settings)) -> Table {
        let mut settings =
            Settings { opposition: Opposition::None, ..Settings::new(Some(1), None) };
        adjust(&mut settings);
        let now = Instant::now();
        let server = Server::new(settings, Keypair::generate(), now);
        Table { now, server, players: Vec::new(), dice: Dice::new(1, 0, Default::default()) }
    }

    /// Returns why the player was refused, if they were.
    fn join(&mut self, config: ClientConfig) -> Option<DisconnectReason> {
        let client = Client::new(config, self.now);
        self.players.push(Player {
            client,
            controls: Controls::default(),
            loss: 0.0,
            events: vec![],
        });
        self.run(0.3);
        self.disconnection(self.players.len() - 1)
    }

    fn disconnection(&self, player: usize) -> Option<DisconnectReason> {
        self.players[player].events.iter().find_map(|event| match event {
            ClientEvent::Disconnected(reason) => Some(reason.clone()),
            _ => None,
        })
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / STEP.as_secs_f32()).round() as u32 {
            self.now += STEP;
            self.server.update(self.now, |_| {});
            while let Some(datagram) = self.server.poll_datagram() {
                let player = self.players.get_mut(usize::from(datagram.peer.port()) - 1);
                if let Some(player) = player.filter(|player| self.dice.fraction() >= player.loss) {
                    player.client.handle_datagram(self.now, address(7777), &datagram.bytes);
                }
            }
            for (index, player) in self.players.iter_mut().enumerate() {
                player.client.update(self.now, player.controls, |_| {});
                player.events.extend(std::iter::from_fn(|| player.client.poll_event()));
                while let Some(datagram) = player.client.poll_datagram() {
                    if self.dice.fraction() >= player.loss {
                        self.server.handle_datagram(self.now, address(index + 1), &datagram.bytes);
                    }
                }
            }
        }
    }

    fn sim(&mut self) -> &mut Sim {
        &mut self.server.rooms()[0].sim
    }

    fn hurt(&mut self, damage: f32) {
        let tick = self.sim().tick() + 1;
        self.sim().script(tick, Scripted::Hurt { ship: ShipId(0), damage });
    }

    /// The names and the number of ships that a player knows of.
    fn squad(&mut self, player: usize) -> (Vec<String>, usize) {
        let client = &mut self.players[player].client;
        let names = client.names().values().map(ToString::to_string).collect();
        (names, client.game().unwrap().present().scene().ships.len())
    }
}

#[test]
fn players_drop_in_and_out_and_an_empty_room_closes() {
    let mut table = Table::new(|_| {});
    let first = guest("Ada");
    table.join(first.clone());
    table.join(ClientConfig { name: "Bo".parse().unwrap(), slot: 1, ..first });
    assert_eq!(table.squad(0), (vec!["Ada".into(), "Bo".into()], 2));
    assert_eq!(table.squad(1), table.squad(0), "two slots of one key are two players");

    table.players[0].client.leave(table.now);
    table.run(0.3);
    assert_eq!(table.squad(1), (vec!["Bo".into()], 1));

    table.players[1].loss = 1.0;
    table.run(11.0);
    assert_eq!(table.disconnection(1), Some(DisconnectReason::TimedOut));
    assert!(table.server.rooms().is_empty());
}

#[test]
fn public_rooms_fill_in_turn_and_limits_have_their_reasons() {
    let mut table = Table::new(|settings| (settings.room_size, settings.max_players) = (1, 3));
    let in_den = |name| ClientConfig { room: Some("den".parse().unwrap()), ..guest(name) };
    assert_eq!(table.join(in_den("a")), None);
    assert_eq!(table.join(in_den("b")), Some(DisconnectReason::RoomFull));
    assert_eq!([table.join(guest("c")), table.join(guest("d"))], [None, None]);
    assert_eq!(table.join(guest("e")), Some(DisconnectReason::ServerFull));
    assert_eq!(table.server.rooms().len(), 3);
}

#[test]
fn a_crashed_client_gets_its_ship_back_on_a_full_server() {
    let mut table = Table::new(|settings| settings.max_players = 1);
    let config = guest("Ada");
    table.join(config.clone());
    table.players[0].controls.presses.press_boost();
    table.run(3.0);
    table.hurt(20.0);
    table.players[0].loss = 1.0;

    assert_eq!(table.join(config), None);
    let ship = table.players[1].client.game().unwrap().confirmed().ship(ShipId(0)).unwrap();
    assert_eq!((ship.vitals.shield, ship.flight.boost_cooldown), (30.0, 0));
}

#[test]
fn snapshots_flow_through_a_freeze_and_a_press_made_in_it_acts_once() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    table.run(3.0);
    table.hurt(50.0);
    table.run(0.02);
    let (tick, heard) = (table.sim().tick(), table.players[0].events.len());
    table.players[0].controls.presses.press_boost();
    table.run(0.07);
    assert_eq!(table.sim().tick(), tick);
    assert!(table.players[0].client.game().unwrap().pacer().is_frozen());
    let is_snapshot = |event: &&ClientEvent| matches!(event, ClientEvent::Snapshot { .. });
    assert!(table.players[0].events[heard..].iter().filter(is_snapshot).count() >= 2);

    table.players[0].loss = 0.5;
    let mut was_boosting = false;
    let boosts = (0..100).filter(|_| {
        table.run(0.05);
        let boosting = table.sim().ship(ShipId(0)).unwrap().flight.boost_left > 0;
        !std::mem::replace(&mut was_boosting, boosting) && boosting
    });
    assert_eq!(boosts.count(), 1);
}

#[test]
fn junk_datagrams_change_nothing() {
    let checksum_with = |junk_per_step: usize| {
        let mut table = Table::new(|settings| settings.opposition = Opposition::Waves);
        table.join(guest("Ada"));
        let mut dice = Dice::new(2, 0, Default::default());
        for _ in 0..100 {
            for port in 1..=junk_per_step {
                let length = dice.between(0.0, 1200.0) as usize;
                let junk: Vec<u8> = (0..length).map(|_| dice.between(0.0, 256.0) as u8).collect();
                table.server.handle_datagram(table.now, address(port), &junk);
                table.players[0].client.handle_datagram(table.now, address(7777), &junk);
            }
            table.run(0.05);
        }
        (table.sim().checksum(), table.players[0].client.game().unwrap().present().checksum())
    };
    assert_eq!(checksum_with(20), checksum_with(0));
}

#[test]
fn the_replica_converges_after_heavy_loss_and_a_blackout() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(800));
    table.join(guest("Ada"));
    for (loss, seconds) in [(0.0, 3.0), (0.6, 3.0), (1.0, 4.0), (0.3, 2.0)] {
        table.players[0].loss = loss;
        table.run(seconds);
    }
    table.server.rooms()[0].pacer.paused = true;
    table.players[0].loss = 0.0;
    table.run(3.0);

    let truth = table.sim().scene();
    let replica = table.players[0].client.game().unwrap().confirmed().scene();
    let centre = truth.ships[0].flight.position;
    for enemy in
        truth.enemies.iter().filter(|it| distance_from_view(centre, it.body.position) == 0.0)
    {
        let copy = replica.enemies.iter().find(|copy| copy.id == enemy.id).unwrap();
        assert!(copy.body.position.distance(enemy.body.position) < 0.2);
        assert_eq!((copy.health.hp, copy.brain.phase), (enemy.health.hp, enemy.brain.phase));
    }
    let alive: BTreeSet<_> = truth.enemies.iter().map(|enemy| enemy.id).collect();
    assert!(replica.enemies.len() > 500 && replica.enemies.iter().all(|it| alive.contains(&it.id)));
    assert!(replica.objects.iter().all(|copy| truth.objects.iter().any(|it| it.id() == copy.id())));
}
