//! The dedicated server: everything around the library's [`Service`](crate::Service) that an
//! operator touches.
//!
//! | Module | Job |
//! |---|---|
//! | `flags`, `config` | The command line, the environment and the config file |
//! | `hosting` | From a config to a running server, and back down |
//! | `state`, `signals` | The state folder, and being told to stop |
//! | `invite`, `code_file` | What to hand out to players |
//! | `access` | Bans, the allow list and mutes, and the files that keep them |
//! | `room_files` | The runs in progress, kept for the next start |
//! | `unit` | A systemd unit for this installation |
//! | `admin` | Commands, from the console and from `ctl` |
//! | `metrics`, `agones` | What Prometheus and a fleet are told |
//! | `status` | Asking any server how it stands |
//! | `verify` | Running a replay again |

mod access;
mod admin;
mod agones;
mod code_file;
mod config;
mod flags;
mod hosting;
mod invite;
mod metrics;
mod room_files;
mod signals;
mod state;
mod status;
#[cfg(target_os = "linux")]
mod unit;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use hitstop_join::{ResolveError, StoreError, load_or_create_keypair, replace_file};

use self::config::{BadInput, Origin};
use self::flags::{ServerCommand, ServerFlags};
use crate::{ContentDirError, export_content};

const BAD_USAGE: u8 = 2;

/// The whole program.
pub fn main() -> ExitCode {
    let (flags, matches) = ServerFlags::read();
    match run(flags, &Origin::find(matches)) {
        Ok(code) => code,
        Err(error) => {
            let _ = writeln!(io::stderr(), "hitstop-server: {error}");
            if is_bad_usage(&error) { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

fn run(flags: ServerFlags, origin: &Origin) -> anyhow::Result<ExitCode> {
    match flags.command {
        None if flags.check => hosting::check(&origin.load()?)?,
        None => hosting::host(origin, flags.spans.as_deref())?,
        Some(ServerCommand::Init) => init()?,
        #[cfg(target_os = "linux")]
        Some(ServerCommand::SystemdUnit) => say(&unit::text(origin)?),
        Some(ServerCommand::Ctl { command }) => return admin::ask(&origin.state_dir()?, &command),
        Some(ServerCommand::Status { address, json }) => status::show(&address, json)?,
        Some(ServerCommand::Verify(flags)) => return verify::run(&flags),
        Some(ServerCommand::DefaultConfig) => say(config::DEFAULT_FILE.trim_end()),
        Some(ServerCommand::Keygen { file }) if file.exists() => {
            return Err(BadInput(format!("{} exists already, and is kept", file.display())).into());
        }
        Some(ServerCommand::Keygen { file }) => {
            say(&format!("key {}", load_or_create_keypair(&file)?.public().fingerprint()));
        }
        Some(ServerCommand::ExportContent { folder }) => export_content(&folder)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// A file that is there already is kept.
fn init() -> anyhow::Result<()> {
    let path = config::standard_file()
        .ok_or(BadInput("this user has no home folder; use --config".into()))?;
    if path.symlink_metadata().is_err() {
        replace_file(&path, config::DEFAULT_FILE)?;
    }
    say(&path.to_string_lossy());
    Ok(())
}

/// In one write, so that a script may stop reading after the first line; the server does not mind.
fn say(text: &str) {
    let _ = io::stdout().write_all(format!("{text}\n").as_bytes());
}

fn is_bad_usage(error: &anyhow::Error) -> bool {
    error.is::<BadInput>()
        || error.is::<StoreError>()
        || error.is::<ContentDirError>()
        || error.downcast_ref().is_some_and(ResolveError::is_bad_usage)
}
