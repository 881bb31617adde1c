use hitstop_clock::{TICK_SECONDS, Tick};
use hitstop_protocol::ObjectId;
use hitstop_protocol::state::{Object, Role, Run, Scene};

use crate::received::Received;

/// What a client that simulates nothing keeps beside its ships and enemies: enough to steer by.
#[derive(Default)]
pub(crate) struct Sketch {
    tick: Tick,
    run: Run,
    /// Each with the tick of the snapshot that told of it.
    objects: Vec<(Tick, Object)>,
}

impl Sketch {
    pub fn patch(&mut self, tick: Tick, run: Run, mut launched: Vec<Object>, gone: &[ObjectId]) {
        (self.tick, self.run) = (tick, run);
        // Ships' shots are most of the objects, and nobody steers by them.
        launched.retain(|object| !matches!(object.role, Role::Shot(_)));
        self.objects.retain(|(_, Object { id, path, .. })| {
            let is_replaced = launched.iter().any(|object| object.id == *id);
            !(is_replaced || gone.contains(id) || tick.has_reached(path.expires))
        });
        self.objects.extend(launched.into_iter().map(|object| (tick, object)));
    }

    /// Enemies' shots have flown straight on, and all else is where it was last reported.
    pub fn draw(&self, received: &Received, scene: &mut Scene) {
        (scene.tick, scene.run) = (self.tick, self.run);
        let seated = received.ships.values().filter(|ship| self.run.seats.contains(ship.id));
        scene.ships.clear();
        scene.ships.extend(seated.cloned());
        received.enemies().clone_into(&mut scene.enemies);
        scene.objects.clear();
        scene.objects.extend(self.objects.iter().cloned().map(|(told, mut object)| {
            if matches!(object.role, Role::EnemyShot(_)) {
                let seconds = self.tick.since(told) as f32 * TICK_SECONDS;
                object.path.position += object.path.velocity * seconds;
            }
            object
        }));
    }
}
