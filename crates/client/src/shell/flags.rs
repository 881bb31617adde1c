use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, value_parser};
use directories::ProjectDirs;
use hitstop_protocol::{
    Difficulty, MAX_DANGER, MAX_HORDE, MAX_WINGMEN, Name, OptionChanges, PicksPause, RunMode,
};
use hitstop_relay::RelayChoice;
use hitstop_server::word_parser;

use crate::connection::LocalEnv;

const EXAMPLES: &str = "Examples:
  hitstop                                the title screen
  hitstop solo --bots 3                  straight into a run, with three wingmen
  hitstop host --name Ada                open a lobby, and print its code and invite
  hitstop join K7QM-2XPD-9WTA            join a friend by their code
  hitstop join 192.0.2.7 --name Ada      play on a server
  hitstop watch game.replay              play a replay";

const HOST_EXAMPLES: &str = "Examples:
  hitstop host --name Ada                a lobby on UDP port 7777, or a free one
  hitstop host --relay https://relay.example.org    through a relay of your own
  hitstop host --bind [::]:9000          on another port
  hitstop host --public-address 192.0.2.7    with a port that you have forwarded by hand
  hitstop host --bind 127.0.0.1:0        for this machine only";

const SOLO_EXAMPLES: &str = "Examples:
  hitstop solo --bots 3 --seed 7         three wingmen, in the same arena every time
  hitstop solo --ship anvil              fly the ship that is built to ram
  hitstop solo --mode daily --danger 2   today's seed, with two more rules
  hitstop solo --content my-mod          try out edited content
  hitstop solo --horde 3000              see how this machine copes with a horde";

const JOIN_EXAMPLES: &str = "Examples:
  hitstop join K7QM-2XPD-9WTA                         a friend's game, by its code
  hitstop join 192.0.2.7:7777 --name Ada              any public room
  hitstop join play.example.org --room friends        a room of your own
  HITSTOP_PASSWORD=swordfish hitstop join 192.0.2.7   a server with a password";

const WATCH_EXAMPLES: &str = "Example:
  hitstop watch game.replay

Keys:
  Space               pause                 Up, Down      speed
  Left, Right         5 seconds             Tab           follow the next ship
  PageUp, PageDown    a minute              Home, End     the start, the end
  Comma, Period       one tick              Esc           quit";

/// Online co-op space combat in which impacts freeze time.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Flags {
    /// Where your keys, settings and logs are kept [default: the user's data and config folders]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Where a game that you host listens [default: port 7777 of every address, or a free port if that is taken]
    #[arg(long, global = true, value_name = "ADDR")]
    bind: Option<SocketAddr>,
    /// Your public IP address, for the invite, if you have forwarded the port by hand
    #[arg(long, global = true, value_name = "IP")]
    public_address: Option<IpAddr>,
    /// The only relay to use, or "public" or "off" [default: public; off with a loopback --bind]
    #[arg(long, global = true, value_name = "URL", env = "HITSTOP_RELAY")]
    relay: Option<RelayChoice>,
    /// Record each game as a replay, under replays/ in the data folder [default: as in your settings]
    #[arg(long, global = true)]
    pub record: bool,
    /// Write how long each frame and tick took to this file, for ui.perfetto.dev
    #[arg(long, global = true, value_name = "FILE.json")]
    pub spans: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<GameCommand>,
}

#[derive(Subcommand)]
pub enum PlayCommand {
    /// Start a run on this machine
    #[command(after_help = SOLO_EXAMPLES)]
    Solo(GameFlags),
    /// Open a game on this machine to the friends whom you invite
    #[command(after_help = HOST_EXAMPLES)]
    Host(GameFlags),
    /// Play on a server, or in a friend's game
    #[command(after_help = JOIN_EXAMPLES)]
    Join(JoinFlags),
}

#[derive(Subcommand)]
pub enum GameCommand {
    #[command(flatten)]
    Play(PlayCommand),
    /// Play a replay that a game or a server recorded
    #[command(after_help = WATCH_EXAMPLES)]
    Watch { replay: PathBuf },
}

