//! Many bots, each with its own key, socket and connection.
//!
//! | Module | Job |
//! |---|---|
//! | `bot_thread` | A thread, which sleeps until one of its bots has a datagram or a frame due |
//! | `bot` | One bot's comings and goings |
//! | `connection` | One connection, from dialling to its end |
//! | `churn` | When and how a bot departs |
//! | `tally` | What the bots measure |

mod bot;
mod bot_thread;
mod churn;
mod connection;
mod tally;

use std::io;
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_join::Destination;
use hitstop_net::{BindError, LinkConditions, Password};
use hitstop_predict::SimulationLevel;
use hitstop_protocol::{Name, NameError};
use hitstop_relay::HostAtRelay;
use rustix::io::Errno;

use self::bot::Bot;
use self::bot_thread::BotThread;
pub use self::churn::Churn;
pub use self::tally::{BotTally, Census, Timings};

/// The least time between two joins. All at once, they would overflow the server's socket buffer.
const JOIN_SPACING: Duration = Duration::from_millis(2);

#[derive(Clone, Debug)]
pub struct SwarmConfig {
    pub destination: Destination,
    /// For the bots whose plain UDP gets no answer.
    pub relayed: Option<HostAtRelay>,
    /// Each bot's name is this and its number.
    pub name_prefix: String,
    pub room: Option<Name>,
    pub password: Option<Password>,
    pub simulation: SimulationLevel,
    pub link: LinkConditions,
    pub churn: Option<Churn>,
    /// Seeds the links and the churn.
    pub seed: u64,
}

impl SwarmConfig {
    pub fn name_of(&self, number: usize) -> Result<Name, SwarmError> {
        let name = format!("{} {number}", self.name_prefix);
        name.parse().map_err(|cause| SwarmError::Name(name, cause))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SwarmError {
    #[error("cannot name a bot {0:?}: {1}")]
    Name(String, NameError),
    #[error(
        "This process ran out of file descriptors, and each bot needs one; raise the hard limit \
         with `ulimit -n` as root, LimitNOFILE= under systemd, or --ulimit nofile= in Docker."
    )]
    OutOfDescriptors,
    #[error(transparent)]
    Socket(BindError),
    #[error("cannot open a socket for the way through the relay: {0}")]
    Bridge(io::Error),
    #[error("cannot start a thread for the bots: {0}")]
    Thread(io::Error),
}

impl From<BindError> for SwarmError {
    fn from(error: BindError) -> SwarmError {
        match Errno::from_io_error(&error.cause) {
            Some(Errno::MFILE) => SwarmError::OutOfDescriptors,
            _ => SwarmError::Socket(error),
        }
    }
}

/// Bots spread over threads. They say goodbye when it is dropped.
pub struct Swarm {
    config: Arc<SwarmConfig>,
    threads: Vec<BotThread>,
    size: usize,
}

impl Swarm {
    /// With no bots yet.
    pub fn start(config: SwarmConfig, threads: NonZero<usize>) -> Result<Swarm, SwarmError> {
        let threads = (0..threads.get()).map(|_| BotThread::start()).collect::<Result<_, _>>()?;
        Ok(Swarm { config: Arc::new(config), threads, size: 0 })
    }

    /// Adds bots, which dial at even intervals. Returns how long that takes: at least `ramp`.
    pub fn grow_to(&mut self, size: usize, ramp: Duration) -> Result<Duration, SwarmError> {
        let (now, newcomers) = (Instant::now(), size.saturating_sub(self.size) as u32);
        let ramp = ramp.max(JOIN_SPACING * newcomers);
        for turn in 0..newcomers {
            let bot = Bot::new(self.config.clone(), self.size + 1, now + ramp * turn / newcomers)?;
            self.threads[self.size % self.threads.len()].add_bot(bot);
            self.size += 1;
        }
        Ok(ramp)
    }

    /// Every bot says goodbye.
    pub fn dismiss(&mut self) {
        self.threads.iter().for_each(BotThread::dismiss);
        self.size = 0;
    }

    /// What has been measured since the last call, and how the bots stand now.
    pub fn collect(&self) -> (BotTally, Census) {
        let answers: Vec<_> = self.threads.iter().map(BotThread::ask).collect();
        let (mut tally, mut census) = (BotTally::default(), Census::default());
        for answer in answers {
            let (part, count) = answer.recv().expect("a thread of bots has panicked");
            tally.add(&part);
            census = census + count;
        }
        (tally, census)
    }

    pub fn threads(&self) -> usize {
        self.threads.len()
    }
}

impl Drop for Swarm {
    /// The threads then leave side by side, and not in turn.
    fn drop(&mut self) {
        self.dismiss();
    }
}
