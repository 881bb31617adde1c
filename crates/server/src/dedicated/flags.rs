use std::env;
use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::dedicated::config::{Config, variable_of};
use crate::dedicated::{admin, verify};

const EXAMPLES: &str = "Examples:
  hitstop-server                                 listen on UDP port 7777, and print an invite
  HITSTOP_PASSWORD=swordfish hitstop-server      ask players for a password
  hitstop-server --public-address 192.0.2.7      behind NAT or in a container
  hitstop-server init                            write the config file that it will find by itself
  hitstop-server --config server.toml --check    check another without starting
  hitstop-server ctl players                     ask the running server
  hitstop-server --bind 127.0.0.1:0 --seed 7     this machine only, on a free port

A flag outranks its variable, which outranks the config file.";

/// Hosts games of Hitstop.
#[derive(Parser)]
#[command(name = "hitstop-server", version, after_help = EXAMPLES)]
pub struct ServerFlags {
    /// A TOML file whose keys are the names of these flags, as in room_size [default: the one from `init`]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Check the settings and the files that they name, and exit
    #[arg(long)]
    pub check: bool,
    /// Write how long each tick and snapshot took to this file, for ui.perfetto.dev
    #[arg(long, value_name = "FILE.json")]
    pub spans: Option<PathBuf>,
    #[command(flatten)]
    settings: Config,
    #[command(subcommand)]
    pub command: Option<ServerCommand>,
}

#[derive(Subcommand)]
pub enum ServerCommand {
    /// Administer the server that is running with this state folder
    #[command(after_help = admin::EXAMPLES)]
    Ctl {
        #[command(subcommand)]
        command: admin::AdminCommand,
    },
    /// Ask any server for its name, version and players
    #[command(after_help = "Example:\n  hitstop-server status play.example.org")]
    Status {
        /// A host, host:port or an invite
        address: String,
        #[arg(long)]
        json: bool,
    },
    /// Run a replay again, and check that it comes out the same
    #[command(after_help = verify::EXAMPLES)]
    Verify(verify::VerifyFlags),
    /// Write the config file that a server reads when it is given none, and print its path
    Init,
    /// Print a systemd unit that runs this program as this user, with the same key and settings
    #[cfg(target_os = "linux")]
    SystemdUnit,
    /// Print a config file that explains every setting
    DefaultConfig,
    /// Write a new server key, for --key-file
    Keygen { file: PathBuf },
    /// Write the built-in content files into a folder
    ExportContent {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl ServerFlags {
    /// Exits on bad usage. The matches say which settings were given, and so outrank the file's.
    pub fn read() -> (ServerFlags, ArgMatches) {
        let mut command = ServerFlags::command().mut_args(with_variable);
        let parsed = command.try_get_matches_from_mut(env::args_os());
        let parsed = parsed.and_then(|it| Ok((ServerFlags::from_arg_matches(&it)?, it)));
        parsed.unwrap_or_else(|error| blame_variable(error, &command).exit())
    }
}

/// An empty variable counts as unset, which is how Compose and its like pass on one that is.
fn with_variable(flag: Arg) -> Arg {
    let variable = variable_of(flag.get_id().as_str());
    let is_blank = env::var_os(&variable).is_some_and(|value| value.is_empty());
    if is_blank || flag.get_id() == "check" { flag } else { flag.env(&*variable.leak()) }
}

/// clap names only the flag, even when the value came from its variable.
fn blame_variable(mut error: clap::Error, command: &clap::Command) -> clap::Error {
    let (culprit, value) =
        (error.get(ContextKind::InvalidArg), error.get(ContextKind::InvalidValue));
    let flag =
        command.get_arguments().find(|it| culprit == Some(&ContextValue::String(it.to_string())));
    let variable = flag.and_then(Arg::get_env).filter(|variable| {
        value.is_some_and(|value| {
            env::var(variable).is_ok_and(|set| set.contains(&value.to_string()))
        })
    });
    if let Some(variable) = variable {
        error.insert(ContextKind::InvalidArg, ContextValue::String(variable.display().to_string()));
    }
    error
}
