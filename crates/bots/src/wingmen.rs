use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use hitstop_net::{Destination, LinkConditions};
use hitstop_predict::Foresight;
use hitstop_protocol::Name;

use crate::{Swarm, SwarmConfig, SwarmError};

/// Bots that fly beside a player, on a thread of their own. They leave when this is dropped.
pub struct Wingmen {
    recall: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Wingmen {
    pub fn start(
        destination: Destination,
        room: Name,
        count: usize,
    ) -> Result<Wingmen, SwarmError> {
        let mut swarm = Swarm::dial(&SwarmConfig {
            destination,
            bots: count,
            name_prefix: "Wingman".to_owned(),
            room: Some(room),
            agrees_to_pause: true,
            password: None,
            foresight: Foresight::Replica,
            link: LinkConditions::default(),
        })?;
        let (recall, recalled) = mpsc::channel();
        let thread = thread::spawn(move || swarm.fly(|_| recalled.try_recv().is_ok()));
        Ok(Wingmen { recall, thread: Some(thread) })
    }
}

impl Drop for Wingmen {
    /// Waits for their goodbyes. Either call fails only if the thread has ended already.
    fn drop(&mut self) {
        let _ = self.recall.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
