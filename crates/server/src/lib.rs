//! The authoritative server. It takes nothing from a client but its controls.
//!
//! [`Server`] is the core, which does no I/O and reads no clock: it seats players in [`Room`]s, and
//! each room runs a sim and replicates it. [`serve`] and [`Embedded`] put that core on a socket.

mod content_dir;
mod inputs;
mod logging;
mod replication;
mod room;
mod seat;
mod server;
mod settings;
mod udp;

pub use content_dir::{ContentDirError, export_content, load_content};
pub use logging::start_logging;
pub use room::Room;
pub use seat::SeatKey;
pub use server::Server;
pub use settings::{MOST_HORDE, PASSWORD_VARIABLE, Settings, password_from_environment};
pub use udp::{Embedded, serve, turn};
