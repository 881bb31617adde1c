//! The game that a player runs.
//!
//! ```text
//! window → controls → menu → connection → server
//!                                ↓
//!            picture ← render ← view ← prediction
//! ```
//!
//! Each row uses only those below it.
//!
//! | Folder | Job |
//! |---|---|
//! | `shell` | The window, flags, files and errors |
//! | `menu` | Screens, settings and controls, with no window, clock or socket |
//! | `connection` | Getting into a room and staying there, and opening one to the internet |
//! | `render`, `sound` | Drawing a view; its synthesised effects and music |
//! | `view` | What the player sees now: the room, and cosmetic effects |
//! | `paint` | The look: a camera, glowing strokes, instanced stamps, text and colours |

mod connection;
mod menu;
pub mod paint;
pub mod render;
mod shell;
mod sound;
pub mod view;

pub use shell::main;
