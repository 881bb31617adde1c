//! Where a pilot would go if nothing were shooting at it.

use glam::Vec2;
use hitstop_protocol::state::{Enemy, Life, Loot, Phase, Pickup, Role, Scene, Ship};
use hitstop_sim::content::{EnemyRole, EventEffect};
use hitstop_sim::{Content, LifeStage, REVIVAL_RANGE, life_stage, weak_point};

/// Beyond this distance a pilot drifts back toward its nearest teammate.
const COMPANY_RANGE: f32 = 450.0;
const CROWD_RANGE: f32 = 150.0;
/// Near enough to a boss for it to be the nearest target.
const BOSS_RANGE: f32 = 150.0;

pub(crate) fn living(scene: &Scene) -> impl Iterator<Item = &Enemy> {
    scene.enemies.iter().filter(|enemy| life_stage(&enemy.health, scene.tick) == LifeStage::Alive)
}

fn shortest(ways: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}

/// Straight in from afar, and in a circle once within `radius`.
fn orbit(way: Vec2, radius: f32) -> Vec2 {
    let inward = way.normalize_or(Vec2::X);
    (inward * (way.length() / radius - 1.0).clamp(-1.0, 2.0) + inward.perp() * 0.7)
        .normalize_or_zero()
}

pub(crate) fn way_to_prey(scene: &Scene, position: Vec2) -> Option<Vec2> {
    let open = living(scene).filter(|enemy| enemy.brain.phase != Phase::Strike);
    shortest(open.map(|enemy| enemy.body.position - position))
}

/// Its length grows with the crowd: about 1 for each enemy at arm's length.
pub(crate) fn way_out_of_crowd(scene: &Scene, position: Vec2) -> Vec2 {
    let near = living(scene).map(|enemy| position - enemy.body.position);
    let near = near.filter(|away| away.length_squared() < CROWD_RANGE * CROWD_RANGE);
    near.map(|away| away.normalize_or_zero() * (1.0 - away.length() / CROWD_RANGE)).sum()
}

/// Anchors first, since they keep the rest from harm.
pub(crate) fn way_to_boss(scene: &Scene, content: &Content, position: Vec2) -> Option<Vec2> {
    let pool = scene.run.boss;
    let role = if pool.anchors > 0 { EnemyRole::Anchor } else { EnemyRole::Sharer };
    let bodies = living(scene).filter(|enemy| content[enemy.species.kind].role == role);
    let distance = |enemy: &&Enemy| enemy.body.position.distance(position);
    let body = bodies.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let (way, range) = (body.body.position - position, BOSS_RANGE + body.species.radius / 2.0);
    let is_closed = content[body.species.kind].shell.is_some()
        && !body.status.cracked_until.is_after(scene.tick);
    let circling = orbit(way, range);
    // It circles the short way to the weak point.
    let is_other_way = is_closed && way.perp().dot(weak_point(scene.tick)) < 0.0;
    Some(if is_other_way { circling.reflect(way.perp().normalize_or_zero()) } else { circling })
}

/// Into a ring or a beacon, or after a courier.
pub(crate) fn way_to_event(scene: &Scene, content: &Content, position: Vec2) -> Option<Vec2> {
    let event = scene.run.running_event()?;
    let way = event.centre - position;
    match content[event.kind].effect {
        EventEffect::Ring { radius, .. } => (way.length() > 0.7 * radius).then_some(way),
        EventEffect::Beacon { radius, .. } => Some(orbit(way, radius / 3.0)),
        EventEffect::Courier { ref enemy } => {
            let kind = content.enemy_named(enemy)?;
            shortest(
                living(scene)
                    .filter(|it| it.species.kind == kind)
                    .map(|it| it.body.position - position),
            )
        }
        _ => None,
    }
}

/// Toward the pickup or destructible that is worth most for its distance, if any is worth the trip.
pub(crate) fn way_to_loot(scene: &Scene, content: &Content, own: &Ship) -> Option<Vec2> {
    let missing_hull = 1.0 - own.vitals.hp / own.build.hp_max;
    let trips = scene.objects.iter().filter_map(|object| {
        let worth_going = match object.role {
            // Loot with an owner flies to that ship by itself.
            Role::Pickup(Loot { owner: Some(_), .. }) => 0.0,
            Role::Pickup(Loot { pickup: Pickup::Xp(_), .. }) => 420.0,
            Role::Pickup(Loot { pickup: Pickup::Repair, .. }) => 1500.0 * missing_hull,
            Role::Pickup(_) => 1400.0,
            Role::Prop(prop) if content[prop.kind].is_landmark() => 2200.0,
            Role::Prop(_) => 480.0,
            Role::Shot(_) | Role::EnemyShot(_) | Role::Zone(_) | Role::Launched(_) => return None,
        };
        let way = object.path.position - own.flight.position;
        (way.length() < worth_going).then(|| ((way.length() + 150.0) / worth_going, way))
    });
    trips.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way)
}

fn teammates<'a>(scene: &'a Scene, own: &Ship) -> impl Iterator<Item = (&'a Ship, Vec2)> {
    let others = scene.ships.iter().filter(|ship| ship.id != own.id);
    others.map(|ship| (ship, ship.flight.position - own.flight.position))
}

pub(crate) fn way_to_wreck(scene: &Scene, own: &Ship) -> Option<Vec2> {
    let wrecks =
        teammates(scene, own).filter(|(ship, _)| matches!(ship.vitals.life, Life::Wrecked { .. }));
    shortest(wrecks.map(|(_, way)| way)).map(|way| orbit(way, REVIVAL_RANGE / 3.0))
}

pub(crate) fn way_to_company(scene: &Scene, own: &Ship) -> Vec2 {
    let way = shortest(teammates(scene, own).map(|(_, way)| way)).unwrap_or_default();
    way.normalize_or_zero() * (way.length() / COMPANY_RANGE - 1.0).clamp(0.0, 2.0)
}
