//! The flight of everything that travels as a launch.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::{TICK_SECONDS, Tick};
use hitstop_protocol::ObjectId;
use hitstop_protocol::state::Path;
use serde::Serialize;

use crate::tick::{Now, Setting};

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub(crate) struct ObjectIds {
    next: Option<u32>,
}

impl ObjectIds {
    pub fn take(&mut self) -> ObjectId {
        let id = self.next.unwrap_or_default();
        self.next = Some(id.wrapping_add(1));
        ObjectId(id)
    }

    /// Keeps a client's predicted launches from taking an id that it already holds.
    pub fn skip_past(&mut self, id: ObjectId) {
        if self.next.is_none_or(|next| id.0.wrapping_sub(next) as i32 >= 0) {
            self.next = Some(id.0.wrapping_add(1));
        }
    }
}

/// A straight course that ends after `travel` units.
pub(crate) fn launch(from: Vec2, direction: Vec2, speed: f32, travel: f32, now: Tick) -> Path {
    Path { position: from, velocity: direction * speed, expires: now.after_seconds(travel / speed) }
}

/// Where an object was before this tick's move.
pub(crate) fn previous_position(path: &Path) -> Vec2 {
    path.position - path.velocity * TICK_SECONDS
}

pub(crate) fn fly(mut paths: Query<&mut Path>) {
    for mut path in &mut paths {
        let step = path.velocity * TICK_SECONDS;
        path.position += step;
    }
}

/// Ends what has run its course or met an asteroid.
pub(crate) fn expire(
    paths: Query<(Entity, &Path)>,
    now: Res<Now>,
    setting: Res<Setting>,
    mut commands: Commands,
) {
    for (entity, path) in &paths {
        if now.0.has_reached(path.expires) || setting.terrain.is_solid(path.position) {
            commands.entity(entity).despawn();
        }
    }
}
