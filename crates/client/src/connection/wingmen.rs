//! Bots that fly beside a player.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use hitstop_clock::Metronome;
use hitstop_join::Destination;
use hitstop_pilot::Pilot;
use hitstop_predict::{ClientConfig, SimulationLevel, UdpClient};
use hitstop_protocol::{ClassChoice, Name, TICKS_PER_SECOND};

/// They have a thread of their own, and leave when this is dropped.
pub struct Wingmen {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Wingmen {
    pub fn start(destination: &Destination, room: &Name, count: u8) -> anyhow::Result<Wingmen> {
        let level = SimulationLevel::Confirmed(Default::default());
        let mut bots = Vec::new();
        for number in 1..=count {
            let name = format!("Wingman {number}").parse()?;
            let mut connection = UdpClient::dial(ClientConfig {
                room: Some(room.clone()),
                class: ClassChoice::Varied,
                is_wingman: true,
                ..ClientConfig::guest(destination.clone(), name, level.clone())
            })?;
            connection.client.set_ready(true);
            bots.push((connection, Pilot::new(Instant::now())));
        }
        let (stop, stopped) = mpsc::channel();
        let thread =
            thread::Builder::new().name("wingmen".to_owned()).spawn(move || fly(bots, &stopped))?;
        Ok(Wingmen { stop, thread: Some(thread) })
    }
}

fn fly(mut bots: Vec<(UdpClient, Pilot)>, stopped: &Receiver<()>) {
    let mut frames = Metronome::per_second(TICKS_PER_SECOND, Instant::now());
    while stopped.try_recv() == Err(TryRecvError::Empty) {
        let now = Instant::now();
        if frames.beat(now) {
            for (connection, pilot) in &mut bots {
                let controls = pilot.fly(&mut connection.client, now);
                connection.frame(now, controls);
                while connection.client.poll_event().is_some() {}
            }
        }
        // On Windows no other wait is finer than 16 ms.
        thread::sleep(frames.next_beat().saturating_duration_since(Instant::now()));
    }
}

impl Drop for Wingmen {
    fn drop(&mut self) {
        // Either fails only after a panic on that thread, which has been reported there.
        let _ = (self.stop.send(()), self.thread.take().map(JoinHandle::join));
    }
}
