//! Positions travel as their low bits. The reader takes the nearest position with those bits to one
//! that it received before. The writer makes that unambiguous for every value that the reader might
//! hold, so a delta names no baseline and neither side keeps a history.

use std::io;

use glam::{IVec2, Vec2};

use super::coder::{Code, Coder};

pub const POSITION_STEP: f32 = 0.25;

/// The bits of each axis that a [coarse](Quantised::coarse) position leaves out.
const COARSE_BITS: u32 = 3;
/// The bits of each axis that are enough to place it, for fine positions and for coarse ones.
const WIDTHS: [[u32; 4]; 2] = [[7, 8, 10, ANCHORED], [8, 9, 10, ANCHORED]];
/// The widest form is relative to the reader's own ship, and reaches 2,048 units from it.
const ANCHORED: u32 = 14;

/// A position in whole [`POSITION_STEP`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quantised(pub IVec2);

impl Quantised {
    pub fn of(position: Vec2) -> Quantised {
        // A cast rounds toward zero, and unlike `round` it is no library call.
        let steps = position / POSITION_STEP;
        Quantised((steps + Vec2::splat(0.5).copysign(steps)).as_ivec2())
    }

    /// To the nearest two units, which costs fewer bits.
    pub fn coarse(self) -> Quantised {
        Quantised(
            self.0.wrapping_add(IVec2::splat(1 << (COARSE_BITS - 1))) >> COARSE_BITS << COARSE_BITS,
        )
    }

    pub fn position(self) -> Vec2 {
        self.0.as_vec2() * POSITION_STEP
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodedPosition {
    width: u32,
    low_bits: IVec2,
}

impl Default for CodedPosition {
    fn default() -> Self {
        CodedPosition::anchored(Quantised::default())
    }
}

impl CodedPosition {
    /// For a reader that may hold no earlier position.
    pub fn anchored(position: Quantised) -> Self {
        Self::with_width(position, ANCHORED)
    }

    /// For a reader that holds one of `candidates`.
    pub fn against(position: Quantised, candidates: impl Iterator<Item = Quantised>) -> Self {
        let reach = candidates.map(|held| position.0.chebyshev_distance(held.0)).max();
        let fits = |width: &u32| reach.is_some_and(|reach| reach < 1 << (width - 1));
        let widths = WIDTHS[usize::from(is_coarse(position.0))];
        Self::with_width(position, widths.into_iter().find(fits).unwrap_or(ANCHORED))
    }

    fn with_width(position: Quantised, width: u32) -> Self {
        Self { width, low_bits: position.0 & ((1 << width) - 1) }
    }

    /// `None` if this is a delta and nothing is `held`.
    pub fn resolve(self, held: Option<Quantised>, own_ship: Quantised) -> Option<Quantised> {
        let reference = if self.width == ANCHORED { own_ship } else { held? };
        let spare = 32 - self.width;
        let offset = (self.low_bits.wrapping_sub(reference.0) << spare) >> spare;
        Some(Quantised(reference.0.wrapping_add(offset)))
    }
}

fn is_coarse(position: IVec2) -> bool {
    position & ((1 << COARSE_BITS) - 1) == IVec2::ZERO
}

impl Code for CodedPosition {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        let coarse = coder.flag(is_coarse(self.low_bits))?;
        let widths = WIDTHS[usize::from(coarse)];
        let place = widths.partition_point(|&width| width < self.width);
        let width = widths[coder.index(place, widths.len())?];
        let skipped = if coarse { COARSE_BITS } else { 0 };
        let x = coder.bits(self.low_bits.x as u32 >> skipped, width - skipped)? << skipped;
        let y = coder.bits(self.low_bits.y as u32 >> skipped, width - skipped)? << skipped;
        Ok(Self { width, low_bits: IVec2::new(x as i32, y as i32) })
    }
}
