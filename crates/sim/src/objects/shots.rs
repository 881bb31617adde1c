//! Which enemies each shot touches, by its collision mode.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Path, Shot};
use hitstop_protocol::{AfterSeconds, Angle, EnemyId, ObjectId, TICK_SECONDS, ticks};

use crate::TickOutcome;
use crate::content::{Launch, Reach, ShotRules, Solidity};
use crate::outcome::ShotContact;
use crate::setting::{Now, Setting};
use crate::space::{EnemyGrid, GridEntry, distance_to_segment, sweep_circle};
use crate::spares::Spares;

/// Turns each locked shot toward its enemy, or unlocks it if that one is gone.
pub(crate) fn home(
    mut shots: Query<(&mut Path, &mut Shot)>,
    grid: Res<EnemyGrid>,
    setting: Res<Setting>,
    mut quarries: Local<Vec<(EnemyId, Option<Vec2>)>>,
) {
    quarries.clear();
    quarries.extend(shots.iter().filter_map(|(_, shot)| Some((shot.lock?, None))));
    locate(&mut quarries, &grid);
    for (mut path, mut shot) in &mut shots {
        let (Some(lock), Launch::Projectile { speed, turn: Some(turn), .. }) =
            (shot.lock, setting[shot.weapon].mode.rules().launch)
        else {
            continue;
        };
        match quarries.binary_search_by_key(&lock, |it| it.0).ok().and_then(|it| quarries[it].1) {
            Some(position) => {
                let wanted = Angle::of(position - path.position);
                path.velocity =
                    Angle::of(path.velocity).toward(wanted, turn * TICK_SECONDS).direction()
                        * speed;
            }
            None => shot.lock = None,
        }
    }
}

/// Sorts the quarries, and finds all their places in one pass over the enemies.
fn locate(quarries: &mut Vec<(EnemyId, Option<Vec2>)>, grid: &EnemyGrid) {
    if quarries.is_empty() {
        return;
    }
    quarries.sort_unstable_by_key(|quarry| quarry.0);
    quarries.dedup_by_key(|quarry| quarry.0);
    let mut sieve = [false; 1024];
    quarries.iter().for_each(|(id, _)| sieve[id.0 as usize % 1024] = true);
    for enemy in grid.entries().iter().filter(|enemy| sieve[enemy.id.0 as usize % 1024]) {
        if let Ok(index) = quarries.binary_search_by_key(&enemy.id, |quarry| quarry.0) {
            quarries[index].1 = Some(enemy.position);
        }
    }
}

/// The two balls of a line shot. `None` for any other mode.
pub fn line_ends(rules: &ShotRules, path: &Path, now: Tick) -> Option<[Vec2; 2]> {
    let (Launch::Projectile { speed, travel, .. }, Reach::Line { widest, parting_speed, .. }) =
        (rules.launch, rules.reach)
    else {
        return None;
    };
    let age = (i32::from(ticks(travel / speed)) - path.expires.since(now)) as f32 * TICK_SECONDS;
    let half =
        path.velocity.normalize_or_zero().perp() * (age * parting_speed).clamp(0.0, widest) / 2.0;
    Some([path.position - half, path.position + half])
}

pub(crate) fn find_targets(
    mut shots: Query<(Entity, &ObjectId, &mut Path, &mut Shot)>,
    grid: Res<EnemyGrid>,
    setting: Res<Setting>,
    now: Res<Now>,
    mut outcome: ResMut<TickOutcome>,

    mut found: Local<Vec<(f32, GridEntry)>>,
) {
    let now = now.0;
    for (entity, &id, mut path, mut shot) in
        shots.iter_mut().filter(|(.., path, _)| !now.is_after(path.expires))
    {
        if !grid.afford(shot.cooldowns.0.len()) {
            break;
        }
        let rules = setting[shot.weapon].mode.rules();
        shot.cooldowns.0.retain(|&(_, until)| until.is_after(now));
        found.clear();
        gather(&rules, &path, &shot, &grid, now, &mut found);
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));

        let contacts = found.iter().enumerate().map(|(order, &(_, enemy))| ShotContact {
            order: (id, order),
            shot: entity,
            enemy,
        });
        outcome.handover.shot_contacts.extend(contacts);
        let is_stopped = matches!(rules.reach, Reach::Hop { .. }) && found.is_empty()
            || rules.solidity != Solidity::None && setting.terrain.is_solid(path.position);
        if is_stopped {
            path.expires = now;
        }
    }
}

/// Counts a hit against a shot. Returns whether it can hit nothing more in this tick.
pub(crate) fn spend_shot(
    rules: &ShotRules,
    (path, shot): (&mut Path, &mut Shot),
    enemy: &GridEntry,
    now: Tick,
    spares: &mut Spares<(EnemyId, Tick)>,
) -> bool {
    let until =
        rules.hits_again_after.map_or(path.expires + 1, |seconds| now.after_seconds(seconds));
    shot.hits = shot.hits.saturating_add(1);
    spares.push_onto(&mut shot.cooldowns.0, (enemy.id, until));
    if matches!(rules.reach, Reach::Hop { .. }) {
        path.position = enemy.position;
        return true;
    }
    let is_used_up = rules.most_hits.is_some_and(|most| shot.hits >= most);
    if is_used_up {
        path.expires = now;
    }
    is_used_up
}

/// Lists the enemies that a shot may hit in this tick, each with a number that orders them.
fn gather(
    rules: &ShotRules,
    path: &Path,
    shot: &Shot,
    grid: &EnemyGrid,
    now: Tick,
    found: &mut Vec<(f32, GridEntry)>,
) {
    let mut search = |centre: Vec2, reach: f32, order: &dyn Fn(&GridEntry) -> Option<f32>| {
        grid.overlapping(centre, reach, |enemy| {
            let is_open = grid.afford(EnemyGrid::WORK_PER_FIND + shot.cooldowns.0.len())
                && shot.lock.is_none_or(|lock| lock == enemy.id)
                && !shot.cooldowns.0.iter().any(|&(id, _)| id == enemy.id);
            found.extend(order(enemy).filter(|_| is_open).map(|order| (order, *enemy)));
        });
    };
    match rules.reach {
        // The whole stretch flown in this tick is tested, so that no bullet tunnels.
        Reach::Sweep { radius } => {
            let (from, to) = (path.position - path.velocity * TICK_SECONDS, path.position);
            search(from.midpoint(to), from.distance(to) / 2.0 + radius, &|enemy| {
                sweep_circle(from, to, enemy.position, enemy.radius + radius)
            });
        }
        Reach::Touch { radius: range } | Reach::Hop { range } => {
            search(path.position, range, &|enemy| Some(enemy.position.distance(path.position)));
        }
        Reach::Line { radius, .. } => {
            let [left, right] = line_ends(rules, path, now).unwrap_or_default();
            search(path.position, left.distance(right) / 2.0 + radius, &|enemy| {
                (distance_to_segment(left, right, enemy.position) <= radius + enemy.radius)
                    .then_some(0.0)
            });
        }
        Reach::Nothing => {}
    }
}
