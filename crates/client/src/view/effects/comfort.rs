//! How much shaking and flashing the player wants.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// From 0, for a still camera, to 1.
    pub shake: f32,
    pub flashing: Flashing,
}

impl Default for Comfort {
    fn default() -> Comfort {
        Comfort { shake: 1.0, flashing: Flashing::default() }
    }
}

/// Covers whatever lights or inverts the whole screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flashing {
    Off,
    /// At most three in any second.
    #[default]
    Limited,
    Full,
}
