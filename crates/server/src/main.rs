use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use clap::{Parser, Subcommand, value_parser};
use directories::ProjectDirs;
use hitstop_net::{DEFAULT_PORT, Invite, Socket, StoreError, load_or_create_keypair};
use hitstop_protocol::MAX_SHIPS;
use hitstop_server::{
    ContentDirError, MOST_HORDE, Service, Settings, export_content, load_content,
    password_from_environment, start_logging,
};
use tracing::level_filters::LevelFilter;

const EXAMPLES: &str = "Examples:
  hitstop-server                                 listen on UDP port 7777
  HITSTOP_PASSWORD=swordfish hitstop-server      ask players for a password
  hitstop-server --bind 127.0.0.1:0 --seed 7     this machine only, on a free port
  hitstop-server export-content mine             write the content files, to edit
  hitstop-server --content mine                  host with them; players need nothing";

/// Hosts games of Hitstop.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Flags {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value_t = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    bind: SocketAddr,
    /// Where the server keeps its key [default: the user's data folder]
    #[arg(long, value_name = "DIR")]
    state_dir: Option<PathBuf>,
    /// The first room's seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Players in one room
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u8).range(1..=MAX_SHIPS as i64))]
    room_size: u8,
    /// Players in all rooms together
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u16).range(1..))]
    max_players: u16,
    /// For load: keep this many enemies alive in each room, instead of a run
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MOST_HORDE)))]
    horde: Option<u32>,
    /// A folder of content files that override the built-in ones
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write the built-in content files into a folder
    ExportContent {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let _logging = start_logging(LevelFilter::INFO);
    match run(flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hitstop-server: {error}");
            if error.is::<StoreError>() || error.is::<ContentDirError>() {
                ExitCode::from(2)
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

fn run(flags: Flags) -> anyhow::Result<()> {
    if let Some(Command::ExportContent { folder }) = &flags.command {
        return Ok(export_content(folder)?);
    }
    let settings = Settings {
        content: load_content(flags.content.as_deref())?,
        password: password_from_environment()?,
        room_size: flags.room_size,
        max_players: flags.max_players.into(),
        ..Settings::new(flags.seed, flags.horde)
    };
    let default_dir = || Some(ProjectDirs::from("", "", "hitstop-server")?.data_dir().to_owned());
    let state_dir = (flags.state_dir.or_else(default_dir))
        .context("this user has no home folder; choose a state folder with --state-dir")?;
    let socket = Socket::bind(flags.bind)?;
    let keypair = load_or_create_keypair(&state_dir.join("server.key"))?;

    let stop = Arc::new(AtomicBool::new(false));
    let stop_on_signal = stop.clone();
    ctrlc::set_handler(move || stop_on_signal.store(true, Ordering::Relaxed))?;

    let (address, fingerprint) = (socket.local_addr(), keypair.public().fingerprint());
    let mut greeting = format!("listening on {address}\nkey {fingerprint}");
    if !address.ip().is_unspecified() {
        greeting += &format!(
            "\ninvite {}",
            Invite { addresses: vec![address], fingerprint, room: None, secret: None }
        );
    }
    // In one write, so that a script may stop reading after the first line.
    print!("{}", greeting + "\n");
    let workers = std::thread::available_parallelism()?;
    let service = Service::start(settings, keypair, socket, workers, Box::new(drop));
    while !stop.load(Ordering::Relaxed) && !service.has_failed() {
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}
