use std::collections::VecDeque;
use std::ops::Range;

use hitstop_protocol::{Step, StepNumber, wire};

/// The limit on the history: more than a full room that steers by mouse makes while a connection can stay
/// silent.
const MAX_BYTES: usize = 128 << 10;

/// The steps of a room that some client may still lack. A step's **place** is its index here.
pub(crate) struct History {
    first: StepNumber,
    bytes: VecDeque<u8>,
    /// Where each step begins, and then where the next will, as a wrapping count of all bytes so far.
    offsets: VecDeque<u32>,
}

impl Default for History {
    /// The numbers start just short of their wrap, so that a fault there shows in any test.
    fn default() -> History {
        History { first: StepNumber(u32::MAX - 100), bytes: VecDeque::new(), offsets: [0].into() }
    }
}

impl History {
    pub fn push(&mut self, step: &Step) {
        let encoded = wire::encode(step);
        self.offsets.push_back(self.offsets[self.len()].wrapping_add(encoded.len() as u32));
        self.bytes.extend(encoded);
        if self.bytes.len() > MAX_BYTES {
            self.forget(self.oldest_within(MAX_BYTES));
        }
    }

    /// Forgets the steps that come before all of `needed`.
    pub fn trim(&mut self, needed: impl Iterator<Item = StepNumber>) {
        self.forget(needed.filter_map(|step| self.place_of(step)).min().unwrap_or(self.len()));
    }

    /// The number that the next step will have.
    pub fn end(&self) -> StepNumber {
        self.number_at(self.len())
    }

    pub(super) fn number_at(&self, place: usize) -> StepNumber {
        self.first.plus(place)
    }

    /// `None` for a step that is forgotten. One that is yet to come counts as the next.
    pub(super) fn place_of(&self, step: StepNumber) -> Option<usize> {
        step.since(self.first).map(|place| place.min(self.len()))
    }

    /// The first place from which all the rest fit in `bytes`.
    pub(super) fn oldest_within(&self, bytes: usize) -> usize {
        let end = self.offsets[self.len()];
        self.offsets.partition_point(|&offset| end.wrapping_sub(offset) as usize > bytes)
    }

    /// The place after the last step that fits in `bytes`, counting from `place`.
    pub(super) fn end_within(&self, place: usize, bytes: usize) -> usize {
        let limit = self.position(place) + bytes;
        self.offsets.partition_point(|&it| it.wrapping_sub(self.offsets[0]) as usize <= limit) - 1
    }

    pub(super) fn encoded(&self, places: Range<usize>) -> Vec<u8> {
        self.bytes.range(self.position(places.start)..self.position(places.end)).copied().collect()
    }

    fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    fn position(&self, place: usize) -> usize {
        self.offsets[place].wrapping_sub(self.offsets[0]) as usize
    }

    fn forget(&mut self, count: usize) {
        self.bytes.drain(..self.position(count));
        self.offsets.drain(..count);
        self.first = self.first.plus(count);
    }
}
