use std::collections::BTreeMap;

use hitstop_clock::Tick;
use hitstop_protocol::block::{EnemyUpdate, Quantised};
use hitstop_protocol::state::{Enemy, Ship};
use hitstop_protocol::{EnemyId, ShipId, ShipUpdate};
use hitstop_sim::Content;

/// Each ship and enemy as the server last told of it. Updates are relative to this, never to what was
/// simulated since.
#[derive(Default)]
pub(crate) struct Received {
    /// One that has left its seat stays, since it may come back.
    pub ships: BTreeMap<ShipId, Ship>,
    /// In order of id.
    enemies: Vec<Enemy>,
}

impl Received {
    pub fn holding(ships: Vec<Ship>, enemies: Vec<Enemy>) -> Received {
        let ships = ships.into_iter().map(|ship| (ship.id, ship)).collect();
        let mut received = Received { ships, enemies };
        received.restore_order();
        received
    }

    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// `None` if the update refers to something that does not exist.
    pub fn update_ship(&mut self, update: ShipUpdate, content: &Content) -> Option<&Ship> {
        let held = self.ships.get(&update.id);
        let ship = update.into_ship(held).filter(|ship| content.admits_ship(ship))?;
        Some(self.ships.entry(ship.id).insert_entry(ship).into_mut())
    }

    pub fn remove_enemies(&mut self, gone: &[EnemyId]) {
        if !gone.is_empty() {
            self.enemies.retain(|enemy| !gone.contains(&enemy.id));
        }
    }

    /// Shows `each` the enemies as updated. `None` if one refers to something that does not exist.
    pub fn update_enemies(
        &mut self,
        updates: Vec<EnemyUpdate>,
        centre: Quantised,
        content: &Content,
        mut each: impl FnMut(&Enemy),
    ) -> Option<()> {
        let known = self.enemies.len();
        // Updates come in order of id too, so one pass finds them all.
        let mut place = 0;
        for update in updates {
            place += self.enemies[place..known].iter().take_while(|it| it.id < update.id).count();
            let held = self.enemies[place..known].first_mut().filter(|it| it.id == update.id);
            let enemy =
                update.complete(held.as_deref(), centre).filter(|it| content.admits_enemy(it))?;
            each(&enemy);
            match held {
                Some(held) => *held = enemy,
                None => self.enemies.push(enemy),
            }
        }
        if self.enemies.len() > known {
            self.restore_order();
        }
        Some(())
    }

    /// The server sends no removal for an enemy whose end it has foretold.
    pub fn remove_the_dead(&mut self, now: Tick) {
        self.enemies.retain(|enemy| !enemy.health.is_gone(now));
    }

    fn restore_order(&mut self) {
        self.enemies.sort_by_key(|enemy| enemy.id);
        self.enemies.dedup_by_key(|enemy| enemy.id);
    }
}
