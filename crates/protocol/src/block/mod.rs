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

/// An id is coded as the gap from the one before it, and the first as it is.
fn code_id(id: u32, previous: Option<u32>, coder: &mut impl Coder) -> io::Result<u32> {
    match previous {
        None => coder.number::<8>(id),
        Some(previous) => Ok(previous.wrapping_add(coder.number::<4>(id.wrapping_sub(previous))?)),
    }
}

fn put_list<T: Entry>(entries: &[T], coder: &mut impl Coder) -> io::Result<()> {
    // Sorting the ids with their places moves far fewer bytes than sorting the entries.
    let mut order: Vec<u64> =
        entries.iter().zip(0..).map(|(it, place)| u64::from(it.id()) << 32 | place).collect();
    order.sort_unstable();
    coder.number::<4>(entries.len() as u32)?;
    let mut previous = None;
    for entry in order.into_iter().map(|key| &entries[key as u32 as usize]) {
        previous = Some(code_id(entry.id(), previous, coder)?);
        entry.clone().code(coder)?;
    }
    Ok(())
}

fn take_list<T: Entry>(coder: &mut impl Coder) -> io::Result<Vec<T>> {
    let count = coder.number::<4>(0)?;
    if count > MOST_ENTRIES {
        return Err(coder::invalid("too many entries"));
    }
    let (mut entries, mut previous) = (Vec::with_capacity(count as usize), None);
    for _ in 0..count {
        let (id, mut entry) = (code_id(0, previous, coder)?, T::default());
        previous = Some(id);
        entry.set_id(id);
        entries.push(entry.code(coder)?);
    }
    Ok(entries)
}

impl EntityBlock {
    pub fn encoded_len(&self, now: Tick) -> usize {
        let mut coder = Counting { bits: 0, context: Context::at(now) };
        self.put(&mut coder).map_or(usize::MAX / 16, |()| coder.bits.div_ceil(8))
    }

    /// Adds the block to the end of `bytes`.
    pub fn write(&self, now: Tick, bytes: &mut Vec<u8>) {
        let mut coder =
            Writing { bits: BitWriter::endian(bytes, BigEndian), context: Context::at(now) };
        let written = self.put(&mut coder).and_then(|()| coder.bits.byte_align());
        written.expect("a block that fits a datagram always encodes");
    }

    pub(crate) fn read(now: Tick, bytes: &[u8]) -> io::Result<EntityBlock> {
        let coder =
            &mut Reading { bits: BitReader::endian(bytes, BigEndian), context: Context::at(now) };
        Ok(EntityBlock {
            enemies_gone: take_list(coder)?,
            objects_gone: take_list(coder)?,
            enemies: take_list(coder)?,
            launches: take_list(coder)?,
        })
    }

    fn put(&self, coder: &mut impl Coder) -> io::Result<()> {
        put_list(&self.enemies_gone, coder)?;
        put_list(&self.objects_gone, coder)?;
        put_list(&self.enemies, coder)?;
        put_list(&self.launches, coder)
    }
}

fn bits_of(value: &impl Code, context: Context) -> usize {
    let mut coder = Counting { bits: 0, context };
    value.clone().code(&mut coder).map_or(usize::MAX / 2, |_| coder.bits)
}
