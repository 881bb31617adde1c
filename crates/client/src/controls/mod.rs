//! From keys and mouse to what the ship is asked to do.

mod bindings;
mod helm;

pub use bindings::{Action, Button, HINTS};
pub use helm::Helm;
