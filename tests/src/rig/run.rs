use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_join::{Destination, DisconnectReason};
use hitstop_net::{BindError, Datagram, Keypair};
use hitstop_predict::{ClientConfig, SimulationLevel};
use hitstop_protocol::{AfterSeconds, MAX_SHIPS, Name, RunOptions, ShipId};
use hitstop_server::{Room, SeatKey, Server, Settings};
use hitstop_sim::Content;

use crate::measure::audit::Audit;
use crate::measure::truth::Truth;
use crate::rig::network::Network;
use crate::rig::participant::Participant;
use crate::rig::staging;
use crate::scenario::schedule::SpeedChange;
use crate::{Report, Scenario, Transport};

const SERVER_PORT: usize = 0;
/// Wall time for the clients to find their leads, between the last join and tick 0.
const SETTLING_SECONDS: f32 = 2.0;
/// The link has drained when no client has had news for this long, and two round trips more.
const QUIET: Duration = Duration::from_millis(500);
const MAX_DRAIN: Duration = Duration::from_secs(20);
/// How often a stalled server is looked at again.
const STALL_STEP: Duration = Duration::from_millis(1);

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
    let mut rig =
        ScenarioRun::new(scenario, scenario.own_content.as_ref().unwrap_or(content), transport)?;
    rig.settle()?;
    rig.play()?;
    rig.drain()?;
    let mut clients: Vec<_> = rig.participants.into_iter().map(|it| (it.client, it.seen)).collect();
    clients.sort_by_key(|(_, seen)| seen.ship);
    let room = rig.server.rooms().next().ok_or(RunError::RoomClosed)?;
    Ok(Report::new(scenario, room, &rig.truth, &mut clients))
}

struct ScenarioRun<'a> {
    scenario: &'a Scenario,
    network: Box<dyn Network>,
    server: Server,
    /// What has reached the server's socket and not yet been read.
    server_inbox: Vec<Datagram>,
    destination: Destination,
    participants: Vec<Participant>,
    truth: Truth,
    /// During an audit, each client's lead as it began.
    audited_leads: Option<Vec<Option<f64>>>,
}

impl<'a> ScenarioRun<'a> {
    fn new(
        scenario: &'a Scenario,
        content: &Arc<Content>,
        transport: Transport,
    ) -> Result<Self, BindError> {
        let network = transport.open(scenario.ships.len() + 1)?;
        let (now, server_key) = (network.now(), Keypair::generate());
        let destination = Destination {
            label: "the harness".to_owned(),
            addresses: vec![network.address(SERVER_PORT)],
            hosts: Vec::new(),
            rendezvous: None,
            fingerprint: Some(server_key.public().fingerprint()),
            room: None,
            secret: None,
        };
        let settings = Settings {
            content: content.clone(),
            room_size: MAX_SHIPS as u8,
            options: RunOptions {
                difficulty: scenario.difficulty,
                danger: scenario.danger.as_ref().map_or(0, |it| *it.get_ref()),
                ..RunOptions::default()
            },
            ..Settings::new(Some(scenario.seed()), None)
        };
        let room = staging::room(scenario, &settings, now);
        let mut server = Server::new(settings, server_key, now);
        server.open_room(room);
        let truth = Truth::new(scenario.is_crowded());
        Ok(ScenarioRun {
            scenario,
            network,
            server,
            server_inbox: Vec::new(),
            destination,
            participants: Vec::new(),
            truth,
            audited_leads: None,
        })
    }

    /// Joins the ships that are there from the start, and runs up to tick 0.
    fn settle(&mut self) -> Result<(), RunError> {
        self.join_those_due()?;
        while self.participants.iter_mut().any(|it| it.client.game().is_none()) {
            self.turn(None)?;
        }
        let (scenario, room) = (self.scenario, self.room()?);
        let first_tick =
            room.sim().tick().after_seconds(SETTLING_SECONDS * room.rates.factor()) + 1;
        staging::start(scenario, room, first_tick);
        self.truth.first_tick = Some(first_tick);
        while !self.room()?.sim().tick().has_reached(first_tick - 1) {
            self.turn(None)?;
        }
        Ok(())
    }

    fn play(&mut self) -> Result<(), RunError> {
        let start = self.network.now();
        let end = start + Duration::from_secs_f64(self.scenario.seconds.0);
        self.truth.began = Some(start);
        self.note_traffic(0);
        while self.network.now() < end
            && !(self.scenario.stop_at_end_of_run && self.truth.first_ending.is_some())
        {
            self.join_those_due()?;
            self.follow_schedule()?;
            self.turn(Some(end))?;
        }
        self.end_audit()?;
        self.note_traffic(1);
        self.truth.seconds = Some((end.min(self.network.now()) - start).as_secs_f64());
        Ok(())
    }

