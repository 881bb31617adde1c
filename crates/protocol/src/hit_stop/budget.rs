use std::time::Duration;

use hitstop_clock::Scope;
use serde::{Deserialize, Serialize};

use super::{FreezeSource, Impact};
use crate::TICKS_PER_SECOND;

/// In a squad, a hit stops the whole room only if its freeze is at least this long.
const MIN_ROOM_MICROS: u32 = 60_000;
const PERSONAL_MICROS_PER_SECOND: u32 = 50_000;

/// A bucket grants a freeze while it has spent no more than its limit. Both limits grow with the
/// freeze's length, so a heavier impact is never refused where a lighter one would be granted.
fn room_limit(micros: u32) -> u32 {
    40_000 + micros / 5 * 8
}

/// Low, so that personal freezes cannot pile up beyond a client's spare lead.
fn personal_limit(micros: u32) -> u32 {
    15_000 + micros / 5
}

/// How much of its time a room may spend frozen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FreezeBudget {
    /// No hit-stop at all.
    Off,
    /// A squad's buckets share this refill equally. A lone ship has no budget.
    Shared { millis_per_sim_second: u16 },
}

impl Default for FreezeBudget {
    fn default() -> Self {
        FreezeBudget::Shared { millis_per_sim_second: 100 }
    }
}

/// One ship's allowance of room freezes and of personal ones. Each ship has its own, so that its
/// freezes do not depend on a guess at its teammates' controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreezeBucket {
    room_spent: u32,
    personal_spent: u32,
}

impl FreezeBucket {
    pub const FULL: FreezeBucket = FreezeBucket { room_spent: 0, personal_spent: 0 };

    /// Adds one tick's refill.
    pub fn refill(&mut self, budget: FreezeBudget, squad_size: u8) {
        if let FreezeBudget::Shared { millis_per_sim_second } = budget {
            let shares = TICKS_PER_SECOND * u32::from(squad_size.max(1));
            let refill = u32::from(millis_per_sim_second) * 1000 / shares;
            self.room_spent = self.room_spent.saturating_sub(refill);
            self.personal_spent =
                self.personal_spent.saturating_sub(PERSONAL_MICROS_PER_SECOND / TICKS_PER_SECOND);
        }
    }

    /// Pays for the whole freeze and says who plays it, or refuses it and pays nothing.
    pub fn grant(&mut self, impact: Impact, budget: FreezeBudget, squad_size: u8) -> Option<Scope> {
        let micros = impact.micros();
        let is_heavy = impact.source != FreezeSource::ComboKill && micros >= MIN_ROOM_MICROS;
        if budget == FreezeBudget::Off {
            None
        } else if squad_size < 2 {
            Some(Scope::Room)
        } else if is_heavy && self.room_spent <= room_limit(micros) {
            self.room_spent += micros;
            Some(Scope::Room)
        } else if self.personal_spent <= personal_limit(micros) {
            self.personal_spent += micros;
            Some(Scope::Personal)
        } else {
            None
        }
    }

    /// The longest personal freeze that this ship can be given next: a full combo, or a heavier
    /// hit that the room would refuse. See [`Follower::set_spare_lead`](hitstop_clock::Follower::set_spare_lead).
    pub fn longest_personal(self, budget: FreezeBudget, squad_size: u8) -> Duration {
        if budget == FreezeBudget::Off || squad_size < 2 {
            return Duration::ZERO;
        }
        let longest_refused = self.room_spent.saturating_sub(room_limit(0)) / 8 * 5;
        Duration::from_micros(longest_refused.into()).clamp(Impact::MAX_COMBO, Impact::MAX_LENGTH)
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Scope::{Personal, Room};

    use super::*;

    fn grants_in_a_row(impact: Impact, budget: FreezeBudget, squad_size: u8) -> Vec<Scope> {
        let mut bucket = FreezeBucket::FULL;
        (0..100).filter_map(|_| bucket.grant(impact, budget, squad_size)).collect()
    }

    #[test]
    fn heavy_hits_stop_the_room_and_all_else_is_personal() {
        let table = [
            (Impact::SHIELD_BREAK, &[Room, Room, Room, Personal][..]),
            (Impact::CHARGER_SLAM, &[Room, Room, Personal]),
            (Impact::shield_hit(0.875), &[Room, Room, Room, Personal]),
            (Impact::shield_hit(0.87), &[Personal]),
            (Impact::combo_kill(3).unwrap(), &[Personal]),
            (Impact::combo_kill(1).unwrap(), &[Personal, Personal]),
        ];
        for (impact, grants) in table {
            assert_eq!(grants_in_a_row(impact, FreezeBudget::default(), 2), grants, "{impact:?}");
        }
    }

    #[test]
    fn a_heavier_hit_is_never_refused_where_a_lighter_one_is_granted() {
        let shares = || (0..=10).map(|tenths| tenths as f32 / 10.0);
        let mut hits: Vec<_> =
            shares().map(Impact::shield_hit).chain(shares().map(Impact::hull_hit)).collect();
        hits.extend([Impact::SHIELD_BREAK, Impact::CHARGER_SLAM]);
        hits.sort_by_key(|hit| hit.length());
        for spent in 0..400 * 50 {
            let bucket =
                FreezeBucket { room_spent: spent / 50 * 1000, personal_spent: spent % 50 * 1000 };
            let scopes = hits.iter().map(|&hit| { bucket }.grant(hit, FreezeBudget::default(), 2));
            let ranks = scopes.map(|scope| scope.map(|scope| scope == Room));
            assert!(ranks.is_sorted(), "{bucket:?}");
        }
    }

    #[test]
    fn no_personal_freeze_is_longer_than_the_bucket_foretells() {
        for room_spent in (0..400_000).step_by(1000) {
            let (bucket, budget) =
                (FreezeBucket { room_spent, ..FreezeBucket::FULL }, Default::default());
            for hit in
                (0..=10).map(|it| Impact::hull_hit(it as f32 / 10.0)).chain([Impact::CHARGER_SLAM])
            {
                let is_personal = { bucket }.grant(hit, budget, 2) == Some(Personal);
                assert!(!is_personal || hit.length() <= bucket.longest_personal(budget, 2));
            }
        }
    }

    #[test]
    fn every_freeze_of_a_lone_ship_stops_the_room() {
        let combo = Impact::combo_kill(1).unwrap();
        assert_eq!(grants_in_a_row(combo, FreezeBudget::default(), 1), [Room; 100]);
    }

    #[test]
    fn hit_stop_can_be_turned_off_even_for_a_lone_ship() {
        assert_eq!(grants_in_a_row(Impact::SHIELD_BREAK, FreezeBudget::Off, 1), []);
    }

    #[test]
    fn a_squad_shares_the_rooms_refill_and_each_ship_has_its_own_personal_one() {
        for squad_size in [2, 4, 8] {
            let mut bucket = FreezeBucket { room_spent: 300_000, personal_spent: 300_000 };
            (0..TICKS_PER_SECOND).for_each(|_| bucket.refill(FreezeBudget::default(), squad_size));
            let refilled = 300_000 - bucket.room_spent;
            assert!(refilled.abs_diff(100_000 / u32::from(squad_size)) < 60, "{refilled}");
            assert!(bucket.personal_spent.abs_diff(250_000) < 60);
        }
    }
}
