use std::time::Duration;

use hitstop_sim::Dice;

/// Seconds until a stranger takes the place of a bot that has gone for good.
const REPLACED_WITHIN: (f32, f32) = (0.25, 1.0);
/// A crashed bot is away for up to this many seconds: some return before the server has noticed, and
/// some to a held seat.
const MAX_RESTART: f32 = 15.0;

/// Players coming and going.
#[derive(Clone, Copy, Debug)]
pub struct Churn {
    pub mean_stay: Duration,
    /// The share of departures that come with no goodbye.
    pub crashes: f64,
    /// The share of those whose player never returns.
    pub abandons: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DepartureKind {
    Leave,
    CrashAndRejoin,
    Abandon,
}

impl Churn {
    /// Stays are exponential, so that departures come at a steady rate from the start.
    pub(super) fn stay(&self, dice: &mut Dice) -> Duration {
        let luck = f64::from(dice.fraction()).max(f64::EPSILON);
        self.mean_stay.mul_f64(luck.ln().abs())
    }

    /// How a stay ends, and how long it is until the next one is dialled.
    pub(super) fn departure(&self, dice: &mut Dice) -> (DepartureKind, Duration) {
        let mut happens = |chance| f64::from(dice.fraction()) < chance;
        let departure = match (happens(self.crashes), happens(self.abandons)) {
            (false, _) => DepartureKind::Leave,
            (true, false) => DepartureKind::CrashAndRejoin,
            (true, true) => DepartureKind::Abandon,
        };
        let (soonest, mut latest) = REPLACED_WITHIN;
        if departure == DepartureKind::CrashAndRejoin {
            latest = (self.mean_stay.as_secs_f32() / 2.0).clamp(latest, MAX_RESTART);
        }
        (departure, Duration::from_secs_f32(dice.between(soonest, latest)))
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;

    use super::*;

    #[test]
    fn stays_and_departures_come_in_the_shares_asked_for() {
        let churn = Churn { mean_stay: Duration::from_secs(60), crashes: 0.4, abandons: 0.25 };
        let mut dice = Dice::new(1, 1, Tick(0));
        let stays: Duration = (0..10_000).map(|_| churn.stay(&mut dice)).sum();
        assert!((57..63).contains(&(stays / 10_000).as_secs()), "{stays:?}");

        let departures: Vec<_> = (0..10_000).map(|_| churn.departure(&mut dice).0).collect();
        let tenths = |kind| (departures.iter().filter(|&&it| it == kind).count() + 500) / 1000;
        let kinds = [DepartureKind::Leave, DepartureKind::CrashAndRejoin, DepartureKind::Abandon];
        assert_eq!(kinds.map(tenths), [6, 3, 1]);
    }
}
