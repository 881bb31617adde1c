//! From keys and mouse to what the ship is asked to do.

mod bindings;
mod helm;

pub use bindings::{Action, Button};
pub use helm::Helm;
