//! What is drawn in the world's own units, from back to front.

mod affix_signs;
mod bodies;
mod boss_deaths;
mod callouts;
mod debris;
mod elites;
pub mod emblems;
mod enemies;
mod enemy_shots;
mod engines;
mod flares;
mod health;
mod icons;
mod impacts;
mod launched;
mod marks;
mod pickups;
mod planet;
mod props;
mod rims;
mod shields;
mod ships;
mod shots;
mod sky;
mod sky_themes;
mod statuses;
mod telegraphs;
mod terrain;
pub(crate) mod washes;
mod wrecks;
mod zones;

use glam::Vec2;

pub use self::enemies::is_living;
pub use self::icons::{draw_enemy_portrait, draw_ship_portrait, draw_weapon_icon};
pub use self::pickups::pickup_name;
pub(crate) use self::sky::{Nebula, Sky};
use crate::paint::Painter;
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

/// The direction toward the light that falls on rocks, hulls and planets.
const SUN: Vec2 = Vec2::new(-0.6, -0.8);

/// Whatever fills an area lies under the crowd, and so cannot hide it. The outlines of what can hurt
/// the player lie above the crowd and the squad's own fire.
pub(crate) fn draw(painter: &mut Painter, room: &RoomScene, effects: &Effects, detail: Detail) {
    zones::draw_grounds(painter, room);
    marks::draw_event(&mut painter.pen, room);
    shots::draw_auras(painter, room);
    terrain::draw(painter, room);
    props::draw(painter, room, effects);
    pickups::draw_orbs(painter, room);

    enemies::draw(painter, room, effects, detail);
    engines::draw_trails(&mut painter.pen, room, effects);
    flares::draw(&mut painter.pen, &effects.flares);
    shots::draw(painter, room, effects);
    launched::draw(painter, room);
    debris::draw(painter, effects);
    boss_deaths::draw(&mut painter.pen, effects);
    elites::draw(painter, room);
    pickups::draw_prizes(painter, room);

    zones::draw_rims(painter, room);
    telegraphs::draw(painter, room);
    flares::draw(&mut painter.pen, &effects.enemy_blasts);
    flares::draw(&mut painter.pen, &effects.highlights);
}

/// What must be found at a glance, and so stands clear of the bloom. Nothing but a word is drawn over
/// the ships and the bullets that they must dodge.
pub(crate) fn draw_front(painter: &mut Painter, room: &RoomScene, effects: &Effects) {
    callouts::draw_numbers(painter, &effects.numbers, effects.comfort.damage_numbers);
    impacts::draw(&mut painter.pen, room, effects);
    marks::draw_pings(&mut painter.pen, effects);
    wrecks::draw(painter, room);
    ships::draw(painter, room, effects);
    enemy_shots::draw(painter, room);
    callouts::draw_words(painter, &effects.callouts);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// No bloom, clouds that slide as one, and no halos in a horde.
    Low,
    High,
}
