//! The squad is cool and its enemies are warm, so that friend and foe part at a glance.

use ggez::graphics::Color;
use hitstop_protocol::{DamageTag, ShipId};

pub const SPACE: Color = hex(0x060814);
pub const STAR: Color = hex(0xb4c4ff);
pub const ROCK_EDGE: Color = hex(0x66739e);
pub const WALL: Color = hex(0x7a6cff);

pub const SHIELD: Color = hex(0x4d9fff);
pub const HULL: Color = hex(0x5ce68a);
pub const BOOST: Color = hex(0xffd24d);
pub const FLAME: Color = hex(0xffe9b0);
pub const DANGER: Color = hex(0xff3b4e);
/// What can hurt the player now: bullets, zones and attacks about to land. The crowd is red.
pub const THREAT: Color = hex(0xffe81f);
pub const ARMOR: Color = hex(0xc8d2e6);
pub const EVENT: Color = hex(0x7ff0ff);

pub const XP: Color = hex(0x3dffa6);
pub const WARP: Color = hex(0xa48bff);
pub const WEAPON: Color = hex(0x62d8ff);
pub const ARTIFACT: Color = hex(0xc39bff);
pub const STAR_POWER: Color = hex(0xfff27a);
pub const DEFIANCE: Color = hex(0xd6fff4);
pub const CRATE: Color = hex(0x9aa3b5);
pub const ELITE: Color = hex(0xffc933);
/// The colour of whatever keeps an enemy from being hurt.
pub const WARD: Color = hex(0xffd9e8);

pub const TEXT: Color = hex(0xeaf0ff);
pub const QUIET_TEXT: Color = hex(0x8f9bc0);
pub const TROUGH: Color = hex(0x1b2138);
/// Behind text, to keep it readable over a crowd.
pub const PANEL: Color = Color { a: 0.84, ..SPACE };
/// Behind text that takes more than a glance.
pub const SOLID_PANEL: Color = Color { a: 0.95, ..SPACE };

const SEATS: [Color; 8] = [
    hex(0x3df2ff),
    hex(0x9dff57),
    hex(0xb79bff),
    hex(0xfff675),
    hex(0x38e0a8),
    hex(0x6f9dff),
    hex(0xf2f2f2),
    hex(0xc4e0a0),
];

/// Past the eighth, seats take mixtures, and ships then wear their numbers too.
pub fn seat(ship: ShipId) -> Color {
    let (round, index) = (usize::from(ship.0) / SEATS.len(), usize::from(ship.0) % SEATS.len());
    SEATS[index].toward(SEATS[(index + round) % SEATS.len()], 0.45)
}

pub fn is_mixed_seat(ship: ShipId) -> bool {
    usize::from(ship.0) >= SEATS.len()
}

/// The squad's weapons have cool colours, fire included.
pub fn tag(tag: DamageTag) -> Color {
    match tag {
        DamageTag::Bullet | DamageTag::Ram => WEAPON,
        DamageTag::Energy => hex(0xa596ff),
        DamageTag::Bomb => hex(0xb4ff8a),
        DamageTag::Fire => hex(0x3fa8ff),
        DamageTag::True => hex(0xf0f8ff),
    }
}

pub const fn hex(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0)
}

#[inline]
pub(super) fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

#[inline]
pub(crate) fn bytes(color: Color) -> [u8; 4] {
    [byte(color.r), byte(color.g), byte(color.b), byte(color.a)]
}

pub trait Tint {
    fn faded(self, opacity: f32) -> Color;
    fn toward(self, other: Color, share: f32) -> Color;
}

impl Tint for Color {
    #[inline]
    fn faded(self, opacity: f32) -> Color {
        Color { a: self.a * opacity, ..self }
    }

    #[inline]
    fn toward(self, other: Color, share: f32) -> Color {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Color::new(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), self.a)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hitstop_protocol::MAX_SHIPS;

    use super::*;

    #[test]
    fn no_two_seats_share_a_colour() {
        let colors: BTreeSet<_> = (0..MAX_SHIPS as u8).map(|id| bytes(seat(ShipId(id)))).collect();
        assert_eq!(colors.len(), MAX_SHIPS);
    }
}
