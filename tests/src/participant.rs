use std::time::{Duration, Instant};

use hitstop_bots::Pilot;
use hitstop_clock::{Metronome, Tick, Verdict};
use hitstop_net::{Conditioner, DisconnectReason};
use hitstop_predict::{Client, ClientConfig, ClientEvent, Traffic};
use hitstop_protocol::state::Scene;
use hitstop_protocol::{ShipId, TimedSignal};

use crate::Scenario;
use crate::accuracy::Accuracy;
use crate::medium::Medium;
use crate::scenario::{PilotKind, number};
use crate::schedule::InputScript;
use crate::timeline::Lane;
use crate::truth::Truth;

const DEFAULT_FPS: f64 = 60.0;

/// One ship's client, its pilot and its link, and what it has been seen to do.
pub(crate) struct Participant {
    pub ship: ShipId,
    pub client: Client,
    pilot: Pilot,
    script: InputScript,
    frames: Metronome,
    up: Conditioner,
    down: Conditioner,
    scene: Scene,
    /// The tick of its first snapshot.
    pub joined_at: Option<Tick>,
    pub accuracy: Accuracy,
    pub signals: Vec<TimedSignal>,
    pub verdicts: Vec<Verdict<ShipId>>,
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
            client: Client::new(config, now),
            pilot: match entry.pilot {
                PilotKind::Bot => Pilot::new(first_frame),
                PilotKind::Idle => Pilot::idle(first_frame),
            },
            script: InputScript::new(
                scenario.inputs.iter().filter(|it| number(&it.ship) == usize::from(ship.0)),
            ),
            frames: Metronome::per_second(fps.round() as u32, first_frame),
            up: Conditioner::new(link, seed),
            down: Conditioner::new(link, seed + 1),
            scene: Scene::default(),
            joined_at: None,
            accuracy: Accuracy::new(now),
            signals: Vec::new(),
            verdicts: Vec::new(),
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

    /// Like a real window, the client reads its socket only when it runs a frame.
    pub fn turn(
        &mut self,
        scenario: &Scenario,
        medium: &mut dyn Medium,
        truth: &Truth,
    ) -> Result<(), DisconnectReason> {
        let (now, seat) = (medium.now(), usize::from(self.ship.0));
        let elapsed = truth.elapsed(now);
        let is_cut_off = scenario
            .blackouts
            .iter()
            .any(|it| it.covers(elapsed) && it.ship().is_none_or(|ship| ship == seat));
        let is_stalled =
            scenario.stalls.iter().any(|it| it.covers(elapsed) && it.ship() == Some(seat));

        for datagram in medium.receive(self.port()).into_iter().filter(|_| !is_cut_off) {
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

    fn frame(&mut self, now: Instant, truth: &Truth) -> Result<(), DisconnectReason> {
        let flown = self.pilot.fly(&mut self.client, now);
        let controls = |tick| {
            truth.first_tick.and_then(|_| self.script.at(truth.number(tick))).unwrap_or(flown)
        };

        let (began, mut measuring) = (Instant::now(), Duration::ZERO);
        while let Some(datagram) = self.down.pop(now) {
            self.client.handle_datagram(now, datagram.peer, &datagram.bytes);
            self.joined_at =
                self.joined_at.or(self.client.game().map(|game| game.confirmed().tick()));
        }
        self.client.update(now, controls, |sim| {
            let began = Instant::now();
            sim.capture(&mut self.scene);
            self.accuracy.predicted(&self.scene, now);
            measuring += began.elapsed();
        });
        let mut cost = Some(began.elapsed() - measuring);

        while let Some(datagram) = self.client.poll_datagram() {
            self.up.push(now, datagram);
        }
        while let Some(event) = self.client.poll_event() {
            match event {
                ClientEvent::Disconnected(reason) => return Err(reason),
                ClientEvent::Signal(signal) => {
                    self.signals.push(signal);
                    self.last_news = now;
                }
                ClientEvent::Freeze(verdict) => {
                    self.verdicts.push(verdict);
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
