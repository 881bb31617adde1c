use std::time::{Duration, Instant};

use hitstop_clock::Metronome;
use hitstop_join::DisconnectReason::{TimedOut, Unreachable};
use hitstop_net::{BindError, Conditioner, LinkConditions};
use hitstop_pilot::Pilot;
use hitstop_predict::{Client, ClientConfig, ClientEvent, Traffic};
use hitstop_protocol::ShipId;
use hitstop_protocol::state::Scene;

use crate::measure::observations::Observations;
use crate::measure::positions::Picture;
use crate::measure::truth::Truth;
use crate::rig::network::Network;
use crate::scenario::number;
use crate::scenario::schedule::InputScript;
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
    /// When it first dialled, and how fast its own clock has run since.
    dialled: Instant,
    clock_rate: f64,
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
    pub seen: Observations,
    /// The traffic of this ship's earlier clients, which have crashed.
    earlier_traffic: Traffic,

    /// When it last heard a signal or a verdict.
    pub last_news: Instant,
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
            dialled: now,
            clock_rate: entry.clock_rate.map_or(1.0, |rate| rate.0),
            link,
            up: Conditioner::new(link, seed),
            down: Conditioner::new(link, seed + 1),
            scene: Scene::default(),
            moves: 0,
            restarts: 0,
            goodbyes: 0,
            returns: 0,
            seen: Observations::new(ship, now),
            earlier_traffic: Traffic::default(),

            last_news: now,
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

    /// The time on the client's own clock.
    fn own_time(&self, now: Instant) -> Instant {
        self.dialled + (now - self.dialled).mul_f64(self.clock_rate)
    }

    fn restart(&mut self, now: Instant, truth: &Truth) {
        self.seen.heard.end_connection(truth);
        self.earlier_traffic = self.total_traffic();
        self.client = Client::new(self.config.clone(), self.own_time(now));
    }

    /// Makes the changes of link, address and program that have come due.
    fn follow_schedule(
        &mut self,
        scenario: &Scenario,
        network: &mut dyn Network,
        truth: &Truth,
    ) -> Result<(), BindError> {
        let (now, seat) = (network.now(), usize::from(self.ship.0));
        let elapsed = truth.elapsed(now);
        let weather = scenario.weather.iter().rfind(|it| it.covers(seat, elapsed));
        let link = weather.map_or(self.link, |weather| weather.link.conditions());
        self.up.set_conditions(link);
        self.down.set_conditions(link);

        let moves = scenario.moves.iter().filter(|it| number(&it.ship) == seat);
        if moves.filter(|it| it.has_come(elapsed)).count() > self.moves {
            self.moves += 1;
            network.rebind(self.port())?;
        }
        let crashes = scenario.crashes.iter().filter(|it| number(&it.ship) == seat);
        if crashes.filter(|it| it.is_over(elapsed)).count() > self.restarts {
            self.restarts += 1;
            if !self.has_left() {
                self.restart(now, truth);
                self.pilot = pilot(scenario, self.ship, self.own_time(now));
            }
        }
        let corruptions = scenario.corruptions.iter().filter(|it| number(&it.ship) == seat);
        if corruptions.filter(|it| it.has_come(elapsed)).count()
            > self.seen.repairs.corruptions.len()
            && let Some(game) = self.client.game()
        {
            self.seen.repairs.corrupt(game, now);
        }
        let leaves = || scenario.leaves.iter().filter(|it| number(&it.ship) == seat);
        if leaves().filter(|it| it.has_begun(elapsed)).count() > self.goodbyes {
            self.goodbyes += 1;
            self.seen.heard.end_connection(truth);
            self.client.leave(self.own_time(now));
            self.send(now);
        } else if leaves().filter(|it| it.is_over(elapsed)).count() > self.returns {
            self.returns += 1;
            if !self.has_left() {
                self.restart(now, truth);
                self.pilot = pilot(scenario, self.ship, self.own_time(now));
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
        network: &mut dyn Network,
        truth: &Truth,
    ) -> Result<(), RunError> {
        self.follow_schedule(scenario, network, truth)?;
        let (now, seat) = (network.now(), usize::from(self.ship.0));
        let elapsed = truth.elapsed(now);
        self.seen.heard.sights.follow(truth, self.client.game().map(|game| game.viewed_ship()));
        let is_cut_off = scenario
            .blackouts
            .iter()
            .any(|it| it.covers(elapsed) && it.ship().is_none_or(|ship| ship == seat));
        let is_dead =
            scenario.crashes.iter().any(|it| it.covers(elapsed) && number(&it.ship) == seat);
        let is_stalled = is_dead
            || scenario.stalls.iter().any(|it| it.covers(elapsed) && it.ship() == Some(seat));

        for datagram in network.receive(self.port()).into_iter().filter(|_| !is_cut_off && !is_dead)
        {
            self.seen.largest_datagram = self.seen.largest_datagram.max(datagram.bytes.len());
            self.down.push(now, datagram);
        }
        if self.frames.beat(now) && !is_stalled {
            self.frame(now, truth)?;
            let worst = self.seen.accuracy.judge(self.ship, &truth.recent);
            if let Some((elapsed, game)) = elapsed.zip(self.client.game()) {
                let pacer = game.pacer();
                self.seen.lane.note_pacer(elapsed, pacer);
                self.seen.lane.note_lead(elapsed, truth.lead_of(pacer));
                worst.into_iter().for_each(|error| self.seen.lane.note_error(elapsed, error));
            }
        }
        while let Some(datagram) = self.up.pop(now) {
            self.seen.largest_datagram = self.seen.largest_datagram.max(datagram.bytes.len());
            if !is_cut_off {
                network.send(self.port(), datagram);
            }
        }
        Ok(())
    }

    fn frame(&mut self, now: Instant, truth: &Truth) -> Result<(), RunError> {
        let own_time = self.own_time(now);
        let flown = self.pilot.fly(&mut self.client, own_time);
        let controls = |tick| {
            truth.first_tick.and_then(|_| self.script.at(truth.number(tick))).unwrap_or(flown)
        };

        let began = Instant::now();
        while let Some(datagram) = self.down.pop(now) {
            self.client.handle_datagram(own_time, datagram.peer, &datagram.bytes);
            let first_tick = self.client.game().map(|game| game.readings().server_clock.tick);
            self.seen.heard.joined_at = self.seen.heard.joined_at.or(first_tick);
        }
        self.client.update(own_time, controls);
        let progress = self.client.game().map(|game| game.picture(&mut self.scene));
        let mut cost = Some(began.elapsed());
        self.send(now);
        self.seen.repairs.follow(self.client.game().as_deref(), now);
        if let Some(progress) = progress.filter(|_| truth.is_running()) {
            let viewed = self.client.game().map_or(self.ship, |game| game.viewed_ship());
            self.seen.see(Picture::of(&self.scene, progress, viewed), now);
        }
        while let Some(event) = self.client.poll_event() {
            self.seen.heard.sights.hear(&event, self.scene.tick);
            match event {
                // A first join that meets an outage fails, and a player would press Retry.
                ClientEvent::Disconnected(Unreachable | TimedOut) if truth.is_running() => {
                    self.restart(now, truth);
                }
                ClientEvent::Disconnected(reason) => {
                    return Err(RunError::Disconnected { ship: self.ship.0, reason });
                }
                ClientEvent::Reconnecting => self.seen.heard.end_connection(truth),
                ClientEvent::Signal(signal) => {
                    self.seen.heard.signals.push(signal);
                    self.last_news = now;
                }
                ClientEvent::Freeze(verdict) => {
                    self.seen.heard.verdicts.push(verdict);
                    self.last_news = now;
                }
                ClientEvent::Snapshot { .. } if truth.is_running() => {
                    self.seen.costs.snapshot_frames.extend(cost.take())
                }
                _ => {}
            }
        }
        self.seen.costs.other_frames += cost.filter(|_| truth.is_running()).unwrap_or_default();
        Ok(())
    }
}

fn pilot(scenario: &Scenario, ship: ShipId, now: Instant) -> Pilot {
    let style = scenario.ships[usize::from(ship.0)].get_ref().pilot;
    Pilot::in_style(style, scenario.seed().wrapping_mul(64).wrapping_add(ship.0.into()), now)
}
