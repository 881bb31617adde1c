use std::sync::Arc;
use std::time::Instant;

use hitstop_net::{Destination, LinkConditions};
use hitstop_predict::Foresight;
use hitstop_protocol::Name;

use crate::swarm::{Bot, Crew};
use crate::{SwarmConfig, SwarmError};

/// Bots that fly beside a player, on a thread of their own. They leave when this is dropped.
pub struct Wingmen {
    _crew: Crew,
}

impl Wingmen {
    pub fn start(
        destination: Destination,
        room: Name,
        count: usize,
    ) -> Result<Wingmen, SwarmError> {
        let config = Arc::new(SwarmConfig {
            destination,
            name_prefix: "Wingman".to_owned(),
            room: Some(room),
            are_wingmen: true,
            password: None,
            foresight: Foresight::Confirmed(Default::default()),
            link: LinkConditions::default(),
            churn: None,
            seed: 0,
        });
        let crew = Crew::start()?;
        for number in 1..=count {
            let mut bot = Bot::new(config.clone(), number, Instant::now())?;
            bot.dial(Instant::now())?;
            crew.enlist(bot);
        }
        Ok(Wingmen { _crew: crew })
    }
}
