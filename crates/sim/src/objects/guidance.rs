//! Shots that steer by themselves: orbitals, drones and boomerangs.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Path, Shot};
use hitstop_protocol::{Angle, TICK_SECONDS, TICKS_PER_SECOND, ticks};

use crate::content::Guidance;
use crate::setting::{Now, Setting};
use crate::ships::Squad;
use crate::space::{EnemyGrid, SPEED_LIMIT};

/// How far around itself a drone looks for prey.
const HUNTING_RANGE: f32 = 220.0;
/// Radians a second.
const RETURN_TURN: f32 = 14.0;
/// A boomerang ends this near to its ship.
const CATCH_RANGE: f32 = 40.0;

pub(crate) fn guide(
    mut shots: Query<(&mut Path, &mut Shot)>,
    grid: Res<EnemyGrid>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    for (mut path, mut shot) in &mut shots {
        let spec = &setting[shot.weapon];
        let guidance = spec.mode.rules().guidance;
        if guidance == Guidance::None {
            continue;
        }
        let Some(ship) = squad.flying().find(|ship| ship.id == shot.ship) else {
            path.expires = path.expires.earlier(now.0);
            continue;
        };
        let to_ship = ship.position - path.position;
        match guidance {
            Guidance::None => {}
            Guidance::Orbit { distance, turn } => {
                shot.bearing = Angle::from_radians(shot.bearing.radians() + turn * TICK_SECONDS);
                let place = ship.position + shot.bearing.direction() * distance;
                // It follows a warp at once, but must not be drawn flying on at that speed.
                let way = (place - path.position) * TICKS_PER_SECOND as f32;
                path.velocity = if way.length() < SPEED_LIMIT { way } else { ship.velocity };
                path.position = place - path.velocity * TICK_SECONDS;
            }
            Guidance::Hunt { turn } => {
                let prey = (to_ship.length() < spec.range)
                    .then(|| grid.nearest(path.position, HUNTING_RANGE, |_| true))
                    .flatten();
                let way = prey.map_or(to_ship, |prey| prey.position - path.position);
                steer(&mut path, way, turn);
            }
            Guidance::Return { seconds_left } => {
                if path.expires.since(now.0) <= ticks(seconds_left).into() {
                    steer(&mut path, to_ship, RETURN_TURN);
                    if to_ship.length() < CATCH_RANGE {
                        path.expires = path.expires.earlier(now.0);
                    }
                }
            }
        }
    }
}

fn steer(path: &mut Path, way: Vec2, turn: f32) {
    let heading = Angle::of(path.velocity).toward(Angle::of(way), turn * TICK_SECONDS);
    path.velocity = heading.direction() * path.velocity.length();
}
