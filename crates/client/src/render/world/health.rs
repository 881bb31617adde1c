//! An enemy's health bar. What it has just lost stays white for a moment.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Enemy;
use hitstop_sim::{LifeStage, life_stage};

use super::bodies::DRAWN_SIZE;
use crate::paint::{Pen, palette};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

pub fn draw(pen: &mut Pen, enemy: &Enemy, matters: bool, room: &RoomScene, effects: &Effects) {
    let (hp_max, radius) = (enemy.species.hp_max, enemy.species.radius);
    let share = (enemy.health.hp / hp_max).clamp(0.0, 1.0);
    let lag = || (effects.lagging_hp(enemy.id) / hp_max).min(1.0 - share);
    let lag = match life_stage(&enemy.health, room.scene.tick) {
        LifeStage::Alive if share < 1.0 => lag(),
        // The body waits, while the bar drains as fast as its last flash.
        LifeStage::FrozenForLag => lag() * effects.enemy_hits.strength(enemy.id),
        _ => return,
    };
    let (lift, height, color) =
        if matters { (22.0, 5.0, palette::ELITE) } else { (8.0, 3.0, palette::DANGER) };
    let top_left = enemy.body.position - Vec2::new(radius, radius * DRAWN_SIZE + lift);
    pen.bar(top_left, Vec2::new(2.0 * radius, height), share + lag, Color::WHITE);
    pen.rectangle(top_left, Vec2::new(2.0 * radius * share, height), color);
}
