//! What is drawn in the world's own units, from back to front.

mod bullets;
mod callouts;
mod debris;
mod enemies;
mod ships;
mod silhouettes;
mod starfield;
mod telegraphs;
mod terrain;
mod wrecks;

use ggez::graphics::GraphicsContext;

use self::bullets::Bullets;
use self::enemies::Enemies;
pub use self::silhouettes::enemy_color;
use self::starfield::Starfield;
use crate::paint::{Painter, Stamp};
use crate::play::Play;

pub struct World {
    starfield: Starfield,
    enemies: Enemies,
    bullets: Bullets,
    shard: Stamp,
}

impl World {
    pub fn new(gfx: &GraphicsContext) -> World {
        World {
            starfield: Starfield::new(gfx),
            enemies: Enemies::new(gfx),
            bullets: Bullets::new(gfx),
            shard: debris::stamp(gfx),
        }
    }

    /// What can hurt the player lies above the crowd, and the ships above that.
    pub fn draw(&mut self, painter: &mut Painter, play: &Play) {
        self.starfield.draw(painter);
        let Some(room) = &play.room else { return };
        terrain::draw(painter, &room.terrain);
        self.enemies.draw(painter, room, &play.effects);
        telegraphs::draw(painter, room);
        debris::draw(painter, &mut self.shard, &play.effects);
        self.bullets.draw(painter, room);
        wrecks::draw(painter, room);
        ships::draw(painter, room, &play.effects);
        callouts::draw(painter, &play.effects.callouts);
    }
}
