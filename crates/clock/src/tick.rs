use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// The number of one sim step. It wraps, so ticks have distances but no total order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// Negative when `other` is the later one.
    pub fn since(self, other: Tick) -> i32 {
        self.0.wrapping_sub(other.0) as i32
    }

    pub fn is_after(self, other: Tick) -> bool {
        self.since(other) > 0
    }

    pub fn has_reached(self, deadline: Tick) -> bool {
        self.since(deadline) >= 0
    }

    pub fn later(self, other: Tick) -> Tick {
        if self.is_after(other) { self } else { other }
    }

    pub fn earlier(self, other: Tick) -> Tick {
        if self.is_after(other) { other } else { self }
    }
}

impl Add<i32> for Tick {
    type Output = Tick;

    fn add(self, ticks: i32) -> Tick {
        Tick(self.0.wrapping_add_signed(ticks))
    }
}

impl Sub<i32> for Tick {
    type Output = Tick;

    fn sub(self, ticks: i32) -> Tick {
        Tick(self.0.wrapping_sub_signed(ticks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_holds_across_the_wrap() {
        let before = Tick(u32::MAX - 1);
        let after = before + 5;
        assert_eq!(after, Tick(3));
        assert_eq!((after.since(before), before.since(after)), (5, -5));
        assert_eq!((before.later(after), before.earlier(after)), (after, before));
    }
}
