use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::{Parser, value_parser};
use hitstop_bots::Churn;
use hitstop_net::LinkConditions;
use hitstop_protocol::{MAX_HORDE, MAX_SHIPS, Name};
use hitstop_relay::RelayChoice;
use hitstop_sim::Content;

use crate::thresholds::Thresholds;

const EXAMPLES: &str = "Examples:
  hitstop-bots --bots 8 --seconds 20                     against a server in this process
  hitstop-bots --capacity --horde 300                    how many players does this machine hold?
  hitstop-bots 127.0.0.1:7777 --bots 32 --seconds 60 --json
  hitstop-bots HOST --bots 200 --ramp 20 --seconds 600 --churn 60 --metrics HOST:9100 --report load.html
  hitstop-bots HOST --bots 64 --max-gap-ms 100 --min-snapshots 28
  hitstop-bots --bots 4 --seconds 30 --predict --rtt-ms 150 --jitter-ms 30 --loss 0.05

A server's password is read from HITSTOP_PASSWORD. Ctrl-C ends the run early, with its report.
The exit code is 1 if any bot failed to join or was dropped, nobody fought, or a threshold broke.
With --capacity it is 1 only if no level held.";

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const LOAD: &str = "Load";
const LINK: &str = "Link";
const EMBEDDED: &str = "The server in this process";
const OUTPUT: &str = "Output";

/// Flies bots on a Hitstop server, and reports what they measured.
#[derive(Parser)]
#[command(name = "hitstop-bots", version, after_help = EXAMPLES)]
pub struct BotsFlags {
    /// The server [default: one started in this process]
    #[arg(value_name = "ADDRESS_INVITE_OR_CODE")]
    pub server: Option<String>,
    /// The only relay to use, or "off" [default: the one that the code or the invite names]
    #[arg(long, value_name = "URL", env = "HITSTOP_RELAY")]
    pub relay: Option<RelayChoice>,

