//! An encrypted, authenticated connection over `laminar`.
//!
//! [`Listener`] is the server's end and [`Dialer`] the client's. Neither touches a socket or reads
//! a clock. Feed one with `handle_datagram`, call `update` every few milliseconds, and after any
//! call drain `poll_event` and `poll_datagram`. The same code then runs on a [`Socket`], and on a
//! virtual clock through a [`Conditioner`].
//!
//! From the wire inwards:
//!
//! | Module | Job |
//! |---|---|
//! | `handshake` | Version check, stateless address cookie, Noise XX, password |
//! | `connection` | Encryption, replay window, welcome, goodbye, timeout |
//! | `channel` | Reliable and unreliable messages, on one laminar `VirtualConnection` |
//! | `listener`, `dialer` | The two ends, built from the above |
//!
//! The only I/O is in `socket` and `query`.
//!
//! `cargo run -p hitstop-net --example guess` plays a toy game over a lossy link.

mod allowance;
mod channel;
mod conditioner;
mod connection;
mod datagram;
mod dialer;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod handshake;
mod identity;
mod listener;
mod message;
mod password;
mod query;
mod reason;
mod socket;
mod source;
mod status;

pub use allowance::{Allowance, Rate};
pub use conditioner::{Conditioner, LinkConditions};
pub use datagram::{Datagram, MAX_DATAGRAM, Route};
pub use dialer::{Dialer, DialerConfig, DialerEvent};
pub use handshake::{MAX_GREETING, Version};
pub use identity::{Fingerprint, FingerprintError, Keypair, PublicKey, random_bytes};
pub use listener::{Listener, ListenerConfig, ListenerEvent, ListenerTally, PeerId};
pub use message::{DATAGRAM_OVERHEAD, MAX_RELIABLE, MAX_UNRELIABLE, Message, SendError};
pub use password::Password;
pub use query::{ask_key, ask_status, search_lan};
pub use reason::{CloseReason, MAX_CLOSE_REASON};
pub use socket::{BindError, Socket};
pub use source::{Source, is_carrier_grade, is_public};
pub use status::ServerStatus;
