use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Parser, value_parser};
use hitstop_bots::{Report, Swarm, SwarmConfig, SwarmError};
use hitstop_net::{LinkConditions, resolve};
use hitstop_predict::Foresight;
use hitstop_protocol::Name;
use hitstop_server::{Embedded, Settings, password_from_environment, start_logging};
use tracing::level_filters::LevelFilter;

const EXAMPLES: &str = "Examples:
  hitstop-bots --bots 8 --seconds 20                     against a server in this process
  hitstop-bots 127.0.0.1:7777 --bots 32 --seconds 60 --json
  hitstop-bots --bots 4 --seconds 30 --predict --rtt-ms 150 --jitter-ms 30 --loss 0.05

A server's password is read from HITSTOP_PASSWORD.
The exit code is 1 if any bot failed to join or was dropped.";

/// Flies bots on a Hitstop server, and reports what they measured.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Flags {
    /// The server [default: one started in this process]
    #[arg(value_name = "ADDRESS_OR_INVITE")]
    server: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    bots: u16,
    /// How long to fly
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Bots are named PREFIX 1, PREFIX 2 and so on
    #[arg(long, value_name = "PREFIX", default_value = "Bot")]
    name: String,
    /// Join this named room [default: public rooms]
    #[arg(long, value_name = "NAME")]
    room: Option<Name>,
    /// Run the full predicting client, and not only a replica
    #[arg(long)]
    predict: bool,
    /// Added round trip
    #[arg(long, value_name = "N", default_value_t = 0)]
    rtt_ms: u16,
    /// Each datagram's delay varies by up to this much, either way
    #[arg(long, value_name = "N", default_value_t = 0)]
    jitter_ms: u16,
    /// The share of datagrams lost, in each direction
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0, value_parser = fraction)]
    loss: f64,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let span = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    span.filter(|span| !span.is_zero()).ok_or("expected a number of seconds above 0")
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let _logging = start_logging(LevelFilter::WARN);
    match run(&flags) {
        Ok(report) if report.failed + report.dropped == 0 => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("hitstop-bots: {error}");
            let bad_usage = matches!(error.downcast_ref(), Some(SwarmError::Name(..)));
            if bad_usage { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

fn run(flags: &Flags) -> anyhow::Result<Report> {
    let embedded;
    let destination = match &flags.server {
        Some(server) => resolve(server)?,
        None => {
            let max_players = flags.bots.into();
            embedded = Embedded::start(Settings { max_players, ..Settings::new(None, None) })?;
            embedded.destination().clone()
        }
    };
    let invited_room = destination.room.as_deref().map(str::parse).transpose()?;
    let label = destination.label.clone();
    let mut swarm = Swarm::dial(&SwarmConfig {
        destination,
        bots: flags.bots.into(),
        name_prefix: flags.name.clone(),
        room: flags.room.clone().or(invited_room),
        agrees_to_pause: false,
        password: password_from_environment()?,
        foresight: if flags.predict { Foresight::Prediction } else { Foresight::Replica },
        link: LinkConditions {
            round_trip: Duration::from_millis(flags.rtt_ms.into()),
            jitter: Duration::from_millis(flags.jitter_ms.into()),
            loss: flags.loss,
            duplicate: 0.0,
        },
    })?;

    // A short run still waits for every verdict, so that a failure has its reason.
    let start = Instant::now();
    swarm.fly(|swarm| start.elapsed() >= flags.seconds && !swarm.is_dialling());

    let report = swarm.report();
    for (problem, bots) in &report.problems {
        eprintln!("hitstop-bots: {label}: {problem} ({bots} of {} bots)", flags.bots);
    }
    println!("{}", if flags.json { serde_json::to_string(&report)? } else { report.to_string() });
    Ok(report)
}
