//! What a weapon looks and sounds like. It follows from the weapon's rules, so a host's own have both,
//! unless the weapon names a built-in one to borrow them from.

use hitstop_sim::Content;
use hitstop_sim::content::{Aim, WeaponMode, WeaponSpec};

/// A shot that is wider than this is a ball.
const MAX_STREAK_RADIUS: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponLook {
    Bolt,
    Shrapnel,
    Shell,
    Spike,
    Fireball,
    Missile,
    Beam,
    Lightning,
    Wire,
    Drone,
    Orbital,
    Mine,
    Aura,
    Trail,
    Hail,
    Blade,
    Cluster,
    Torrent,
    Sweep,
    Vortex,
    Sun,
    Meteor,
    Crater,
    Bird,
}

impl WeaponLook {
    pub fn of(spec: &WeaponSpec) -> WeaponLook {
        Self::borrowed(&spec.look).unwrap_or_else(|| Self::by_rules(spec))
    }

    /// The look whose sound it has.
    pub fn heard(spec: &WeaponSpec) -> WeaponLook {
        Self::borrowed(&spec.sound).unwrap_or_else(|| Self::of(spec))
    }

    fn borrowed(name: &Option<String>) -> Option<WeaponLook> {
        let (name, content) = (name.as_ref()?, Content::built_in());
        content.weapon_named(name).map(|kind| Self::by_rules(&content[kind]))
    }

    fn by_rules(spec: &WeaponSpec) -> WeaponLook {
        match spec.mode {
            WeaponMode::FirstHit { .. } if spec.splits.is_some() => Self::Cluster,
            WeaponMode::FirstHit { .. } if spec.blast_radius.is_some() => Self::Shell,
            WeaponMode::FirstHit { .. } if spec.shreds => Self::Shrapnel,
            WeaponMode::FirstHit { .. } => Self::Bolt,
            WeaponMode::Pierce { .. } if spec.pull > 0.0 => Self::Vortex,
            WeaponMode::Pierce { .. } if spec.aim == Aim::Spin => Self::Hail,
            WeaponMode::Pierce { .. } if spec.aim == Aim::Nose => Self::Torrent,
            WeaponMode::Pierce { radius, .. } if radius > MAX_STREAK_RADIUS => Self::Fireball,
            WeaponMode::Pierce { .. } => Self::Spike,
            WeaponMode::TargetOnly { .. } => Self::Missile,
            WeaponMode::Beam { .. } if spec.aim == Aim::Spin => Self::Sweep,
            WeaponMode::Beam { .. } => Self::Beam,
            WeaponMode::Chain { .. } => Self::Lightning,
            WeaponMode::Line { .. } => Self::Wire,
            WeaponMode::Orbit { .. } if spec.forks.is_some() => Self::Sun,
            WeaponMode::Orbit { .. } => Self::Orbital,
            WeaponMode::Mine { .. } if spec.echo.is_some() => Self::Crater,
            WeaponMode::Mine { .. } => Self::Mine,
            WeaponMode::Drone { .. } if spec.echo.is_some() => Self::Bird,
            WeaponMode::Drone { .. } => Self::Drone,
            WeaponMode::Aura => Self::Aura,
            WeaponMode::Trail { .. } => Self::Trail,
            WeaponMode::Boomerang { .. } => Self::Blade,
            WeaponMode::Strike => Self::Meteor,
        }
    }

    /// Whether its shots leave smoke.
    pub fn smokes(self) -> bool {
        matches!(self, Self::Missile | Self::Drone | Self::Bird | Self::Orbital | Self::Sun)
    }
}

#[cfg(test)]
mod tests {
    use hitstop_sim::content::Layers;

    use super::*;

    #[test]
    fn no_two_built_in_weapons_look_alike() {
        let looks: Vec<_> = Content::built_in().weapons.iter().map(WeaponLook::of).collect();
        for (index, look) in looks.iter().enumerate() {
            assert!(!looks[..index].contains(look), "{look:?}");
        }
    }

    #[test]
    fn a_mod_can_borrow_a_look_and_another_sound() {
        let text = "[[weapon]]\nname = 'pulse'\nlook = 'glaive'\nsound = 'arc'";
        let content = Layers::default().apply_mod("a.mod.toml", text).unwrap();
        let spec = &content.weapons[0];
        assert_eq!(
            [WeaponLook::of(spec), WeaponLook::heard(spec)],
            [WeaponLook::Blade, WeaponLook::Lightning]
        );
    }
}
