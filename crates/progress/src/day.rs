use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const SECONDS_PER_DAY: u64 = 86_400;

/// Counted from 1970-01-01, in UTC. The last is in 2149.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u16);

impl Day {
    /// A clock that is outside the range gives its nearer end.
    pub fn of(time: SystemTime) -> Day {
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Day(u16::try_from(seconds / SECONDS_PER_DAY).unwrap_or(u16::MAX))
    }

    /// Of that day's daily run, on every server.
    pub fn seed(self) -> u64 {
        xxh3_64_with_seed(b"daily", self.0.into()) >> 32
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = UNIX_EPOCH + Duration::from_secs(u64::from(self.0) * SECONDS_PER_DAY);
        write!(formatter, "{:.10}", humantime::format_rfc3339(midnight).to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_clock_gives_a_date() {
        let (second, millennium) = (Duration::from_secs(1), Duration::from_secs(32_000_000_000));
        let times =
            [UNIX_EPOCH - second, UNIX_EPOCH + second * 1_800_057_599, UNIX_EPOCH + millennium];
        assert_eq!(
            times.map(|it| Day::of(it).to_string()),
            ["1970-01-01", "2027-01-15", "2149-06-06"]
        );
    }
}
