//! A timed ban ends when its date has passed and its length has too. The length is timed by the steady
//! clock, so a wall clock that jumps ends none early.

use std::collections::HashMap;
use std::time::{Duration, Instant, SystemTime};

use crate::Subject;

use super::Entry;

#[derive(Clone, Copy)]
pub struct Moment {
    pub wall: SystemTime,
    pub steady: Instant,
}

impl Moment {
    pub fn now() -> Moment {
        Moment { wall: SystemTime::now(), steady: Instant::now() }
    }
}

pub(super) struct Terms {
    started: Moment,
    /// When each timed entry has lasted its length, as reckoned when it was first seen.
    ends: HashMap<(Subject, SystemTime), Instant>,
}

impl Terms {
    pub fn new(started: Moment) -> Terms {
        Terms { started, ends: HashMap::new() }
    }

    /// The time by the wall clock, and by what that said at the start. One of them may be wrong.
    fn readings(&self, now: Moment) -> (SystemTime, SystemTime) {
        let carried = self.started.wall + (now.steady - self.started.steady);
        (now.wall.min(carried), now.wall.max(carried))
    }

    pub fn start(&mut self, entry: &mut Entry, length: Duration, now: Moment) {
        let since_epoch = (self.readings(now).1 + length).duration_since(SystemTime::UNIX_EPOCH);
        // The file holds whole seconds.
        let until =
            SystemTime::UNIX_EPOCH + Duration::from_secs(since_epoch.unwrap_or_default().as_secs());
        entry.until = Some(until);
        let end = self.ends.entry((entry.who, until)).or_insert(now.steady);
        *end = (*end).max(now.steady + length);
    }

    /// Starts timing the entries that are new.
    pub fn follow<'a>(&mut self, entries: impl Iterator<Item = &'a Entry>, now: Moment) {
        let earliest = self.readings(now).0;
        for (who, until) in entries.filter_map(|entry| Some((entry.who, entry.until?))) {
            if let Some(end) =
                now.steady.checked_add(until.duration_since(earliest).unwrap_or_default())
            {
                self.ends.entry((who, until)).or_insert(end);
            }
        }
    }

    pub fn holds(&self, entry: &Entry, now: Moment) -> bool {
        self.end_of(entry, now).is_none_or(|end| end > now.steady)
    }

    /// `None` for good.
    pub fn end_of(&self, entry: &Entry, now: Moment) -> Option<Instant> {
        let until = entry.until?;
        let by_date = now.steady.checked_add(until.duration_since(now.wall).unwrap_or_default())?;
        Some(
            self.ends.get(&(entry.who, until)).map_or(by_date, |&by_length| by_date.max(by_length)),
        )
    }
}