    fn follow_schedule(&mut self) -> Result<(), RunError> {
        let (scenario, elapsed) = (self.scenario, self.truth.elapsed(self.network.now()));
        if let Some(speed) = SpeedChange::latest(&scenario.speed_changes, elapsed) {
            self.room()?.rates.test_speed = speed;
        }
        if !scenario.audits.iter().any(|audit| audit.covers(elapsed)) {
            return self.end_audit();
        }
        self.room()?.halted = true;
        self.audited_leads.get_or_insert_with(|| {
            let games = self.participants.iter_mut().map(|it| it.client.game());
            games.map(|game| Some(self.truth.lead_ms(game?.pacer()))).collect()
        });
        Ok(())
    }

    fn end_audit(&mut self) -> Result<(), RunError> {
        let Some(leads) = self.audited_leads.take() else { return Ok(()) };
        let room = self.server.rooms().next().ok_or(RunError::RoomClosed)?;
        room.halted = false;
        for (participant, lead_ms) in self.participants.iter_mut().zip(leads) {
            let audit = Audit::of(
                &mut participant.client,
                &participant.seen,
                lead_ms,
                room.sim(),
                &self.truth,
            );
            participant.seen.audits.push(audit);
        }
        Ok(())
    }

    fn drain(&mut self) -> Result<(), RunError> {
        let room = self.room()?;
        (room.halted, room.pacer.paused) = (true, true);
        let links = self
            .scenario
            .ships
            .iter()
            .map(|ship| ship.get_ref().link.unwrap_or(self.scenario.link).conditions());
        let quiet =
            QUIET + 2 * links.map(|link| link.round_trip + link.jitter).max().unwrap_or_default();
        let stopped = self.network.now();
        let is_still = |participant: &mut Participant| {
            participant
                .client
                .game()
                .is_some_and(|game| game.pacer().paused && !game.pacer().is_frozen())
        };
        while self.network.now() < stopped + MAX_DRAIN {
            let last_news =
                self.participants.iter().map(|it| it.last_news).fold(stopped, Instant::max);
            if self.network.now() >= last_news + quiet
                && self.participants.iter_mut().all(|it| it.has_left() || is_still(it))
            {
                break;
            }
            self.turn(None)?;
        }
        Ok(())
    }

    fn room(&mut self) -> Result<&mut Room, RunError> {
        self.server.rooms().next().ok_or(RunError::RoomClosed)
    }

    fn join_those_due(&mut self) -> Result<(), RunError> {
        let (scenario, now) = (self.scenario, self.network.now());
        for (ship, entry) in
            (0..).map(ShipId).zip(scenario.ships.iter().map(|entry| entry.get_ref()))
        {
            let is_due = entry.join_at.is_none_or(|at| {
                self.truth.elapsed(now).is_some_and(|it| it.as_secs_f64() >= at.0)
            });
            if !is_due || self.participants.iter().any(|participant| participant.ship == ship) {
                continue;
            }
            let name: Name = format!("Ship {}", ship.0).parse().expect("a short plain name");
            let config =
                ClientConfig::guest(self.destination.clone(), name, SimulationLevel::Picture);
            let config = ClientConfig { reconnects: true, ..config };
            let room = self.room()?;
            let staged = staging::ship(entry, ship, scenario.is_crowded(), room.sim());
            room.reserve(SeatKey { key: config.keypair.public(), slot: config.slot }, staged);
            self.participants.push(Participant::new(scenario, ship, config, now));
        }
        Ok(())
    }

    /// Waits for the next thing that is due, but not past `limit`, and then gives everyone a turn.
    fn turn(&mut self, limit: Option<Instant>) -> Result<(), RunError> {
        let now = self.network.now();
        let server_due =
            if self.server_is_stalled(now) { now + STALL_STEP } else { self.server.next_due(now) };
        let due = self.participants.iter().map(Participant::next_due).chain(limit);
        self.network.wait_until(due.fold(server_due, Instant::min));

        let now = self.network.now();
        self.server_inbox.extend(self.network.receive(SERVER_PORT));
        if !self.server_is_stalled(now) {
            self.run_server(now)?;
        }
        let mut participants = self.participants.iter_mut();
        participants.try_for_each(|it| it.turn(self.scenario, self.network.as_mut(), &self.truth))
    }

    fn server_is_stalled(&self, now: Instant) -> bool {
        self.scenario
            .stalls
            .iter()
            .any(|stall| stall.ship().is_none() && stall.covers(self.truth.elapsed(now)))
    }

    fn run_server(&mut self, now: Instant) -> Result<(), RunError> {
        for datagram in self.server_inbox.drain(..) {
            self.server.handle_datagram(now, datagram.peer, &datagram.bytes);
        }
        let mut began = Instant::now();
        self.server.update(now, |sim| {
            self.truth.watch(sim, began.elapsed());
            began = Instant::now();
        });
        while let Some(datagram) = self.server.poll_datagram() {
            self.network.send(SERVER_PORT, datagram);
        }
        let pacer = self.room()?.pacer.clone();
        self.truth.watch_clock(now, pacer);
        Ok(())
    }

    fn note_traffic(&mut self, index: usize) {
        let now = self.network.now();
        self.participants
            .iter_mut()
            .for_each(|it| it.seen.traffic[index] = (now, it.total_traffic()));
    }
}
