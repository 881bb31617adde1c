//! The director sets the pressure from time, damage taken and the size of the squad.

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Body, Build, Health, Rank, Species};
use hitstop_protocol::{EnemyKind, MAX_SHIPS, Signal, TICK_SECONDS, ticks};
use serde::{Deserialize, Serialize};

use crate::content::{Admissible, LevelSpec, Pressure, is_amount, lists, squad_factor};
use crate::enemies::{Spawner, promote, species};
use crate::{Content, Dice, TickOutcome};

/// An ordinary enemy that is left this far behind is removed.
const REACH: f32 = 1400.0;
const PACK_SPREAD: f32 = 70.0;
/// Elites that find no place wait, but no more than this many, or they would all come at once.
const MAX_ELITES_DUE: f32 = 8.0;
/// Damage is remembered for about this long.
const MEMORY_SECONDS: f32 = 5.0;

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Director {
    /// Multiplies the rate of spawns.
    pressure: f32,
    /// The share of the squad's hull and shield that it has lately been losing each second.
    recent_loss: f32,
    /// The fractions of an enemy and of an elite that time has built up.
    spawns_due: f32,
    elites_due: f32,
    next_elite_leads: bool,
    /// Those whose time has come, and for whom there has been no place yet.
    guests_due: Vec<EnemyKind>,
    pub(super) is_prop_due: bool,
    /// When this level's boss came.
    pub(super) boss_arrived: Option<Tick>,
    /// The number of ships that the living enemies are made for.
    pub(super) squad_size: Option<u8>,
    /// `None` until a level's first tick.
    pub(super) next_event: Option<Tick>,
    /// One bit for each that this run has had.
    pub(crate) events_seen: u32,
    pub(crate) sectors_seen: u32,
}

impl Default for Director {
    fn default() -> Self {
        // The first wave is there as the run begins.
        Director {
            pressure: 1.0,
            recent_loss: 0.0,
            spawns_due: 8.0,
            elites_due: 0.0,
            next_elite_leads: false,
            guests_due: Vec::new(),
            is_prop_due: false,
            boss_arrived: None,
            squad_size: None,
            next_event: None,
            events_seen: 0,
            sectors_seen: 0,
        }
    }
}

impl Admissible for Director {
    fn is_admissible(&self, content: &Content) -> bool {
        // Rounding can leave a running fraction a little below zero.
        let numbers = [self.pressure, self.recent_loss, self.spawns_due, self.elites_due];
        numbers.map(f32::abs).into_iter().all(is_amount)
            && self.guests_due.iter().all(|kind| lists(&content.enemies, kind.0))
            && self.squad_size.is_none_or(|size| (1..=MAX_SHIPS).contains(&size.into()))
    }
}

impl Director {
    /// `loss` is this tick's share of the squad's hull and shield.
    fn feel(&mut self, rules: &Pressure, loss: f32) {
        self.recent_loss += (loss - self.recent_loss * TICK_SECONDS) / MEMORY_SECONDS;
        let drift =
            if self.recent_loss < rules.comfortable_loss { rules.drift } else { -rules.drift };
        self.pressure = (self.pressure + drift * TICK_SECONDS).min(rules.most).max(rules.least);
    }
}

/// Adds to a running fraction, and takes the whole part out.
fn take_whole(due: &mut f32, more: f32) -> usize {
    let whole = (*due + more) as usize;
    *due += more - whole as f32;
    whole
}

