//! Finds the frames of a file. It holds an index and one block, however long the replay is.

use hitstop_clock::Tick;

use crate::picture::{BlockReader, MAX_GAP, ReplayFrame};
use crate::{BlockKind, Blocks, ReplayError};

/// The limit on indexed blocks: two months of play.
const MAX_BLOCKS: usize = 1 << 20;

pub(crate) struct FrameIndex {
    blocks: Blocks,
    /// The first tick and the offset of each picture block.
    index: Vec<(Tick, u64)>,
    next_block: usize,
    block_reader: Option<BlockReader>,
    pub first: Tick,
    pub last: Tick,
}

impl FrameIndex {
    /// Also yields the damage, if any, that ends the replay before the end of its file.
    pub fn index(mut blocks: Blocks) -> Result<(FrameIndex, Option<ReplayError>), ReplayError> {
        let (mut index, mut last) = (Vec::new(), Tick(0));
        let damage = loop {
            let block = match blocks.read() {
                Ok(Some(block)) if block.kind != BlockKind::PICTURE => continue,
                Ok(Some(block)) if index.len() < MAX_BLOCKS => block,
                ended => break ended.err(),
            };
            let follows = index.is_empty() || (1..=MAX_GAP).contains(&block.first.since(last));
            if !follows || !(0..=BlockReader::MAX_TICKS).contains(&block.last.since(block.first)) {
                break Some(block.damage());
            }
            index.push((block.first, block.offset));
            last = block.last;
        };
        let Some(&(first, _)) = index.first() else {
            return Err(damage.unwrap_or(ReplayError::Empty));
        };
        Ok((FrameIndex { blocks, index, next_block: 0, block_reader: None, first, last }, damage))
    }

    /// Goes back or on to the last key frame that is not after `tick`.
    pub fn seek_to(&mut self, tick: Tick) {
        let begun = self.index.partition_point(|&(first, _)| !first.is_after(tick));
        (self.next_block, self.block_reader) = (begun.saturating_sub(1), None);
    }

    /// `None` after the last.
    pub fn next_frame(&mut self) -> Result<Option<ReplayFrame>, ReplayError> {
        if self.block_reader.as_ref().is_none_or(BlockReader::is_finished) {
            let Some(&(_, offset)) = self.index.get(self.next_block) else { return Ok(None) };
            self.next_block += 1;
            self.blocks.go_to(offset)?;
            let block = self.blocks.read()?.ok_or(ReplayError::Damaged(offset))?;
            self.block_reader =
                Some(block.parse(|body| BlockReader::new(block.first, block.last, body))?);
        }
        let damage = || ReplayError::Damaged(self.index[self.next_block - 1].1);
        self.block_reader.as_mut().and_then(BlockReader::next_frame).map(Some).ok_or_else(damage)
    }
}
