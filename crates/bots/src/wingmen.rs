use std::sync::mpsc::{self, Sender, TryRecvError};
use std::thread;

use hitstop_net::{Destination, LinkConditions};
use hitstop_predict::Foresight;

use crate::{Swarm, SwarmConfig, SwarmError};

/// Bots that fly beside a player, on a thread of their own. They leave when this is dropped.
pub struct Wingmen {
    _recall: Sender<()>,
}

impl Wingmen {
    pub fn start(destination: Destination, count: usize) -> Result<Wingmen, SwarmError> {
        let mut swarm = Swarm::dial(&SwarmConfig {
            destination,
            bots: count,
            name_prefix: "Wingman".to_owned(),
            room: None,
            password: None,
            foresight: Foresight::Replica,
            link: LinkConditions::default(),
        })?;
        let (recall, recalled) = mpsc::channel();
        thread::spawn(move || {
            swarm.fly(|_| recalled.try_recv() == Err(TryRecvError::Disconnected))
        });
        Ok(Wingmen { _recall: recall })
    }
}
