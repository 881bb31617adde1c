//! Cosmetic state. It is driven by events and runs on wall time, so it goes on through a freeze.

mod callouts;
mod debris;
mod fade;
mod shake;

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::{FreezeSource, Tick, Verdict};
use hitstop_protocol::state::Build;
use hitstop_protocol::{Angle, EnemyId, ShipId, Signal};
use hitstop_sim::Dice;

pub use self::callouts::Callouts;
use self::debris::Debris;
pub use self::fade::{Fade, Fades};
use self::shake::{Jolt, Shake};
use crate::paint::palette;
use crate::play::Room;
use crate::world::enemy_color;

const ENEMY_HIT_SECONDS: f32 = 0.15;
const SHIP_HIT_SECONDS: f32 = 0.3;
const RED_EDGE_SECONDS: f32 = 0.45;
const INVERSION_SECONDS: f32 = 0.10;
const MILESTONE_SECONDS: f32 = 1.8;
/// Far longer than the freeze itself, which is over before anyone could read a name.
const FREEZE_MARK_SECONDS: f32 = 0.8;

const KILL_SHARDS: usize = 6;
const SHIELD_BREAK_SHARDS: usize = 20;
const HULL_HIT_SHARDS: usize = 8;

pub struct Effects {
    dice: Dice,
    pub shake: Shake,
    pub debris: Debris,
    pub callouts: Callouts,
    pub enemy_hits: Fades<EnemyId, ()>,
    /// From each ship toward what hit it.
    pub shield_hits: Fades<ShipId, Angle>,
    pub hull_hits: Fades<ShipId, ()>,
    /// The teammates who have just frozen the room, and how.
    pub freeze_marks: Fades<ShipId, FreezeSource>,
    pub red_edge: Fade,
    pub inversion: Fade,
    /// The length of the streak last reached.
    pub milestone: (u32, Fade),
}

impl Effects {
    pub fn new() -> Effects {
        Effects {
            dice: Dice::new(0, 0, Tick(0)),
            shake: Shake::default(),
            debris: Debris::default(),
            callouts: Callouts::default(),
            enemy_hits: Fades::lasting(ENEMY_HIT_SECONDS),
            shield_hits: Fades::lasting(SHIP_HIT_SECONDS),
            hull_hits: Fades::lasting(SHIP_HIT_SECONDS),
            freeze_marks: Fades::lasting(FREEZE_MARK_SECONDS),
            red_edge: Fade::default(),
            inversion: Fade::default(),
            milestone: (0, Fade::default()),
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.shake.advance(seconds, &mut self.dice);
        self.debris.advance(seconds);
        self.callouts.advance(seconds);
        self.enemy_hits.advance(seconds);
        self.shield_hits.advance(seconds);
        self.hull_hits.advance(seconds);
        self.freeze_marks.advance(seconds);
        self.red_edge.advance(seconds);
        self.inversion.advance(seconds);
        self.milestone.1.advance(seconds);
    }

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
                // The kind comes from the network unchecked.
                if let Some(spec) = room.content.enemies.get(usize::from(kind.0)) {
                    self.debris.burst(position, KILL_SHARDS, enemy_color(spec), &mut self.dice);
                }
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
                self.callouts.count(damage, position, &mut self.dice);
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

#[cfg(test)]
mod tests;
