//! The picture track: tables of whole numbers, ten times a second, that need no sim to be shown.
//!
//! ```text
//! scene → camera → frame (rows) → exposure (table, column) → block
//! block → strip (column, table) → frame (rows) → projector → scene
//! ```
//!
//! `rows`, `table`, `column`, `film`, `units` and the numbers in `events` **are format 1, and must not
//! change**, except by adding at the end of a list. When the game's types change, `camera`,
//! `projector` and the conversions in `events` change with them.

mod camera;
mod cast;
mod column;
mod events;
mod film;
mod objects;
mod projector;
mod rows;
mod table;
mod units;
mod variants;

pub(crate) use camera::Camera;
pub(crate) use cast::{Cast, Legend};
pub use events::Happening;
pub(crate) use film::{Exposure, LONGEST_GAP, Strip};
pub(crate) use rows::Frame;
