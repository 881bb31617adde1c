//! A Hitstop client without a window.
//!
//! ```text
//! snapshot → replica (confirmed tick) → prediction (ticks in flight) → picture (between ticks)
//! ```
//!
//! [`Client`] is the core, which does no I/O and reads no clock. Once joined it holds a [`Game`].
//! [`UdpClient`] puts that core on a socket.

mod capture;
mod client;
mod download;
mod effects;
mod effort;
mod event;
mod game;
mod input_log;
mod prediction;
mod received;
mod replica;
mod smoothing;
mod udp;

pub use capture::{Capture, CaptureError, Replayed};
pub use client::{Client, ClientConfig, Foresight, Traffic};
pub use event::ClientEvent;
pub use game::{Game, Readings};
pub use udp::UdpClient;
