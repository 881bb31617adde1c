//! The whole arena, in the top right corner.

use glam::Vec2;
use hitstop_protocol::state::Enemy;

use super::area::Area;
use super::signs::{self, Landmark};
use super::trim;
use crate::paint::{Camera, Pen, Stroke, Tint, palette, star};
use crate::render::world::is_living;
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

const CELLS: usize = 32;
/// So many enemies make a cell as bright as it gets.
const CROWD: f32 = 16.0;
/// The side of the square that is mapped around the view, in a space without walls.
const OPEN_SIDE: f32 = 4800.0;
const MAX_LANDMARKS: usize = 24;

pub fn draw(pen: &mut Pen, area: Area, room: &RoomScene, effects: &Effects, world: &Camera) {
    let arena = match room.terrain.half_size() {
        Some(half) => Area::around(Vec2::ZERO, Vec2::splat(2.0 * half)),
        None => Area::around(world.centre(), Vec2::splat(OPEN_SIDE)),
    };
    let map = area.grown(-5.0);
    let place = |point| map.top_left + share_of(arena, point) * map.size;
    trim::plate(pen, area, palette::SPACE, Stroke::plain(palette::WALL.faded(0.8), 1.3));

    for asteroid in room.terrain.asteroids() {
        let size = 1.6 * asteroid.radius * map.size / arena.size;
        pen.rectangle(place(asteroid.centre) - size / 2.0, size, palette::TROUGH);
    }
    let cell = map.size / CELLS as f32;
    for (row, counts) in density(&room.scene.enemies, arena).iter().enumerate() {
        for (column, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let heat = (f32::from(count) / CROWD).min(1.0).sqrt();
            let top_left = map.top_left + cell * Vec2::new(column as f32, row as f32);
            pen.rectangle(top_left, cell - 0.6, palette::DANGER.faded(0.3 + 0.6 * heat));
        }
    }
    let corners = [Vec2::ONE, Vec2::ONE.perp(), Vec2::NEG_ONE, Vec2::NEG_ONE.perp()];
    let view = corners.map(|corner| place(world.centre() + corner * world.size() / 2.0));
    pen.outline(&view, Stroke::plain(palette::QUIET_TEXT.faded(0.6), 1.0));

    if let Some((centre, radius, _)) = room.event_circle() {
        let rim = star(16, 1.0).iter().map(|&way| place(centre + way * radius)).collect::<Vec<_>>();
        pen.outline(&rim, Stroke::plain(palette::EVENT, 1.2));
    }
    let landmarks =
        Landmark::calls(room, effects).chain(Landmark::enemies(room)).chain(Landmark::props(room));
    for landmark in landmarks.chain(Landmark::boxes(room)).take(MAX_LANDMARKS) {
        landmark.draw(pen, place(landmark.position), 4.0);
    }
    for ship in room.teammates().chain(room.own_ship()) {
        let (at, facing) = (place(ship.flight.position), ship.flight.heading.direction());
        if ship.id == room.own_id {
            pen.disc(at, 6.0, palette::SPACE);
            pen.circle(at, 6.0, Stroke::plain(palette::TEXT, 1.0));
        }
        signs::draw_ship(pen, ship, at, if ship.vitals.is_flying() { 3.2 } else { 4.2 }, facing);
    }
}

fn share_of(arena: Area, point: Vec2) -> Vec2 {
    ((point - arena.top_left) / arena.size).clamp(Vec2::ZERO, Vec2::ONE)
}

/// The living enemies in each cell, by row.
fn density(enemies: &[Enemy], arena: Area) -> [[u8; CELLS]; CELLS] {
    let mut counts = [[0_u8; CELLS]; CELLS];
    for enemy in enemies.iter().filter(|enemy| is_living(enemy)) {
        let share = share_of(arena, enemy.body.position).to_array();
        let [column, row] = share.map(|share| ((share * CELLS as f32) as usize).min(CELLS - 1));
        counts[row][column] = counts[row][column].saturating_add(1);
    }
    counts
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::state::Body;

    use super::*;

    #[test]
    fn a_crowd_saturates_its_cell_and_an_enemy_past_the_wall_counts_at_the_edge() {
        let at =
            |position| Enemy { body: Body { position, ..Body::default() }, ..Enemy::default() };
        let mut enemies = vec![at(Vec2::ONE); 300];
        enemies.push(at(Vec2::new(1e9, -1e9)));
        let counts = density(&enemies, Area::around(Vec2::ZERO, Vec2::splat(4800.0)));
        assert_eq!((counts[CELLS / 2][CELLS / 2], counts[0][CELLS - 1]), (u8::MAX, 1));
    }
}
