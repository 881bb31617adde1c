//! Carries the game's datagrams through any router, with `iroh`.
//!
//! A [`RelayHost`] waits at a relay under a key that comes from its [`Code`](hitstop_join::Code). A
//! [`RelayGuest`] who has that code meets it there, and iroh then looks for a direct path between the
//! two. Each is joined to a [`Socket`](hitstop_net::Socket) by a [`Bridge`](hitstop_net::Bridge), and
//! what they carry is already encrypted, so no core knows of them.
//!
//! | Module | Job |
//! |---|---|
//! | `host`, `guest` | The two ends |
//! | `greeting` | What they say before any datagram |
//! | `choice` | Which relays a program may contact |
//! | `endpoint`, `pipe` | How iroh is set up, and how datagrams are sent on it |
//! | `port_mapping` | Asking a router for a port by PCP or NAT-PMP |
//! | `background` | The thread on which all of that runs |

mod background;
mod choice;
mod endpoint;
mod greeting;
mod guest;
mod host;
mod pipe;
mod port_mapping;
#[cfg(feature = "test-relay")]
mod test_relay;

pub use background::finish;
pub use choice::{NoRelay, RelayChoice};
pub use guest::{FindError, HostAtRelay, RelayGuest, find};
pub use host::{HostDuties, RelayHost, RelayStatus};
pub use port_mapping::PortMapping;
#[cfg(feature = "test-relay")]
pub use test_relay::TestRelay;

#[cfg(test)]
mod tests;
