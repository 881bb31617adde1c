//! The picture track: tables of whole numbers, ten times a second, that need no sim to be shown.
//!
//! ```text
//! scene → encoder → frame (rows) → writer (table, column) → block
//! block → reader (column, table) → frame (rows) → decoder → scene
//! ```
//!
//! `rows`, `table`, `column`, `block_codec`, `units` and the numbers in `events` **are format 1, and must not
//! change**, except by adding at the end of a list. When the game's types change, `encoder`,
//! `decoder` and the conversions in `events` change with them.

mod block_codec;
mod column;
mod decoder;
mod encoder;
mod events;
mod kind_map;
mod objects;
mod rows;
mod table;
mod units;
mod variants;

pub(crate) use block_codec::{BlockReader, BlockWriter, MAX_GAP};
pub(crate) use encoder::FrameEncoder;
pub use events::ReplayEvent;
pub(crate) use kind_map::{KindMap, KindNames};
pub(crate) use rows::ReplayFrame;
