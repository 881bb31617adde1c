//! Whether state from a stranger refers only to things that exist, and has numbers that stay finite
//! and far from overflow, so that the sim can run it.

use bevy_ecs::component::Component;
use glam::Vec2;
use hitstop_protocol::state::{
    Build, Choice, Enemy, EnemyShot, Launched, Loot, ObjectOf, Path, Prop, Role, Run, Scene, Ship,
    Shot, Zone, ZoneOwner,
};
use hitstop_protocol::{Intervention, MAX_DANGER, MAX_SHIPS, Scripted, ShipId, Signal, Step};

use super::Content;

/// A check of a value that came from a stranger. Everything in the rewind list has one.
pub(crate) trait Admissible {
    fn is_admissible(&self, content: &Content) -> bool;
}

pub(crate) fn lists<T>(list: &[T], index: u8) -> bool {
    usize::from(index) < list.len()
}

/// False for NaN, as are those below.
pub(crate) fn is_amount(number: f32) -> bool {
    (0.0..=1e24).contains(&number)
}

fn is_radius(number: f32) -> bool {
    (0.0..=1e6).contains(&number)
}

/// Whether a position is in range. No ship gets this far in a day.
fn is_place(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(5e8)).all()
}

fn is_seat(ship: ShipId) -> bool {
    usize::from(ship.0) < MAX_SHIPS
}

impl Content {
    pub fn admits_step(&self, step: &Step) -> bool {
        let Step::Intervene(intervention) = step else { return true };
        match intervention {
            Intervention::PutShip(ship) => ship.is_admissible(self),
            Intervention::SkipToLevel(index) => lists(&self.levels, *index),
            Intervention::Prepare(plan, point) => {
                plan.danger <= MAX_DANGER
                    && lists(&self.levels, point.level)
                    && point.boss.is_none_or(|boss| lists(&self.bosses, boss.0))
                    && point.sector.is_none_or(|sector| lists(&self.sectors, sector.0))
            }
            Intervention::Script(hit) => hit.is_admissible(self),
            Intervention::AddEnemy(enemy) => enemy.is_admissible(self),
            Intervention::AddObject(object) => {
                object.0.is_admissible(self) && object.1.is_admissible(self)
            }
            Intervention::Start(_)
            | Intervention::Lose
            | Intervention::RemoveShip(_)
            | Intervention::AwaitShip(_)
            | Intervention::Pick { .. } => true,
        }
    }

