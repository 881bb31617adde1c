//! Shots, zones, pickups and destructibles, to rows and back. Many a shot lives for less than a frame,
//! so these are watched on every tick.

use std::collections::BTreeMap;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{
    EnemyShot, Launched, Loot, Object, Path, Prop, Role, Scene, Shot, Zone, ZoneOwner,
};
use hitstop_protocol::{EnemyKind, ObjectId, PropKind, TICK_SECONDS, WeaponKind};

use super::KindMap;
use super::rows::ObjectRow;
use super::units::*;

/// `kind` is the weapon, and `amount` counts its hits.
const SHOT: i32 = 0;
/// `kind` is the enemy, and `amount` the radius, as for the next two.
const ENEMY_SHOT: i32 = 1;
const HAZARD: i32 = 2;
const FLAME: i32 = 3;
/// `ship` is one more than its owner's seat, or zero.
const PICKUP: i32 = 4;
/// `amount` is its health.
const PROP: i32 = 5;
/// `amount` is the radius.
const SPACE_HAZARD: i32 = 6;
/// `kind` is the enemy, and `amount` the radius.
const LAUNCHED: i32 = 7;
/// As a shot.
const FRAGMENT: i32 = 8;

/// How far an object may stray from its told course before a new one is told.
const LEEWAY: f32 = 1.5;

#[derive(Default)]
pub(super) struct Objects(BTreeMap<i32, Sighting>);

struct Sighting {
    first: Tick,
    last: Tick,
    /// As it was on its last tick.
    object: Object,
    /// Its row in the frame before.
    told: Option<ObjectRow>,
}

impl Objects {
    pub fn watch(&mut self, scene: &Scene) {
        for object in &scene.objects {
            let (first, last) = (scene.tick, scene.tick);
            let new = || Sighting { first, last, object: Object::default(), told: None };
            let sighting = self.0.entry(object.id.0 as i32).or_insert_with(new);
            (sighting.last, sighting.object) = (last, object.clone());
        }
    }

    pub fn rows(&mut self, before: Tick, tick: Tick) -> Vec<ObjectRow> {
        self.0.retain(|_, sighting| sighting.last.is_after(before));
        self.0.values_mut().map(|sighting| sighting.tell(before, tick)).collect()
    }
}

impl Sighting {
    fn tell(&mut self, before: Tick, tick: Tick) -> ObjectRow {
        let (path, gone_for) = (self.object.path, tick.since(self.last));
        let (velocity_x, velocity_y) = REACH.cells(path.velocity);
        let is_moving = (velocity_x, velocity_y) != (0, 0);
        let aged = |row: ObjectRow| ObjectRow { age: row.age + tick.since(before), ..row };
        let kept = self.told.map(|row| if is_moving { aged(row) } else { row }).filter(|row| {
            (row.velocity_x, row.velocity_y) == (velocity_x, velocity_y)
                && row.place(-gone_for as f32).distance(path.position) <= LEEWAY
        });
        // One tick back, because an age of zero does not rise.
        let fresh = PLACE.cells(path.position - path.velocity * TICK_SECONDS);
        let fresh = (fresh, if is_moving { gone_for + 1 } else { 0 });
        let ((x, y), age) = kept.map_or(fresh, |row| ((row.x, row.y), row.age));
        *self.told.insert(ObjectRow {
            id: self.object.id.0 as i32,
            x,
            y,
            age,
            velocity_x,
            velocity_y,
            late_by: (self.first.since(before) - 1).max(0),
            gone_for,
            expires: deadline_cell(path.expires, tick),
            ..role_cells(&self.object.role, tick)
        })
    }
}

fn role_cells(role: &Role, tick: Tick) -> ObjectRow {
    let armed = |at| deadline_cell(at, tick);
    let (role, kind, ship, amount, armed) = match *role {
        Role::Shot(Shot { ship, weapon, hits, is_fragment, .. }) => {
            (if is_fragment { FRAGMENT } else { SHOT }, weapon.0, ship.0, hits.into(), 0)
        }
        Role::Launched(Launched { ship, kind, radius, .. }) => {
            (LAUNCHED, kind.0, ship.0, RADIUS.cell(radius), 0)
        }
        Role::EnemyShot(it) => {
            (ENEMY_SHOT, it.kind.0, 0, RADIUS.cell(it.radius), armed(it.armed_at))
        }
        Role::Zone(Zone { owner, radius, armed_at, .. }) => match owner {
            ZoneOwner::Enemy(kind) => (HAZARD, kind.0, 0, RADIUS.cell(radius), armed(armed_at)),
            ZoneOwner::Space => (SPACE_HAZARD, 0, 0, RADIUS.cell(radius), armed(armed_at)),
            ZoneOwner::Ship(ship) => (FLAME, 0, ship.0, RADIUS.cell(radius), armed(armed_at)),
        },
        Role::Pickup(Loot { pickup, owner, .. }) => {
            let (kind, worth) = pickup_cells(pickup);
            (PICKUP, kind as u8, owner.map_or(0, |ship| ship.0 + 1), worth, 0)
        }
        Role::Prop(prop) => (PROP, prop.kind.0, 0, AMOUNT.cell_above_zero(prop.hp), 0),
    };
    ObjectRow { role, kind: kind.into(), ship: ship.into(), amount, armed, ..ObjectRow::default() }
}

impl ObjectRow {
    /// Where it is so many ticks after its frame.
    pub fn place(&self, ticks: f32) -> Vec2 {
        let flown = (f32::from(count::<u16>(self.age)) + ticks) * TICK_SECONDS;
        PLACE.vector(self.x, self.y) + self.velocity() * flown
    }

    pub fn velocity(&self) -> Vec2 {
        REACH.vector(self.velocity_x, self.velocity_y)
    }

    /// `None` for a role that this release does not know.
    pub fn object(&self, frame: Tick, position: Vec2, kind_map: &KindMap) -> Option<Object> {
        let (radius, armed_at) = (RADIUS.value(self.amount), deadline(self.armed, frame));
        let enemy = || kind_map.enemies.nearest(self.kind).map(EnemyKind);
        let zone = |owner| Role::Zone(Zone { owner, radius, armed_at, damage: 0.0 });
        let role = match self.role {
            SPACE_HAZARD => zone(ZoneOwner::Space),
            LAUNCHED => Role::Launched(Launched {
                ship: seat(self.ship),
                kind: enemy()?,
                radius,
                ..Launched::default()
            }),
            SHOT | FRAGMENT => Role::Shot(Shot {
                is_fragment: self.role == FRAGMENT,
                ship: seat(self.ship),
                weapon: WeaponKind(kind_map.weapons.nearest(self.kind)?),
                hits: count(self.amount),
                ..Shot::default()
            }),
            ENEMY_SHOT => Role::EnemyShot(EnemyShot {
                kind: enemy()?,
                radius,
                armed_at,
                ..Default::default()
            }),
            HAZARD => zone(ZoneOwner::Enemy(enemy()?)),
            FLAME => zone(ZoneOwner::Ship(seat(self.ship))),
            PICKUP => {
                let owner = (self.ship > 0).then(|| seat(self.ship - 1));
                Role::Pickup(Loot { owner, ..pickup(self.kind, self.amount).into() })
            }
            PROP => {
                let kind = PropKind(kind_map.props.nearest(self.kind)?);
                Role::Prop(Prop { kind, hp: AMOUNT.value(self.amount) })
            }
            _ => return None,
        };
        let path =
            Path { position, velocity: self.velocity(), expires: deadline(self.expires, frame) };
        Some(Object { id: ObjectId(self.id as u32), path, role })
    }
}
