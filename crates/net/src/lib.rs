//! An encrypted, authenticated connection over `laminar`.
//!
//! [`Listener`] is the server's end and [`Dialer`] the client's. Neither touches a socket or reads
//! a clock. Feed one with `handle_datagram`, call `update` every few milliseconds, and after any
//! call drain `poll_event` and `poll_datagram`. The same code then runs on a [`Socket`], and on a
//! virtual clock through a [`Conditioner`].
//!
//! Each row uses only those below it.
//!
//! | Module | Job |
//! |---|---|
//! | `listener`, `dialer` | The two ends |
//! | `peers` | The server's connections, which can be spread over threads |
//! | `handshake` | Version check, stateless address cookie, Noise XX, password |
//! | `connection` | Welcome, goodbye and timeout |
//! | `channel` | Reliable and unreliable messages, on one laminar `VirtualConnection` |
//! | `framing` | Encryption, and the layout of datagrams |
//!
//! The only I/O is in `socket`, `bridge` and `query`.
//!
//! `cargo run -p hitstop-net --example guess` plays a toy game over a lossy link.

mod bridge;
mod channel;
mod conditioner;
mod connection;
mod cookie;
mod datagram;
mod dialer;
mod framing;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod handshake;
mod identity;
mod listener;
mod password;
mod peers;
mod query;
mod rate_limiter;
mod reason;
mod socket;
mod source;
mod status;
mod version;

pub use bridge::{Bridge, bridged_address, is_bridged};
pub use conditioner::{Conditioner, LinkConditions};
pub use datagram::{Datagram, MAX_DATAGRAM, Route};
pub use dialer::{Dialer, DialerConfig, DialerEvent};
pub use framing::message::{DATAGRAM_OVERHEAD, MAX_RELIABLE, MAX_UNRELIABLE, Message, SendError};
pub use handshake::{ListenerConfig, MAX_GREETING};
pub use identity::{Fingerprint, FingerprintError, Keypair, PublicKey, random_bytes};
pub use listener::Listener;
pub use password::Password;
pub use peers::{HandedOver, ListenerEvent, ListenerTally, PeerId, Peers};
pub use query::{ask_key, ask_status, search_lan};
pub use rate_limiter::{Rate, RateLimiter};
pub use reason::{CloseReason, MAX_CLOSE_REASON};
pub use socket::{BindError, Socket};
pub use source::{Source, is_carrier_grade, is_public};
pub use status::ServerStatus;
pub use version::Version;
