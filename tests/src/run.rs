use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_bots::Pilot;
use hitstop_clock::Metronome;
use hitstop_net::{BindError, Destination, DisconnectReason, Keypair};
use hitstop_predict::{Client, ClientConfig, Foresight};
use hitstop_protocol::{Name, ShipId};
use hitstop_server::{Room, SeatKey, Server, Settings};
use hitstop_sim::Content;

use crate::medium::Medium;
use crate::participant::Participant;
use crate::scenario::PilotKind;
use crate::truth::Truth;
use crate::{Report, Scenario, Transport, staging};

const SERVER_PORT: usize = 0;
const DEFAULT_SEED: u64 = 1;
const DEFAULT_FPS: f64 = 60.0;
/// Wall time for the clients to find their leads, between the last join and tick 0.
const SETTLING_SECONDS: f32 = 2.0;
/// The link has drained when no client has had news for this long, and two round trips more.
const QUIET: Duration = Duration::from_millis(500);
const LONGEST_DRAIN: Duration = Duration::from_secs(20);

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Socket(#[from] BindError),
    #[error("ship {ship} lost its connection: {reason}")]
    Disconnected { ship: u8, reason: DisconnectReason },
    #[error("the server closed the room, having lost every connection")]
    RoomClosed,
}

pub fn run(
    scenario: &Scenario,
    content: &Arc<Content>,
    transport: Transport,
) -> Result<Report, RunError> {
    let mut rig = Rig::new(scenario, content, transport)?;
    while rig.participants.iter_mut().any(|it| it.client.game().is_none()) {
        rig.turn(None)?;
    }

    let room = rig.room()?;
    let first_tick = room.sim.tick().after_seconds(SETTLING_SECONDS * room.rates.factor()) + 1;
    staging::start(scenario, &mut room.sim, first_tick);
    rig.truth.first_tick = Some(first_tick);
    while !rig.room()?.sim.tick().has_reached(first_tick - 1) {
        rig.turn(None)?;
    }

    rig.note_traffic(0);
    let start = rig.medium.now();
    let end = start + Duration::from_secs_f64(scenario.seconds.0);
    while rig.medium.now() < end
        && !(scenario.stop_at_end_of_run && rig.truth.first_ending.is_some())
    {
        rig.turn(Some(end))?;
    }
    rig.note_traffic(1);
    let end = end.min(rig.medium.now());
    rig.truth.seconds = (end - start).as_secs_f64();

    let room = rig.room()?;
    (room.halted, room.pacer.paused) = (true, true);
    while !rig.has_drained(end) && rig.medium.now() < end + LONGEST_DRAIN {
        rig.turn(None)?;
    }
    let room = rig.server.rooms().first_mut().ok_or(RunError::RoomClosed)?;
    Ok(Report::new(scenario, room, &rig.truth, &mut rig.participants))
}

struct Rig {
    medium: Box<dyn Medium>,
    server: Server,
    participants: Vec<Participant>,
    truth: Truth,
    quiet: Duration,
}

impl Rig {
    fn new(
        scenario: &Scenario,
        content: &Arc<Content>,
        transport: Transport,
    ) -> Result<Rig, BindError> {
        let medium = transport.open(scenario.ships.len() + 1)?;
        let (now, seed) = (medium.now(), scenario.seed.unwrap_or(DEFAULT_SEED));
        let server_key = Keypair::generate();
        let destination = Destination {
            label: "the harness".to_owned(),
            addresses: vec![medium.address(SERVER_PORT)],
            fingerprint: Some(server_key.public().fingerprint()),
            room: None,
        };

        let (mut keys, mut participants, mut quiet) = (Vec::new(), Vec::new(), QUIET);
        for (seat, entry) in scenario.ships.iter().map(|entry| entry.get_ref()).enumerate() {
            let name: Name = format!("Ship {seat}").parse().expect("a short plain name");
            let config = ClientConfig::guest(destination.clone(), name, Foresight::Prediction);
            keys.push(SeatKey { key: config.keypair.public(), slot: config.slot });

            let fps = entry.client_fps.or(scenario.client_fps).map_or(DEFAULT_FPS, |fps| fps.0);
            // Real clients' frames are not in step with each other or with the server's ticks.
            let first_frame = now + Duration::from_micros(3700) * (seat as u32 + 1);
            let frames = Metronome::per_second(fps.round() as u32, first_frame);
            let pilot = match entry.pilot {
                PilotKind::Bot => Pilot::new(first_frame),
                PilotKind::Idle => Pilot::idle(first_frame),
            };
            let link = entry.link.unwrap_or(scenario.link).conditions();
            quiet = quiet.max(QUIET + 2 * (link.round_trip + link.jitter));
            let client = Client::new(config, now);
            participants.push(Participant::new(
                ShipId(seat as u8),
                client,
                pilot,
                frames,
                link,
                seed,
            ));
        }

        let settings = Settings { content: content.clone(), ..Settings::new(Some(seed), None) };
        let room = staging::room(scenario, &settings, &keys, now);
        let mut server = Server::new(settings, server_key, now);
        server.open_room(room);
        Ok(Rig { medium, server, participants, truth: Truth::new(scenario.is_crowded()), quiet })
    }

    fn room(&mut self) -> Result<&mut Room, RunError> {
        self.server.rooms().first_mut().ok_or(RunError::RoomClosed)
    }

    /// Waits for the next thing that is due, but not past `limit`, and then gives everyone a turn.
    fn turn(&mut self, limit: Option<Instant>) -> Result<(), RunError> {
        let due = self.participants.iter().map(Participant::next_due).chain(limit);
        self.medium.wait_until(due.fold(self.server.next_due(self.medium.now()), Instant::min));

        let now = self.medium.now();
        for datagram in self.medium.receive(SERVER_PORT) {
            self.server.handle_datagram(now, datagram.peer, &datagram.bytes);
        }
        self.server.update(now, |sim| self.truth.watch(sim));
        while let Some(datagram) = self.server.poll_datagram() {
            self.medium.send(SERVER_PORT, datagram);
        }
        self.participants.iter_mut().try_for_each(|participant| {
            let turn = participant.turn(self.medium.as_mut(), &self.truth);
            turn.map_err(|reason| RunError::Disconnected { ship: participant.ship.0, reason })
        })
    }

    fn note_traffic(&mut self, index: usize) {
        self.participants.iter_mut().for_each(|it| it.traffic[index] = it.client.traffic());
    }

    fn has_drained(&mut self, stopped: Instant) -> bool {
        let last_news = self.participants.iter().map(|it| it.last_news).fold(stopped, Instant::max);
        let is_still = |participant: &mut Participant| {
            participant
                .client
                .game()
                .is_some_and(|game| game.pacer().paused && !game.pacer().is_frozen())
        };
        self.medium.now() >= last_news + self.quiet && self.participants.iter_mut().all(is_still)
    }
}
