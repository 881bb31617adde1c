use glam::Vec2;
use hitstop_sim::Dice;

use super::Fade;

const SECONDS: f32 = 0.6;
const MAX_NUMBERS: usize = 20;
/// Numbers nearer than this would be written over each other.
const MERGE_DISTANCE: f32 = 44.0;
/// A number that is further through its life is fading, and takes no more hits.
const MERGE_PROGRESS: f32 = 0.65;

/// What a floating number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    Enemy,
    Destructible,
    HullLost,
    HullGained,
    ShieldLost,
    Xp,
}

impl NumberKind {
    /// The player's own numbers each fly their own way from the ship, and no hit crowds them out.
    fn own_toss(self) -> Option<Vec2> {
        match self {
            NumberKind::Enemy | NumberKind::Destructible => None,
            NumberKind::HullLost => Some(Vec2::new(-58.0, -34.0)),
            NumberKind::HullGained => Some(Vec2::new(-58.0, 30.0)),
            NumberKind::ShieldLost => Some(Vec2::new(58.0, -34.0)),
            NumberKind::Xp => Some(Vec2::new(58.0, 30.0)),
        }
    }
}

pub struct FloatingNumber {
    pub subject: NumberKind,
    pub amount: f32,
    pub origin: Vec2,
    /// From the origin to where it comes to rest.
    pub toss: Vec2,
    pub life: Fade,
}

/// Hits close in place and time add up to one number. When there are too many, the largest stay.
#[derive(Default)]
pub struct Numbers {
    shown: Vec<FloatingNumber>,
}

impl Numbers {
    pub fn count(&mut self, subject: NumberKind, amount: f32, origin: Vec2, dice: &mut Dice) {
        let neighbour = self.shown.iter_mut().find(|number| {
            number.subject == subject
                && number.life.progress() < MERGE_PROGRESS
                && (subject.own_toss().is_some() || number.origin.distance(origin) < MERGE_DISTANCE)
        });
        if let Some(number) = neighbour {
            number.amount += amount;
            return;
        }
        let own_toss = subject.own_toss();
        let toss = own_toss
            .unwrap_or_else(|| Vec2::new(dice.between(-24.0, 24.0), dice.between(-44.0, -28.0)));
        let number = FloatingNumber { subject, amount, origin, toss, life: Fade::over(SECONDS) };
        let hits = self.shown.iter().filter(|it| it.subject.own_toss().is_none());
        if own_toss.is_some() || hits.count() < MAX_NUMBERS {
            self.shown.push(number);
        } else if let Some(least) = self
            .shown
            .iter_mut()
            .filter(|it| it.subject.own_toss().is_none())
            .min_by_key(|it| it.amount as u32)
            && least.amount < amount
        {
            *least = number;
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.shown.retain_mut(|number| number.life.outlasts(seconds));
    }

    pub fn shown(&self) -> &[FloatingNumber] {
        &self.shown
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;

    use super::*;

    fn shown_after(hits: impl IntoIterator<Item = (NumberKind, f32, f32)>) -> Vec<f32> {
        let (mut numbers, mut dice) = (Numbers::default(), Dice::new(0, 0, Tick(0)));
        for (subject, amount, x) in hits {
            numbers.count(subject, amount, Vec2::X * x, &mut dice);
        }
        numbers.shown().iter().map(|number| number.amount).collect()
    }

    #[test]
    fn nearby_hits_on_the_same_sort_of_victim_add_up() {
        use NumberKind::{Destructible, Enemy};
        let hits =
            [(Enemy, 1.0, 0.0), (Enemy, 2.0, 9.0), (Destructible, 4.0, 0.0), (Enemy, 8.0, 99.0)];
        assert_eq!(shown_after(hits), [3.0, 4.0, 8.0]);
    }

    #[test]
    fn a_hail_of_hits_leaves_the_largest() {
        let shown = shown_after((1..=500).map(|n| (NumberKind::Enemy, n as f32, n as f32 * 99.0)));
        assert_eq!(shown.len(), MAX_NUMBERS);
        assert!(shown.iter().all(|&amount| amount > (500 - MAX_NUMBERS) as f32));
    }
}
