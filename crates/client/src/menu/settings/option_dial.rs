use hitstop_progress::{Profile, Unlock};
use hitstop_protocol::{Difficulty, MAX_DANGER, PicksPause, RunMode, RunOptions};
use strum::VariantArray;

use super::dial::cycle;
use crate::view::card::capitalised;

/// One of a run's options, which is turned left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum OptionDial {
    Difficulty,
    Danger,
    Mode,
    Wingmen,
    PicksPause,
}

impl OptionDial {
    pub fn label(self) -> &'static str {
        match self {
            OptionDial::Difficulty => "Difficulty",
            OptionDial::Danger => "Danger",
            OptionDial::Mode => "Mode",
            OptionDial::Wingmen => "Bots",
            OptionDial::PicksPause => "Picks pause",
        }
    }

    pub fn reading(self, options: RunOptions) -> String {
        match self {
            OptionDial::Difficulty => capitalised(&options.difficulty.to_string()),
            OptionDial::Danger => options.danger.to_string(),
            OptionDial::Mode => capitalised(&options.mode.to_string()),
            OptionDial::Wingmen if options.wingmen == 0 => "None".to_owned(),
            OptionDial::Wingmen => options.wingmen.to_string(),
            OptionDial::PicksPause if options.picks_pause == PicksPause::Alone => {
                "When alone".to_owned()
            }
            OptionDial::PicksPause => capitalised(&options.picks_pause.to_string()),
        }
    }

    /// `way` is 1 or -1. It passes over what `profile` has yet to unlock.
    pub fn turned(
        self,
        mut options: RunOptions,
        way: i8,
        profile: &Profile,
        max_wingmen: u8,
    ) -> RunOptions {
        match self {
            OptionDial::Difficulty => cycle(&mut options.difficulty, Difficulty::VARIANTS, way),
            OptionDial::Danger => {
                let next = options.danger.saturating_add_signed(way).min(MAX_DANGER);
                if way < 0 || profile.has_unlocked(Unlock::Danger(next)) {
                    options.danger = next;
                }
            }
            OptionDial::Mode => {
                cycle(&mut options.mode, RunMode::VARIANTS, way);
                if options.mode == RunMode::Endless && !profile.has_unlocked(Unlock::Endless) {
                    cycle(&mut options.mode, RunMode::VARIANTS, way);
                }
            }
            OptionDial::Wingmen => {
                options.wingmen = options
                    .wingmen
                    .saturating_add_signed(way)
                    .min(max_wingmen.max(options.wingmen));
            }
            OptionDial::PicksPause => cycle(&mut options.picks_pause, PicksPause::VARIANTS, way),
        }
        options
    }
}
