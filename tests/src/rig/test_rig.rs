//! A server and clients on a virtual clock, for tests and benchmarks that need more than a scenario
//! file can say. What a test would unwrap, this does.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hitstop_join::{Destination, DisconnectReason};
use hitstop_net::{Conditioner, Keypair};
use hitstop_pilot::Pilot;
use hitstop_predict::{Client, ClientConfig, ClientEvent, OwnCheckpoint, SimulationLevel};
use hitstop_protocol::state::{Life, Scene, Ship};
use hitstop_protocol::{
    Controls, GameMode, Intervention, JoinRequest, RoomMessage, Scripted, ShipId,
};
use hitstop_server::{Room, Server, Settings};
use hitstop_sim::{Dice, Sim};

use crate::rig::rogue::Rogue;

const STEP: Duration = Duration::from_millis(5);

pub fn address(port: usize) -> SocketAddr {
    ([127, 0, 0, 1], port as u16).into()
}

pub struct RigPlayer {
    pub client: Client,
    pub address: SocketAddr,
    /// Its own clock, and that clock's rate against the server's.
    now: Instant,
    pub clock_rate: f64,
    /// It runs no frame, while datagrams wait for it.
    pub is_suspended: bool,
    pub controls: Controls,
    /// Sets the controls, if there is one.
    pub pilot: Option<Pilot>,
    /// The share of its datagrams that are lost, both ways.
    pub loss: f32,
    /// What the server's datagrams pass through after that.
    pub down: Conditioner,
    pub events: Vec<ClientEvent>,
    /// The real time that its client has taken.
    pub busy: Duration,
}

pub struct TestRig {
    pub now: Instant,
    pub server: Server,
    pub players: Vec<RigPlayer>,
    pub rogues: Vec<Rogue>,
    /// What each new player starts with.
    pub loss: f32,
    dice: Dice,
    keypair: Keypair,
}

pub fn guest(name: &str) -> ClientConfig {
    let destination = Destination {
        label: String::new(),
        addresses: vec![address(7777)],
        hosts: Vec::new(),
        rendezvous: None,
        fingerprint: None,
        room: None,
        secret: None,
    };
    ClientConfig::guest(destination, name.parse().unwrap(), SimulationLevel::Prediction)
}

pub fn in_room(room: &str, name: &str) -> ClientConfig {
    ClientConfig { room: Some(room.parse().unwrap()), ..guest(name) }
}

impl TestRig {
    /// Empty rooms, and the defaults otherwise.
    pub fn settings() -> Settings {
        Settings { mode: GameMode::Empty, ..Settings::new(Some(1), None) }
    }

    pub fn new(adjust: impl FnOnce(&mut Settings)) -> TestRig {
        let mut settings = TestRig::settings();
        adjust(&mut settings);
        let now = Instant::now();
        let keypair = Keypair::generate();
        let server = Server::new(settings, keypair.clone(), now);
        TestRig {
            now,
            server,
            players: Vec::new(),
            rogues: Vec::new(),
            loss: 0.0,
            dice: Dice::new(1, 0, Default::default()),
            keypair,
        }
    }

    /// Puts a new server in this one's place without a word, with the same key.
    pub fn replace_server(&mut self, adjust: impl FnOnce(&mut Settings)) {
        let mut settings = TestRig::settings();
        adjust(&mut settings);
        self.server = Server::new(settings, self.keypair.clone(), self.now);
    }

    /// Returns why the player was refused, if they were.
    pub fn join(&mut self, config: ClientConfig) -> Option<DisconnectReason> {
        self.join_from(address(self.players.len() + 1), config)
    }

    /// Takes over the address, if another player has it.
    pub fn join_from(
        &mut self,
        address: SocketAddr,
        config: ClientConfig,
    ) -> Option<DisconnectReason> {
        self.players.push(RigPlayer {
            client: Client::new(config, self.now),
            address,
            now: self.now,
            clock_rate: 1.0,
            is_suspended: false,
            controls: Controls::default(),
            pilot: None,
            loss: self.loss,
            down: Conditioner::new(Default::default(), 1),
            events: vec![],
            busy: Duration::ZERO,
        });
        self.run(0.3);
        self.disconnection(self.players.len() - 1)
    }

    /// Returns the rogue's place in `rogues`.
    pub fn add_rogue(&mut self, request: &JoinRequest) -> usize {
        self.rogues.push(Rogue::new(request, address(10_000 + self.rogues.len()), self.now));
        self.run(0.1);
        self.rogues.len() - 1
    }

    pub fn disconnection(&self, player: usize) -> Option<DisconnectReason> {
        self.players[player].events.iter().find_map(|event| match event {
            ClientEvent::Disconnected(reason) => Some(reason.clone()),
            _ => None,
        })
    }

