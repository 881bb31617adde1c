//! Runs a real server and real clients, on a virtual clock or on loopback.
//!
//! | Module | Job |
//! |---|---|
//! | `run`, `staging` | Playing a scenario; setting up its room |
//! | `participant`, `network` | One client with its pilot and link; what carries datagrams and time |
//! | `test_rig` | A rig that a test drives step by step |
//! | `rogue`, `impostor` | A client, and a server, that say whatever a test wants |

pub mod impostor;
pub mod network;
pub mod participant;
pub mod rogue;
pub mod run;
pub mod staging;
pub mod test_rig;
