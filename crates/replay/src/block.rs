//! The framing of a replay file. Numbers are little-endian.
//!
//! ```text
//! file    "hitstop replay\n"  format:u8  block...
//! block   kind:[u8; 4]  first:u32  last:u32  length:u32  body's CRC:u32  CRC of those 20 bytes:u32  body
//! ```
//!
//! A body is raw deflate. The head has a CRC of its own, so that a damaged length cannot pass for a
//! file that was cut short.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use hitstop_clock::Tick;
use hitstop_protocol::VERSION;
use hitstop_sim::content::Sources;

/// The last byte is the version of the format.
pub const PREAMBLE: &[u8; 16] = b"hitstop replay\n\x01";
const FORMAT: u8 = PREAMBLE[15];
const HEAD_BYTES: usize = 24;
const MAX_BODY_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a Hitstop replay")]
    NotAReplay,
    #[error("this replay is in format {0}, and this release reads format {FORMAT}; update Hitstop")]
    Format(u8),
    #[error(
        "this replay was recorded by release {release}, with protocol version {protocol}, and only \
         that version can verify it; this is version {VERSION}. `hitstop watch` can still play it"
    )]
    Protocol { release: String, protocol: u16 },
    #[error("this replay is damaged in the block at byte {0}")]
    Damaged(u64),
    #[error("this replay ends before any play was recorded")]
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockKind(pub [u8; 4]);

impl BlockKind {
    pub const HEADER: BlockKind = BlockKind(*b"HEAD");
    pub const CONTENT: BlockKind = BlockKind(*b"CONT");
    pub const RULES: BlockKind = BlockKind(*b"RULE");
    pub const SCRIPT: BlockKind = BlockKind(*b"SCRI");
    pub const PICTURE: BlockKind = BlockKind(*b"PICT");
    pub const ENDING: BlockKind = BlockKind(*b"DONE");

    /// The most that a body may inflate to.
    fn largest(self) -> usize {
        match self {
            BlockKind::PICTURE | BlockKind::RULES => MAX_BODY_BYTES,
            BlockKind::CONTENT => Sources::MAX_PACK_BYTES,
            _ => 1 << 20,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    /// The ticks that it covers.
    pub first: Tick,
    pub last: Tick,
    pub body: Vec<u8>,
}

impl Block {
    pub fn timeless(kind: BlockKind, body: Vec<u8>) -> Block {
        Block { kind, first: Tick(0), last: Tick(0), body }
    }

    /// Compressed and framed, as a file holds it.
    pub fn packed(&self) -> Vec<u8> {
        let mut body = Vec::new();
        DeflateEncoder::new(&self.body[..], Compression::default())
            .read_to_end(&mut body)
            .expect("memory can be read");
        let numbers = [self.first.0, self.last.0, body.len() as u32, crc32fast::hash(&body)];
        let head = [&self.kind.0, numbers.map(u32::to_le_bytes).as_flattened()].concat();
        [&head[..], &crc32fast::hash(&head).to_le_bytes(), &body].concat()
    }
}

/// A whole block whose CRCs hold, not yet inflated.
pub struct Packed {
    pub kind: BlockKind,
    pub first: Tick,
    pub last: Tick,
    /// Where in the file it begins.
    pub offset: u64,
    body: Vec<u8>,
}

impl Packed {
    pub fn unpack(&self) -> Result<Block, ReplayError> {
        let (mut body, largest) = (Vec::new(), self.kind.largest());
        match DeflateDecoder::new(&self.body[..]).take(largest as u64 + 1).read_to_end(&mut body) {
            Ok(length) if length <= largest => {
                Ok(Block { kind: self.kind, first: self.first, last: self.last, body })
            }
            _ => Err(self.damage()),
        }
    }

    /// `read` yields `None` for a body that makes no sense.
    pub(crate) fn parse<T>(&self, read: impl FnOnce(&[u8]) -> Option<T>) -> Result<T, ReplayError> {
        read(&self.unpack()?.body).ok_or_else(|| self.damage())
    }

    pub(crate) fn damage(&self) -> ReplayError {
        ReplayError::Damaged(self.offset)
    }
}

trait SeekRead: Read + Seek + Send {}
impl<T: Read + Seek + Send> SeekRead for T {}

/// Reads a replay one block at a time.
pub struct Blocks {
    source: Box<dyn SeekRead>,
    offset: u64,
}

impl Blocks {
    pub fn open(path: &Path) -> Result<Blocks, ReplayError> {
        // Opening a pipe would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(ReplayError::NotAReplay);
        }
        Blocks::new(BufReader::new(File::open(path)?))
    }

    pub fn new(source: impl Read + Seek + Send + 'static) -> Result<Blocks, ReplayError> {
        let mut blocks = Blocks { source: Box::new(source), offset: 0 };
        match blocks.bytes(PREAMBLE.len())?.as_deref().and_then(<[u8]>::split_last) {
            Some((&FORMAT, magic)) if PREAMBLE.starts_with(magic) => Ok(blocks),
            Some((&other, magic)) if PREAMBLE.starts_with(magic) => Err(ReplayError::Format(other)),
            _ => Err(ReplayError::NotAReplay),
        }
    }

    /// `None` after the last whole block.
    pub fn read(&mut self) -> Result<Option<Packed>, ReplayError> {
        let offset = self.offset;
        // After a power cut, a file may end in zeros where its last write should be.
        let head = self.bytes(HEAD_BYTES)?.filter(|head| head.iter().any(|&byte| byte != 0));
        let Some(head) = head else { return Ok(None) };
        let words = head.as_chunks::<4>().0;
        let [first, last, length, body_crc, head_crc] =
            [1, 2, 3, 4, 5].map(|word| u32::from_le_bytes(words[word]));
        if crc32fast::hash(&head[..HEAD_BYTES - 4]) != head_crc || length as usize > MAX_BODY_BYTES
        {
            return Err(ReplayError::Damaged(offset));
        }
        let Some(body) = self.bytes(length as usize)? else { return Ok(None) };
        if crc32fast::hash(&body) != body_crc {
            return Err(ReplayError::Damaged(offset));
        }
        let (kind, first, last) = (BlockKind(words[0]), Tick(first), Tick(last));
        Ok(Some(Packed { kind, first, last, offset, body }))
    }

    /// The next block of this kind, which the file must have.
    pub(crate) fn expect(&mut self, kind: BlockKind) -> Result<Packed, ReplayError> {
        loop {
            match self.read()? {
                Some(block) if block.kind == kind => return Ok(block),
                Some(_) => {}
                None => return Err(ReplayError::Empty),
            }
        }
    }

    pub(crate) fn go_to(&mut self, offset: u64) -> io::Result<()> {
        self.offset = self.source.seek(SeekFrom::Start(offset))?;
        Ok(())
    }

    /// `None` if the file ends first.
    fn bytes(&mut self, count: usize) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        self.offset += self.source.by_ref().take(count as u64).read_to_end(&mut bytes)? as u64;
        Ok((bytes.len() == count).then_some(bytes))
    }
}