pub(crate) fn direct(
    mut director: ResMut<Director>,
    mut spawner: Spawner,
    enemies: Query<(Entity, &Species, &Body, &Health)>,
    builds: Query<&Build>,
    outcome: Res<TickOutcome>,
) {
    let progress = spawner.run.progress();
    if progress.cinematic_until.is_some() {
        return;
    }
    let content = spawner.content();
    let (level, rules) = (&content[progress], &content.director);
    let elapsed = spawner.now.0.since(progress.began);
    let seconds = elapsed as f32 * TICK_SECONDS;
    let tier = spawner.tier(seconds);

    let damage = outcome.signals.iter().map(|signal| match *signal {
        Signal::PlayerDamage { damage, .. } => damage,
        _ => 0.0,
    });
    let pools: f32 = builds.iter().map(|build| build.hp_max + build.shield_max).sum();
    director.feel(&rules.pressure, damage.sum::<f32>() / pools.max(1.0));

    let per_tick = squad_factor(rules.squad_growth, spawner.run.seats.count()) * TICK_SECONDS;
    let rate = level.spawn_rate_at(seconds) * director.pressure;
    let living = spawner.cull(&enemies, REACH);
    let room = level.most_enemies.saturating_sub(living);
    // The first wave waits for a ship to send it at.
    let is_anyone_flying = spawner.squad.flying().next().is_some();
    let spawns =
        if is_anyone_flying { take_whole(&mut director.spawns_due, rate * per_tick) } else { 0 };
    for _ in 0..spawns.min(room) {
        let mut dice = spawner.dice();
        let mut natives = spawner.run.sector.into_iter().flat_map(|it| &content[it].natives);
        let native = natives
            .find(|it| dice.fraction() < it.share)
            .and_then(|it| content.enemy_named(&it.enemy));
        let kind = native.or_else(|| pick_kind(content, level, seconds, &mut dice));
        if let Some((kind, position)) = kind.zip(spawner.place_unseen(&mut dice)) {
            spawner.spawn(species(content, kind, tier), position);
        }
    }

    let elite_rate = level.elite_interval.map_or(0.0, f32::recip);
    let pack_room = spawner.capacity().saturating_sub(living) / (1 + usize::from(rules.pack_size));
    director.elites_due = MAX_ELITES_DUE.min(director.elites_due + elite_rate * per_tick);
    for _ in 0..pack_room.min(director.elites_due as usize) {
        let rank = if director.next_elite_leads { Rank::PackLeader } else { Rank::Elite };
        if !spawn_elite(&mut spawner, level, seconds, rank) {
            break;
        }
        director.elites_due -= 1.0;
        director.next_elite_leads ^= true;
    }

    let guests = level.guests.iter().filter(|guest| i32::from(ticks(guest.at_second)) == elapsed);
    director.guests_due.extend(guests.filter_map(|guest| content.enemy_named(&guest.enemy)));
    while let Some(&kind) = director.guests_due.first()
        && let Some(position) = spawner.place_unseen(&mut spawner.dice())
    {
        spawner.spawn(species(content, kind, tier), position);
        director.guests_due.remove(0);
    }
}

fn pick_kind(
    content: &Content,
    level: &LevelSpec,
    seconds: f32,
    dice: &mut Dice,
) -> Option<EnemyKind> {
    content.enemy_named(dice.pick(level.mix_at(seconds).map(|mix| (&mix.enemy, mix.weight)))?)
}

/// Returns whether there was a kind, and a place, for it and its pack.
fn spawn_elite(spawner: &mut Spawner, level: &LevelSpec, seconds: f32, rank: Rank) -> bool {
    let content = spawner.content();
    let mut dice = spawner.dice();
    // Every kind is as likely as any other, so that the rare and interesting ones get their turn.
    let kinds = level.mix_at(seconds).map(|mix| (&mix.enemy, 1.0));
    let Some(kind) = dice.pick(kinds).and_then(|name| content.enemy_named(name)) else {
        return false;
    };
    let common = species(content, kind, spawner.tier(seconds));
    let Some(position) = spawner.place_unseen(&mut dice) else { return false };
    spawner.spawn(promote(content, &spawner.run, common, rank, &mut dice), position);

    let followers = if rank == Rank::PackLeader { content.director.pack_size } else { 0 };
    for _ in 0..followers {
        let Some(kind) = pick_kind(content, level, seconds, &mut dice) else { return false };
        spawner
            .spawn(species(content, kind, common.tier), position + dice.in_ring(0.0, PACK_SPREAD));
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pressure_rises_on_a_comfortable_squad_and_falls_on_a_hurt_one() {
        let rules = Pressure { least: 0.5, most: 2.0, comfortable_loss: 0.02, drift: 0.1 };
        for (loss_per_second, settles_at) in [(0.0, 2.0), (0.01, 2.0), (0.05, 0.5)] {
            let mut director = Director::default();
            (0..3600).for_each(|_| director.feel(&rules, loss_per_second * TICK_SECONDS));
            assert_eq!(director.pressure, settles_at);
        }
    }
}
