//! The authoritative server. It takes nothing from a client but its controls and requests.
//!
//! The core does no I/O and reads no clock:
//!
//! | Module | Job |
//! |---|---|
//! | `sessions` | Who may join, and who belongs in which room |
//! | `messages` | What `Sessions` and the rooms say to each other |
//! | `room_pool` | The rooms of one thread, each with its panics contained, and their players' connections |
//! | `room` | One squad's sim, seats and clock |
//! | `inputs`, `replication` | One player's controls; the snapshots that keep their world exact |
//! | `access`, `overload` | Bans and the allow list; what to give up under load |
//!
//! [`Server`] joins those on its caller's thread and clock, as the harness wants. [`Service`] gives
//! them a socket and a thread for each core, and [`Embedded`] puts that inside another program. The
//! `dedicated` module, behind the default feature of that name, is the `hitstop-server` program.

mod access;
mod content_dir;
#[cfg(feature = "dedicated")]
pub mod dedicated;
mod home;
mod inputs;
mod logging;
mod messages;
mod option_flags;
mod overload;
mod replication;
mod room;
mod room_pool;
mod server;
mod service;
mod sessions;
mod settings;
mod span_file;

pub use access::{Access, Sanction, Subject, parse_range};
pub use content_dir::{ContentDirError, export_content, load_content};
pub use home::expand_home;
pub use logging::Logging;
pub use messages::{Activity, RoomId, SeatKey};
pub use option_flags::word_parser;
pub use overload::Work;
pub use room::Room;
pub use server::Server;
pub use service::{Embedded, HOSTED_ROOM, Meter, Remote, Service};
pub use sessions::{Overview, PlayerOverview, RecentPlayer, RoomOverview, SavedRoom, Sessions};
pub use settings::{PASSWORD_VARIABLE, Settings, password_from_environment};
pub use span_file::{SpanFileError, span_file_layer};
pub use tracing_chrome::FlushGuard;
