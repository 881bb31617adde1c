//! A timed ban ends when its date has passed and its length has too. The length is timed by the steady
//! clock, so a wall clock that jumps ends none early.

use std::collections::HashMap;
use std::time::{Duration, Instant, SystemTime};

use super::SanctionEntry;
use crate::Subject;

#[derive(Clone, Copy)]
pub struct ClockReading {
    pub wall: SystemTime,
    pub steady: Instant,
}

impl ClockReading {
    pub fn now() -> ClockReading {
        ClockReading { wall: SystemTime::now(), steady: Instant::now() }
    }
}

pub(super) struct Expiries {
    started: ClockReading,
    /// When each timed entry has lasted its length, as reckoned when it was first seen.
    ends: HashMap<(Subject, SystemTime), Instant>,
}

impl Expiries {
    pub fn new(started: ClockReading) -> Expiries {
        Expiries { started, ends: HashMap::new() }
    }

    /// The time by the wall clock, and by what that said at the start. One of them may be wrong.
    fn readings(&self, now: ClockReading) -> (SystemTime, SystemTime) {
        let carried = self.started.wall + (now.steady - self.started.steady);
        (now.wall.min(carried), now.wall.max(carried))
    }

    pub fn start(&mut self, entry: &mut SanctionEntry, length: Duration, now: ClockReading) {
        let since_epoch = (self.readings(now).1 + length).duration_since(SystemTime::UNIX_EPOCH);
        // The file holds whole seconds.
        let until =
            SystemTime::UNIX_EPOCH + Duration::from_secs(since_epoch.unwrap_or_default().as_secs());
        entry.until = Some(until);
        let end = self.ends.entry((entry.who, until)).or_insert(now.steady);
        *end = (*end).max(now.steady + length);
    }

    /// Starts timing the entries that are new.
    pub fn follow<'a>(
        &mut self,
        entries: impl Iterator<Item = &'a SanctionEntry>,
        now: ClockReading,
    ) {
        let earliest = self.readings(now).0;
        for (who, until) in entries.filter_map(|entry| Some((entry.who, entry.until?))) {
            if let Some(end) =
                now.steady.checked_add(until.duration_since(earliest).unwrap_or_default())
            {
                self.ends.entry((who, until)).or_insert(end);
            }
        }
    }

    pub fn holds(&self, entry: &SanctionEntry, now: ClockReading) -> bool {
        self.end_of(entry, now).is_none_or(|end| end > now.steady)
    }

    /// `None` for good.
    pub fn end_of(&self, entry: &SanctionEntry, now: ClockReading) -> Option<Instant> {
        let until = entry.until?;
        let by_date = now.steady.checked_add(until.duration_since(now.wall).unwrap_or_default())?;
        Some(
            self.ends.get(&(entry.who, until)).map_or(by_date, |&by_length| by_date.max(by_length)),
        )
    }
}
