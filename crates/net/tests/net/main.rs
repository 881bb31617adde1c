//! The crate's promises, tested through its public API.

mod conditioner;
mod ending;
mod fallback;
mod hostile;
mod joining;
mod messages;
mod pair;
mod socket;
