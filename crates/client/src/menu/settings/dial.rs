use super::{Percent, PlayerSettings, UpTo};
use crate::paint::ColorVision;
use crate::render::renderer::Quality;
use crate::view::effects::{DamageNumbers, Flashing};

const PERCENT_STEP: i8 = 10;

/// A setting that is turned left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    RecordReplays,
    LanOnly,
    Fullscreen,
    Quality,
    InterfaceScale,
    ColorVision,
    DamageNumbers,
    AllyEffects,
    Flashing,
    Shake,
    MasterVolume,
    EffectsVolume,
    MusicVolume,
}

impl Dial {
    pub fn reading(self, settings: &PlayerSettings) -> String {
        let switch = |is_on: bool| if is_on { "On" } else { "Off" }.to_owned();
        match self {
            Dial::RecordReplays => switch(settings.record_replays),
            Dial::LanOnly if settings.lan_only => "This network only".to_owned(),
            Dial::LanOnly => "Anywhere".to_owned(),
            Dial::Fullscreen => switch(settings.fullscreen),
            Dial::Quality => format!("{:?}", settings.quality),
            Dial::InterfaceScale => format!("{}%", settings.interface_scale.get()),
            Dial::ColorVision => match settings.color_vision {
                ColorVision::Standard => "None",
                ColorVision::RedGreen => "Red–green",
                ColorVision::BlueYellow => "Blue–yellow",
            }
            .to_owned(),
            Dial::DamageNumbers => format!("{:?}", settings.damage_numbers),
            Dial::Flashing => format!("{:?}", settings.flashing),
            _ => format!("{:.0}%", 100.0 * self.share(settings).unwrap_or_default()),
        }
    }

    /// `None` unless it is a slider.
    pub fn share(self, settings: &PlayerSettings) -> Option<f32> {
        match self {
            Dial::AllyEffects => Some(settings.ally_effects.share()),
            Dial::Shake => Some(settings.shake.share()),
            Dial::MasterVolume => Some(settings.master_volume.share()),
            Dial::EffectsVolume => Some(settings.effects_volume.share()),
            Dial::MusicVolume => Some(settings.music_volume.share()),
            _ => None,
        }
    }

    /// `way` is 1 or -1. Numbers stop at their ends, and words go round.
    pub fn turn(self, settings: &mut PlayerSettings, way: i8) {
        use {
            ColorVision::*,
            DamageNumbers::{All, Taken},
            Flashing::*,
            Quality::*,
        };
        match self {
            Dial::RecordReplays => settings.record_replays = !settings.record_replays,
            Dial::LanOnly => settings.lan_only = !settings.lan_only,
            Dial::Fullscreen => settings.fullscreen = !settings.fullscreen,
            Dial::Quality => cycle(&mut settings.quality, &[Auto, Low, High], way),
            Dial::InterfaceScale => settings.interface_scale.add(way * PERCENT_STEP),
            Dial::ColorVision => {
                cycle(&mut settings.color_vision, &[Standard, RedGreen, BlueYellow], way)
            }
            Dial::DamageNumbers => {
                cycle(&mut settings.damage_numbers, &[DamageNumbers::Off, Taken, All], way)
            }
            Dial::Flashing => cycle(&mut settings.flashing, &[Off, Limited, Full], way),
            _ => self.percent(settings).into_iter().for_each(|it| it.add(way * PERCENT_STEP)),
        }
    }

    pub fn slide(self, settings: &mut PlayerSettings, share: f32) {
        if let Some(percent) = self.percent(settings) {
            *percent = UpTo((share.clamp(0.0, 1.0) * 20.0).round() as u8 * 5);
        }
    }

    fn percent(self, settings: &mut PlayerSettings) -> Option<&mut Percent> {
        match self {
            Dial::AllyEffects => Some(&mut settings.ally_effects),
            Dial::Shake => Some(&mut settings.shake),
            Dial::MasterVolume => Some(&mut settings.master_volume),
            Dial::EffectsVolume => Some(&mut settings.effects_volume),
            Dial::MusicVolume => Some(&mut settings.music_volume),
            _ => None,
        }
    }
}

pub(super) fn cycle<T: Copy + PartialEq>(value: &mut T, all: &[T], way: i8) {
    let index = all.iter().position(|it| it == value).unwrap_or_default();
    *value = all[(index + all.len()).wrapping_add_signed(way.into()) % all.len()];
}
