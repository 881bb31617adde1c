//! The bans, the allow list and the mutes, and how they are kept.
//!
//! Nothing but the host's own word loosens them: not a missing or damaged file, a failed write or a
//! wrong clock.
//!
//! | Module | Job |
//! |---|---|
//! | `list` | What `access.toml` says |
//! | `change` | Editing its text, comments and all |
//! | `expiries` | When a timed ban has ended |
//! | `files` | The state folder |

mod change;
mod expiries;
mod files;
mod list;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use anyhow::ensure;
use tracing::{info, warn};

pub use self::change::AccessChange;
pub use self::expiries::ClockReading;
use self::expiries::Expiries;
pub use self::files::{RuleFiles, StateFiles};
pub use self::list::{AccessList, SanctionEntry, SanctionKind};
use crate::dedicated::config::BadInput;
use crate::{Access, Sanction};

const FILE: &str = "access.toml";
/// The last text of [`FILE`] that could be read.
const LAST_GOOD: &str = "access.last-good.toml";
/// The changes that could not be written to it.
const UNSAVED: &str = "access.unsaved.json";
/// Keeps the file within what can be read back.
const MAX_ENTRIES: usize = 10_000;

pub struct Rules<F = StateFiles> {
    files: F,
    /// The file, as it last could be read or was written.
    text: String,
    /// Changes that hold on top of that text. None of them lets anyone in.
    unsaved: Vec<AccessChange>,
    /// The text and the unsaved changes together.
    list: AccessList,
    expiries: Expiries,
}

/// A change that holds, but is not in `access.toml`.
#[derive(Debug)]
pub struct Unsaved {
    cause: BadInput,
    outlasts_restart: bool,
}

impl fmt::Display for Unsaved {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = match self.outlasts_restart {
            true => "is kept in access.unsaved.json",
            false => "is lost if the server stops",
        };
        write!(out, "it holds now, but is not saved: {}; until it can be, it {fate}", self.cause)
    }
}

impl<F: RuleFiles> Rules<F> {
    /// Writes nothing. A damaged file is an error: going on without it would let the banned back in.
    pub fn open(files: F, now: ClockReading) -> Result<Rules<F>, BadInput> {
        let last_good = files.read(LAST_GOOD).and_then(|text| {
            let text = text.unwrap_or_default();
            AccessList::parse(&text, &files.path(LAST_GOOD)).map(|_| text)
        });
        let text =
            if files.read(FILE)?.is_some() { last_good.unwrap_or_default() } else { last_good? };
        let unsaved =
            files.read(UNSAVED)?.map_or(Ok(Vec::new()), |json| serde_json::from_str(&json));
        let unsaved =
            unsaved.map_err(|it| BadInput(format!("{}: {it}", files.path(UNSAVED).display())))?;
        let mut rules = Rules {
            files,
            text,
            unsaved,
            list: AccessList::default(),
            expiries: Expiries::new(now),
        };
        rules.read_file()?;
        rules.settle(now)?;
        Ok(rules)
    }

    pub fn list(&self) -> &AccessList {
        &self.list
    }

    pub fn in_force(
        &self,
        kind: SanctionKind,
        now: ClockReading,
    ) -> impl Iterator<Item = &SanctionEntry> {
        self.list.entries(kind).iter().filter(move |entry| self.expiries.holds(entry, now))
    }

    pub fn access(&self, now: ClockReading) -> Access {
        let sanctions = |kind| {
            let sanction = |entry: &SanctionEntry| Sanction {
                who: entry.who,
                ends: self.expiries.end_of(entry, now),
                reason: entry.reason.clone(),
            };
            self.in_force(kind, now).map(sanction).collect()
        };
        let allowed = self.list.is_allow_only().then(|| self.list.allowed.clone());
        Access {
            banned: sanctions(SanctionKind::Ban),
            muted: sanctions(SanctionKind::Mute),
            allowed,
        }
    }

    /// Gives an entry that is about to be added its end.
    pub fn start_term(&mut self, entry: &mut SanctionEntry, length: Duration, now: ClockReading) {
        self.expiries.start(entry, length, now);
    }

    pub fn is_file_missing(&self) -> bool {
        !self.text.is_empty() && self.files.read(FILE).is_ok_and(|text| text.is_none())
    }

