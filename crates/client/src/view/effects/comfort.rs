//! How much shaking, flashing and clutter the player wants.

use serde::{Deserialize, Serialize};

use super::NumberKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// From 0, for a still camera, to 1.
    pub shake: f32,
    pub flashing: Flashing,
    pub damage_numbers: DamageNumbers,
    /// The opacity of teammates' fire, which lets players tell what their own is doing.
    pub ally_effects: f32,
}

impl Default for Comfort {
    fn default() -> Comfort {
        let (flashing, damage_numbers) = Default::default();
        Comfort { shake: 1.0, flashing, damage_numbers, ally_effects: 0.7 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageNumbers {
    Off,
    /// Only what the player's own ship loses and regains.
    Taken,
    #[default]
    All,
}

impl DamageNumbers {
    pub fn includes(self, kind: NumberKind) -> bool {
        use NumberKind::{HullGained, HullLost, ShieldLost};
        match self {
            DamageNumbers::Off => false,
            DamageNumbers::Taken => matches!(kind, HullLost | HullGained | ShieldLost),
            DamageNumbers::All => true,
        }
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