    pub fn admits_scene(&self, scene: &Scene) -> bool {
        scene.run.is_admissible(self)
            && scene.ships.iter().all(|ship| ship.is_admissible(self))
            && scene.enemies.iter().all(|enemy| enemy.is_admissible(self))
            && scene
                .objects
                .iter()
                .all(|it| it.path.is_admissible(self) && it.role.is_admissible(self))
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
}

impl Admissible for Run {
    fn is_admissible(&self, content: &Content) -> bool {
        let mut sectors = self.vote.iter().flat_map(|vote| vote.options).chain(self.sector);
        self.level.is_none_or(|level| {
            lists(&content.levels, level.index)
                && level.boss.is_none_or(|boss| lists(&content.bosses, boss.0))
        }) && sectors.all(|sector| lists(&content.sectors, sector.0))
            && self.event.is_none_or(|it| lists(&content.events, it.kind.0) && is_place(it.centre))
            && self.xp_thousandths < 1000
            && self.plan.danger <= MAX_DANGER
    }
}

impl Admissible for Scripted {
    fn is_admissible(&self, _: &Content) -> bool {
        let (Scripted::Hurt { ship, damage } | Scripted::Strike { ship, damage, .. }) = *self;
        is_seat(ship) && is_amount(damage)
    }
}

impl Admissible for Build {
    fn is_admissible(&self, content: &Content) -> bool {
        let cards = [&self.picks.offer, &self.picks.banished, &self.picks.held_back];
        let held = [self.weapons.len(), self.artifacts.len(), self.upgrades.len()];
        let lengths = held.into_iter().chain(cards.map(Vec::len));
        let mut choices = self.held().chain(cards.into_iter().flatten().copied());
        let amounts = [self.hp_max, self.shield_max, self.armor];
        lists(&content.ships, self.class.0)
            && self.hp_max > 0.0
            && amounts.into_iter().chain(self.bonuses.amounts().map(f32::abs)).all(is_amount)
            && lengths.into_iter().all(|length| length <= Build::MAX_HELD)
            && choices.all(|choice| match choice {
                Choice::Weapon(kind) => lists(&content.weapons, kind.0),
                Choice::Artifact(kind) => lists(&content.artifacts, kind.0),
                Choice::Upgrade(kind) => lists(&content.upgrades, kind.0),
                Choice::Sector(kind) => lists(&content.sectors, kind.0),
            })
    }
}

impl Admissible for Ship {
    fn is_admissible(&self, content: &Content) -> bool {
        let Ship { id, build, flight, vitals, guns, record, .. } = self;
        let totals = [record.damage_dealt as f32, record.damage_taken as f32, record.lowest_hull];
        is_seat(*id)
            && build.is_admissible(content)
            && is_place(flight.position)
            && is_place(flight.velocity)
            && [vitals.hp, vitals.shield].into_iter().chain(totals).all(is_amount)
            && guns.cooldowns.len().max(guns.artifact_cooldowns.len()) <= Build::MAX_HELD
            && record.elite_kills.max(record.defiances_used) < u32::MAX / 2
    }
}

impl Admissible for Enemy {
    fn is_admissible(&self, content: &Content) -> bool {
        let Enemy { species, body, health, brain, contacts, .. } = self;
        lists(&content.enemies, species.kind.0)
            && lists(&content[species.kind].attacks, brain.attack)
            && is_radius(species.radius)
            && species.radius >= 1e-3
            && species.hp_max > 0.0
            && [species.hp_max, health.hp, health.shield].into_iter().all(is_amount)
            && is_place(body.position)
            && is_place(body.push)
            && contacts.0.len() <= MAX_SHIPS
    }
}

impl<R: Component + Admissible> Admissible for ObjectOf<R> {
    fn is_admissible(&self, content: &Content) -> bool {
        self.path.is_admissible(content) && self.role.is_admissible(content)
    }
}

impl Admissible for Path {
    fn is_admissible(&self, _: &Content) -> bool {
        is_place(self.position) && is_place(self.velocity)
    }
}

impl Admissible for Role {
    fn is_admissible(&self, content: &Content) -> bool {
        match self {
            Role::Shot(shot) => shot.is_admissible(content),
            Role::EnemyShot(shot) => shot.is_admissible(content),
            Role::Zone(zone) => zone.is_admissible(content),
            Role::Pickup(loot) => loot.is_admissible(content),
            Role::Prop(prop) => prop.is_admissible(content),
            Role::Launched(body) => body.is_admissible(content),
        }
    }
}

impl Admissible for Shot {
    fn is_admissible(&self, content: &Content) -> bool {
        is_seat(self.ship) && lists(&content.weapons, self.weapon.0)
    }
}

impl Admissible for Launched {
    fn is_admissible(&self, content: &Content) -> bool {
        is_seat(self.ship)
            && lists(&content.enemies, self.kind.0)
            && is_radius(self.radius)
            && is_amount(self.damage)
    }
}

impl Admissible for EnemyShot {
    fn is_admissible(&self, content: &Content) -> bool {
        lists(&content.enemies, self.kind.0)
            && is_radius(self.radius)
            && is_amount(self.damage)
            && is_radius(self.hull_multiplier)
    }
}

impl Admissible for Zone {
    fn is_admissible(&self, content: &Content) -> bool {
        let has_owner = match self.owner {
            ZoneOwner::Ship(ship) => is_seat(ship),
            ZoneOwner::Enemy(kind) => lists(&content.enemies, kind.0),
            ZoneOwner::Space => true,
        };
        has_owner && is_radius(self.radius) && is_amount(self.damage)
    }
}

impl Admissible for Loot {
    fn is_admissible(&self, _: &Content) -> bool {
        self.owner.is_none_or(is_seat) && usize::from(self.squad_size) <= MAX_SHIPS
    }
}

impl Admissible for Prop {
    fn is_admissible(&self, content: &Content) -> bool {
        lists(&content.props, self.kind.0) && is_amount(self.hp)
    }
}
