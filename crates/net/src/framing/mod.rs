//! The layout of a connection's datagrams, from the outside in.
//!
//! | Module | Job |
//! |---|---|
//! | `tunnel`, `replay_window` | Encryption, and taking each datagram once |
//! | `frame` | What an encrypted datagram holds |
//! | `packet` | The headers of laminar's packets, and which are allowed |
//! | `message` | What the application sends, and how large it may be |

pub(crate) mod frame;
pub(crate) mod message;
pub(crate) mod packet;
mod replay_window;
pub(crate) mod tunnel;
