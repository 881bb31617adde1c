use std::time::Duration;

use clap::{Args, Subcommand};
use serde::{Deserialize, Serialize};

pub const EXAMPLES: &str = "Examples:
  hitstop-server ctl status --json
  hitstop-server ctl say Restarting soon
  hitstop-server ctl ban 12 --for 7d --reason spam     player 12, by key
  hitstop-server ctl ban 192.0.2.0/24
  hitstop-server ctl mute Ada --for 1h
  hitstop-server ctl reload                            after editing the config or access.toml
  hitstop-server ctl drain --deadline 10m --wait

The same commands can be typed on the server's console.";

const MAX_TERM: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

#[derive(Subcommand, Serialize, Deserialize)]
pub enum AdminCommand {
    /// How the server stands
    Status(Form),
    /// Who is here
    Players(Form),
    /// Who has left lately, with their keys
    Recent(Form),
    /// The open rooms
    Rooms(Form),
    /// The bans in force
    Bans(Form),
    /// The mutes in force
    Mutes(Form),
    /// Exit with 1 if ticks have stalled
    Health,
    /// The invite to hand out
    Invite,
    /// The code to hand out, if the server has a relay
    Code,
    /// Show a line to every player
    Say {
        #[arg(required = true, allow_hyphen_values = true, value_name = "TEXT")]
        words: Vec<String>,
    },
    /// Disconnect a player, who may come back
    Kick {
        #[command(flatten)]
        who: Who,
        /// What the player is told
        #[arg(long, value_name = "TEXT", num_args = 1..)]
        reason: Vec<String>,
    },
    /// Shut out a player, a key, an address or a range
    Ban(Penalty),
    /// Lift a ban
    Unban(Who),
    /// Keep a player's chat from being shown
    Mute(Penalty),
    /// Lift a mute
    Unmute(Who),
    /// Read the access rules, the password and the message of the day again
    Reload,
    /// Keep a list of the only keys and ranges that may join
    #[command(subcommand)]
    Allow(Allow),
    /// Set the test speed of the open rooms
    Speed {
        /// From 0.1 to 4
        #[arg(value_parser = factor)]
        factor: f32,
        /// Only this room
        #[arg(long, value_name = "ID")]
        room: Option<u64>,
    },
    /// Make a room panic, to try out your alerts; its players lose their run
    Drill { room: u64 },
    /// Take no new players, and stop once the runs in progress have ended
    Drain {
        /// Stop after this long, even in mid-run
        #[arg(long, value_name = "TIME", default_value = "20m", value_parser = term)]
        deadline: Duration,
        /// Return only when the server has exited
        #[arg(long)]
        wait: bool,
        /// Call off the drain that is under way
        #[arg(long, conflicts_with_all = ["wait", "deadline"])]
        cancel: bool,
    },
    /// Tell the players, and stop now
    Stop,
}

#[derive(Subcommand, Serialize, Deserialize)]
pub enum Allow {
    /// Add a player's key, a key, an address or a range
    Add(Who),
    /// Take an entry off the list
    Remove(Who),
    /// Admit only those on the list, and remove all others
    On,
    /// Admit anyone who is not banned
    Off,
    /// Show the list
    List,
}

#[derive(Args, Serialize, Deserialize)]
pub struct Penalty {
    #[command(flatten)]
    pub who: Who,
    /// Such as 30m, 12h or 7d [default: for good]
    #[arg(long = "for", value_name = "TIME", value_parser = term)]
    pub length: Option<Duration>,
    /// What the player is told
    #[arg(long, value_name = "TEXT", num_args = 1..)]
    pub reason: Vec<String>,
    /// A note for the list, which the player does not see [default: the reason]
    #[arg(long, value_name = "TEXT", num_args = 1..)]
    pub note: Vec<String>,
    /// The player's address as well as their key
    #[arg(long)]
    pub address: bool,
}

#[derive(Args, Serialize, Deserialize)]
pub struct Form {
    #[arg(long)]
    json: bool,
}

#[derive(Args, Serialize, Deserialize)]
pub struct Who {
    /// A player's id, name or key, as `players` or `recent` shows it; or an address or a range
    #[arg(required = true, value_name = "WHO")]
    words: Vec<String>,
}

impl AdminCommand {
    pub(super) fn only_asks(&self) -> bool {
        use AdminCommand::{Bans, Code, Health, Invite, Mutes, Players, Recent, Rooms, Status};
        matches!(
            self,
            Status(_)
                | Players(_)
                | Rooms(_)
                | Bans(_)
                | Mutes(_)
                | Recent(_)
                | Health
                | Invite
                | Code
                | AdminCommand::Allow(Allow::List)
        )
    }

    pub(super) fn waits_for_exit(&self) -> bool {
        matches!(self, AdminCommand::Stop | AdminCommand::Drain { wait: true, .. })
    }
}

impl Form {
    pub(super) fn show<T: Serialize + ?Sized>(
        &self,
        facts: &T,
        as_text: impl Fn(&T) -> String,
    ) -> String {
        if self.json { serde_json::json!(facts).to_string() } else { as_text(facts) }
    }
}

impl Who {
    pub(super) fn text(&self) -> String {
        self.words.join(" ").trim().to_owned()
    }
}

fn term(text: &str) -> Result<Duration, &'static str> {
    let term = humantime::parse_duration(text).ok().filter(|&term| term <= MAX_TERM);
    term.ok_or("expected a time with its unit, such as 90s, 30m, 12h or 7d, of at most 100 years")
}

fn factor(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|it| (0.1..=4.0).contains(it)).ok_or("expected a number from 0.1 to 4")
}
