//! What the player has chosen, and the files that keep it.

mod dial;
mod file;
mod option_dial;
mod recent;

use hitstop_protocol::{Difficulty, MAX_DANGER, Name, PicksPause, RunMode, RunOptions};
use hitstop_sim::Content;
use serde::{Deserialize, Deserializer, Serialize};

pub use self::dial::Dial;
pub use self::file::{load, save};
pub use self::option_dial::OptionDial;
pub use self::recent::Recent;
use crate::menu::controls::Bindings;
use crate::paint::ColorVision;
use crate::render::renderer::{PictureOptions, Quality};
use crate::sound::Volume;
use crate::view::effects::{Comfort, DamageNumbers, Flashing};

/// Past this the oldest recordings are deleted.
pub const REPLAY_QUOTA_MB: u64 = 1000;
/// Never the login name, which a player has not chosen to show to strangers.
pub const DEFAULT_NAME: &str = "Pilot";

/// A flag can ask for more.
pub const MAX_MENU_WINGMEN: u8 = 7;

pub type Percent = UpTo<100>;
pub type WingmanCount = UpTo<MAX_MENU_WINGMEN>;

/// The contents of `settings.toml`, in which every key is optional.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerSettings {
    pub name: Name,
    #[serde(deserialize_with = "ship_in_any_case")]
    pub ship: Name,
    /// These five are what Play starts with. Host takes all but the first.
    pub wingmen: WingmanCount,
    pub difficulty: Difficulty,
    pub danger: UpTo<MAX_DANGER>,
    pub mode: RunMode,
    pub picks_pause: PicksPause,
    pub hints_done: bool,
    pub record_replays: bool,
    /// Whether a hosted game leaves the relay and the router alone.
    pub lan_only: bool,
    pub fullscreen: bool,
    pub quality: Quality,
    pub interface_scale: UpTo<130, 50>,
    pub color_vision: ColorVision,
    pub damage_numbers: DamageNumbers,
    pub ally_effects: Percent,
    pub flashing: Flashing,
    pub shake: Percent,
    pub master_volume: Percent,
    pub effects_volume: Percent,
    pub music_volume: Percent,
    pub controls: Bindings,
}

/// The screens show ships' names in capitals, and so that is how a player may type one.
fn ship_in_any_case<'de, D: Deserializer<'de>>(source: D) -> Result<Name, D::Error> {
    let (typed, content) = (Name::deserialize(source)?, Content::built_in());
    let known = content.ships.iter().find(|ship| ship.name.eq_ignore_ascii_case(typed.as_str()));
    Ok(known.and_then(|ship| ship.name.parse().ok()).unwrap_or(typed))
}

impl Default for PlayerSettings {
    fn default() -> PlayerSettings {
        let name = |text: &str| text.parse().expect("the built-in names are valid ones");
        PlayerSettings {
            name: name(DEFAULT_NAME),
            ship: name(&Content::built_in().ships[0].name),
            wingmen: UpTo(0),
            difficulty: Difficulty::default(),
            danger: UpTo(0),
            mode: RunMode::default(),
            picks_pause: PicksPause::default(),
            hints_done: false,
            record_replays: false,
            lan_only: false,
            fullscreen: false,
            quality: Quality::default(),
            interface_scale: UpTo(100),
            color_vision: ColorVision::default(),
            damage_numbers: DamageNumbers::default(),
            ally_effects: UpTo(70),
            flashing: Flashing::default(),
            shake: UpTo(100),
            master_volume: UpTo(80),
            effects_volume: UpTo(100),
            music_volume: UpTo(70),
            controls: Bindings::default(),
        }
    }
}

impl PlayerSettings {
    pub fn run_options(&self) -> RunOptions {
        let PlayerSettings { wingmen, difficulty, danger, mode, picks_pause, .. } = *self;
        RunOptions { wingmen: wingmen.0, difficulty, danger: danger.0, mode, picks_pause }
    }

    pub fn set_run_options(&mut self, options: RunOptions) {
        self.wingmen = UpTo(options.wingmen.min(MAX_MENU_WINGMEN));
        (self.difficulty, self.danger) = (options.difficulty, UpTo(options.danger.min(MAX_DANGER)));
        (self.mode, self.picks_pause) = (options.mode, options.picks_pause);
    }

    pub fn comfort(&self) -> Comfort {
        Comfort {
            shake: self.shake.share(),
            flashing: self.flashing,
            damage_numbers: self.damage_numbers,
            ally_effects: self.ally_effects.share(),
        }
    }

    pub fn picture(&self) -> PictureOptions {
        let interface_scale = f32::from(self.interface_scale.get()) / 100.0;
        PictureOptions { quality: self.quality, interface_scale, color_vision: self.color_vision }
    }

    pub fn volume(&self) -> Volume {
        let [master, effects, music] =
            [self.master_volume, self.effects_volume, self.music_volume].map(UpTo::share);
        Volume { master, effects, music }
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct UpTo<const MAX: u8, const MIN: u8 = 0>(u8);

impl<const MAX: u8, const MIN: u8> UpTo<MAX, MIN> {
    pub fn get(self) -> u8 {
        self.0
    }

    fn share(self) -> f32 {
        f32::from(self.0) / f32::from(MAX)
    }

    fn add(&mut self, amount: i8) {
        self.0 = self.0.saturating_add_signed(amount).clamp(MIN, MAX);
    }
}

impl<const MAX: u8, const MIN: u8> TryFrom<toml::Value> for UpTo<MAX, MIN> {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let number = value.as_integer().and_then(|number| u8::try_from(number).ok());
        (number.filter(|number| (MIN..=MAX).contains(number)).map(UpTo))
            .ok_or_else(|| format!("expected a whole number from {MIN} to {MAX}"))
    }
}

#[cfg(test)]
mod tests;
