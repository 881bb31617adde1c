//! What a room's leader, or its server, chooses for the next run.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::MAX_SHIPS;

pub const MAX_DANGER: u8 = 5;
/// One seat is left for a person.
pub const MAX_WINGMEN: u8 = MAX_SHIPS as u8 - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunOptions {
    pub difficulty: Difficulty,
    /// Up to [`MAX_DANGER`].
    pub danger: u8,
    pub mode: RunMode,
    pub wingmen: u8,
    pub picks_pause: PicksPause,
}

/// Some of the options, as flags give them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OptionChanges {
    pub difficulty: Option<Difficulty>,
    pub danger: Option<u8>,
    pub mode: Option<RunMode>,
    pub wingmen: Option<u8>,
    pub picks_pause: Option<PicksPause>,
}

impl RunOptions {
    pub fn with(self, changes: OptionChanges) -> RunOptions {
        RunOptions {
            difficulty: changes.difficulty.unwrap_or(self.difficulty),
            danger: changes.danger.unwrap_or(self.danger),
            mode: changes.mode.unwrap_or(self.mode),
            wingmen: changes.wingmen.unwrap_or(self.wingmen),
            picks_pause: changes.picks_pause.unwrap_or(self.picks_pause),
        }
    }
}

/// Enums that are written as one word in flags and files.
macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($variants:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[derive(Display, EnumString, VariantArray, VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { $($variants)* }
    )*};
}

words! {
    Difficulty {
        Easy,
        #[default]
        Normal,
        Hard,
    }

    RunMode {
        #[default]
        Standard,
        /// After the last boss the later levels come round again, harder each time.
        Endless,
        /// A standard run whose seed follows from the date in UTC.
        Daily,
    }

    /// When a room stops while a person has cards to choose from.
    PicksPause {
        /// Only with no other person in the room.
        #[default]
        Alone,
        /// In a public room this is the same as `Alone`, or one player could hold up strangers.
        Always,
        Never,
    }
}
