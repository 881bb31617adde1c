use hitstop_protocol::DamageTag;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponSpec {
    pub name: String,
    pub tag: DamageTag,
    pub damage: f32,
    pub cooldown: f32,
    /// How far away it acquires a target.
    pub range: f32,
    /// How far its bullets fly.
    pub travel: f32,
    pub speed: f32,
    pub radius: f32,
}
