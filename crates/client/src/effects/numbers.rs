use glam::Vec2;
use hitstop_sim::Dice;

use super::Fade;

const SECONDS: f32 = 0.6;
const MOST_NUMBERS: usize = 20;
/// Numbers nearer than this would be written over each other.
const MERGE_DISTANCE: f32 = 44.0;
/// A number that is further through its life is fading, and takes no more hits.
const MERGE_PROGRESS: f32 = 0.65;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Victim {
    Enemy,
    Destructible,
}

pub struct DamageNumber {
    pub victim: Victim,
    pub damage: f32,
    pub origin: Vec2,
    /// From the origin to where it comes to rest.
    pub toss: Vec2,
    pub life: Fade,
}

/// Hits close in place and time add up to one number. When there are too many, the largest stay.
#[derive(Default)]
pub struct Numbers {
    shown: Vec<DamageNumber>,
}

impl Numbers {
    pub fn count(&mut self, victim: Victim, damage: f32, origin: Vec2, dice: &mut Dice) {
        let neighbour = self.shown.iter_mut().find(|number| {
            number.victim == victim
                && number.life.progress() < MERGE_PROGRESS
                && number.origin.distance(origin) < MERGE_DISTANCE
        });
        if let Some(number) = neighbour {
            number.damage += damage;
            return;
        }
        let toss = Vec2::new(dice.between(-24.0, 24.0), dice.between(-44.0, -28.0));
        let number = DamageNumber { victim, damage, origin, toss, life: Fade::over(SECONDS) };
        if self.shown.len() < MOST_NUMBERS {
            self.shown.push(number);
        } else if let Some(least) = self.shown.iter_mut().min_by_key(|it| it.damage as u32)
            && least.damage < damage
        {
            *least = number;
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.shown.retain_mut(|number| number.life.outlasts(seconds));
    }

    pub fn shown(&self) -> &[DamageNumber] {
        &self.shown
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;

    use super::*;

    fn shown_after(hits: impl IntoIterator<Item = (Victim, f32, f32)>) -> Vec<f32> {
        let (mut numbers, mut dice) = (Numbers::default(), Dice::new(0, 0, Tick(0)));
        for (victim, damage, x) in hits {
            numbers.count(victim, damage, Vec2::X * x, &mut dice);
        }
        numbers.shown().iter().map(|number| number.damage).collect()
    }

    #[test]
    fn nearby_hits_on_the_same_sort_of_victim_add_up() {
        use Victim::{Destructible, Enemy};
        let hits =
            [(Enemy, 1.0, 0.0), (Enemy, 2.0, 9.0), (Destructible, 4.0, 0.0), (Enemy, 8.0, 99.0)];
        assert_eq!(shown_after(hits), [3.0, 4.0, 8.0]);
    }

    #[test]
    fn a_hail_of_hits_leaves_the_largest() {
        let shown = shown_after((1..=500).map(|n| (Victim::Enemy, n as f32, n as f32 * 99.0)));
        assert_eq!(shown.len(), MOST_NUMBERS);
        assert!(shown.iter().all(|&damage| damage > (500 - MOST_NUMBERS) as f32));
    }
}
