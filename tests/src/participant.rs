use std::time::{Duration, Instant};

use hitstop_bots::Pilot;
use hitstop_clock::Metronome;
use hitstop_net::DisconnectReason::{TimedOut, Unreachable};
use hitstop_net::{BindError, Conditioner, LinkConditions};
use hitstop_predict::{Client, ClientConfig, ClientEvent, Traffic};
use hitstop_protocol::ShipId;
use hitstop_protocol::state::Scene;

use crate::accuracy::Accuracy;
use crate::audit::Audit;
use crate::heard::Heard;
use crate::medium::Medium;
use crate::scenario::{PilotKind, number};
use crate::schedule::InputScript;
use crate::timeline::Lane;
use crate::truth::Truth;
use crate::{RunError, Scenario};

const DEFAULT_FPS: f64 = 60.0;

/// One ship's client, its pilot and its link, and what it has been seen to do.
pub(crate) struct Participant {
    pub ship: ShipId,
    pub client: Client,
    config: ClientConfig,
    pilot: Pilot,
    script: InputScript,
    frames: Metronome,
    link: LinkConditions,
    up: Conditioner,
    down: Conditioner,
    scene: Scene,
    /// How many of the scenario's moves and crashes it has been through.
    moves: usize,
    restarts: usize,
    /// Likewise its goodbyes, and its returns from them.
    goodbyes: usize,
    returns: usize,
    pub heard: Heard,
    /// Of the clients that have crashed.
    earlier_traffic: Traffic,
    pub accuracy: Accuracy,
    pub audits: Vec<Audit>,
    pub largest_datagram: usize,
    /// Its traffic when its part of the scenario began, and when the scenario stopped.
    pub traffic: [(Instant, Traffic); 2],
    /// When it last heard a signal or a verdict.
    pub last_news: Instant,
    /// The real time taken by each frame that applied a snapshot and re-simulated.
    pub reconciles: Vec<Duration>,
    pub lane: Lane,
}

impl Participant {
    pub fn new(
        scenario: &Scenario,
        ship: ShipId,
        config: ClientConfig,
        now: Instant,
    ) -> Participant {
        let entry = scenario.ships[usize::from(ship.0)].get_ref();
        let fps = entry.client_fps.or(scenario.client_fps).map_or(DEFAULT_FPS, |fps| fps.0);
        // Real clients' frames are not in step with each other or with the server's ticks.
        let first_frame = now + Duration::from_micros(3700) * (u32::from(ship.0) + 1);
        let link = entry.link.unwrap_or(scenario.link).conditions();
        let seed = scenario.seed().wrapping_mul(64).wrapping_add(2 * u64::from(ship.0));
        Participant {
            ship,
            client: Client::new(config.clone(), now),
            config,
            pilot: pilot(scenario, ship, first_frame),
            script: InputScript::new(
                scenario.inputs.iter().filter(|it| number(&it.ship) == usize::from(ship.0)),
            ),
            frames: Metronome::per_second(fps.round() as u32, first_frame),
            link,
            up: Conditioner::new(link, seed),
            down: Conditioner::new(link, seed + 1),
            scene: Scene::default(),
            moves: 0,
            restarts: 0,
            goodbyes: 0,
            returns: 0,
            heard: Heard::new(ship),
            earlier_traffic: Traffic::default(),
            accuracy: Accuracy::new(now),
            audits: Vec::new(),
            largest_datagram: 0,
            traffic: [(now, Traffic::default()); 2],
            last_news: now,
            reconciles: Vec::new(),
            lane: Lane::named(format!("ship {}", ship.0)),
        }
    }

    /// Ports are numbered from the server's, which is 0.
    fn port(&self) -> usize {
        usize::from(self.ship.0) + 1
    }

    pub fn next_due(&self) -> Instant {
        self.up.next_due().into_iter().fold(self.frames.next_beat(), Instant::min)
    }

    pub fn total_traffic(&self) -> Traffic {
        let (earlier, own) = (self.earlier_traffic, self.client.traffic());
        Traffic {
            bytes_down: earlier.bytes_down + own.bytes_down,
            bytes_up: earlier.bytes_up + own.bytes_up,
        }
    }

    /// How far its frozen time is from the server's.
    pub fn pause_error(&mut self, truth: &Truth) -> Duration {
        let frozen = self.heard.owed_freezes(truth).map(|it| it.impact.length()).sum();
        self.client.game().map_or(Duration::ZERO, |game| game.paused_total()).abs_diff(frozen)
    }

    fn restart(&mut self, now: Instant, truth: &Truth) {
        self.heard.end_connection(truth);
        self.earlier_traffic = self.total_traffic();
        self.client = Client::new(self.config.clone(), now);
    }

