//! The colours that a thing and its effects share.

use ggez::graphics::Color;
use hitstop_protocol::state::Pickup;
use hitstop_protocol::{DamageTag, ShipId};
use hitstop_sim::content::PropSpec;

use super::room::RoomScene;
use crate::paint::{Tint, palette};

/// A teammate's fire is as faint as the player has chosen.
pub fn weapon_color(room: &RoomScene, ship: ShipId, tag: DamageTag) -> Color {
    let color = if tag == DamageTag::Bullet { palette::seat(ship) } else { palette::tag(tag) };
    color.faded(if ship == room.own_id { 1.0 } else { room.ally_effects })
}

pub fn pickup_color(pickup: Pickup) -> Color {
    match pickup {
        Pickup::Xp(_) => palette::XP,
        Pickup::WeaponBox => palette::WEAPON,
        Pickup::ArtifactBox => palette::ARTIFACT,
        Pickup::Repair => palette::HULL,
        Pickup::StarPower => palette::STAR_POWER,
        Pickup::DefianceToken => palette::DEFIANCE,
    }
}

pub fn prop_color(spec: &PropSpec) -> Color {
    match spec.explosion {
        Some(_) => palette::tag(DamageTag::Bomb),
        None => pickup_color(prop_contents(spec)),
    }
}

pub fn prop_contents(spec: &PropSpec) -> Pickup {
    spec.drop.unwrap_or(Pickup::Xp(0))
}
