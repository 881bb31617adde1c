use std::collections::VecDeque;

use super::Flashing;

const MAX_IN_A_SECOND: usize = 3;

/// The one gate through which everything passes that lights or inverts the whole screen.
#[derive(Default)]
pub struct FlashGate {
    /// Of the latest flashes that began within the last second.
    ages: VecDeque<f32>,
}

impl FlashGate {
    /// Whether a flash may begin now. One that may not is never shown: late, it would mislead.
    pub fn admit(&mut self, flashing: Flashing) -> bool {
        let is_full = self.ages.len() >= MAX_IN_A_SECOND;
        let is_admitted = flashing == Flashing::Full || (flashing == Flashing::Limited && !is_full);
        if is_admitted {
            self.ages.push_front(0.0);
            self.ages.truncate(MAX_IN_A_SECOND);
        }
        is_admitted
    }

    pub fn advance(&mut self, seconds: f32) {
        self.ages.retain_mut(|age| {
            *age += seconds;
            *age <= 1.0
        });
    }
}
