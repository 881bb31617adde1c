use std::mem;

use hitstop_clock::{TICK_SECONDS, Tick};
use hitstop_protocol::block::{EnemyUpdate, Quantised};
use hitstop_protocol::state::{Enemy, Object, Role, Run, Scene, Ship};
use hitstop_protocol::{EnemyId, ObjectId, ShipUpdate};
use hitstop_sim::Content;

/// The world as the server last told of it. Updates are relative to this, never to what was simulated
/// since. A light client has nothing else.
#[derive(Default)]
pub(crate) struct Received {
    /// Its enemies are in order of id.
    scene: Scene,
    /// Ships that have left their seats, and may come back.
    absent: Vec<Ship>,
}

impl Received {
    pub fn holding(ships: Vec<Ship>, enemies: Vec<Enemy>) -> Received {
        let mut scene = Scene { ships, enemies, ..Scene::default() };
        restore_order(&mut scene.enemies);
        Received { scene, absent: Vec::new() }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.scene.ships.iter().chain(&self.absent)
    }

    /// `None` if the update refers to something that does not exist.
    pub fn update_ship(&mut self, mut update: ShipUpdate, content: &Content) -> Option<&Ship> {
        let mut held = [&mut self.scene.ships, &mut self.absent].into_iter().find_map(|ships| {
            Some(ships.swap_remove(ships.iter().position(|ship| ship.id == update.id)?))
        });
        // Moving the build across spares a copy of its lists for every ship in every snapshot.
        if let Some(held) = &mut held {
            update.build.get_or_insert_with(|| mem::take(&mut held.build));
        }
        let ship = update.into_ship(held.as_ref()).filter(|ship| content.admits_ship(ship))?;
        Some(self.scene.ships.push_mut(ship))
    }

    /// Shows `each` the enemies as updated. `None` if one refers to something that does not exist.
    /// `gone` is in order of id, as a block lists it.
    pub fn update_enemies(
        &mut self,
        gone: &[EnemyId],
        updates: Vec<EnemyUpdate>,
        centre: Quantised,
        content: &Content,
        mut each: impl FnMut(&Enemy),
    ) -> Option<()> {
        let enemies = &mut self.scene.enemies;
        if !gone.is_empty() {
            enemies.retain(|enemy| gone.binary_search(&enemy.id).is_err());
        }
        // Updates come in order of id too, so one pass finds them all.
        let (mut place, known) = (0, enemies.len());
        for update in updates {
            place += enemies[place..known].iter().take_while(|it| it.id < update.id).count();
            let held = enemies[place..known].first_mut().filter(|it| it.id == update.id);
            let enemy =
                update.complete(held.as_deref(), centre).filter(|it| content.admits_enemy(it))?;
            each(&enemy);
            match held {
                Some(held) => *held = enemy,
                None => enemies.push(enemy),
            }
        }
        if !enemies[known.saturating_sub(1)..].is_sorted_by(|a, b| a.id < b.id) {
            restore_order(enemies);
        }
        Some(())
    }

    /// For a light client, before it settles. Enemies' shots fly straight on, and the rest stay put.
    pub fn update_objects(&mut self, tick: Tick, mut launched: Vec<Object>, gone: &[ObjectId]) {
        let seconds = tick.since(self.scene.tick) as f32 * TICK_SECONDS;
        // Ships' shots are most of the objects, and nobody steers by them.
        launched.retain(|object| !matches!(object.role, Role::Shot(_)));
        self.scene.objects.retain_mut(|Object { id, path, role }| {
            if matches!(role, Role::EnemyShot(_)) {
                path.position += path.velocity * seconds;
            }
            let is_replaced = launched.iter().any(|object| object.id == *id);
            !(is_replaced || gone.contains(id) || tick.has_reached(path.expires))
        });
        self.scene.objects.append(&mut launched);
    }

    /// Ends a snapshot. The server sends no removal for an enemy whose end it has foretold.
    pub fn settle(&mut self, tick: Tick, run: Run) {
        (self.scene.tick, self.scene.run) = (tick, run);
        self.scene.enemies.retain(|enemy| !enemy.health.is_gone(tick));
        self.absent.extend(self.scene.ships.extract_if(.., |ship| !run.seats.contains(ship.id)));
    }
}

fn restore_order(enemies: &mut Vec<Enemy>) {
    enemies.sort_by_key(|enemy| enemy.id);
    enemies.dedup_by_key(|enemy| enemy.id);
}
