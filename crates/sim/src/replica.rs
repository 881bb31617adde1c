//! Patching a sim with what a snapshot says.

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Enemy, Health, Object, Path, Run};
use hitstop_protocol::{EnemyId, ObjectId, ShipId};

use crate::Sim;
use crate::objects::ObjectIds;
use crate::queries::with_query;
use crate::tick::Now;

impl Sim {
    /// Moves the clock without running ticks, for a gap too long to be worth simulating.
    pub fn skip_to(&mut self, tick: Tick) {
        self.world.resource_mut::<Now>().0 = tick;
    }

    /// Also removes the ships whose seats are empty.
    pub fn patch_run(&mut self, run: Run) {
        *self.world.resource_mut::<Run>() = run;
        self.despawn_where(|&ship: &ShipId| !run.seats.contains(ship));
    }

    /// Adds or overwrites `enemies`, and removes those that are `gone`.
    pub fn patch_enemies(&mut self, enemies: Vec<Enemy>, gone: &[EnemyId]) {
        let mut replaced: Vec<EnemyId> = enemies.iter().map(|enemy| enemy.id).collect();
        replaced.extend(gone);
        self.despawn_listed(replaced);
        for enemy in enemies {
            self.world.spawn(enemy);
        }
    }

    /// Adds or overwrites `objects`, and removes those that are `gone`.
    pub fn patch_objects(&mut self, objects: Vec<Object>, gone: &[ObjectId]) {
        let mut replaced: Vec<ObjectId> = objects.iter().map(|object| object.id).collect();
        replaced.extend(gone);
        self.despawn_listed(replaced);
        for object in objects {
            self.world.resource_mut::<ObjectIds>().skip_past(object.id);
            self.spawn_object(object);
        }
    }

    /// Removes the dead and the expired whose time, as snapshots gave it, has come.
    pub fn remove_foretold(&mut self) {
        let now = self.tick();
        self.despawn_where(|health: &Health| health.is_gone(now));
        self.despawn_where(|path: &Path| now.has_reached(path.expires));
    }

    fn despawn_listed<Id: Component + Ord>(&mut self, mut ids: Vec<Id>) {
        ids.sort_unstable();
        self.despawn_where(|id| ids.binary_search(id).is_ok());
    }

    fn despawn_where<Part: Component>(&mut self, doomed: impl Fn(&Part) -> bool) {
        let found = with_query::<(Entity, &Part), Vec<_>>(&mut self.world, |all, world| {
            all.iter(world).filter(|(_, part)| doomed(part)).map(|(entity, _)| entity).collect()
        });
        for entity in found {
            self.world.despawn(entity);
        }
    }
}
