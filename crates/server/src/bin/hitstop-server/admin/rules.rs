//! Bans and the allow list, as `access.toml` keeps them.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::ensure;
use hitstop_net::replace_file;
use hitstop_protocol::Line;
use hitstop_server::{Access, Subject};
use serde::{Deserialize, Serialize};

use crate::config::{BadInput, read_toml};

const FORMAT: u32 = 1;
const KEYS: [&str; 4] = ["format", "allow_only", "allow", "ban"];
/// Keeps the file within what can be read back.
const MOST_ENTRIES: usize = 10_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct List {
    format: u32,
    pub allow_only: bool,
    #[serde(rename = "allow")]
    pub allowed: Vec<Subject>,
    #[serde(rename = "ban", skip_serializing_if = "Vec::is_empty")]
    pub bans: Vec<Ban>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ban {
    pub who: Subject,
    #[serde(default, with = "rfc3339")]
    pub until: Option<SystemTime>,
    pub note: Option<Line>,
}

pub struct Rules {
    path: PathBuf,
    pub(super) list: List,
}

impl Rules {
    /// A damaged file stops the start: going on without it would let the banned back in.
    pub fn open(state_dir: &Path) -> Result<Rules, BadInput> {
        let path = state_dir.join("access.toml");
        let mut rules = Rules { list: List::read(&path)?, path };
        rules.forget_expired();
        Ok(rules)
    }

    pub fn access(&self) -> Access {
        let List { allow_only, allowed, bans, .. } = &self.list;
        Access {
            banned: bans.iter().map(|ban| ban.who).collect(),
            allowed: allow_only.then(|| allowed.clone()),
        }
    }

    /// Returns whether there were any.
    pub(super) fn forget_expired(&mut self) -> bool {
        self.list.forget_expired()
    }

    /// Starts from the file, so that an edit made by hand meanwhile is not lost.
    pub(super) fn amend(
        &mut self,
        change: impl FnOnce(&mut List) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut list = List { format: FORMAT, ..List::read(&self.path)? };
        list.forget_expired();
        change(&mut list)?;
        let entries = list.bans.len() + list.allowed.len();
        ensure!(
            entries <= MOST_ENTRIES,
            "the bans and the allow list can have {MOST_ENTRIES} entries together"
        );
        replace_file(&self.path, &toml::to_string(&list)?)?;
        self.list = list;
        Ok(())
    }
}

impl List {
    fn read(path: &Path) -> Result<List, BadInput> {
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(List::default());
        }
        let list: List = read_toml(path, &KEYS.map(String::from))?;
        if list.format > FORMAT {
            return Err(BadInput(format!(
                "{}: written by a later release; run that one",
                path.display()
            )));
        }
        Ok(list)
    }

    fn forget_expired(&mut self) -> bool {
        let (before, now) = (self.bans.len(), SystemTime::now());
        self.bans.retain(|ban| ban.until.is_none_or(|until| now < until));
        self.bans.len() < before
    }

    pub fn ban(&mut self, ban: Ban) {
        self.bans.retain(|earlier| earlier.who != ban.who);
        self.bans.push(ban);
    }

    pub fn unban(&mut self, who: Subject) -> anyhow::Result<()> {
        ensure!(
            self.bans.iter().any(|ban| ban.who == who),
            "{who} is not on the list; `bans` shows it"
        );
        self.bans.retain(|ban| ban.who != who);
        Ok(())
    }

    pub fn allow(&mut self, who: Subject) -> anyhow::Result<()> {
        ensure!(!self.allowed.contains(&who), "{who} is on the allow list already");
        self.allowed.push(who);
        Ok(())
    }

    pub fn disallow(&mut self, who: Subject) -> anyhow::Result<()> {
        ensure!(self.allowed.contains(&who), "{who} is not on the list; `allow list` shows it");
        self.allowed.retain(|allowed| *allowed != who);
        Ok(())
    }

    pub fn restrict(&mut self, allow_only: bool) -> anyhow::Result<()> {
        let shuts_all_out = allow_only && self.allowed.is_empty();
        ensure!(!shuts_all_out, "the allow list is empty; add someone first, with `allow add`");
        self.allow_only = allow_only;
        Ok(())
    }
}

mod rfc3339 {
    use std::time::SystemTime;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn serialize<S: Serializer>(time: &Option<SystemTime>, out: S) -> Result<S::Ok, S::Error> {
        time.map(|time| humantime::format_rfc3339_seconds(time).to_string()).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        source: D,
    ) -> Result<Option<SystemTime>, D::Error> {
        let time = humantime::parse_rfc3339_weak(&String::deserialize(source)?);
        time.map(Some)
            .map_err(|_| de::Error::custom("expected a time such as \"2030-01-31T12:00:00Z\""))
    }
}
