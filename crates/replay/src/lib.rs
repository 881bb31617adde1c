//! Recording rooms, and playing them again. `docs/replays.md` describes the format.
//!
//! A replay holds two tracks. The **script** is what the sim was given, and only the same protocol
//! version can run it. The **picture** is what came of that, in types that never change, so every
//! later release can show it.
//!
//! ```text
//! room → recorder → queue → archive's thread → store → file → verify     (the script)
//!                                                         → playback   (the picture)
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `block`, `header` | The file's framing, and its first and last blocks |
//! | `script`, `picture` | The two tracks |
//! | `recorder` | Making both, on a room's thread, with no I/O |
//! | `archive`, `store` | The thread that compresses and writes; file names and the quota |
//! | `verify` | Running the script again |
//! | `frame_index`, `playback` | Finding frames in a file, and showing them in wall time |

mod archive;
mod block;
mod frame_index;
mod header;
mod picture;
mod playback;
mod recorder;
mod script;
mod store;
mod verify;

pub use archive::{Archive, ArchiveHandle};
pub use block::{Block, BlockKind, Blocks, PREAMBLE, ReplayError};
pub use header::Ending;
pub use picture::ReplayEvent;
pub use playback::Playback;
pub use recorder::Recorder;
pub use script::{Script, ScriptEntry};
pub use store::FOLDER;
pub use verify::{Finding, Verification, verify};

#[cfg(test)]
mod tests;