    /// Makes the changes of link, address and program that have come due.
    fn follow_schedule(
        &mut self,
        scenario: &Scenario,
        medium: &mut dyn Medium,
        truth: &Truth,
    ) -> Result<(), BindError> {
        let (now, seat) = (medium.now(), usize::from(self.ship.0));
        let elapsed = truth.elapsed(now);
        let weather = scenario.weather.iter().rfind(|it| it.covers(seat, elapsed));
        let link = weather.map_or(self.link, |weather| weather.link.conditions());
        self.up.set_conditions(link);
        self.down.set_conditions(link);

        let moves = scenario.moves.iter().filter(|it| number(&it.ship) == seat);
        if moves.filter(|it| it.has_come(elapsed)).count() > self.moves {
            self.moves += 1;
            medium.rebind(self.port())?;
        }
        let crashes = scenario.crashes.iter().filter(|it| number(&it.ship) == seat);
        if crashes.filter(|it| it.is_over(elapsed)).count() > self.restarts {
            self.restarts += 1;
            if !self.has_left() {
                self.restart(now, truth);
                self.pilot = pilot(scenario, self.ship, now);
            }
        }
        let leaves = || scenario.leaves.iter().filter(|it| number(&it.ship) == seat);
        if leaves().filter(|it| it.has_begun(elapsed)).count() > self.goodbyes {
            self.goodbyes += 1;
            self.heard.end_connection(truth);
            self.client.leave(now);
            self.send(now);
        } else if leaves().filter(|it| it.is_over(elapsed)).count() > self.returns {
            self.returns += 1;
            if !self.has_left() {
                self.restart(now, truth);
                self.pilot = pilot(scenario, self.ship, now);
            }
        }
        Ok(())
    }

    pub fn has_left(&self) -> bool {
        self.goodbyes > self.returns
    }

    fn send(&mut self, now: Instant) {
        while let Some(datagram) = self.client.poll_datagram() {
            self.up.push(now, datagram);
        }
    }

    /// Like a real window, the client reads its socket only when it runs a frame.
    pub fn turn(
        &mut self,
        scenario: &Scenario,
        medium: &mut dyn Medium,
        truth: &Truth,
    ) -> Result<(), RunError> {
        self.follow_schedule(scenario, medium, truth)?;
        let (now, seat) = (medium.now(), usize::from(self.ship.0));
        let elapsed = truth.elapsed(now);
        let is_cut_off = scenario
            .blackouts
            .iter()
            .any(|it| it.covers(elapsed) && it.ship().is_none_or(|ship| ship == seat));
        let is_dead =
            scenario.crashes.iter().any(|it| it.covers(elapsed) && number(&it.ship) == seat);
        let is_stalled = is_dead
            || scenario.stalls.iter().any(|it| it.covers(elapsed) && it.ship() == Some(seat));

        for datagram in medium.receive(self.port()).into_iter().filter(|_| !is_cut_off && !is_dead)
        {
            self.largest_datagram = self.largest_datagram.max(datagram.bytes.len());
            self.down.push(now, datagram);
        }
        if self.frames.beat(now) && !is_stalled {
            self.frame(now, truth)?;
            let worst = self.accuracy.judge(self.ship, &truth.recent);
            if let Some((elapsed, game)) = elapsed.zip(self.client.game()) {
                let pacer = game.pacer();
                self.lane.note_pacer(elapsed, pacer);
                self.lane.note_lead(elapsed, truth.lead_of(pacer));
                worst.into_iter().for_each(|error| self.lane.note_error(elapsed, error));
            }
        }
        while let Some(datagram) = self.up.pop(now) {
            self.largest_datagram = self.largest_datagram.max(datagram.bytes.len());
            if !is_cut_off {
                medium.send(self.port(), datagram);
            }
        }
        Ok(())
    }

    fn frame(&mut self, now: Instant, truth: &Truth) -> Result<(), RunError> {
        let flown = self.pilot.fly(&mut self.client, now);
        let controls = |tick| {
            truth.first_tick.and_then(|_| self.script.at(truth.number(tick))).unwrap_or(flown)
        };

        let (began, mut measuring) = (Instant::now(), Duration::ZERO);
        while let Some(datagram) = self.down.pop(now) {
            self.client.handle_datagram(now, datagram.peer, &datagram.bytes);
            self.heard.joined_at =
                self.heard.joined_at.or(self.client.game().map(|game| game.confirmed().tick()));
        }
        self.client.update(now, controls, |sim| {
            let began = Instant::now();
            sim.capture(&mut self.scene);
            self.accuracy.predicted(&self.scene, now);
            measuring += began.elapsed();
        });
        let mut cost = Some(began.elapsed() - measuring);
        self.send(now);
        while let Some(event) = self.client.poll_event() {
            match event {
                // A first join that meets an outage fails, and a player would press Retry.
                ClientEvent::Disconnected(Unreachable | TimedOut) if truth.is_running() => {
                    self.restart(now, truth);
                }
                ClientEvent::Disconnected(reason) => {
                    return Err(RunError::Disconnected { ship: self.ship.0, reason });
                }
                ClientEvent::Reconnecting => self.heard.end_connection(truth),
                ClientEvent::Signal(signal) => {
                    self.heard.signals.push(signal);
                    self.last_news = now;
                }
                ClientEvent::Freeze(verdict) => {
                    self.heard.verdicts.push(verdict);
                    self.last_news = now;
                }
                ClientEvent::Snapshot { .. } if truth.is_running() => {
                    self.reconciles.extend(cost.take())
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn pilot(scenario: &Scenario, ship: ShipId, now: Instant) -> Pilot {
    match scenario.ships[usize::from(ship.0)].get_ref().pilot {
        PilotKind::Bot => Pilot::new(now),
        PilotKind::Idle => Pilot::idle(now),
    }
}
