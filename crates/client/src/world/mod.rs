//! What is drawn in the world's own units, from back to front.

mod bosses;
mod callouts;
mod debris;
mod elites;
pub mod emblems;
mod enemies;
mod enemy_shots;
mod flares;
mod icons;
mod pickups;
mod props;
pub(crate) mod red_edge;
mod ships;
mod shots;
mod silhouettes;
mod starfield;
mod statuses;
mod telegraphs;
mod terrain;
mod wrecks;
mod zones;

use ggez::graphics::GraphicsContext;

use self::enemies::Enemies;
pub use self::enemies::is_living;
pub use self::icons::{draw_ship_portrait, draw_weapon_icon};
pub use self::pickups::{pickup_color, pickup_name};
pub use self::props::prop_color;
use self::shots::Shots;
pub use self::shots::weapon_color;
pub use self::silhouettes::enemy_color;
use self::starfield::Starfield;
use crate::effects::Effects;
use crate::paint::{Painter, Stamp};
use crate::room::Room;

pub struct World {
    starfield: Starfield,
    enemies: Enemies,
    shots: Shots,
    shard: Stamp,
    gem: Stamp,
    disc: Stamp,
}

impl World {
    pub fn new(gfx: &GraphicsContext) -> World {
        World {
            starfield: Starfield::new(gfx),
            enemies: Enemies::new(gfx),
            shots: Shots::new(gfx),
            shard: debris::stamp(gfx),
            gem: pickups::gem(gfx),
            disc: Stamp::disc(gfx),
        }
    }

    /// What can hurt the player lies above the crowd and the squad's own fire, and nothing but a word
    /// is drawn over the ships and the bullets that they must dodge.
    pub fn draw(&mut self, painter: &mut Painter, fight: Option<(&Room, &Effects)>) {
        self.starfield.draw(painter);
        let Some((room, effects)) = fight else { return };
        terrain::draw(painter, &room.terrain);
        zones::draw_flames(painter, room);
        props::draw(painter, room);
        pickups::draw_orbs(painter, &mut self.gem, room);

        self.enemies.draw(painter, room, effects);
        debris::draw(painter, &mut self.shard, effects);
        flares::draw(&mut painter.pen, &effects.flares);
        self.shots.draw(painter, room);
        elites::draw(painter, room);
        pickups::draw_prizes(painter, room);
        callouts::draw_numbers(painter, &effects.numbers);

        zones::draw_hazards(&mut painter.pen, room);
        telegraphs::draw(painter, room);
        flares::draw(&mut painter.pen, &effects.enemy_blasts);
        flares::draw(&mut painter.pen, &effects.highlights);
        wrecks::draw(painter, room);
        ships::draw(painter, room, effects);
        enemy_shots::draw(painter, &mut self.disc, room);
        callouts::draw_words(painter, &effects.callouts);
    }
}
