//! The flight of shots, zones and loot.

mod guidance;
mod shots;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::Vec2;
pub(crate) use guidance::guide;
use hitstop_clock::Tick;
use hitstop_protocol::state::{EnemyShot, ObjectOf, Path, Shot};
use hitstop_protocol::{AfterSeconds, EnemyId, ObjectId, TICK_SECONDS};
use serde::{Deserialize, Serialize};
pub use shots::line_ends;
pub(crate) use shots::{find_targets, home, spend_shot};

use crate::Content;
use crate::content::Admissible;
use crate::setting::{Now, Setting};
use crate::spares::Spares;

/// Nothing more is launched into a room that holds this many, whatever the content says.
pub(crate) const MAX_OBJECTS: usize = 30_000;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ObjectIds {
    pub next: u32,
    /// Launches are queued, so no query counts the latest.
    #[serde(skip)]
    pub launched_this_tick: usize,
}

impl ObjectIds {
    pub fn take(&mut self) -> ObjectId {
        let id = ObjectId(self.next);
        self.next = self.next.wrapping_add(1);
        id
    }
}

impl Admissible for ObjectIds {
    fn is_admissible(&self, _: &Content) -> bool {
        true
    }
}

/// Adds objects to the world.
#[derive(SystemParam)]
pub(crate) struct Launcher<'w, 's> {
    ids: ResMut<'w, ObjectIds>,
    present: Query<'w, 's, (), With<ObjectId>>,
    commands: Commands<'w, 's>,
}

impl Launcher<'_, '_> {
    pub fn launch(&mut self, path: Path, role: impl Component) {
        if self.present.count() + self.ids.launched_this_tick < MAX_OBJECTS {
            self.ids.launched_this_tick += 1;
            self.commands.spawn(ObjectOf { id: self.ids.take(), path, role });
        }
    }

    pub fn remove(&mut self, object: Entity) {
        self.commands.entity(object).despawn();
    }
}

/// A straight course that ends after `travel` units.
pub(crate) fn course(from: Vec2, direction: Vec2, speed: f32, travel: f32, now: Tick) -> Path {
    Path { position: from, velocity: direction * speed, expires: now.after_seconds(travel / speed) }
}

pub(crate) fn at_rest(position: Vec2, expires: Tick) -> Path {
    Path { position, velocity: Vec2::ZERO, expires }
}

/// A zone that warns first, and then hurts for `seconds`, or once if they are zero. Returns its path, and
/// when it is armed.
pub(crate) fn after_warning(position: Vec2, now: Tick, warning: f32, seconds: f32) -> (Path, Tick) {
    let warned_until = now.after_seconds(warning).later(now + 1);
    let path = at_rest(position, warned_until.after_seconds(seconds));
    // Each pulse ends a quarter second of the hazard, so none falls on the warning's last tick.
    (path, path.expires.earlier(warned_until + 1))
}

pub(crate) fn fly(
    mut paths: Query<(&mut Path, Option<&EnemyShot>)>,
    now: Res<Now>,
    setting: Res<Setting>,
) {
    for (mut path, enemy_shot) in &mut paths {
        if path.velocity == Vec2::ZERO || now.0.is_after(path.expires) {
            continue;
        }
        let step = path.velocity * TICK_SECONDS;
        path.position += step;
        if enemy_shot
            .is_some_and(|shot| !shot.through_terrain && setting.terrain.is_solid(path.position))
        {
            path.expires = now.0;
        }
    }
}

pub(crate) fn expire(
    mut objects: Query<(Entity, &Path, Option<&mut Shot>)>,
    now: Res<Now>,
    mut spares: ResMut<Spares<(EnemyId, Tick)>>,
    mut commands: Commands,
) {
    for (entity, _, shot) in objects.iter_mut().filter(|(_, it, _)| now.0.has_reached(it.expires)) {
        shot.into_iter().for_each(|mut shot| spares.reclaim(&mut shot.cooldowns.0));
        commands.entity(entity).despawn();
    }
}
