//! Kicks, bans, mutes and the allow list.

use std::collections::HashSet;

use anyhow::{Context, bail, ensure};
use hitstop_net::Source;
use hitstop_protocol::Line;

use super::command::{Allow, Penalty, Who};
use super::who::{self, Named};
use super::{Admin, tables};
use crate::dedicated::access::{AccessChange, ClockReading, Rules, SanctionEntry, SanctionKind};
use crate::{RecentPlayer, Subject};

impl Admin {
    pub(super) fn kick(&self, who: &Who, reason: &[String]) -> anyhow::Result<String> {
        let mut seated = self.recent_players();
        seated.retain(|it| it.left_seconds_ago.is_none());
        let Named::Player(players) = who::find(&who.text(), seated)? else {
            bail!("{:?} is no player's id, name or key; `players` lists them", who.text());
        };
        let (ids, reason): (Vec<_>, _) = (players.iter().map(|it| it.id).collect(), line(reason)?);
        let kicked =
            self.remote.with_sessions(|sessions, now| sessions.kick(now, &ids, reason.as_ref()));
        ensure!(kicked > 0, "that player has just left");
        Ok(format!("kicked {} (key {})", players[0].name, players[0].key))
    }

    pub(super) fn impose(&self, kind: SanctionKind, penalty: &Penalty) -> anyhow::Result<String> {
        let (subjects, name) = match who::find(&penalty.who.text(), self.recent_players())? {
            Named::Unknown(Subject::Key(_)) if penalty.address => {
                bail!("no player with that key has been here lately, so their address is not known")
            }
            Named::Unknown(subject) => (vec![subject], None),
            Named::Player(players) => {
                let RecentPlayer { key, address, name, .. } = players[0].clone();
                let range = penalty.address.then(|| Subject::Range(Source::range_of(address.ip())));
                ([Subject::Key(key)].into_iter().chain(range).collect(), Some(name))
            }
        };
        let (reason, note) = (line(&penalty.reason)?, line(&penalty.note)?);
        let remark = note.as_ref().or(reason.as_ref()).map(Line::to_string);
        let note =
            name.iter().map(ToString::to_string).chain(remark).collect::<Vec<_>>().join(": ");
        let note: Option<Line> =
            note.chars().take(Line::MAX_LENGTH).collect::<String>().parse().ok();

        let (mut rules, now) = (self.rules(), ClockReading::now());
        let entry = |who| {
            let mut entry = SanctionEntry {
                who,
                until: None,
                note: note.clone(),
                name: name.clone(),
                reason: reason.clone(),
            };
            penalty.length.into_iter().for_each(|length| rules.start_term(&mut entry, length, now));
            entry
        };
        let entries: Vec<SanctionEntry> = subjects.iter().copied().map(entry).collect();
        let changes = entries.iter().map(|entry| AccessChange::Impose(kind, entry.clone()));
        self.amend(&mut rules, changes, |rules| {
            let named = subjects.iter().map(Subject::to_string).collect::<Vec<_>>().join(" and ");
            let term = penalty
                .length
                .map_or("good".to_owned(), |it| humantime::format_duration(it).to_string());
            let verb = if kind == SanctionKind::Ban { "banned" } else { "muted" };
            let mut answer = format!("{verb} {named} for {term}");
            name.iter().for_each(|name| answer += &format!(" ({name})"));
            let outlasts = |old: &SanctionEntry, new: &SanctionEntry| {
                old.who == new.who
                    && new.until.is_some_and(|it| old.until.is_none_or(|old| old > it))
            };
            if rules.in_force(kind, now).any(|old| entries.iter().any(|new| outlasts(old, new))) {
                answer += &format!(
                    "; an earlier {0} lasts longer and still holds, until `un{0}` lifts both",
                    kind.word()
                );
            }
            answer
        })
    }

    /// By name, it lifts all that were imposed on that player, their address too.
    pub(super) fn lift(&self, kind: SanctionKind, who: &Who) -> anyhow::Result<String> {
        let (mut rules, now, text) = (self.rules(), ClockReading::now(), who.text());
        if rules.reload(now).is_ok() {
            self.enforce(&rules);
        }
        let is_theirs = |entry: &&SanctionEntry| {
            entry.player_name().is_some_and(|it| who::is_named(&it, &text))
        };
        let entries: Vec<_> = rules.in_force(kind, now).filter(is_theirs).cloned().collect();
        let mut seen = HashSet::new();
        let mut subjects: Vec<_> =
            entries.iter().map(|it| it.who).filter(|&it| seen.insert(it)).collect();
        if text.parse::<Subject>().is_ok() || subjects.is_empty() {
            subjects = vec![self.subject(who)?];
        }
        let keys = subjects.iter().filter(|it| matches!(it, Subject::Key(_))).count();
        ensure!(
            keys < 2,
            "several players had that name; give a key\n{}",
            tables::entries(kind, &entries)
        );
        let named = subjects.iter().map(Subject::to_string).collect::<Vec<_>>().join(" and ");
        let verb = if kind == SanctionKind::Ban { "unbanned" } else { "unmuted" };
        self.amend(&mut rules, subjects.iter().map(|&it| AccessChange::Lift(kind, it)), |_| {
            format!("{verb} {named}")
        })
    }

    pub(super) fn allow(&self, command: &Allow) -> anyhow::Result<String> {
        let change = match command {
            Allow::List => None,
            Allow::Add(who) => Some(AccessChange::Allow(self.subject(who)?)),
            Allow::Remove(who) => Some(AccessChange::Disallow(self.subject(who)?)),
            Allow::On | Allow::Off => Some(AccessChange::AllowOnly(matches!(command, Allow::On))),
        };
        self.amend(&mut self.rules(), change, |rules| tables::allow_list(rules.list()))
    }

    /// A change that holds but is not on disk is reported as an error, after what was done.
    fn amend(
        &self,
        rules: &mut Rules,
        changes: impl IntoIterator<Item = AccessChange>,
        describe: impl FnOnce(&Rules) -> String,
    ) -> anyhow::Result<String> {
        let outcome = changes
            .into_iter()
            .try_fold(None, |_, change| rules.change(change, ClockReading::now()));
        let removed = self.enforce(rules);
        let (unsaved, mut answer) = (outcome?, describe(rules));
        if removed > 0 {
            answer += &format!("; {} removed", tables::count(removed, "player"));
        }
        match unsaved {
            Some(unsaved) => bail!("{answer}; {unsaved}"),
            None => Ok(answer),
        }
    }

    /// Returns how many players the rules removed.
    pub(super) fn enforce(&self, rules: &Rules) -> usize {
        let access = rules.access(ClockReading::now());
        self.remote.with_sessions(|sessions, now| sessions.set_access(now, access))
    }

    fn subject(&self, who: &Who) -> anyhow::Result<Subject> {
        Ok(match who::find(&who.text(), self.recent_players())? {
            Named::Player(players) => Subject::Key(players[0].key),
            Named::Unknown(subject) => subject,
        })
    }

    pub(super) fn recent_players(&self) -> Vec<RecentPlayer> {
        self.remote.with_sessions(|sessions, now| sessions.recent_players(now))
    }
}

fn line(words: &[String]) -> anyhow::Result<Option<Line>> {
    (!words.is_empty())
        .then(|| words.join(" ").parse())
        .transpose()
        .context("cannot keep that text")
}