    pub fn has_unsaved_changes(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Takes on any edit that was made by hand. After an error the rules are as they were.
    pub fn reload(&mut self, now: ClockReading) -> Result<(), BadInput> {
        let before = self.list.clone();
        self.read_file()?;
        self.settle(now)?;
        for entry in before.bans.iter().filter(|it| self.expiries.holds(it, now)) {
            if !self.list.bans.iter().any(|it| it.who == entry.who) {
                info!(who = %entry.who, "{FILE} no longer bans this");
            }
        }
        Ok(())
    }

    /// Writes the file if it is missing or lacks a change. Call it straight after a read.
    pub fn save(&mut self) -> Result<(), BadInput> {
        let text = change::apply(&self.text, &self.unsaved)?;
        if self.files.read(FILE)?.unwrap_or_default() != text {
            self.files.write(FILE, Some(&text)).inspect_err(|_| _ = self.keep_copies())?;
        }
        self.text = text;
        self.unsaved.clear();
        self.keep_copies();
        Ok(())
    }

    /// Starts from the file, so that an edit made by hand is not lost. A change that shuts someone out
    /// holds even if it cannot be saved. One that lets someone in is then refused, since nothing could
    /// tell it from what the host writes in the file later.
    pub fn change(
        &mut self,
        change: AccessChange,
        now: ClockReading,
    ) -> anyhow::Result<Option<Unsaved>> {
        let was_read = self.reload(now);
        change.check(&self.list)?;
        let before = self.unsaved.clone();
        if change.adds_entry() && self.list.len() >= MAX_ENTRIES {
            self.forget_ended(now)?;
        }
        self.unsaved.retain(|earlier| !change.undoes(earlier));
        let is_needed = change.changes(&self.parse(&change::apply(&self.text, &self.unsaved)?)?);
        self.unsaved.extend(is_needed.then(|| change.clone()));
        let unsaved = match was_read.and_then(|()| self.save()) {
            Ok(()) => None,
            Err(cause) if change.lets_in() && is_needed => {
                self.unsaved = before;
                self.keep_copies();
                anyhow::bail!("nothing was changed, since {FILE} could not be: {cause}");
            }
            Err(cause) => Some(Unsaved { cause, outlasts_restart: self.keep_copies() })
                .filter(|_| !change.lets_in()),
        };
        self.settle(now)?;
        Ok(unsaved)
    }

    /// Erases ended entries only when the file is full, since a wrong clock would otherwise erase bans.
    fn forget_ended(&mut self, now: ClockReading) -> anyhow::Result<()> {
        let is_kept = |entry: &SanctionEntry| self.expiries.holds(entry, now);
        let text = change::retain(&self.text, &self.parse(&self.text)?, is_kept)?;
        ensure!(
            self.parse(&text)?.len() + self.unsaved.len() < MAX_ENTRIES,
            "the bans, the mutes and the allow list can have {MAX_ENTRIES} entries together"
        );
        self.text = text;
        Ok(())
    }

    fn read_file(&mut self) -> Result<(), BadInput> {
        let path = self.files.path(FILE);
        match self.files.read(FILE)? {
            Some(text) if text == self.text => {}
            Some(text) => {
                self.parse(&text)?.check_against(&self.parse(&self.text)?, &path)?;
                self.text = text;
            }
            None if self.text.is_empty() => {}
            None => {
                warn!(file = ?path, "this file is missing, so its last rules hold and are written back")
            }
        }
        Ok(())
    }

    fn settle(&mut self, now: ClockReading) -> Result<(), BadInput> {
        self.list = self.parse(&change::apply(&self.text, &self.unsaved)?)?;
        self.expiries.follow(self.list.bans.iter().chain(&self.list.mutes), now);
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<AccessList, BadInput> {
        AccessList::parse(text, &self.files.path(FILE))
    }

    /// Returns whether the unsaved changes are on disk.
    fn keep_copies(&mut self) -> bool {
        let json = self.has_unsaved_changes().then(|| serde_json::json!(self.unsaved).to_string());
        let text = Some(self.text.clone()).filter(|text| !text.is_empty());
        let [_, is_kept] = [(LAST_GOOD, text), (UNSAVED, json)].map(|(name, text)| {
            self.files.read(name).is_ok_and(|held| held == text)
                || self.files.write(name, text.as_deref()).is_ok()
        });
        is_kept
    }
}
