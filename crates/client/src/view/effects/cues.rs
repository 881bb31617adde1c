//! What each of the prediction's cues looks like.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Pickup;
use hitstop_protocol::{DamageTag, ShipId};
use hitstop_sim::Cue;
use hitstop_sim::content::Launch;

use super::debris::Spray;
use super::shake::Jolt;
use super::{Effects, Fade, Feat, NumberKind, Shape};
use crate::paint::{Mark, Tint, palette};
use crate::view::colors::{pickup_color, prop_color, weapon_color};
use crate::view::room::RoomScene;

const PING_RADIUS: f32 = 24.0;
const ABILITY_RADIUS: f32 = 170.0;
const PICKUP_RADIUS: f32 = 80.0;
const SLAM_BOLTS: usize = 7;
const SLAM_REACH: f32 = 110.0;
const MAX_FIREBALL_RADIUS: f32 = 70.0;
const BLAST_SPARKS: usize = 4;
/// A grey number would be lost on the grey crate itself.
const ABOVE_PROP: Vec2 = Vec2::new(0.0, 24.0);
const PROP_SHARDS: usize = 14;

impl Effects {
    pub fn play_cue(&mut self, cue: Cue, room: &RoomScene) {
        if is_out_of_sight(cue, room) {
            return;
        }
        match cue {
            // Without a muzzle, a flash there would only hide the ship.
            Cue::Fired { weapon, .. }
                if matches!(
                    room.content[weapon].mode.rules().launch,
                    Launch::Placed { .. } | Launch::Burst
                ) => {}
            Cue::Fired { ship, weapon } => self.muzzles.start(ship, room.content[weapon].tag),
            Cue::Ability { ship } => {
                let Some(centre) = room.scene.ship(ship).map(|it| it.flight.position) else {
                    return;
                };
                self.highlights.light(
                    Shape::Ring { centre, radius: ABILITY_RADIUS },
                    palette::seat(ship),
                    0.45,
                );
            }
            Cue::Cracked { position: centre, radius, .. } => {
                self.debris.spray(
                    &Spray::SHARDS,
                    PROP_SHARDS,
                    centre,
                    palette::ARMOR,
                    &mut self.dice,
                );
                self.highlights.light(
                    Shape::Ring { centre, radius: 2.0 * radius + 30.0 },
                    palette::ARMOR,
                    0.4,
                );
                self.callouts.feats.start(Feat::Cracked, centre + Vec2::Y * (radius + 20.0));
            }
            Cue::Pincer { ship, position: centre } => {
                self.highlights.light(
                    Shape::Ring { centre, radius: ABILITY_RADIUS },
                    palette::seat(ship),
                    0.5,
                );
                self.callouts.feats.start(Feat::Pincer, centre + Vec2::Y * 60.0);
            }
            Cue::EnemyAid { position: centre, radius } => {
                self.enemy_blasts.light(
                    Shape::Ring { centre, radius },
                    palette::WARD.faded(0.5),
                    0.5,
                );
            }
            Cue::Beam { ship, from, to, width, tag } => {
                let color = weapon_color(room, ship, tag);
                self.flares.light(Shape::Beam { from, to, width }, color, 0.2);
            }
            Cue::Arc { ship, from, to } => {
                let color = weapon_color(room, ship, DamageTag::Energy);
                self.flares.light(Shape::Lightning { from, to }, color, 0.22);
            }
            Cue::Blast { ship, position: centre, radius, tag } => {
                self.show_blast(centre, radius, weapon_color(room, ship, tag));
            }
            Cue::EnemyBlast { position: centre, radius } => {
                self.enemy_blasts.light(Shape::Ring { centre, radius }, palette::THREAT, 0.2);
            }
            Cue::Warp { ship, from, to } => self.show_warp(room, ship, from, to),
            // A champion turns away the hits between those that land, and is not immune for that.
            Cue::Immune { enemy, .. } if self.enemy_hits.get(enemy).is_some() => {}
            Cue::Immune { enemy, position } => self.callouts.announce_immune(enemy, position),
            Cue::Ping { position, .. } => {
                if self.debris.has_room_for_kills() {
                    self.debris.pop(Mark::Ring, position, PING_RADIUS, palette::WARD, 0.15);
                }
            }
            Cue::Slam { ship } => self.show_slam(room, ship),
            Cue::WeaponHit { ship, weapon } if ship == room.own_id => {
                self.shake.jolt_on_impact(Jolt::weapon_hit(&room.content[weapon]));
            }
            Cue::UnplayedFreeze { ship, impact } if ship == room.own_id => {
                self.show_impact(ship, impact, room)
            }
            Cue::PropHit { position, damage } => {
                self.prop_hits.start(position.as_ivec2().into(), ());
                self.numbers.count(
                    NumberKind::Destructible,
                    damage,
                    position - ABOVE_PROP,
                    &mut self.dice,
                );
            }
            Cue::PropBroken { kind, position } => {
                let color = prop_color(&room.content[kind]);
                self.debris.spray(&Spray::SHARDS, PROP_SHARDS, position, color, &mut self.dice);
                self.debris.pop(Mark::Ring, position, 2.5 * room.content[kind].radius, color, 0.3);
            }
            Cue::Collected { ship, pickup: Pickup::Xp(worth), position } => {
                self.xp_glint = Fade::over(0.15);
                if ship == room.own_id {
                    self.numbers.count(NumberKind::Xp, worth as f32, position, &mut self.dice);
                }
            }
            Cue::Collected { ship, pickup, position } => {
                let ring = Shape::Ring { centre: position, radius: PICKUP_RADIUS };
                self.highlights.light(ring, pickup_color(pickup), 0.4);
                if ship == room.own_id {
                    self.callouts.announce_find(pickup, position);
                }
            }
            Cue::Triggered { ship, artifact } if ship == room.own_id => {
                self.triggers.start(artifact, ());
            }
            Cue::Triggered { .. } | Cue::WeaponHit { .. } | Cue::UnplayedFreeze { .. } => {}
        }
    }

