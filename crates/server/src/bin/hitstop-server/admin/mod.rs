//! Administration. The console and `ctl` take the same commands, and get the same answers.

mod command;
mod console;
mod door;
mod rules;
mod tables;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, bail, ensure};
use hitstop_clock::Speed;
use hitstop_net::{Invite, Source};
use hitstop_protocol::Line;
use hitstop_server::{PlayerOverview, Remote, RoomId, Subject};
use tracing::info;

use self::command::{Allow, Who};
pub use self::command::{Command, EXAMPLES};
pub use self::console::read_console;
pub use self::door::{ask, listen};
pub use self::rules::Rules;
use self::rules::{Ban, List};
use crate::metrics::is_healthy;
use crate::signals::Stop;

pub struct Admin {
    remote: Remote,
    rules: Mutex<Rules>,
    invite: Invite,
    stop: Stop,
}

impl Admin {
    pub fn new(remote: Remote, rules: Rules, invite: Invite, stop: Stop) -> Arc<Admin> {
        Arc::new(Admin { remote, rules: Mutex::new(rules), invite, stop })
    }

    /// Gives way to a command that is waiting on the disk, so that a stop never does.
    pub fn lift_expired_bans(&self) {
        if let Ok(mut rules) = self.rules.try_lock()
            && rules.forget_expired()
        {
            self.enforce(&rules);
        }
    }

    fn run(&self, command: &Command) -> anyhow::Result<String> {
        let answer = self.carry_out(command)?;
        if !command.only_asks() {
            info!(answer, "admin command");
        }
        Ok(answer)
    }

    fn carry_out(&self, command: &Command) -> anyhow::Result<String> {
        let remote = &self.remote;
        Ok(match command {
            Command::Status(form) => {
                form.show(&remote.with_desk(|it, now| it.overview(now)), tables::status)
            }
            Command::Players(form) => form.show(&self.players()[..], tables::players),
            Command::Rooms(form) => {
                form.show(&remote.with_desk(|it, _| it.rooms())[..], tables::rooms)
            }
            Command::Bans(form) => form.show(&self.rules().list.bans[..], tables::bans),
            Command::Health => {
                ensure!(is_healthy(remote), "a thread has stalled");
                "healthy".to_owned()
            }
            Command::Invite => self.invite.to_string(),
            Command::Say { words } => {
                let line: Line = words.join(" ").parse().context("cannot say that")?;
                remote.with_desk(|desk, _| desk.announce(&line));
                format!("said: {line}")
            }
            Command::Kick(who) => {
                let player = self.player(who)?;
                let id =
                    player.id.context("that player has dropped, and their seat is only held")?;
                ensure!(
                    remote.with_desk(|desk, now| desk.kick(now, id)),
                    "that player has just left"
                );
                format!("kicked {}", player.name)
            }
            Command::Ban { who, length, reason, address } => {
                self.ban(who, *length, reason, *address)?
            }
            Command::Unban { subject } => {
                self.amend(|list| list.unban(*subject))?;
                format!("unbanned {subject}")
            }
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
            Command::Drain { deadline, .. } => {
                remote.with_desk(|desk, now| desk.drain(now, now + *deadline));
                let deadline = humantime::format_duration(*deadline);
                format!("draining: the server stops when its runs have ended, or in {deadline}")
            }
            Command::Stop => {
                self.stop.request();
                "stopping".to_owned()
            }
        })
    }

    fn ban(
        &self,
        who: &Who,
        length: Option<Duration>,
        reason: &[String],
        with_address: bool,
    ) -> anyhow::Result<String> {
        let (mut subjects, mut note) = (vec![self.subject(who)?], reason.join(" "));
        if who.text().parse::<Subject>().is_err() {
            let player = self.player(who)?;
            note = format!("{}{}{note}", player.name, if note.is_empty() { "" } else { ": " });
            subjects.extend(
                with_address.then(|| Subject::Range(Source::range_of(player.address.ip()))),
            );
        }
        let note: Option<Line> = (!note.is_empty())
            .then(|| note.parse())
            .transpose()
            .context("cannot keep that reason")?;
        let until = length.map(|length| SystemTime::now() + length);
        let removed = self.amend(|list| {
            subjects.iter().for_each(|&who| list.ban(Ban { who, until, note: note.clone() }));
            Ok(())
        })?;
        let named = subjects.iter().map(Subject::to_string).collect::<Vec<_>>().join(" and ");
        let term =
            length.map_or("good".to_owned(), |it| humantime::format_duration(it).to_string());
        Ok(format!("banned {named} for {term}; {} removed", tables::count(removed, "player")))
    }

    fn allow(&self, change: &Allow) -> anyhow::Result<String> {
        let removed = match change {
            Allow::List => 0,
            Allow::Add(who) => {
                let subject = self.subject(who)?;
                self.amend(|list| list.allow(subject))?
            }
            Allow::Remove { subject } => self.amend(|list| list.disallow(*subject))?,
            Allow::On | Allow::Off => {
                self.amend(|list| list.restrict(matches!(change, Allow::On)))?
            }
        };
        let summary = tables::allow_list(&self.rules().list);
        Ok(if removed == 0 {
            summary
        } else {
            format!("{summary}\n{} removed", tables::count(removed, "player"))
        })
    }

    /// Takes effect only once it is on disk. Returns how many players it removed.
    fn amend(&self, change: impl FnOnce(&mut List) -> anyhow::Result<()>) -> anyhow::Result<usize> {
        let mut rules = self.rules();
        rules.amend(change)?;
        Ok(self.enforce(&rules))
    }

    fn enforce(&self, rules: &Rules) -> usize {
        let access = rules.access();
        self.remote.with_desk(|desk, now| desk.set_access(now, access))
    }

    /// What reads as a key or a range is one, so that no player's name can pose as another's address.
    fn subject(&self, who: &Who) -> anyhow::Result<Subject> {
        who.text().parse().or_else(|_| Ok(self.player(who)?.key.parse()?))
    }

    /// A number is always an id, for the same reason.
    fn player(&self, who: &Who) -> anyhow::Result<PlayerOverview> {
        let (text, mut players) = (who.text(), self.players());
        match text.parse() {
            Ok(id) => players.retain(|player| player.id == Some(id)),
            Err(_) => players.retain(|player| player.name.as_str() == text),
        }
        match &players[..] {
            [player] => Ok(player.clone()),
            [] => bail!("{text:?} is no player's id or name; `players` lists them"),
            _ => bail!("several players have that name; give an id\n{}", tables::players(&players)),
        }
    }

    fn players(&self) -> Vec<PlayerOverview> {
        self.remote.with_desk(|desk, _| desk.players())
    }

    fn rules(&self) -> MutexGuard<'_, Rules> {
        self.rules.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
