//! How a player finds a Hitstop server, is known to it, and hears why they were turned away.
//!
//! | Module | Job |
//! |---|---|
//! | `invite` | The text that holds a server's addresses, its key and a room |
//! | `code`, `rendezvous` | The twelve characters that lead to a host through a relay |
//! | `target`, `resolve` | From what a player typed or pasted to the addresses to dial |
//! | `store` | Keys on disk: a player's, a server's, and those of known servers |
//! | `reason` | Why a player was refused or disconnected |

mod code;
mod invite;
mod reason;
mod rendezvous;
mod resolve;
mod store;
mod target;

pub use code::{Code, CodeError, CodeKeys, CodeRelay};
pub use invite::{Invite, InviteError, RoomSecret};
pub use reason::DisconnectReason;
pub use rendezvous::{RelayUrl, RelayUrlError, Rendezvous};
pub use resolve::{DEFAULT_PORT, Destination, ResolveError, look_up_all, resolve};
pub use store::{
    KeyStore, StoreError, load_code, load_keypair, load_or_create_keypair, open_lock, replace_file,
};
pub use target::{bare_address, find_target};