    fn show_blast(&mut self, centre: Vec2, radius: f32, color: Color) {
        if self.flares.light(Shape::Ring { centre, radius }, color.faded(0.8), 0.3) {
            self.debris.pop(
                Mark::Glow,
                centre,
                (0.55 * radius).min(MAX_FIREBALL_RADIUS),
                color,
                0.2,
            );
            self.debris.spray(&Spray::SPARKS, BLAST_SPARKS, centre, color, &mut self.dice);
        }
    }

    fn show_warp(&mut self, room: &RoomScene, ship: ShipId, from: Vec2, to: Vec2) {
        let (width, color) = (room.content.abilities.warp.width, palette::seat(ship));
        self.highlights.light(Shape::Beam { from, to, width }, color, 0.45);
        self.highlights.light(Shape::Ring { centre: to, radius: width }, color, 0.35);
    }

    fn show_slam(&mut self, room: &RoomScene, ship: ShipId) {
        let Some(from) = room.scene.ship(ship).map(|ship| ship.flight.position) else { return };
        for _ in 0..SLAM_BOLTS {
            let to = from + self.dice.in_ring(SLAM_REACH / 2.0, SLAM_REACH);
            let color = palette::BOOST.toward(Color::WHITE, 0.3);
            self.highlights.light(Shape::Lightning { from, to }, color, 0.35);
        }
        if ship == room.own_id {
            self.shake.jolt(Jolt::SLAM);
            self.flash_red();
        }
    }
}

/// What cannot be seen must not use up the limits of what can.
fn is_out_of_sight(cue: Cue, room: &RoomScene) -> bool {
    let (place, reach) = match cue {
        Cue::Beam { from, to, .. } | Cue::Arc { from, to, .. } => (from, from.distance(to)),
        Cue::Blast { position, radius, .. }
        | Cue::EnemyBlast { position, radius }
        | Cue::EnemyAid { position, radius }
        | Cue::Cracked { position, radius, .. } => (position, radius),
        Cue::Immune { position, .. }
        | Cue::Ping { position, .. }
        | Cue::PropHit { position, .. } => (position, 0.0),
        _ => return false,
    };
    room.distance_from_view(place) > reach
}
