use serde::{Deserialize, Serialize};

use crate::{FreezeSource, Impact, TICKS_PER_SECOND};

/// A bucket grants `impact` while it has spent no more than this. It grows with a hit's length, so a
/// heavier hit is never refused where a lighter one would be granted. Combos come last.
fn spending_limit_micros(impact: Impact) -> u32 {
    match impact.source {
        FreezeSource::ComboKill => 50_000,
        FreezeSource::ShieldHit
        | FreezeSource::HullHit
        | FreezeSource::ShieldBreak
        | FreezeSource::ChargerSlam => 40_000 + impact.micros() / 5 * 8,
    }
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

/// One ship's allowance. Each has its own, so that it can predict its freezes without its teammates'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreezeBucket {
    spent_micros: u32,
}

impl FreezeBucket {
    pub const FULL: FreezeBucket = FreezeBucket { spent_micros: 0 };

    /// Adds one tick's refill.
    pub fn refill(&mut self, budget: FreezeBudget, squad_size: u8) {
        if let FreezeBudget::Shared { millis_per_sim_second } = budget {
            let shares = TICKS_PER_SECOND * u32::from(squad_size.max(1));
            let refill = u32::from(millis_per_sim_second) * 1000 / shares;
            self.spent_micros = self.spent_micros.saturating_sub(refill);
        }
    }

    /// Pays for the whole freeze, or refuses it and pays nothing.
    pub fn grant(&mut self, impact: Impact, budget: FreezeBudget, squad_size: u8) -> bool {
        match budget {
            FreezeBudget::Off => false,
            FreezeBudget::Shared { .. } if squad_size < 2 => true,
            FreezeBudget::Shared { .. } => {
                let affordable = self.spent_micros <= spending_limit_micros(impact);
                if affordable {
                    self.spent_micros += impact.micros();
                }
                affordable
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grants_in_a_row(impact: Impact, budget: FreezeBudget, squad_size: u8) -> usize {
        let mut bucket = FreezeBucket::FULL;
        (0..100).filter(|_| bucket.grant(impact, budget, squad_size)).count()
    }

    #[test]
    fn heavier_sources_reach_deeper_into_the_bucket() {
        let table = [
            (Impact::SHIELD_BREAK, 3),
            (Impact::CHARGER_SLAM, 2),
            (Impact::shield_hit(0.5), 3),
            (Impact::hull_hit(1.0), 3),
            (Impact::combo_kill(2).unwrap(), 2),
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
        for spent_micros in (0..400_000).step_by(1000) {
            let is_granted = |&hit: &Impact| {
                FreezeBucket { spent_micros }.grant(hit, FreezeBudget::default(), 2)
            };
            assert!(hits.iter().map(is_granted).is_sorted(), "with {spent_micros} spent");
        }
    }

    #[test]
    fn a_lone_ship_has_no_budget() {
        assert_eq!(grants_in_a_row(Impact::CHARGER_SLAM, FreezeBudget::default(), 1), 100);
    }

    #[test]
    fn hit_stop_can_be_turned_off_even_for_a_lone_ship() {
        assert_eq!(grants_in_a_row(Impact::SHIELD_BREAK, FreezeBudget::Off, 1), 0);
    }

    #[test]
    fn a_squad_shares_the_refill_equally() {
        for squad_size in [2, 4, 8] {
            let mut bucket = FreezeBucket { spent_micros: 300_000 };
            (0..TICKS_PER_SECOND).for_each(|_| bucket.refill(FreezeBudget::default(), squad_size));
            let refilled = 300_000 - bucket.spent_micros;
            assert!(refilled.abs_diff(100_000 / u32::from(squad_size)) < 60, "{refilled}");
        }
    }
}
