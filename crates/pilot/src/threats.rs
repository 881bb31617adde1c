//! What a pilot steers away from. It sees only what a player sees: bullets and telegraphs.

use glam::Vec2;
use hitstop_protocol::TICK_SECONDS;
use hitstop_protocol::state::{Enemy, Flight, Path, Phase, Role, Scene, Zone, ZoneOwner};
use hitstop_sim::content::AttackEffect;
use hitstop_sim::{Content, Terrain};

use crate::goals::living;

/// How far ahead a pilot judges the course of a bullet or a lunge.
const LOOK_AHEAD_SECONDS: f32 = 0.7;
/// The room that a ship wants between its centre and anything harmful.
const CLEARANCE: f32 = 36.0;

/// The way out of the attacks that are about to land. A length of 1 is one serious threat.
pub(crate) fn dodge(scene: &Scene, content: &Content, own: &Flight) -> Vec2 {
    let objects = scene.objects.iter().filter_map(|object| match object.role {
        Role::EnemyShot(_) => Some(sidestep(own, &object.path, CLEARANCE)),
        Role::Zone(Zone { owner: ZoneOwner::Enemy(_) | ZoneOwner::Space, radius, .. }) => {
            let away = own.position - object.path.position;
            (away.length() < radius + CLEARANCE).then(|| away.normalize_or(Vec2::X))
        }
        _ => None,
    });
    let attacking = living(scene).filter(|enemy| enemy.brain.phase != Phase::Approach);
    objects.chain(attacking.map(|enemy| evade(enemy, scene, content, own))).sum()
}

fn evade(enemy: &Enemy, scene: &Scene, content: &Content, own: &Flight) -> Vec2 {
    let attack = content[enemy.species.kind].attack(&enemy.brain);
    let away = own.position - enemy.body.position;
    let seconds_left = enemy.brain.until.since(scene.tick) as f32 * TICK_SECONDS;
    let lunge = |direction: Vec2| {
        let velocity = direction * attack.timing.strike_speed;
        let path = Path { position: enemy.body.position, velocity, expires: enemy.brain.until };
        sidestep(own, &path, CLEARANCE + enemy.species.radius) * 2.0
    };
    match (&attack.effect, enemy.brain.phase) {
        (AttackEffect::Slam { .. }, Phase::Strike) => lunge(enemy.brain.aim.direction()),
        (AttackEffect::Slam { .. }, Phase::WindUp) if seconds_left < 0.4 => {
            lunge(away.normalize_or_zero())
        }
        (AttackEffect::Blast { radius, .. }, Phase::WindUp | Phase::Strike) => {
            let reach = radius + attack.timing.strike * attack.timing.strike_speed + CLEARANCE;
            away.normalize_or_zero() * (1.0 - away.length() / reach).max(0.0)
        }
        _ => Vec2::ZERO,
    }
}

/// Across the course of something that would pass within `clearance`, more urgently the sooner it would.
fn sidestep(own: &Flight, threat: &Path, clearance: f32) -> Vec2 {
    let (offset, closing) = (own.position - threat.position, threat.velocity - own.velocity);
    let seconds = offset.dot(closing) / closing.length_squared().max(1.0);
    let miss = offset - closing * seconds;
    if !(0.0..LOOK_AHEAD_SECONDS).contains(&seconds) || miss.length() > clearance {
        return Vec2::ZERO;
    }
    miss.normalize_or(closing.perp().normalize_or_zero()) * (1.2 - seconds / LOOK_AHEAD_SECONDS)
}

/// The way around an asteroid or a wall that lies just ahead along `course`.
pub(crate) fn skirt(terrain: &Terrain, position: Vec2, course: Vec2) -> Vec2 {
    let probe = position + course * 70.0;
    let out = (terrain.push_off(probe, CLEARANCE) - probe).normalize_or_zero();
    let along = if out.perp().dot(course) >= 0.0 { out.perp() } else { -out.perp() };
    out + along
}
