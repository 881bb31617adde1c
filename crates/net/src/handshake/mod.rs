//! From a stranger's first datagram to an encrypted tunnel.
//!
//! ```text
//! client                                                server
//!   Hello                                           →
//!                                                   ←   Challenge: cookie      keeps no state
//!   Initiate: cookie, Noise e                       →
//!                                                   ←   Response: Noise e ee s es, connection id,
//!                                                       password challenge
//!   checks the server's key
//!   Finish: Noise s se, password proof, request     →
//!                                                   ←   a welcome or a goodbye, in the tunnel
//! ```
//!
//! The client repeats each step on a timer until the next arrives. The server answers each of the
//! first two with a datagram that is no larger, so it is of no use as an amplifier.

pub(crate) mod cookie;
pub(crate) mod lobby;
pub(crate) mod noise;
pub(crate) mod wire;

use serde::{Deserialize, Serialize};
use std::fmt;

/// The size limit of a join request and of a welcome.
pub const MAX_GREETING: usize = 1024;

/// The game's protocol number. Both ends must have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(pub u16);

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
