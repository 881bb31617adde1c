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

pub(crate) mod noise;
pub(crate) mod pending;
pub(crate) mod wire;

use crate::{Keypair, Password, Version};

/// The size limit of a join request and of a welcome.
pub const MAX_GREETING: usize = 1024;

#[derive(Clone, Debug)]
pub struct ListenerConfig {
    pub version: Version,
    pub keypair: Keypair,
    /// With `None`, anyone may ask to join.
    pub password: Option<Password>,
}
