use serde::{Deserialize, Serialize};

/// A message's place in its stream. It wraps, so only nearby numbers can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequence(pub u16);

impl Sequence {
    /// Every stream starts just short of its wrap, so that a fault there shows in any test.
    pub const fn before_wrap(count: u16) -> Sequence {
        Sequence(count.wrapping_neg())
    }

    pub fn since(self, other: Sequence) -> i32 {
        i32::from(self.0.wrapping_sub(other.0) as i16)
    }

    pub fn is_after(self, other: Sequence) -> bool {
        self.since(other) > 0
    }

    pub fn plus(self, count: usize) -> Sequence {
        Sequence(self.0.wrapping_add(count as u16))
    }
}

/// The snapshots that a client has applied: its newest, and which of the 16 before that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acks {
    pub newest: Sequence,
    /// A set bit is a snapshot missed, so that a clean link costs one byte.
    missed: u16,
}

impl Acks {
    pub fn first(newest: Sequence) -> Acks {
        Acks { newest, missed: u16::MAX }
    }

    /// Notes `sequence` and returns true, unless it is no newer than the newest.
    pub fn advance(&mut self, sequence: Sequence) -> bool {
        let Ok(gap @ 1..) = u32::try_from(sequence.since(self.newest)) else { return false };
        let applied = (u32::from(!self.missed) << 1 | 1).checked_shl(gap - 1).unwrap_or(0);
        *self = Acks { newest: sequence, missed: !applied as u16 };
        true
    }

    /// Newest first.
    pub fn applied(self) -> impl Iterator<Item = Sequence> {
        let ages = (0..=16).filter(move |age| u32::from(self.missed) << 1 & 1 << age == 0);
        ages.map(move |age| Sequence(self.newest.0.wrapping_sub(age)))
    }
}

/// A run of events that repeats in snapshots until acknowledged. Its numbers make each count once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbered<T> {
    pub first: Sequence,
    pub events: Vec<T>,
}

impl<T> Numbered<T> {
    /// The events from number `next` on, which then moves past them.
    pub fn news(&self, next: &mut Sequence) -> &[T] {
        let seen = usize::try_from(next.since(self.first)).unwrap_or(0).min(self.events.len());
        let end = self.first.plus(self.events.len());
        if end.is_after(*next) {
            *next = end;
        }
        &self.events[seen..]
    }
}

/// A step's place in its room's history. It wraps, so only nearby numbers can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepNumber(pub u32);

impl StepNumber {
    /// How many steps this one is after `other`. `None` if it is before.
    pub fn since(self, other: StepNumber) -> Option<usize> {
        usize::try_from(self.0.wrapping_sub(other.0) as i32).ok()
    }

    pub fn plus(self, count: usize) -> StepNumber {
        StepNumber(self.0.wrapping_add(count as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acks_tell_applied_snapshots_from_missed_ones_across_the_wrap() {
        let start = Sequence(u16::MAX - 2);
        let mut acks = Acks::first(start);
        assert!(acks.advance(start.plus(1)) && acks.advance(start.plus(4)));
        assert!(!acks.advance(start.plus(3)) && !acks.advance(start.plus(4)));
        assert_eq!(acks.applied().collect::<Vec<_>>(), [4, 1, 0].map(|n| start.plus(n)));

        assert!(acks.advance(start.plus(100)));
        assert_eq!(acks.applied().count(), 1);
    }

    #[test]
    fn a_repeated_event_is_news_once() {
        let mut next = Sequence(u16::MAX);
        let run =
            |first, events: &[char]| Numbered { first: Sequence(first), events: events.to_vec() };
        assert_eq!(run(u16::MAX, &['a', 'b']).news(&mut next), ['a', 'b']);
        assert!(run(u16::MAX, &['a']).news(&mut next).is_empty());
        assert_eq!(run(0, &['b', 'c']).news(&mut next), ['c']);
        assert_eq!(run(9, &['k']).news(&mut next), ['k'], "the sender gave up on a backlog");
    }
}
