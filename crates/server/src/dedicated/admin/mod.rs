//! Administration. The console and `ctl` take the same commands, and get the same answers.

mod command;
mod console;
mod door;
mod moderation;
mod reload;
mod tables;
mod who;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Remote, RoomId};
use anyhow::{Context, ensure};
use hitstop_clock::Speed;
use hitstop_protocol::Line;
use tracing::{info, warn};

use self::command::Form;
pub use self::command::{Command, EXAMPLES};
pub use self::console::read_console;
pub use self::door::{ask, listen};
pub use self::reload::keep_up;
use crate::dedicated::access::{Kind, Moment, Rules};
use crate::dedicated::config::Origin;
use crate::dedicated::invite::Inviter;
use crate::dedicated::metrics::is_healthy;
use crate::dedicated::signals::Signals;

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

    fn run(&self, command: &Command) -> anyhow::Result<String> {
        let outcome = self.carry_out(command);
        match &outcome {
            _ if command.only_asks() => {}
            Ok(answer) => info!(answer, "admin command"),
            Err(error) => warn!(answer = format!("{error:#}"), "admin command"),
        }
        outcome
    }

    fn carry_out(&self, command: &Command) -> anyhow::Result<String> {
        let remote = &self.remote;
        Ok(match command {
            Command::Status(form) => {
                form.show(&remote.with_desk(|it, now| it.overview(now)), tables::status)
            }
            Command::Players(form) => {
                form.show(&remote.with_desk(|it, _| it.players())[..], tables::players)
            }
            Command::Recent(form) => {
                let mut visitors = self.visitors();
                visitors.retain(|it| it.left_seconds_ago.is_some());
                form.show(&visitors[..], tables::visitors)
            }
            Command::Rooms(form) => {
                form.show(&remote.with_desk(|it, _| it.rooms())[..], tables::rooms)
            }
            Command::Bans(form) => self.show_entries(Kind::Ban, form),
            Command::Mutes(form) => self.show_entries(Kind::Mute, form),
            Command::Health => {
                ensure!(is_healthy(remote), "a thread has stalled");
                "healthy".to_owned()
            }
            Command::Invite => self.inviter.invite().to_string(),
            Command::Say { words } => {
                let line: Line = words.join(" ").parse().context("cannot say that")?;
                remote.with_desk(|desk, _| desk.announce(&line));
                format!("said: {line}")
            }
            Command::Kick { who, reason } => self.kick(who, reason)?,
            Command::Ban(penalty) => self.impose(Kind::Ban, penalty)?,
            Command::Unban(who) => self.lift(Kind::Ban, who)?,
            Command::Mute(penalty) => self.impose(Kind::Mute, penalty)?,
            Command::Unmute(who) => self.lift(Kind::Mute, who)?,
            Command::Reload => self.reload()?,
            Command::Allow(change) => self.allow(change)?,
            Command::Speed { factor, room } => {
                let (speed, room) = (Speed::from(*factor), room.map(RoomId));
                let rooms = remote.with_desk(|desk, _| desk.set_speed(room, speed));
                ensure!(rooms > 0, "there is no such room; `rooms` lists those that are open");
                format!("test speed {factor} in {}", tables::count(rooms, "room"))
            }
            Command::Drill { room } => {
                ensure!(
                    remote.with_desk(|desk, _| desk.drill(RoomId(*room))),
                    "there is no room {room}"
                );
                format!("room {room} was made to panic")
            }
            Command::Drain { cancel: true, .. } => {
                ensure!(remote.with_desk(|desk, _| desk.cancel_drain()), "no drain is under way");
                "the drain is cancelled, and players can join again".to_owned()
            }
            Command::Drain { deadline, .. } => {
                remote.with_desk(|desk, now| desk.drain(now, now + *deadline));
                let deadline = humantime::format_duration(*deadline);
                format!("draining: the server stops when its runs have ended, or in {deadline}")
            }
            Command::Stop => {
                self.signals.request_stop();
                "stopping".to_owned()
            }
        })
    }

    fn show_entries(&self, kind: Kind, form: &Form) -> String {
        let entries: Vec<_> = self.rules().in_force(kind, Moment::now()).cloned().collect();
        form.show(&entries[..], |entries| tables::entries(kind, entries))
    }

    fn is_draining(&self) -> bool {
        self.remote.with_desk(|desk, now| desk.overview(now).drain_seconds_left.is_some())
    }

    fn rules(&self) -> MutexGuard<'_, Rules> {
        self.rules.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
