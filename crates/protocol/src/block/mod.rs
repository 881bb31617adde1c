//! The entity block of a snapshot: four lists, quantised and bit-packed.
//!
//! ```text
//! enemies gone     ids
//! objects gone     ids
//! enemy updates    id, position, push?, species?, condition?
//! launches         id, position, kind of object, the rest of its state
//! ```
//!
//! A list is a count and its entries in order of id, each id as the gap from the one before.

mod coder;
mod enemy;
mod launch;
mod position;

use std::io;

use bitstream_io::{BigEndian, BitReader, BitWrite, BitWriter};
use hitstop_clock::Tick;

use crate::{EnemyId, ObjectId};
use coder::{Code, Coder, Context, Counting, Reading, Writing};
pub use enemy::{Condition, EnemyUpdate};
pub use launch::Launch;
pub use position::{CodedPosition, POSITION_STEP, Quantised};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityBlock {
    pub enemies_gone: Vec<EnemyId>,
    pub objects_gone: Vec<ObjectId>,
    pub enemies: Vec<EnemyUpdate>,
    pub launches: Vec<Launch>,
}

/// An entry of one of the lists. The list codes its id, and the entry the rest.
trait Entry: Code {
    fn id(&self) -> u32;
    fn set_id(&mut self, id: u32);
}

macro_rules! bare_ids {
    ($($id:ty),*) => {$(
        impl Entry for $id {
            fn id(&self) -> u32 {
                self.0
            }

            fn set_id(&mut self, id: u32) {
                self.0 = id;
            }
        }

        impl Code for $id {
            fn code(self, _: &mut impl Coder) -> io::Result<Self> {
                Ok(self)
            }
        }
    )*};
}

bare_ids!(EnemyId, ObjectId);

/// More entries than a datagram has room for, so that a false count cannot cost much.
const MOST_ENTRIES: u32 = 2400;

fn code_list<T: Entry>(mut entries: Vec<T>, coder: &mut impl Coder) -> io::Result<Vec<T>> {
    entries.sort_unstable_by_key(T::id);
    let count = coder.number::<4>(entries.len() as u32)?;
    if count > MOST_ENTRIES {
        return Err(coder::invalid("too many entries"));
    }
    let mut given = entries.into_iter();
    let mut previous = 0u32;
    (0..count)
        .map(|index| {
            let mut entry = given.next().unwrap_or_default();
            let gap = entry.id().wrapping_sub(previous);
            let gap = if index == 0 { coder.number::<8>(gap)? } else { coder.number::<4>(gap)? };
            previous = previous.wrapping_add(gap);
            entry.set_id(previous);
            entry.code(coder)
        })
        .collect()
}

impl Code for EntityBlock {
    fn code(self, coder: &mut impl Coder) -> io::Result<Self> {
        Ok(EntityBlock {
            enemies_gone: code_list(self.enemies_gone, coder)?,
            objects_gone: code_list(self.objects_gone, coder)?,
            enemies: code_list(self.enemies, coder)?,
            launches: code_list(self.launches, coder)?,
        })
    }
}

impl EntityBlock {
    pub fn encoded_len(&self, now: Tick) -> usize {
        bits_of(self, Context::at(now)).div_ceil(8)
    }

    pub(crate) fn write(&self, now: Tick, bytes: &mut Vec<u8>) {
        let mut coder =
            Writing { bits: BitWriter::endian(bytes, BigEndian), context: Context::at(now) };
        let written = self.clone().code(&mut coder).and_then(|_| coder.bits.byte_align());
        written.expect("a block that fits a datagram always encodes");
    }

    pub(crate) fn read(now: Tick, bytes: &[u8]) -> io::Result<EntityBlock> {
        EntityBlock::default().code(&mut Reading {
            bits: BitReader::endian(bytes, BigEndian),
            context: Context::at(now),
        })
    }
}

fn bits_of(value: &impl Code, context: Context) -> usize {
    let mut coder = Counting { bits: 0, context };
    value.clone().code(&mut coder).map_or(usize::MAX / 2, |_| coder.bits)
}
