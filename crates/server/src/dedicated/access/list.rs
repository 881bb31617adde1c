//! What `access.toml` says. Format 2 adds mutes, and an entry's `name` and `reason`.

use std::path::Path;
use std::time::SystemTime;

use hitstop_protocol::{Line, Name};
use serde::{Deserialize, Serialize};

use crate::Subject;
use crate::dedicated::config::{BadInput, parse_toml};

pub(super) const FORMAT: u32 = 2;
const KEYS: [&str; 5] = ["format", "allow_only", "allow", "ban", "mute"];

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AccessList {
    format: Option<u32>,
    allow_only: Option<bool>,
    #[serde(rename = "allow")]
    pub allowed: Vec<Subject>,
    #[serde(rename = "ban")]
    pub bans: Vec<SanctionEntry>,
    #[serde(rename = "mute")]
    pub mutes: Vec<SanctionEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SanctionKind {
    Ban,
    Mute,
}

/// A ban or a mute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SanctionEntry {
    pub who: Subject,
    #[serde(default, with = "date")]
    pub until: Option<SystemTime>,
    /// For the host alone.
    pub note: Option<Line>,
    /// What the player was called.
    pub name: Option<Name>,
    /// What the player is told.
    pub reason: Option<Line>,
}

impl SanctionKind {
    pub fn word(self) -> &'static str {
        match self {
            SanctionKind::Ban => "ban",
            SanctionKind::Mute => "mute",
        }
    }
}

impl SanctionEntry {
    /// Format 1 has it only at the start of the note.
    pub fn player_name(&self) -> Option<Name> {
        self.name.clone().or_else(|| self.note.as_ref()?.as_str().split(": ").next()?.parse().ok())
    }
}

impl AccessList {
    pub(super) fn parse(text: &str, path: &Path) -> Result<AccessList, BadInput> {
        #[derive(Deserialize)]
        struct FormatProbe {
            format: u32,
        }
        if toml::from_str(text).is_ok_and(|it: FormatProbe| it.format > FORMAT) {
            return Err(BadInput(format!(
                "{}: written by a later release; run that one",
                path.display()
            )));
        }
        parse_toml(text, path, &KEYS.map(String::from))
    }

    /// Refuses a file that looks cut short, as a full disk or an editor in mid-save leaves it.
    pub(super) fn check_against(&self, earlier: &AccessList, path: &Path) -> Result<(), BadInput> {
        let complaint = if *self == AccessList::default()
            && (earlier.len() > 0 || earlier.is_allow_only())
        {
            "this file is empty; to drop every rule, write `allow_only = false` in it"
        } else if self.allow_only.is_none() && earlier.is_allow_only() {
            "the allow list was on, and `allow_only` is gone; to turn it off, write `allow_only = false`"
        } else {
            return Ok(());
        };
        Err(BadInput(format!(
            "{}: {complaint}. Its last good text is in {}",
            path.display(),
            super::LAST_GOOD
        )))
    }

    pub fn is_allow_only(&self) -> bool {
        self.allow_only == Some(true)
    }

    pub fn entries(&self, kind: SanctionKind) -> &[SanctionEntry] {
        match kind {
            SanctionKind::Ban => &self.bans,
            SanctionKind::Mute => &self.mutes,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.allowed.len() + self.bans.len() + self.mutes.len()
    }
}

mod date {
    use std::time::{Duration, SystemTime};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use toml::Value;
    use toml::value::{Datetime, Offset};

    pub fn serialize<S: Serializer>(time: &Option<SystemTime>, out: S) -> Result<S::Ok, S::Error> {
        time.map(|time| humantime::format_rfc3339_seconds(time).to_string()).serialize(out)
    }

    /// With or without quotes. A date alone is its midnight, and a time with no offset is in UTC.
    pub fn deserialize<'de, D: Deserializer<'de>>(
        source: D,
    ) -> Result<Option<SystemTime>, D::Error> {
        let written = match Option::deserialize(source)? {
            None => return Ok(None),
            Some(Value::Datetime(written)) => Some(written),
            Some(other) => other.as_str().and_then(|text| text.trim().parse().ok()),
        };
        let expected = || de::Error::custom("expected a time such as \"2030-01-31T12:00:00Z\"");
        written.and_then(time_of).map(Some).ok_or_else(expected)
    }

    fn time_of(Datetime { date, time, offset }: Datetime) -> Option<SystemTime> {
        let (hour, minute, second) =
            time.map_or((0, 0, 0), |it| (it.hour, it.minute, it.second.unwrap_or(0)));
        let local =
            humantime::parse_rfc3339(&format!("{}T{hour:02}:{minute:02}:{second:02}Z", date?))
                .ok()?;
        let minutes = if let Some(Offset::Custom { minutes }) = offset { minutes } else { 0 };
        let ahead = Duration::from_mins(minutes.unsigned_abs().into());
        let utc = if minutes > 0 { local - ahead } else { local + ahead };
        // Only these years can be written back to the file.
        let last = humantime::parse_rfc3339("9999-12-31T23:59:59Z").ok()?;
        Some(utc.clamp(SystemTime::UNIX_EPOCH, last))
    }
}
