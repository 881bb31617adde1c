//! The body of a picture block. It is a list of columns, each `table:u8 column:u8 length:LEB128 bytes`.
//!
//! Table 0 has one column: the ticks from each frame to the next. In the other tables column 0 counts
//! each frame's rows, and the cells follow. A block knows nothing of the one before it, which makes
//! its first frame a key frame.

use std::collections::BTreeMap;

use hitstop_clock::Tick;

use super::column::{ColumnReader, ColumnWriter, put_leb128};
use super::rows::ReplayFrame;
use super::table::{Row, Table};
use crate::{Block, BlockKind};

/// The most ticks from one frame to the next.
pub(crate) const MAX_GAP: i32 = 60;
const TABLES: usize = 8;
const EVENTS: usize = 7;
/// A block ends early at this many rows, and is refused at the larger number, which bounds a seek.
const FULL_ROWS: usize = 300_000;
const MAX_ROWS: usize = 1_000_000;

/// A block being written.
#[derive(Default)]
pub(crate) struct BlockWriter {
    span: Option<(Tick, Tick)>,
    tables: [(Table, Vec<ColumnWriter>); TABLES],
    rows: usize,
}

impl BlockWriter {
    pub fn add(&mut self, frame: ReplayFrame) {
        let (first, last) = self.span.unwrap_or((frame.tick, frame.tick));
        self.span = Some((first, frame.tick));
        let ticks = frame.tick.since(last);
        self.tables[0].1.resize_with(1, ColumnWriter::default);
        self.tables[0].1[0].put(ticks);
        self.put(1, ticks, &frame.run);
        self.put(2, ticks, &frame.letters);
        self.put(3, ticks, &frame.ships);
        self.put(4, ticks, &frame.holdings);
        self.put(5, ticks, &frame.enemies);
        self.put(6, ticks, &frame.objects);
        self.tables[EVENTS].0 = Table::default();
        self.put(EVENTS, ticks, &frame.events);
    }

    pub fn is_full(&self) -> bool {
        self.rows >= FULL_ROWS
    }

    /// `None` if it has no frame.
    pub fn into_block(self) -> Option<Block> {
        let ((first, last), mut body) = (self.span?, Vec::new());
        for (table, (_, columns)) in self.tables.iter().enumerate() {
            for (index, column) in columns.iter().enumerate().filter(|it| !it.1.bytes.is_empty()) {
                body.extend([table as u8, index as u8]);
                put_leb128(&mut body, column.bytes.len() as u64);
                body.extend_from_slice(&column.bytes);
            }
        }
        Some(Block { kind: BlockKind::PICTURE, first, last, body })
    }

    fn put<R: Row>(&mut self, number: usize, ticks: i32, rows: &[R]) {
        let ((table, columns), count) = (&mut self.tables[number], rows.len().min(R::MAX));
        columns.resize_with(1 + R::TRENDS.len(), ColumnWriter::default);
        columns[0].put(count as i32);
        let mut cells = Vec::with_capacity(count * R::TRENDS.len());
        rows[..count].iter().for_each(|row| row.put_cells(&mut cells));
        let mut cells = cells.into_iter();
        table.advance(R::TRENDS, ticks, count, |column, expected| {
            let cell = cells.next().unwrap_or_default();
            columns[1 + column].put(cell.wrapping_sub(expected));
            cell
        });
        self.rows += count;
    }
}

/// A block being read.
pub(crate) struct BlockReader {
    first: Tick,
    last: Tick,
    /// Of the last frame that was read.
    tick: Option<Tick>,
    unread: BTreeMap<(usize, usize), ColumnReader>,
    tables: [(Table, Vec<ColumnReader>); TABLES],
    rows: usize,
}

impl BlockReader {
    pub const MAX_TICKS: i32 = 600;

    pub fn new(first: Tick, last: Tick, mut body: &[u8]) -> Option<BlockReader> {
        let mut unread = BTreeMap::new();
        while let Some((&[table, column], mut rest)) = body.split_first_chunk() {
            let length = leb128::read::unsigned(&mut rest).ok()?;
            let (bytes, rest) = rest.split_at_checked(length.try_into().ok()?)?;
            unread.insert((table.into(), column.into()), ColumnReader::new(bytes.to_vec()));
            body = rest;
        }
        Some(BlockReader { first, last, tick: None, unread, tables: Default::default(), rows: 0 })
    }

    pub fn is_finished(&self) -> bool {
        self.tick == Some(self.last)
    }

    /// `None` if the block breaks a limit.
    pub fn next_frame(&mut self) -> Option<ReplayFrame> {
        let ticks = self.unread.entry((0, 0)).or_default().take();
        let tick = self.tick.unwrap_or(self.first) + ticks;
        let allowed = if self.tick.is_some() { 1..=MAX_GAP } else { 0..=0 };
        if !allowed.contains(&ticks) || tick.is_after(self.last) {
            return None;
        }
        self.tick = Some(tick);
        self.tables[EVENTS].0 = Table::default();
        Some(ReplayFrame {
            tick,
            run: self.take(1, ticks)?,
            letters: self.take(2, ticks)?,
            ships: self.take(3, ticks)?,
            holdings: self.take(4, ticks)?,
            enemies: self.take(5, ticks)?,
            objects: self.take(6, ticks)?,
            events: self.take(EVENTS, ticks)?,
        })
    }

    fn take<R: Row>(&mut self, number: usize, ticks: i32) -> Option<Vec<R>> {
        let (table, columns) = &mut self.tables[number];
        let missing = columns.len()..=R::TRENDS.len();
        columns.extend(missing.map(|it| self.unread.remove(&(number, it)).unwrap_or_default()));
        let count = usize::try_from(columns[0].take()).ok().filter(|&count| count <= R::MAX)?;
        self.rows = Some(self.rows + count).filter(|&rows| rows <= MAX_ROWS)?;
        table.advance(R::TRENDS, ticks, count, |column, expected| {
            expected.wrapping_add(columns[1 + column].take())
        });
        Some(table.cells.chunks_exact(R::TRENDS.len()).map(R::from_cells).collect())
    }
}
