//! One event at a time, in the levels that have no boss.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Brain, EventProgress, Phase, Rank, Run, Species};
use hitstop_protocol::{AfterSeconds, Angle, EventKind, TICK_SECONDS, ticks};

use super::Director;
use crate::content::EventEffect;
use crate::enemies::{Spawner, promote, species};
use crate::setting::{Draw, Now, Setting};
use crate::ships::Squad;
use crate::{Dice, TickOutcome};

/// An event is announced for this long before it acts.
pub(super) const NOTICE_TICKS: i32 = ticks(2.0) as i32;
const RESULT_TICKS: i32 = ticks(2.5) as i32;
/// A level's first event comes at this share of the usual interval.
const FIRST_SHARE: f32 = 0.6;
/// From a ship to the centre of a ring or a beacon.
const CENTRE_DISTANCE: (f32, f32) = (450.0, 650.0);
const COURIER_RING: (f32, f32) = (300.0, 400.0);
/// A stampede starts this far from the ship that it is aimed at.
const RUN_UP: f32 = 950.0;

pub(crate) fn begin_event(
    mut run: ResMut<Run>,
    mut director: ResMut<Director>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let (progress, now) = (run.progress(), now.0);
    let (Some([least, most]), None) = (setting.director.event_interval, progress.boss) else {
        return;
    };
    let elapsed = now.since(progress.began) as u32;
    let mut dice = setting.dice(&run, Draw::Event, elapsed);
    let interval = dice.between(least, most);
    let due = *director.next_event.get_or_insert(now.after_seconds(interval * FIRST_SHARE));
    if run.event.is_some() || !now.has_reached(due) || progress.cinematic_until.is_some() {
        return;
    }
    let seconds_left = setting[progress].seconds - elapsed as f32 * TICK_SECONDS;
    let fitting =
        (0..).map(EventKind).zip(&setting.events).filter(|it| it.1.seconds < seconds_left);
    let kind = draw_unseen(fitting.map(|it| it.0.0), &mut director.events_seen, &mut dice);
    let anchor = dice.pick(squad.flying().map(|ship| (ship.position, 1.0)));
    if let Some((kind, anchor)) = kind.map(EventKind).zip(anchor) {
        let radius = setting[kind].circle_at(f32::INFINITY).unwrap_or(0.0);
        let place = anchor + dice.in_ring(CENTRE_DISTANCE.0, CENTRE_DISTANCE.1);
        let limit =
            Vec2::splat(setting.terrain.half_size().map_or(f32::MAX, |it| (it - radius).max(0.0)));
        let centre = setting.terrain.push_off(place.clamp(-limit, limit), 30.0);
        run.event =
            Some(EventProgress { kind, began: now + 1, centre, ..EventProgress::default() });
        director.next_event = Some(now.after_seconds(interval));
    }
}

/// Draws from those whose bit in `seen` is clear, and sets it. When there are none, all are unseen again.
pub(super) fn draw_unseen(
    all: impl Iterator<Item = u8> + Clone,
    seen: &mut u32,
    dice: &mut Dice,
) -> Option<u8> {
    if all.clone().next().is_some() && all.clone().all(|index| *seen >> index & 1 == 1) {
        *seen = 0;
    }
    let drawn = dice.pick(all.filter(|index| *seen >> index & 1 == 0).map(|index| (index, 1.0)))?;
    *seen |= 1 << drawn;
    Some(drawn)
}

pub(crate) fn send_enemies(mut spawner: Spawner, enemies: Query<(), With<Species>>) {
    let (content, now) = (spawner.content(), spawner.now.0);
    let Some(event) = spawner.run.running_event() else { return };
    let age = now.since(event.began) - NOTICE_TICKS;
    let (name, count, interval) = match &content[event.kind].effect {
        EventEffect::Stampede { enemy, count, interval, .. }
        | EventEffect::Ambush { enemy, count, interval, .. } => {
            (enemy, *count, ticks(*interval).into())
        }
        EventEffect::Courier { enemy } => (enemy, 1, i32::MAX),
        _ => return,
    };
    let has_room = enemies.count() + usize::from(count) <= spawner.capacity();
    let Some(kind) =
        content.enemy_named(name).filter(|_| age >= 0 && age % interval == 0 && has_room)
    else {
        return;
    };
    let mut dice = spawner.dice();
    let Some(prey) = dice.pick(spawner.squad.flying().map(|ship| (ship.position, 1.0))) else {
        return;
    };
    let common = species(content, kind, spawner.setting.present_tier(&spawner.run, now));
    let (way, shares) =
        (dice.direction(), (0..count).map(|it| (f32::from(it) + 0.5) / f32::from(count)));
    match content[event.kind].effect {
        EventEffect::Stampede { width, .. } => {
            let until = now.after_seconds(content[kind].attacks[0].timing.strike);
            let brain = Brain { phase: Phase::Strike, until, aim: Angle::of(way), attack: 0 };
            for share in shares {
                let place = prey - way * RUN_UP + way.perp() * width * (share - 0.5);
                spawner.spawn_with(common, place, |enemy| enemy.brain = brain);
            }
        }
        EventEffect::Ambush { radius, .. } => shares.for_each(|share| {
            spawner.spawn(common, prey + Vec2::from_angle(share * TAU).rotate(way) * radius)
        }),
        _ => {
            let elite = promote(content, &spawner.run, common, Rank::Elite, &mut dice);
            let place = prey + dice.in_ring(COURIER_RING.0, COURIER_RING.1);
            spawner.spawn(Species { affixes: common.affixes, ..elite }, place);
        }
    }
}

pub(crate) fn judge_event(
    mut run: ResMut<Run>,
    mut outcome: ResMut<TickOutcome>,
    enemies: Query<(Entity, &Species)>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
    mut commands: Commands,
) {
    let (Some(mut event), now) = (run.event, now.0) else { return };
    if let Some((ended, _)) = event.result {
        run.event.take_if(|_| now.since(ended) >= RESULT_TICKS);
        return;
    }
    let spec = &setting[event.kind];
    let is_time_up = now.has_reached(event.began.after_seconds(spec.seconds));
    let won_at = match &spec.effect {
        &EventEffect::Beacon { radius, hold_seconds } => {
            let is_held = squad.flying().any(|ship| ship.position.distance(event.centre) <= radius);
            event.held = event.held.saturating_add(is_held.into());
            (event.held >= ticks(hold_seconds)).then_some(event.centre)
        }
        EventEffect::Courier { enemy } => {
            let kind = setting.enemy_named(enemy);
            let is_courier = |it: &Species| Some(it.kind) == kind && it.rank == Rank::Elite;
            let escaped = enemies.iter().filter(|it| is_time_up && is_courier(it.1));
            escaped.for_each(|(entity, _)| commands.entity(entity).despawn());
            outcome.handover.deaths.iter().find(|it| is_courier(&it.0)).map(|it| it.1)
        }
        _ => squad.nearest(event.centre).filter(|_| is_time_up).map(|ship| ship.position),
    };
    outcome.handover.event_won_at = won_at;
    event.result = (is_time_up || won_at.is_some()).then_some((now, won_at.is_some()));
    run.event = Some(event);
}
