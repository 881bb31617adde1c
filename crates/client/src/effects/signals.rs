//! What each signal and freeze looks like.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::{FreezeSource, Verdict};
use hitstop_protocol::state::Build;
use hitstop_protocol::{EnemyKind, ShipId, Signal};

use super::shake::Jolt;
use super::{Effects, Fade, Shape, Victim};
use crate::paint::palette;
use crate::room::Room;
use crate::world::enemy_color;

const RED_EDGE_SECONDS: f32 = 0.45;
const INVERSION_SECONDS: f32 = 0.10;
const MILESTONE_SECONDS: f32 = 1.8;

const KILL_SHARDS: usize = 6;
const BOSS_BODY_SHARDS: usize = 60;
const SHIELD_BREAK_SHARDS: usize = 20;
const HULL_HIT_SHARDS: usize = 8;
/// The radius and the seconds of each shock wave. They span the slow motion that follows.
const BOSS_DEATH_WAVES: [(f32, f32); 4] = [(160.0, 2.6), (320.0, 2.0), (560.0, 1.5), (1000.0, 1.0)];

impl Effects {
    pub fn play_signal(&mut self, signal: Signal, room: &Room) {
        self.show_to_all(signal, room);
        if let Some(ship) = room.own_ship().filter(|ship| ship.id == signal.ship()) {
            self.show_to_player(signal, &ship.build, ship.flight.position);
        }
    }

    pub fn play_freeze(&mut self, verdict: Verdict<ShipId>, room: &Room) {
        let (Verdict::Predicted(freeze) | Verdict::Unforeseen(freeze)) = verdict else { return };
        if freeze.ship != room.own_id {
            self.freeze_marks.start(freeze.ship, freeze.impact.source);
        } else if freeze.impact.source == FreezeSource::ComboKill {
            self.shake.jolt(Jolt::combo(freeze.impact.length()));
        }
    }

    /// What happens in the world, whoever's ship is concerned.
    fn show_to_all(&mut self, signal: Signal, room: &Room) {
        match signal {
            Signal::DamageDealt { enemy, .. } => self.enemy_hits.start(enemy, ()),
            Signal::EnemyKill { kind, position, .. } => {
                if let Some(color) = color_of(kind, room) {
                    self.debris.burst(position, KILL_SHARDS, color, &mut self.dice);
                }
            }
            Signal::BossAnchorDestroyed { kind, position, .. }
            | Signal::BossBodyKill { kind, position, .. } => {
                let color = color_of(kind, room).unwrap_or(palette::DANGER);
                self.debris.burst(position, BOSS_BODY_SHARDS, color, &mut self.dice);
                self.highlights.light(Shape::Ring { centre: position, radius: 200.0 }, color, 0.7);
                self.shake.jolt(Jolt::BOSS_BODY_DEATH);
            }
            Signal::BossKill { position: centre, .. } => {
                for (radius, seconds) in BOSS_DEATH_WAVES {
                    self.highlights.light(Shape::Ring { centre, radius }, palette::FLAME, seconds);
                }
                self.shake.jolt(Jolt::BOSS_DEATH);
            }
            Signal::ShieldHit { ship, angle, .. } => self.shield_hits.start(ship, angle),
            Signal::ShieldBreak { ship } => {
                self.burst_at_ship(room, ship, SHIELD_BREAK_SHARDS, palette::SHIELD);
            }
            Signal::HullDamage { ship, .. } => {
                self.hull_hits.start(ship, ());
                self.burst_at_ship(room, ship, HULL_HIT_SHARDS, palette::DANGER);
            }
            _ => {}
        }
    }

    /// What only the player concerned sees and feels.
    fn show_to_player(&mut self, signal: Signal, build: &Build, ship_position: Vec2) {
        match signal {
            Signal::DamageDealt { damage, position, .. } => {
                self.numbers.count(Victim::Enemy, damage, position, &mut self.dice);
            }
            Signal::TboneHit { tag, .. } => {
                self.callouts.announce_ram(tag, ship_position);
                self.shake.jolt(Jolt::RAM);
            }
            Signal::KillStreakMilestone { kills, .. } => {
                self.milestone = (kills, Fade::over(MILESTONE_SECONDS));
            }
            Signal::ShieldHit { absorbed, .. } => {
                self.shake.jolt(Jolt::shield_hit(absorbed / build.shield_max));
            }
            Signal::ShieldBreak { .. } => {
                self.shake.jolt(Jolt::SHIELD_BREAK);
                self.inversion = Fade::over(INVERSION_SECONDS);
            }
            Signal::HullDamage { damage, .. } => {
                self.shake.jolt(Jolt::hull_hit(damage / build.hp_max));
                self.red_edge = Fade::over(RED_EDGE_SECONDS);
            }
            _ => {}
        }
    }

    fn burst_at_ship(&mut self, room: &Room, ship: ShipId, shards: usize, color: Color) {
        if let Some(ship) = room.scene.ship(ship) {
            self.debris.burst(ship.flight.position, shards, color, &mut self.dice);
        }
    }
}

/// The kind comes from the network.
fn color_of(kind: EnemyKind, room: &Room) -> Option<Color> {
    room.content.enemies.get(usize::from(kind.0)).map(enemy_color)
}
