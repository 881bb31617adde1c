//! The load tester.
//!
//! ```text
//! swarm, gauge → session → figures → level (judged by thresholds) → capacity → report
//! ```

mod capacity;
mod figures;
mod flags;
mod gauge;
mod level;
mod load_test;
mod progress;
mod report;
mod thresholds;
mod timeline;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use hitstop_bots::machine::raise_open_file_limit;
use hitstop_bots::{Swarm, SwarmConfig};
use hitstop_join::Destination;
use hitstop_predict::SimulationLevel;
use hitstop_relay::{HostAtRelay, RelayChoice};
use hitstop_server::{Logging, password_from_environment};
use tracing::level_filters::LevelFilter;

use crate::capacity::Capacity;
use crate::flags::BotsFlags;
use crate::gauge::{EmbeddedServer, Gauge, Scraper};
use crate::level::{LevelPlan, LoadLevel};
use crate::load_test::LoadTest;
use crate::report::{LoadReport, Setup};

/// File descriptors for everything but the bots' sockets.
const SPARE_DESCRIPTORS: u64 = 256;
/// For each bot's bridge and iroh endpoint.
const RELAY_DESCRIPTORS: u64 = 12;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

fn main() -> ExitCode {
    let flags = BotsFlags::parse();
    let _logging = Logging::start(LevelFilter::WARN, false, None);
    let outcome = run(&flags);
    hitstop_relay::finish();
    match outcome {
        Ok(report) if report.level.held => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("hitstop-bots: {error}");
            if error.is::<BadUsage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

fn run(flags: &BotsFlags) -> anyhow::Result<LoadReport> {
    let FoundServer { destination, relayed, gauge } = find_server(flags)?;
    // A server with addresses of both families takes two sockets a bot.
    let sockets = 2 + if relayed.is_some() { RELAY_DESCRIPTORS } else { 0 };
    raise_open_file_limit(sockets * flags.most_bots() as u64 + SPARE_DESCRIPTORS);
    let config = swarm_config(flags, destination, relayed)?;
    let (setup, has_gauge) = (Setup::new(flags, &config), gauge.is_some());
    let mut load_test =
        LoadTest::new(Swarm::start(config, flags.threads())?, gauge, flags.progress)?;
    if let Some(path) = &flags.report {
        // A path that cannot be written fails now, before the run, and an older report is left as it is.
        OpenOptions::new().append(true).create(true).open(path).map_err(unwritable(path))?;
    }

    let (ramp, length, thresholds) = (flags.ramp, flags.seconds, flags.thresholds);
    let plan = LevelPlan { ramp, settling: Duration::ZERO, length, thresholds };
    let report = if flags.capacity {
        let plan = LevelPlan { thresholds: thresholds.or_healthy(flags.link(), has_gauge), ..plan };
        let capacity = Capacity::find(&mut load_test, flags, plan)?;
        let level = capacity.headline().cloned().unwrap_or_default();
        LoadReport::new(setup, level, Some(capacity), load_test)
    } else {
        let level = LoadLevel::fly(&mut load_test, 0, flags.first_bots(), plan)?;
        LoadReport::new(setup, level, None, load_test)
    };
    publish(&report, flags)?;
    Ok(report)
}

struct FoundServer {
    destination: Destination,
    relayed: Option<HostAtRelay>,
    gauge: Option<Gauge>,
}

fn find_server(flags: &BotsFlags) -> anyhow::Result<FoundServer> {
    let Some(server) = &flags.server else {
        let (server, destination) = EmbeddedServer::start(flags)?;
        let gauge = Some(Gauge::Embedded(server));
        return Ok(FoundServer { destination, relayed: None, gauge });
    };
    if flags.metrics.is_none() && flags.thresholds.need_server_figures() {
        let advice = "a threshold on the server's ticks or cores needs its --metrics address";
        return Err(BadUsage(advice.to_owned()).into());
    }
    let relay = flags.relay.clone().unwrap_or_default().or(RelayChoice::Public);
    let (destination, relayed) = match hitstop_relay::find(server, &relay, &false.into()) {
        Err(error) if error.is_bad_usage() => return Err(BadUsage(error.to_string()).into()),
        found => found?,
    };
    let gauge = flags.metrics.as_deref().map(Scraper::new).map(Gauge::Remote);
    Ok(FoundServer { destination, relayed, gauge })
}

fn swarm_config(
    flags: &BotsFlags,
    destination: Destination,
    relayed: Option<HostAtRelay>,
) -> anyhow::Result<SwarmConfig> {
    let invited_room = destination.room.as_deref().map(str::parse).transpose()?;
    let config = SwarmConfig {
        destination,
        relayed,
        name_prefix: flags.name.clone(),
        room: flags.room.clone().or(invited_room),
        password: password_from_environment()?,
        simulation: if flags.predict {
            SimulationLevel::Prediction
        } else {
            SimulationLevel::Confirmed(Default::default())
        },
        link: flags.link(),
        churn: flags.churn(),
        seed: flags.seed.unwrap_or_default(),
    };
    config.name_of(flags.most_bots()).map_err(|error| BadUsage(error.to_string()))?;
    Ok(config)
}

/// Each output is tried, so that a closed pipe does not cost the file, nor a full disk the summary.
fn publish(report: &LoadReport, flags: &BotsFlags) -> anyhow::Result<()> {
    let written = (flags.report.as_deref())
        .map(|path| fs::write(path, report.to_html()).map_err(unwritable(path)));
    for fault in report.level.faults() {
        eprintln!("hitstop-bots: {}: {fault}", report.setup.server);
    }
    let text = if flags.json {
        report.notes.iter().for_each(|note| eprintln!("hitstop-bots: {note}"));
        serde_json::to_string(report)?
    } else {
        report.to_string()
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(written.unwrap_or(Ok(()))?)
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> BadUsage {
    move |cause| BadUsage(format!("cannot write the report {path:?}: {cause}"))
}
