//! From a config to a running server, and back down.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use anyhow::ensure;
use hitstop_net::{DEFAULT_PORT, Invite, Socket, StoreError, load_keypair};
use hitstop_server::replay::Archive;
use hitstop_server::{Logging, Service};
use tracing::{error, info, warn};

use crate::admin::{self, Admin, Rules};
use crate::agones::{Agones, Sidecar};
use crate::config::{Config, ListenAddress, LogFormat, LogLevel, misspelt_variables};
use crate::metrics::Metrics;
use crate::signals::Stop;
use crate::state::StateDir;
use crate::{invite, say};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const CHORE_INTERVAL: Duration = Duration::from_secs(1);
const REPLAY_QUOTA_MB: u32 = 1024;
/// A stop ends the process after this long, whatever disk or pipe it is waiting on.
const LONGEST_STOP: Duration = Duration::from_millis(1700);
/// For a drain that a signal or a fleet asks for. The files in deploy/ wait a minute longer.
pub const DRAIN_DEADLINE: Duration = Duration::from_secs(20 * 60);

/// Reads everything that a start would, but opens no port and writes nothing.
pub fn check(config: &Config) -> anyhow::Result<()> {
    config.settings()?;
    let state_dir = config.state_dir()?;
    let own_key = Some(StateDir::key_in(&state_dir)).filter(|path| path.exists());
    config.key_file.clone().or(own_key).map(|path| load_keypair(&path)).transpose()?;
    Rules::open(&state_dir)?;
    invite::public_addresses(config, DEFAULT_PORT)?;
    Sidecar::if_wanted(config)?;
    for (variable, known) in misspelt_variables() {
        eprintln!("hitstop-server: {variable} is not a setting; did you mean {known}?");
    }
    say("the settings are valid");
    Ok(())
}

pub fn host(config: Config) -> anyhow::Result<()> {
    let logging = start_logging(&config);
    let stop = Stop::on_signals()?;
    // A container engine can ask for a drain only by a signal.
    let wants_drain = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGUSR1, wants_drain.clone())?;
    let sidecar = Sidecar::if_wanted(&config)?;
    let mut settings = config.settings()?;
    let state = StateDir::claim(config.state_dir()?)?;
    let keypair = state.keypair(config.key_file.as_deref())?;
    let rules = Rules::open(state.path())?;
    settings.access = rules.access();
    let archive = start_recording(&config, &state)?;
    settings.replays = archive.as_ref().map(Archive::intake);
    let socket = match config.bind {
        Some(ListenAddress(address)) => Socket::bind(address)?,
        None => Socket::bind_everywhere(DEFAULT_PORT)?,
    };
    let (address, fingerprint) = (socket.local_addr(), keypair.public().fingerprint());
    let addresses = invite::addresses(&config, &socket)?;
    let invite = Invite { addresses, fingerprint, room: None, secret: None };
    let mut greeting = format!("listening on {address}\nkey {fingerprint}\ninvite {invite}");

    let metrics = config.metrics.map(Metrics::bind).transpose()?;
    let meter = metrics.as_ref().map_or(Box::new(drop) as _, Metrics::meter);
    let service = Service::start(settings, keypair, socket, config.threads(), meter);
    let admin = Admin::new(service.remote().clone(), rules, invite.clone(), stop.clone());
    let door = admin::listen(state.path(), admin.clone())?;
    if let Some(metrics) = metrics {
        greeting += &format!("\nmetrics on {}", metrics.address);
        metrics.serve(service.remote().clone());
    }
    let agones = sidecar.map(|it| Agones::start(it, service.remote().clone(), invite, &config));
    say(&greeting);
    admin::read_console(admin.clone());
    info!(version = env!("CARGO_PKG_VERSION"), %address, state_dir = ?state.path(), "serving");

    serve(&service, &stop, || {
        admin.lift_expired_bans();
        logging.report_suppressed();
        if wants_drain.swap(false, Ordering::Relaxed) {
            info!("draining, on SIGUSR1");
            service.remote().with_desk(|desk, now| desk.drain(now, now + DRAIN_DEADLINE));
        }
    });
    let has_failed = service.has_failed();
    info!("stopping");
    thread::spawn(move || {
        thread::sleep(LONGEST_STOP);
        process::exit(has_failed.into());
    });
    drop((service, door, archive, agones));
    ensure!(!has_failed, "stopped after a fault; the log has the details");
    Ok(())
}

/// Returns when it is time to stop.
fn serve(service: &Service, stop: &Stop, mut chores: impl FnMut()) {
    let mut chores_due = Instant::now();
    let is_drained = || service.remote().with_desk(|desk, _| desk.is_drained());
    while !stop.is_requested() && !service.has_failed() && !is_drained() {
        if Instant::now() >= chores_due {
            chores_due = Instant::now() + CHORE_INTERVAL;
            chores();
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn start_recording(config: &Config, state: &StateDir) -> Result<Option<Archive>, StoreError> {
    let path = state.path().join("replays");
    let megabytes = config.replay_quota_mb.map_or(REPLAY_QUOTA_MB, |quota| quota.0);
    let start = || Archive::start(&path, u64::from(megabytes) << 20);
    let archive = (config.record == Some(true)).then(start).transpose();
    archive.map_err(|cause| StoreError::Io { path, cause })
}

fn start_logging(config: &Config) -> Logging {
    let level = config.log_level.unwrap_or(LogLevel::Info);
    let logging = Logging::start(level.into(), config.log_format == Some(LogFormat::Json));
    // The usual report goes straight to standard error, where a full pipe would stop the thread.
    panic::set_hook(Box::new(|panic| {
        error!(
            cause = panic.payload_as_str(),
            at = panic.location().map(ToString::to_string),
            "panic"
        );
    }));
    for (variable, known) in misspelt_variables() {
        warn!(variable, "this is not a setting; did you mean {known}?");
    }
    logging
}
