//! Whether state from the network refers only to things that exist, and has numbers that stay finite,
//! so that the sim can run it. The entity block has no way to spell a number that does not.

use glam::Vec2;
use hitstop_protocol::state::{Build, Choice, Enemy, Object, Role, Run, Ship, ZoneOwner};
use hitstop_protocol::{MAX_SHIPS, ShipId, Signal};

use super::Content;

fn lists<T>(list: &[T], index: u8) -> bool {
    usize::from(index) < list.len()
}

fn is_seat(ship: ShipId) -> bool {
    usize::from(ship.0) < MAX_SHIPS
}

/// False for NaN.
fn is_amount(number: f32) -> bool {
    (0.0..=1e15).contains(&number)
}

/// No ship gets this far in a day.
fn is_place(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(5e8)).all()
}

fn has_sane_numbers(Ship { build, flight, vitals, .. }: &Ship) -> bool {
    let amounts = [build.hp_max, build.shield_max, build.armor, vitals.hp, vitals.shield];
    let lists =
        [build.weapons.len(), build.artifacts.len(), build.upgrades.len(), build.picks.offer.len()];
    is_place(flight.position)
        && is_place(flight.velocity)
        && amounts.into_iter().chain(build.bonuses.amounts()).all(is_amount)
        && lists.into_iter().all(|length| length <= Build::MOST_HELD)
}

impl Content {
    pub fn admits_run(&self, run: &Run) -> bool {
        run.level.is_none_or(|level| lists(&self.levels, level.index))
    }

    pub fn admits_signal(&self, signal: &Signal) -> bool {
        let is_sound = match *signal {
            Signal::EnemyKill { kind, position, .. }
            | Signal::BossAnchorDestroyed { kind, position, .. }
            | Signal::BossBodyKill { kind, position, .. }
            | Signal::BossKill { kind, position, .. } => {
                lists(&self.enemies, kind.0) && is_place(position)
            }
            Signal::DamageDealt { damage, position, .. } => is_amount(damage) && is_place(position),
            Signal::TaggedKill { position, .. } => is_place(position),
            Signal::BulletHit { damage, .. }
            | Signal::ShieldHit { absorbed: damage, .. }
            | Signal::HullDamage { damage, .. }
            | Signal::PlayerDamage { damage, .. } => is_amount(damage),
            Signal::TboneHit { speed, damage, .. } => is_amount(speed) && is_amount(damage),
            Signal::KillStreakMilestone { .. } | Signal::ShieldBreak { .. } => true,
        };
        is_sound && is_seat(signal.ship())
    }

    pub fn admits_ship(&self, ship: &Ship) -> bool {
        let build = &ship.build;
        let mut choices = (build.weapons.iter().map(|held| Choice::Weapon(held.kind)))
            .chain(build.artifacts.iter().map(|held| Choice::Artifact(held.kind)))
            .chain(build.upgrades.iter().map(|held| Choice::Upgrade(held.kind)))
            .chain(build.picks.offer.iter().copied());
        is_seat(ship.id)
            && lists(&self.ships, build.class.0)
            && has_sane_numbers(ship)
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
            Role::Pickup(loot) => loot.owner.is_none_or(is_seat),
            Role::Prop(prop) => lists(&self.props, prop.kind.0),
        }
    }
}
