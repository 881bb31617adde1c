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
//! The only I/O is in `socket`, `resolve`, `query` and `store`.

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
mod invite;
mod listener;
mod message;
mod password;
mod query;
mod reason;
mod resolve;
mod socket;
mod source;
mod status;
mod store;
mod target;

pub use allowance::{Allowance, Rate};
pub use conditioner::{Conditioner, LinkConditions};
pub use datagram::{Datagram, MAX_DATAGRAM, Route};
pub use dialer::{Dialer, DialerConfig, DialerEvent};
pub use handshake::{MAX_GREETING, Version};
pub use identity::{Fingerprint, FingerprintError, Keypair, PublicKey};
pub use invite::{Invite, InviteError, RoomSecret};
pub use listener::{Listener, ListenerConfig, ListenerEvent, ListenerTally, PeerId};
pub use message::{DATAGRAM_OVERHEAD, MAX_RELIABLE, MAX_UNRELIABLE, Message, SendError};
pub use password::Password;
pub use query::{ask_key, ask_status, search_lan};
pub use reason::DisconnectReason;
pub use resolve::{DEFAULT_PORT, Destination, ResolveError, look_up_all, resolve};
pub use socket::{BindError, Socket};
pub use source::{Source, is_carrier_grade, is_public};
pub use status::ServerStatus;
pub use store::{
    Profile, StoreError, load_keypair, load_or_create_keypair, open_lock, replace_file,
};
pub use target::{bare_address, find_target};
