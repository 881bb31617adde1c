//! From a config to a running server, and back down.

use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use anyhow::ensure;
use hitstop_join::{DEFAULT_PORT, StoreError, load_keypair};
use hitstop_net::{Bridge, Socket};
use hitstop_protocol::GameMode;
use hitstop_relay::RelayHost;
use hitstop_replay::Archive;
use tracing::{error, info, warn};

use crate::dedicated::access::{ClockReading, Rules, StateFiles};
use crate::dedicated::admin::{self, Admin};
use crate::dedicated::agones::{Agones, Sidecar};
use crate::dedicated::code_file::CodeFile;
use crate::dedicated::config::{
    Config, ListenAddress, LogFormat, LogLevel, Origin, misspelt_variables,
};
use crate::dedicated::invite::Inviter;
use crate::dedicated::metrics::Metrics;
use crate::dedicated::room_files::RoomFiles;
use crate::dedicated::signals::Signals;
use crate::dedicated::state::StateDir;
use crate::dedicated::{invite, say};
use crate::{Logging, Service, SpanFileError};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const CHORE_INTERVAL: Duration = Duration::from_secs(1);
const REPLAY_QUOTA_MB: u32 = 1024;
/// A stop ends the process after this long, whatever disk or pipe it is waiting on.
const MAX_STOP: Duration = Duration::from_millis(1700);
/// For a drain that a signal or a fleet asks for. The files in deploy/ wait a minute longer.
pub const DRAIN_DEADLINE: Duration = Duration::from_secs(20 * 60);

/// Reads everything that a start would, but opens no port and writes nothing.
pub fn check(config: &Config) -> anyhow::Result<()> {
    for entry in &config.settings()?.content.unused {
        eprintln!("hitstop-server: {entry}");
    }
    let state_dir = config.state_dir()?;
    let own_key = Some(StateDir::key_in(&state_dir)).filter(|path| path.exists());
    config.key_file.clone().or(own_key).map(|path| load_keypair(&path)).transpose()?;
    config.relay().map(|_| CodeFile::open(&state_dir)).transpose()?;
    RoomFiles::open(&state_dir).1.iter().for_each(|error| eprintln!("hitstop-server: {error}"));
    Rules::open(StateFiles(state_dir), ClockReading::now())?;
    invite::check_names(config)?;
    Sidecar::if_wanted(config)?;
    for (variable, known) in misspelt_variables() {
        eprintln!("hitstop-server: {variable} is not a setting; did you mean {known}?");
    }
    say("the settings are valid");
    Ok(())
}

