//! Where a boost would do the most harm.

use std::f32::consts::TAU;

use glam::Vec2;
use hitstop_protocol::state::{Enemy, Phase, Scene, Ship};
use hitstop_sim::content::EnemyRole;
use hitstop_sim::{Content, weak_point};

use crate::goals::living;

const WAYS: usize = 24;
/// How far past the end of a boost a launched body is likely to find others.
const FOLLOW_THROUGH: f32 = 260.0;
/// What an enemy there counts for, beside one that the ship hits.
const BEYOND_WORTH: f32 = 0.3;
const SHELL_WORTH: f32 = 5.0;

/// `None` if no boost would hit anything. It prefers ways near `course`, and unless `bold` takes no other.
pub(crate) fn best_way(
    scene: &Scene,
    content: &Content,
    own: &Ship,
    course: Vec2,
    bold: bool,
) -> Option<Vec2> {
    let spec = &content[own.build.class];
    let (length, width) = (spec.boost.speed * spec.boost.seconds, spec.reach());
    let offset = |enemy: &Enemy| enemy.body.position - own.flight.position;
    let near: Vec<_> = living(scene)
        .filter(|it| {
            offset(it).length() < length + FOLLOW_THROUGH && it.brain.phase != Phase::Strike
        })
        .map(|it| (offset(it), it.species.radius, worth(it, scene, content, offset(it))))
        .collect();
    let score = |way: Vec2| {
        let (mut hit, mut beyond) = (0.0, 0.0);
        for &(offset, radius, worth) in &near {
            let (along, aside) = (offset.dot(way), offset.perp_dot(way).abs());
            if (0.0..length + radius).contains(&along) && aside < 0.8 * width + radius {
                hit += worth;
            } else if along > 0.0 && aside < 0.4 * along {
                beyond += BEYOND_WORTH;
            }
        }
        if hit > 0.0 { (hit + beyond) * (1.5 + way.dot(course)) } else { 0.0 }
    };
    let ways = (0..WAYS).map(|it| Vec2::from_angle(TAU * it as f32 / WAYS as f32).rotate(course));
    let scored = ways.filter(|way| bold || way.dot(course) > 0.7).map(|way| (score(way), way));
    scored.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way)
}

fn worth(enemy: &Enemy, scene: &Scene, content: &Content, offset: Vec2) -> f32 {
    let spec = &content[enemy.species.kind];
    let is_closed = !enemy.status.cracked_until.is_after(scene.tick);
    match spec.shell.as_ref().filter(|_| is_closed).map(|shell| shell.arc) {
        Some(Some(arc)) if weak_point(scene.tick).angle_to(-offset).abs() > arc => 0.0,
        Some(_) => SHELL_WORTH,
        None if spec.role == EnemyRole::Ordinary => 1.0,
        None => 0.5,
    }
}