    /// How many to fly [default: 4; with --capacity, 16 at first]
    #[arg(long, help_heading = LOAD, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    bots: Option<u16>,
    /// How long to fly after the ramp and the first hit; with --capacity, at each level
    #[arg(long, help_heading = LOAD, value_name = "S", default_value = "10", value_parser = seconds)]
    pub seconds: Duration,
    /// Spread the joins over this many seconds, which the rates and percentiles leave out
    #[arg(long, help_heading = LOAD, value_name = "S", default_value = "0", value_parser = within_a_day)]
    pub ramp: Duration,
    /// Raise the load until a threshold breaks, and report the last level that held
    #[arg(long, help_heading = LOAD)]
    pub capacity: bool,
    /// The highest level that --capacity tries
    #[arg(long, help_heading = LOAD, value_name = "N", default_value_t = 4096, requires = "capacity",
        value_parser = value_parser!(u16).range(1..))]
    max_bots: u16,
    /// Each bot departs after this many seconds on average, and is replaced or comes back
    #[arg(long, help_heading = LOAD, value_name = "S", value_parser = stay)]
    churn: Option<Duration>,
    /// The share of departures that are crashes, after which the bot rejoins with the same key
    #[arg(long, help_heading = LOAD, value_name = "FRACTION", default_value_t = 0.3, requires = "churn",
        value_parser = fraction)]
    crashes: f64,
    /// The share of crashes after which a stranger comes instead, while the server holds the old seat
    #[arg(long, help_heading = LOAD, value_name = "FRACTION", default_value_t = 0.0, requires = "churn",
        value_parser = fraction)]
    abandons: f64,
    /// Run the full predicting client, and not a light one
    #[arg(long, help_heading = LOAD)]
    pub predict: bool,
    /// Bots are named PREFIX 1, PREFIX 2 and so on
    #[arg(long, help_heading = LOAD, value_name = "PREFIX", default_value = "Bot")]
    pub name: String,
    /// Join this named room [default: public rooms]
    #[arg(long, help_heading = LOAD, value_name = "NAME")]
    pub room: Option<Name>,
    /// Threads for the bots [default: one for each core]
    #[arg(long, help_heading = LOAD, value_name = "N")]
    threads: Option<NonZero<u8>>,
    /// Seeds the churn, the links and the server in this process
    #[arg(long, help_heading = LOAD, value_name = "N")]
    pub seed: Option<u64>,

    /// Added round trip
    #[arg(long, help_heading = LINK, value_name = "N", default_value_t = 0)]
    rtt_ms: u16,
    /// Each datagram's delay varies by up to this much, either way
    #[arg(long, help_heading = LINK, value_name = "N", default_value_t = 0)]
    jitter_ms: u16,
    /// The share of datagrams lost, in each direction
    #[arg(long, help_heading = LINK, value_name = "FRACTION", default_value_t = 0.0, value_parser = fraction)]
    loss: f64,

    /// Keep this many enemies alive in each room [default: the real run]
    #[arg(long, help_heading = EMBEDDED, value_name = "N", conflicts_with = "server",
        value_parser = value_parser!(u32).range(..=i64::from(MAX_HORDE)))]
    pub horde: Option<u32>,
    /// Start each run at this level, with the level-ups that it would have by then [default: 1]
    #[arg(long, help_heading = EMBEDDED, value_name = "N", conflicts_with_all = ["server", "horde"],
        value_parser = value_parser!(u8).range(1..=Content::built_in().levels.len() as i64))]
    pub level: Option<u8>,
    /// Players in each room [default: 8]
    #[arg(long, help_heading = EMBEDDED, value_name = "N", conflicts_with = "server",
        value_parser = value_parser!(u8).range(1..=MAX_SHIPS as i64))]
    pub room_size: Option<u8>,

    /// Print the report as JSON
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    /// Also write it as one HTML file, with charts
    #[arg(long, help_heading = OUTPUT, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// The server's metrics address, for its tick time, overruns, CPU and memory
    #[arg(long, help_heading = OUTPUT, value_name = "ADDR", requires = "server")]
    pub metrics: Option<String>,
    /// Print a plain line of progress every 5 seconds [default: a live one, on a terminal]
    #[arg(long, help_heading = OUTPUT)]
    pub progress: bool,

    #[command(flatten, next_help_heading = "Thresholds")]
    pub thresholds: Thresholds,
}

impl BotsFlags {
    pub fn first_bots(&self) -> usize {
        self.bots.unwrap_or(if self.capacity { self.max_bots.min(16) } else { 4 }).into()
    }

    pub fn most_bots(&self) -> usize {
        self.first_bots().max(if self.capacity { self.max_bots.into() } else { 0 })
    }

    pub fn threads(&self) -> NonZero<usize> {
        let threads = self.threads.map_or_else(cores, NonZero::from);
        NonZero::new(self.most_bots()).map_or(threads, |bots| threads.min(bots))
    }

    pub fn churn(&self) -> Option<Churn> {
        let BotsFlags { crashes, abandons, .. } = *self;
        self.churn.map(|mean_stay| Churn { mean_stay, crashes, abandons })
    }

    pub fn link(&self) -> LinkConditions {
        LinkConditions {
            round_trip: Duration::from_millis(self.rtt_ms.into()),
            jitter: Duration::from_millis(self.jitter_ms.into()),
            loss: self.loss,
            duplicate: 0.0,
        }
    }
}

pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

fn span(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    span(text).filter(|span| !span.is_zero()).ok_or("expected a number of seconds above 0")
}

fn within_a_day(text: &str) -> Result<Duration, &'static str> {
    span(text).filter(|&span| span <= DAY).ok_or("expected a number of seconds up to 86400")
}

fn stay(text: &str) -> Result<Duration, &'static str> {
    seconds(text).and(within_a_day(text))
}

pub fn fraction(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a number from 0 to 1")
}

pub fn amount(text: &str) -> Result<f64, &'static str> {
    let amount = text.parse().ok().filter(|amount| (0.0..f64::INFINITY).contains(amount));
    amount.ok_or("expected a number, 0 or above")
}
