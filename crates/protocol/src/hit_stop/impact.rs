use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FreezeSource {
    ShieldHit,
    HullHit,
    ShieldBreak,
    ComboKill,
    ChargerSlam,
}

/// One event's call for a freeze. Lengths are whole microseconds, so that totals add up exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Impact {
    pub source: FreezeSource,
    micros: u32,
}

impl Impact {
    pub const SHIELD_BREAK: Impact = Impact::new(FreezeSource::ShieldBreak, 100_000);
    pub const CHARGER_SLAM: Impact = Impact::new(FreezeSource::ChargerSlam, 120_000);
    pub const MAX_LENGTH: Duration = Self::CHARGER_SLAM.length();
    pub(crate) const MAX_COMBO: Duration = Duration::from_millis(70);

    /// For one that is known already, as in a recording. The rules use the constructors below.
    pub const fn new(source: FreezeSource, micros: u32) -> Impact {
        Impact { source, micros }
    }

    /// `fraction` is the share of the full shield that the hit took.
    pub fn shield_hit(fraction: f32) -> Impact {
        Impact::new(FreezeSource::ShieldHit, 25_000 + share_of(40_000, fraction))
    }

    /// `fraction` is the share of the full hull that the hit took.
    pub fn hull_hit(fraction: f32) -> Impact {
        Impact::new(FreezeSource::HullHit, 40_000 + share_of(60_000, fraction))
    }

    pub fn combo_kill(kills_in_window: u32) -> Option<Impact> {
        let micros = match kills_in_window {
            0 => return None,
            1 => 14_000,
            2 => 30_000,
            _ => Self::MAX_COMBO.as_micros() as u32,
        };
        Some(Impact::new(FreezeSource::ComboKill, micros))
    }

    pub const fn length(self) -> Duration {
        Duration::from_micros(self.micros as u64)
    }

    pub(crate) fn micros(self) -> u32 {
        self.micros
    }

    /// How this impact combines with the one that its ship already holds in this tick.
    pub fn merged_onto(self, held: Option<Impact>) -> Impact {
        let Some(held) = held else { return self };
        match self.source {
            // Simultaneous hits must not add up to a long pause.
            FreezeSource::ShieldHit | FreezeSource::HullHit => held,
            FreezeSource::ShieldBreak if held.micros > self.micros => held,
            FreezeSource::ShieldBreak | FreezeSource::ComboKill | FreezeSource::ChargerSlam => self,
        }
    }
}

fn share_of(micros: u32, fraction: f32) -> u32 {
    (micros as f32 * fraction.clamp(0.0, 1.0)).round() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn combo(kills: u32) -> Impact {
        Impact::combo_kill(kills).unwrap()
    }

    #[test]
    fn every_source_has_its_duration() {
        let table = [
            (Impact::shield_hit(0.0), 25),
            (Impact::shield_hit(0.5), 45),
            (Impact::shield_hit(1.0), 65),
            (Impact::shield_hit(3.0), 65),
            (Impact::hull_hit(0.0), 40),
            (Impact::hull_hit(0.5), 70),
            (Impact::hull_hit(1.0), 100),
            (Impact::hull_hit(3.0), 100),
            (Impact::SHIELD_BREAK, 100),
            (combo(1), 14),
            (combo(2), 30),
            (combo(3), 70),
            (combo(500), 70),
            (Impact::CHARGER_SLAM, 120),
        ];
        for (impact, ms) in table {
            assert_eq!(impact.length(), Duration::from_millis(ms), "{impact:?}");
        }
        assert_eq!(Impact::combo_kill(0), None);
    }

    #[test]
    fn impacts_merge_by_first_longest_or_last() {
        let (light, heavy) = (Impact::shield_hit(0.0), Impact::hull_hit(1.0));
        let (shatter, slam) = (Impact::SHIELD_BREAK, Impact::CHARGER_SLAM);
        let table = [
            // held, new, result
            (light, heavy, light),
            (heavy, light, heavy),
            (combo(1), light, combo(1)),
            (combo(1), heavy, combo(1)),
            (light, shatter, shatter),
            (combo(3), shatter, shatter),
            (slam, shatter, slam),
            (shatter, combo(1), combo(1)),
            (light, combo(3), combo(3)),
            (shatter, slam, slam),
            (combo(1), slam, slam),
        ];
        for (held, new, result) in table {
            assert_eq!(new.merged_onto(Some(held)), result, "{new:?} onto {held:?}");
            assert_eq!(new.merged_onto(None), new);
        }
    }
}