#[derive(Args)]
pub struct PilotFlags {
    /// What other players see above your ship [default: the name in your settings, at first Pilot]
    #[arg(long)]
    pub name: Option<Name>,
    /// The ship to fly: kestrel, anvil, wisp, bastion, tender or cinder, unless the content differs. Runs in one that is still locked do not count [default: the one last chosen]
    #[arg(long, value_name = "NAME")]
    pub ship: Option<Name>,
}

#[derive(Args)]
pub struct OptionFlags {
    /// [default: normal]
    #[arg(long, value_parser = word_parser::<Difficulty>())]
    difficulty: Option<Difficulty>,
    /// From 0 to 5; each adds a rule [default: 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=i64::from(MAX_DANGER)))]
    danger: Option<u8>,
    /// [default: standard]
    #[arg(long, value_parser = word_parser::<RunMode>())]
    mode: Option<RunMode>,
    /// Bots that fly beside you [default: 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=i64::from(MAX_WINGMEN)))]
    bots: Option<u8>,
    /// When the room stops for a player's picks [default: alone]
    #[arg(long, value_name = "WHEN", value_parser = word_parser::<PicksPause>())]
    picks_pause: Option<PicksPause>,
}

impl OptionFlags {
    pub fn changes(&self) -> OptionChanges {
        let OptionFlags { difficulty, danger, mode, bots, picks_pause } = *self;
        OptionChanges { difficulty, danger, mode, wingmen: bots, picks_pause }
    }
}

#[derive(Args)]
pub struct GameFlags {
    #[command(flatten)]
    pub pilot: PilotFlags,
    #[command(flatten)]
    pub options: OptionFlags,
    /// Decides the arena and the enemies [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep this many enemies alive, instead of playing the levels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_HORDE)))]
    pub horde: Option<u32>,
    /// Play with the content files in this folder; `hitstop-server export-content` writes a set
    #[arg(long, value_name = "DIR")]
    pub content: Option<PathBuf>,
}

#[derive(Args)]
pub struct JoinFlags {
    /// A code, an invite, a host or host:port
    #[arg(value_name = "CODE_INVITE_OR_ADDRESS")]
    pub server: String,
    #[command(flatten)]
    pub pilot: PilotFlags,
    /// The room to join [default: the invite's, or the first public room with a seat]
    #[arg(long, value_name = "NAME")]
    pub room: Option<Name>,
    /// Watch, without a ship
    #[arg(long)]
    pub spectate: bool,
    /// Trust the server even if its key has changed since your last visit
    #[arg(long)]
    pub accept_new_key: bool,
    #[command(flatten, next_help_heading = "If you open the room, and so lead it")]
    pub options: OptionFlags,
}

impl Flags {
    pub fn local_env(&self) -> LocalEnv {
        let is_loopback = self.bind.is_some_and(|it| it.ip().to_canonical().is_loopback());
        let usual_relay = if is_loopback { RelayChoice::Off } else { RelayChoice::Public };
        LocalEnv {
            relay: self.relay.clone().unwrap_or_default().or(usual_relay),
            data_dir: self.folder(ProjectDirs::data_dir),
            bind: self.bind,
            public_address: self.public_address,
        }
    }

    pub fn config_dir(&self) -> Option<PathBuf> {
        self.folder(ProjectDirs::config_dir)
    }

    fn folder(&self, usual: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
        let usual = || Some(usual(&ProjectDirs::from("", "", "hitstop")?).to_owned());
        self.data_dir
            .as_deref()
            .map(|path| hitstop_server::expand_home("".as_ref(), path))
            .or_else(usual)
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
    fn a_game_bound_to_loopback_uses_no_relay_unless_one_is_named() {
        let relay = |line: &str| Flags::parse_from(line.split(' ')).local_env().relay;
        assert_eq!(relay("hitstop host --relay="), RelayChoice::Public);
        assert_eq!(relay("hitstop host --bind [::1]:0 --relay="), RelayChoice::Off);
        let named = relay("hitstop --bind 127.0.0.1:0 join CODE --relay http://127.0.0.1:3340");
        assert!(matches!(named, RelayChoice::Own(_)));
    }

    #[test]
    fn the_data_folder_may_stand_on_either_side_of_the_command() {
        assert!(parses("hitstop --data-dir here join 127.0.0.1"));
        assert!(parses("hitstop join 127.0.0.1 --data-dir here"));
    }
}
