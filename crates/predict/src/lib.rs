//! A Hitstop client without a window.
//!
//! ```text
//! snapshot → steps → confirmed world (exact) → prediction (ticks in flight) → picture (between ticks)
//! ```
//!
//! [`Client`] is the core, which does no I/O and reads no clock. Once joined it holds a [`Game`].
//! [`UdpClient`] puts that core on a socket.
//!
//! | Module | Job |
//! |---|---|
//! | `assembly`, `download` | Putting together a full snapshot, and the server's content |
//! | `step_queue`, `confirmed` | The steps that have arrived, and the world that takes them |
//! | `input_log`, `input_pacing`, `guess` | This player's controls, when they are sent, and the best guess at everyone's |
//! | `prediction`, `effort` | The ticks in flight, and the limit on a frame's work |
//! | `effects`, `smoothing`, `view_target` | What is played and drawn, and around which ship |
//! | `capture` | A record of the last seconds, to play again |

mod assembly;
mod capture;
mod client;
mod confirmed;
mod download;
mod effects;
mod effort;
mod event;
mod game;
mod guess;
mod input_log;
mod input_pacing;
mod prediction;
mod simulation_level;
mod smoothing;
mod step_queue;
mod udp;
mod view_target;
mod violation;

pub use capture::{Capture, CaptureError, Replayed};
pub use client::{Client, ClientConfig, Observer, OwnCheckpoint, Redial, Traffic};
pub use confirmed::{ConfirmedWorld, SharedWorlds};
pub use event::ClientEvent;
pub use game::{Game, Readings};
pub use simulation_level::SimulationLevel;
pub use udp::UdpClient;