pub fn host(origin: &Origin, spans: Option<&Path>) -> anyhow::Result<()> {
    let config = origin.load()?;
    let logging = start_logging(&config, spans)?;
    let signals = Signals::listen()?;
    let sidecar = Sidecar::if_wanted(&config)?;
    let mut settings = config.settings()?;
    let state = StateDir::claim(config.state_dir()?)?;
    let keypair = state.keypair(config.key_file.as_deref())?;
    let mut rules = Rules::open(StateFiles(state.path().to_owned()), ClockReading::now())?;
    if let Err(error) = rules.save() {
        warn!(%error, "the access rules hold, but are not all in their file");
    }
    settings.access = rules.access(ClockReading::now());
    config.remember(state.path());
    let (room_files, errors) = RoomFiles::open(state.path());
    errors.iter().for_each(|error| warn!(%error, "a saved run cannot be resumed"));
    // A horde has no levels to go on with, so the files are left for a later start.
    let room_files = Some(room_files).filter(|_| settings.mode == GameMode::Run);
    settings.saved_rooms = room_files.iter().flat_map(RoomFiles::rooms).collect();
    let saved_rooms = settings.saved_rooms.len();
    let has_password = settings.password.is_some();
    let archive = start_recording(&config, &state)?;
    settings.replays = archive.as_ref().map(Archive::handle);
    let mut code_file = config.relay().map(|_| CodeFile::open(state.path())).transpose()?;
    let (socket, bridge) = bind(&config)?;
    let (address, fingerprint) = (socket.local_addr(), keypair.public().fingerprint());
    let metrics = config.metrics.map(Metrics::bind).transpose()?;
    let meter = metrics.as_ref().map_or(Box::new(drop) as _, Metrics::meter);
    let service = Service::start(settings, keypair, socket, config.threads(), meter);
    let room_saver = room_files.map(|files| files.keep_saving(service.remote().clone()));
    let mut inviter = Inviter {
        public: config.public_address.clone(),
        relay: Weak::new(),
        fingerprint,
        remote: service.remote().clone(),
    };
    let relay = config.relay().zip(bridge).and_then(|(choice, bridge)| {
        let stored = code_file.as_ref()?.stored;
        RelayHost::start(choice, stored, bridge.into(), inviter.clone()).map(Arc::new)
    });
    inviter.relay = relay.as_ref().map_or(Weak::new(), Arc::downgrade);
    let mut announce_code = || code_file.as_mut()?.announce(relay.as_ref()?);
    let invite = inviter.invite();
    inviter.warn_of_trouble(&config);
    let mut greeting = format!("listening on {address}\nkey {fingerprint}\ninvite {invite}");
    announce_code().iter().for_each(|line| greeting += &format!("\n{line}"));
    let admin = Admin::new(inviter.clone(), rules, origin.clone(), state.path(), signals.clone());
    let admin = Arc::new(admin);
    let control_socket = admin::listen(state.path(), admin.clone())?;
    if let Some(metrics) = metrics {
        greeting += &format!("\nmetrics on {}", metrics.address);
        metrics.serve(service.remote().clone());
    }
    let agones = sidecar.map(|it| Agones::start(it, service.remote().clone(), invite, &config));
    say(&greeting);
    admin::read_console(admin.clone());
    admin::keep_up(admin, signals.clone());
    let config_file = config.file.as_ref().map(tracing::field::debug);
    info!(version = env!("CARGO_PKG_VERSION"), %address, state_dir = ?state.path(), config_file, has_password, saved_rooms, "serving");

    serve(&service, &signals, || {
        logging.report_suppressed();
        if let Some(line) = announce_code() {
            say(&format!("{line}\ninvite {}", inviter.invite()));
        }
        if signals.take_drain() {
            info!("draining, on SIGUSR1");
            service
                .remote()
                .with_sessions(|sessions, now| sessions.drain(now, now + DRAIN_DEADLINE));
        }
    });
    let has_failed = service.has_failed();
    info!("stopping");
    thread::spawn(move || {
        thread::sleep(MAX_STOP);
        process::exit(has_failed.into());
    });
    drop((service, room_saver, relay, control_socket, archive, agones));
    hitstop_relay::finish();
    ensure!(!has_failed, "stopped after a fault; the log has the details");
    Ok(())
}

/// Also returns the far end of the socket's bridge, if there is to be a relay.
fn bind(config: &Config) -> anyhow::Result<(Socket, Option<Bridge>)> {
    let socket = match config.bind {
        Some(ListenAddress(address)) => Socket::bind(address)?,
        None => Socket::bind_everywhere(DEFAULT_PORT)?,
    };
    Ok(match config.relay().map(|_| Bridge::pair()).transpose()? {
        Some((near, far)) => (socket.with_bridge(near), Some(far)),
        None => (socket, None),
    })
}

/// Returns when it is time to stop.
fn serve(service: &Service, signals: &Signals, mut chores: impl FnMut()) {
    let mut chores_due = Instant::now();
    let is_drained = || service.remote().with_sessions(|sessions, _| sessions.is_drained());
    while !signals.is_stop_requested() && !service.has_failed() && !is_drained() {
        if Instant::now() >= chores_due {
            chores_due = Instant::now() + CHORE_INTERVAL;
            chores();
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn start_recording(config: &Config, state: &StateDir) -> Result<Option<Archive>, StoreError> {
    let path = state.path().to_owned();
    let megabytes = config.replay_quota_mb.map_or(REPLAY_QUOTA_MB, |quota| quota.0);
    let start = || Archive::start(&path, u64::from(megabytes) << 20);
    let archive = (config.record == Some(true)).then(start).transpose();
    archive.map_err(|cause| StoreError::Io { path, cause })
}

fn start_logging(config: &Config, spans: Option<&Path>) -> Result<Logging, SpanFileError> {
    let level = config.log_level.unwrap_or(LogLevel::Info);
    let logging = Logging::start(level.into(), config.log_format == Some(LogFormat::Json), spans)?;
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
    Ok(logging)
}
