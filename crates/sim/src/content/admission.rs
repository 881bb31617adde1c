//! Whether state from the network refers only to things that exist, so that the sim can run it.

use hitstop_protocol::state::{Choice, Enemy, Object, Role, Run, Ship, ZoneOwner};
use hitstop_protocol::{MAX_SHIPS, ShipId, Signal};

use super::Content;

fn lists<T>(list: &[T], index: u8) -> bool {
    usize::from(index) < list.len()
}

fn is_seat(ship: ShipId) -> bool {
    usize::from(ship.0) < MAX_SHIPS
}

impl Content {
    pub fn admits_run(&self, run: &Run) -> bool {
        run.level.is_none_or(|level| lists(&self.levels, level.index))
    }

    pub fn admits_signal(&self, signal: &Signal) -> bool {
        match *signal {
            Signal::EnemyKill { kind, .. }
            | Signal::BossAnchorDestroyed { kind, .. }
            | Signal::BossBodyKill { kind, .. }
            | Signal::BossKill { kind, .. } => lists(&self.enemies, kind.0),
            _ => true,
        }
    }

    pub fn admits_ship(&self, ship: &Ship) -> bool {
        let build = &ship.build;
        let mut choices = (build.weapons.iter().map(|held| Choice::Weapon(held.kind)))
            .chain(build.artifacts.iter().map(|held| Choice::Artifact(held.kind)))
            .chain(build.upgrades.iter().map(|held| Choice::Upgrade(held.kind)))
            .chain(build.picks.offer.iter().copied());
        is_seat(ship.id)
            && lists(&self.ships, build.class.0)
            && ship.flight.position.is_finite()
            && ship.flight.velocity.is_finite()
            && choices.all(|choice| match choice {
                Choice::Weapon(kind) => lists(&self.weapons, kind.0),
                Choice::Artifact(kind) => lists(&self.artifacts, kind.0),
                Choice::Upgrade(kind) => lists(&self.upgrades, kind.0),
            })
    }

    pub fn admits_enemy(&self, enemy: &Enemy) -> bool {
        let kind = enemy.species.kind;
        lists(&self.enemies, kind.0) && lists(&self[kind].attacks, enemy.brain.attack)
    }

    pub fn admits_object(&self, object: &Object) -> bool {
        match &object.role {
            Role::Shot(shot) => is_seat(shot.ship) && lists(&self.weapons, shot.weapon.0),
            Role::EnemyShot(shot) => lists(&self.enemies, shot.kind.0),
            Role::Zone(zone) => match zone.owner {
                ZoneOwner::Ship(ship) => is_seat(ship),
                ZoneOwner::Enemy(kind) => lists(&self.enemies, kind.0),
            },
            Role::Pickup(_) => true,
            Role::Prop(prop) => lists(&self.props, prop.kind.0),
        }
    }
}
