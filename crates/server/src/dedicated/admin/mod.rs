//! Administration. The console and `ctl` take the same commands, and get the same answers.

mod command;
mod console;
mod control_socket;
mod moderation;
mod reload;
mod tables;
mod who;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, ensure};
use hitstop_clock::Speed;
use hitstop_protocol::Line;
use tracing::{info, warn};

use self::command::Form;
pub use self::command::{AdminCommand, EXAMPLES};
pub use self::console::read_console;
pub use self::control_socket::{ask, listen};
pub use self::reload::keep_up;
use crate::dedicated::access::{ClockReading, Rules, SanctionKind};
use crate::dedicated::config::Origin;
use crate::dedicated::invite::Inviter;
use crate::dedicated::metrics::is_healthy;
use crate::dedicated::signals::Signals;
use crate::{Remote, RoomId};

pub struct Admin {
    remote: Remote,
    rules: Mutex<Rules>,
    inviter: Inviter,
    origin: Origin,
    state_dir: PathBuf,
    signals: Signals,
}

impl Admin {
    pub fn new(
        inviter: Inviter,
        rules: Rules,
        origin: Origin,
        state_dir: &Path,
        signals: Signals,
    ) -> Admin {
        let (remote, state_dir) = (inviter.remote.clone(), state_dir.to_owned());
        Admin { remote, rules: Mutex::new(rules), inviter, origin, state_dir, signals }
    }

    fn run(&self, command: &AdminCommand) -> anyhow::Result<String> {
        let outcome = self.carry_out(command);
        match &outcome {
            _ if command.only_asks() => {}
            Ok(answer) => info!(answer, "admin command"),
            Err(error) => warn!(answer = format!("{error:#}"), "admin command"),
        }
        outcome
    }

    fn carry_out(&self, command: &AdminCommand) -> anyhow::Result<String> {
        let remote = &self.remote;
        Ok(match command {
            AdminCommand::Status(form) => {
                form.show(&remote.with_sessions(|it, now| it.overview(now)), tables::status)
            }
            AdminCommand::Players(form) => {
                form.show(&remote.with_sessions(|it, _| it.players())[..], tables::players)
            }
            AdminCommand::Recent(form) => {
                let mut recent_players = self.recent_players();
                recent_players.retain(|it| it.left_seconds_ago.is_some());
                form.show(&recent_players[..], tables::recent_players)
            }
            AdminCommand::Rooms(form) => {
                form.show(&remote.with_sessions(|it, _| it.rooms())[..], tables::rooms)
            }
            AdminCommand::Bans(form) => self.show_entries(SanctionKind::Ban, form),
            AdminCommand::Mutes(form) => self.show_entries(SanctionKind::Mute, form),
            AdminCommand::Health => {
                ensure!(is_healthy(remote), "a thread has stalled");
                "healthy".to_owned()
            }
            AdminCommand::Invite => self.inviter.invite().to_string(),
            AdminCommand::Code => {
                let missing = "there is no code: the server has no --relay, or has not reached it";
                self.inviter.invite().rendezvous.context(missing)?.code.to_string()
            }
            AdminCommand::Say { words } => {
                let line: Line = words.join(" ").parse().context("cannot say that")?;
                remote.with_sessions(|sessions, _| sessions.announce(&line));
                format!("said: {line}")
            }
            AdminCommand::Kick { who, reason } => self.kick(who, reason)?,
            AdminCommand::Ban(penalty) => self.impose(SanctionKind::Ban, penalty)?,
            AdminCommand::Unban(who) => self.lift(SanctionKind::Ban, who)?,
            AdminCommand::Mute(penalty) => self.impose(SanctionKind::Mute, penalty)?,
            AdminCommand::Unmute(who) => self.lift(SanctionKind::Mute, who)?,
            AdminCommand::Reload => self.reload()?,
            AdminCommand::Allow(change) => self.allow(change)?,
            AdminCommand::Speed { factor, room } => {
                let (speed, room) = (Speed::from(*factor), room.map(RoomId));
                let rooms = remote.with_sessions(|sessions, _| sessions.set_speed(room, speed));
                ensure!(rooms > 0, "there is no such room; `rooms` lists those that are open");
                format!("test speed {factor} in {}", tables::count(rooms, "room"))
            }
            AdminCommand::Drill { room } => {
                ensure!(
                    remote.with_sessions(|sessions, _| sessions.drill(RoomId(*room))),
                    "there is no room {room}"
                );
                format!("room {room} was made to panic")
            }
            AdminCommand::Drain { cancel: true, .. } => {
                ensure!(
                    remote.with_sessions(|sessions, _| sessions.cancel_drain()),
                    "no drain is under way"
                );
                "the drain is cancelled, and players can join again".to_owned()
            }
            AdminCommand::Drain { deadline, .. } => {
                remote.with_sessions(|sessions, now| sessions.drain(now, now + *deadline));
                let deadline = humantime::format_duration(*deadline);
                format!("draining: the server stops when its runs have ended, or in {deadline}")
            }
            AdminCommand::Stop => {
                self.signals.request_stop();
                "stopping".to_owned()
            }
        })
    }

    fn show_entries(&self, kind: SanctionKind, form: &Form) -> String {
        let entries: Vec<_> = self.rules().in_force(kind, ClockReading::now()).cloned().collect();
        form.show(&entries[..], |entries| tables::entries(kind, entries))
    }

    fn is_draining(&self) -> bool {
        self.remote
            .with_sessions(|sessions, now| sessions.overview(now).drain_seconds_left.is_some())
    }

    fn rules(&self) -> MutexGuard<'_, Rules> {
        self.rules.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
