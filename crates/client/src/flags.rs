use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, Parser, Subcommand, value_parser};
use directories::ProjectDirs;
use hitstop_protocol::{MAX_SHIPS, Name};
use hitstop_server::MOST_HORDE;

const EXAMPLES: &str = "Examples:
  hitstop                                play alone
  hitstop solo --bots 3                  play with three wingmen
  hitstop join 192.0.2.7 --name Ada      play on a server";

const SOLO_EXAMPLES: &str = "Examples:
  hitstop solo --bots 3 --seed 7         three wingmen, in the same arena every time
  hitstop solo --ship anvil              fly the ship that is built to ram
  hitstop solo --content my-mod          try out edited content
  hitstop solo --horde 3000              see how this machine copes with a horde";

const JOIN_EXAMPLES: &str = "Examples:
  hitstop join 192.0.2.7:7777 --name Ada              any public room
  hitstop join play.example.org --room friends        a room of your own
  HITSTOP_PASSWORD=swordfish hitstop join 192.0.2.7   a server with a password";

/// Online co-op space combat in which impacts freeze time.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Flags {
    /// Where your key and the keys of known servers are kept [default: the user's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a run on this machine
    #[command(after_help = SOLO_EXAMPLES)]
    Solo(SoloFlags),
    /// Play on a server
    #[command(after_help = JOIN_EXAMPLES)]
    Join(JoinFlags),
}

#[derive(Args, Default)]
pub struct SoloFlags {
    /// Bots that fly beside you
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=MAX_SHIPS as i64 - 1))]
    pub bots: u8,
    /// Decides the arena and the enemies [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep this many enemies alive, instead of playing the levels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MOST_HORDE)))]
    pub horde: Option<u32>,
    /// The ship to fly: kestrel, anvil, wisp or bastion, unless the content differs [default: the first]
    #[arg(long, value_name = "NAME")]
    pub ship: Option<Name>,
    /// Play with the content files in this folder; `hitstop-server export-content` writes a set
    #[arg(long, value_name = "DIR")]
    pub content: Option<PathBuf>,
}

#[derive(Args)]
pub struct JoinFlags {
    /// A host, host:port or an invite
    #[arg(value_name = "ADDRESS_OR_INVITE")]
    pub server: String,
    /// What other players see above your ship [default: Pilot]
    #[arg(long)]
    pub name: Option<Name>,
    /// The room to join [default: the invite's, or the first public room with a seat]
    #[arg(long, value_name = "NAME")]
    pub room: Option<Name>,
    /// The ship to fly: kestrel, anvil, wisp or bastion, unless the content differs [default: the first]
    #[arg(long, value_name = "NAME")]
    pub ship: Option<Name>,
    /// Trust the server even if its key has changed since your last visit
    #[arg(long)]
    pub accept_new_key: bool,
}

impl Flags {
    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        let default = || Some(ProjectDirs::from("", "", "hitstop")?.data_dir().to_owned());
        (self.data_dir.clone().or_else(default))
            .context("this user has no home folder; choose a data folder with --data-dir")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parses(line: &str) -> bool {
        Flags::try_parse_from(line.split(' ')).is_ok()
    }

    #[test]
    fn the_bots_must_leave_a_seat_for_the_player() {
        assert!(parses("hitstop solo --bots 31"));
        assert!(!parses("hitstop solo --bots 32"));
    }

    #[test]
    fn the_data_folder_may_stand_on_either_side_of_the_command() {
        assert!(parses("hitstop --data-dir here join 127.0.0.1"));
        assert!(parses("hitstop join 127.0.0.1 --data-dir here"));
    }
}
