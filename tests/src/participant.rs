use std::time::Instant;

use hitstop_bots::Pilot;
use hitstop_clock::{Metronome, Verdict};
use hitstop_net::{Conditioner, DisconnectReason, LinkConditions};
use hitstop_predict::{Client, ClientEvent, Traffic};
use hitstop_protocol::state::Scene;
use hitstop_protocol::{ShipId, TimedSignal};

use crate::accuracy::Accuracy;
use crate::medium::Medium;
use crate::truth::Truth;

/// One ship's client, its pilot and its link, and what it has been seen to do.
pub(crate) struct Participant {
    pub ship: ShipId,
    pub client: Client,
    pilot: Pilot,
    frames: Metronome,
    up: Conditioner,
    down: Conditioner,
    scene: Scene,
    pub accuracy: Accuracy,
    pub signals: Vec<TimedSignal>,
    pub verdicts: Vec<Verdict<ShipId>>,
    pub largest_datagram: usize,
    /// Traffic when the scenario's clock started, and when it stopped.
    pub traffic: [Traffic; 2],
    /// When it last heard a signal or a verdict.
    pub last_news: Instant,
}

impl Participant {
    pub fn new(
        ship: ShipId,
        client: Client,
        pilot: Pilot,
        frames: Metronome,
        link: LinkConditions,
        seed: u64,
    ) -> Participant {
        let seed = seed.wrapping_mul(64).wrapping_add(2 * u64::from(ship.0));
        Participant {
            ship,
            client,
            pilot,
            last_news: frames.next_beat(),
            frames,
            up: Conditioner::new(link, seed),
            down: Conditioner::new(link, seed + 1),
            scene: Scene::default(),
            accuracy: Accuracy::default(),
            signals: Vec::new(),
            verdicts: Vec::new(),
            largest_datagram: 0,
            traffic: Default::default(),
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
    pub fn turn(&mut self, medium: &mut dyn Medium, truth: &Truth) -> Result<(), DisconnectReason> {
        let now = medium.now();
        for datagram in medium.receive(self.port()) {
            self.largest_datagram = self.largest_datagram.max(datagram.bytes.len());
            self.down.push(now, datagram);
        }
        if self.frames.beat(now) {
            self.frame(now)?;
            self.accuracy.judge(self.ship, &truth.recent);
        }
        while let Some(datagram) = self.up.pop(now) {
            self.largest_datagram = self.largest_datagram.max(datagram.bytes.len());
            medium.send(self.port(), datagram);
        }
        Ok(())
    }

    fn frame(&mut self, now: Instant) -> Result<(), DisconnectReason> {
        while let Some(datagram) = self.down.pop(now) {
            self.client.handle_datagram(now, datagram.peer, &datagram.bytes);
        }
        let controls = self.pilot.fly(&mut self.client, now);
        self.client.update(now, controls, |sim| {
            sim.capture(&mut self.scene);
            self.accuracy.predicted(&self.scene);
        });
        while let Some(datagram) = self.client.poll_datagram() {
            self.up.push(now, datagram);
        }
        while let Some(event) = self.client.poll_event() {
            match event {
                ClientEvent::Disconnected(reason) => return Err(reason),
                ClientEvent::Signal(signal) => self.signals.push(signal),
                ClientEvent::Freeze(verdict) => self.verdicts.push(verdict),
                _ => continue,
            }
            self.last_news = now;
        }
        Ok(())
    }
}