    /// The room messages that a player has had, as far as `pick` wants them.
    pub fn heard<T>(&self, player: usize, pick: impl Fn(&RoomMessage) -> Option<T>) -> Vec<T> {
        let events = self.players[player].events.iter();
        events
            .filter_map(|it| if let ClientEvent::Room(it) = it { pick(it) } else { None })
            .collect()
    }

    /// The last that a player has had.
    pub fn checkpoint(&self, player: usize) -> OwnCheckpoint {
        let last = self.players[player].events.iter().rev().find_map(|event| match event {
            ClientEvent::Checkpoint(own) => Some(own.clone()),
            _ => None,
        });
        last.expect("no checkpoint has come")
    }

    pub fn notices(&self, player: usize) -> Vec<String> {
        self.heard(player, |it| {
            if let RoomMessage::Notice(it) = it { Some(it.to_string()) } else { None }
        })
    }

    pub fn wreck(&mut self, ship: ShipId) {
        let mut ship = self.sim().ship(ship).unwrap();
        ship.vitals.life = Life::Wrecked { tended_for: 0 };
        self.put_ship(ship);
    }

    pub fn put_ship(&mut self, ship: Ship) {
        self.room().intervene(Intervention::PutShip(Box::new(ship)));
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / STEP.as_secs_f32()).round() as u32 {
            self.step_server(|_| {});
            self.step_players();
        }
    }

    /// Moves the clock on by 5 ms.
    pub fn step_server(&mut self, watch: impl FnMut(&Sim)) {
        self.now += STEP;
        self.server.update(self.now, watch);
    }

    /// Returns how many datagrams the server had for them.
    pub fn step_players(&mut self) -> usize {
        let mut sent = 0;
        while let Some(datagram) = self.server.poll_datagram() {
            sent += 1;
            if let Some(rogue) = self.rogues.iter_mut().find(|it| it.address == datagram.peer) {
                rogue.dialer.handle_datagram(self.now, address(7777), &datagram.bytes);
            }
            let player = self.players.iter_mut().rfind(|it| it.address == datagram.peer);
            if let Some(player) = player.filter(|player| self.dice.fraction() >= player.loss) {
                player.down.push(self.now, datagram);
            }
        }
        self.rogues.iter_mut().for_each(|rogue| rogue.turn(self.now, &mut self.server));
        for player in &mut self.players {
            player.now += STEP.mul_f64(player.clock_rate);
            if player.is_suspended {
                continue;
            }
            let began = Instant::now();
            while let Some(datagram) = player.down.pop(self.now) {
                player.client.handle_datagram(player.now, address(7777), &datagram.bytes);
            }
            player.busy += began.elapsed();
            if let Some(pilot) = &mut player.pilot {
                player.controls = pilot.fly(&mut player.client, player.now);
            }
            let began = Instant::now();
            player.client.update(player.now, |_| player.controls);
            player.busy += began.elapsed();
            player.events.extend(std::iter::from_fn(|| player.client.poll_event()));
            while let Some(datagram) = player.client.poll_datagram() {
                if self.dice.fraction() >= player.loss {
                    self.server.handle_datagram(self.now, player.address, &datagram.bytes);
                }
            }
        }
        sent
    }

    pub fn room(&mut self) -> &mut Room {
        self.server.rooms().next().unwrap()
    }

    pub fn sim(&mut self) -> &Sim {
        self.room().sim()
    }

    /// The newest state that a player has.
    pub fn present(&mut self, player: usize) -> Scene {
        let mut scene = Scene::default();
        self.players[player].client.game().unwrap().capture(&mut scene);
        scene
    }

    /// How many ticks a player's clock is ahead of the server's.
    pub fn lead(&mut self, player: usize) -> i32 {
        let tick = self.sim().tick();
        self.players[player].client.game().unwrap().pacer().tick().since(tick)
    }

    /// Stops the room for `seconds`, and says how a player's confirmed world then differs from it.
    pub fn audit(&mut self, player: usize, seconds: f32) -> Option<String> {
        self.room().halted = true;
        self.run(seconds);
        let room = self.server.rooms().next().unwrap();
        room.halted = false;
        crate::divergence(&self.players[player].client.game().unwrap().confirmed().sim, room.sim())
    }

    pub fn hurt(&mut self, damage: f32) {
        self.room().intervene(Intervention::Script(Scripted::Hurt { ship: ShipId(0), damage }));
    }

    /// The names and the number of ships that a player knows of.
    pub fn squad(&mut self, player: usize) -> (Vec<String>, usize) {
        let client = &mut self.players[player].client;
        let names = client.roster().values().map(|member| member.name.to_string()).collect();
        (names, self.present(player).ships.len())
    }
}
