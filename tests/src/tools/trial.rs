//! One whole run on the bare sim, with no network and no clock.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::thread;

use hitstop_clock::Tick;
use hitstop_pilot::{DECISIONS_PER_SECOND, Style, choose, decide, pick_at_random, square};
use hitstop_progress::{Checkpoint, Day, RunLog, lock_cards};
use hitstop_protocol::state::{Rank, RunPhase, RunPlan, RunPoint, Scene};
use hitstop_protocol::{
    BossKind, FreezeBudget, GameMode, RoomRules, RunId, RunMode, RunOptions, ShipClass, ShipId,
    TICK_SECONDS, TICKS_PER_SECOND, Unlocks, WeaponKind, ticks,
};
use hitstop_sim::{Content, Dice, Sim};

use crate::measure::course::Course;

/// A run that content has made endless counts as lost.
const MAX_SECONDS: f64 = 2400.0;
const MAX_ENDLESS_SECONDS: f64 = 7200.0;
pub(super) const DECISION_TICKS: u32 = TICKS_PER_SECOND / DECISIONS_PER_SECOND;

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub seed: u64,
    pub classes: Vec<ShipClass>,
    pub style: Style,
    pub options: RunOptions,
    /// Of each person. The ships after theirs are wingmen, which have everything.
    pub unlocks: Vec<Unlocks>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RunResult {
    pub won: bool,
    /// Wall time, freezes and slow motion included.
    pub seconds: f64,
    pub level: usize,
    pub level_ups: u16,
    pub most_enemies: usize,
    /// For each weapon, the damage that it dealt while its ship had other unfused ones too, and what an
    /// even split of their damage would have given it.
    pub weapon_damage: Vec<(f64, f64)>,
    pub fusions: BTreeSet<WeaponKind>,
    pub course: Course,
    /// The seconds that each fallen boss lasted.
    pub bosses: Vec<(BossKind, f64)>,
    /// The longest time with no event, elite or boss.
    pub longest_lull: f64,
    pub checkpoints: Vec<Checkpoint>,
    last_stir: f64,
    boss_seconds: f64,
}

pub(super) fn start(
    content: &Arc<Content>,
    plan: RunPlan,
    mode: GameMode,
    classes: &[ShipClass],
) -> Sim {
    let freeze_budget = FreezeBudget::default();
    let rules = RoomRules { seed: plan.seed, arena: true, mode, freeze_budget };
    let mut sim = Sim::new(content.clone(), rules, Tick(0));
    sim.prepare(plan, RunPoint::default());
    for (id, &class) in (0..).map(ShipId).zip(classes) {
        sim.put_ship(sim.newcomer(id, class));
    }
    sim.start(Tick(1));
    sim
}

/// The results are in the order of `jobs`.
pub(super) fn on_all_cores<J: Sync, R: Default + Send>(
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
) -> Vec<R> {
    let mut results: Vec<R> = jobs.iter().map(|_| R::default()).collect();
    let queue = Mutex::new(jobs.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(next).for_each(|(job, result)| *result = work(job)));
        }
    });
    results
}

impl Trial {
    pub fn play(&self, content: &Arc<Content>) -> RunResult {
        let mut log = RunLog::new(RunId(self.seed), self.seed, self.options, Day(self.seed as u16));
        let mut sim = start(content, log.head().plan(), GameMode::Run, &self.classes);
        for (seat, mut ship) in sim.scene().ships.into_iter().enumerate() {
            log.enter(ship.id, None, &"Bot".parse().expect("a plain name"));
            let unlocks = self.unlocks.get(seat).unwrap_or(&Unlocks::All);
            lock_cards(content, unlocks, &mut ship.build.picks);
            sim.put_ship(ship);
        }
        let is_endless = self.options.mode == RunMode::Endless;
        let max_seconds = if is_endless { MAX_ENDLESS_SECONDS } else { MAX_SECONDS };
        let mut result = RunResult {
            weapon_damage: vec![(0.0, 0.0); content.weapons.len()],
            ..RunResult::default()
        };
        let mut scene = Scene::default();
        while matches!(sim.run().phase, RunPhase::Fighting { .. }) && result.seconds < max_seconds {
            if sim.tick().0.is_multiple_of(DECISION_TICKS) {
                sim.capture(&mut scene);
                result.look_at(&scene, content);
                self.pilot(&mut sim, &scene);
            }
            sim.step();
            result.observe(&sim, &scene);
            if log.observe(&sim) {
                result.checkpoints.push(log.checkpoint(content, &sim.scene().ships));
            }
        }
        let run = sim.run();
        RunResult {
            won: matches!(run.phase, RunPhase::Ended { victory: true, .. }),
            level: run.level.map_or(0, |level| level.index.into()),
            level_ups: run.level_ups,
            ..result
        }
    }

    fn pilot(&self, sim: &mut Sim, scene: &Scene) {
        for ship in &scene.ships {
            let (turned, side) = square(ship.controls);
            let controls = match self.style {
                Style::Idle => ship.controls,
                Style::Blind if scene.tick.0.is_multiple_of(ticks(side.as_secs_f32()).into()) => {
                    turned
                }
                Style::Blind => ship.controls,
                _ => decide(scene, ship.id, sim.content(), sim.terrain(), ship.controls),
            };
            sim.set_controls(ship.id, controls);
            let answer = match self.style {
                Style::Blind => pick_at_random(
                    &ship.build,
                    &mut Dice::new(self.seed, ship.id.0.into(), scene.tick),
                ),
                _ => choose(sim.content(), ship),
            };
            answer.into_iter().for_each(|it| sim.pick(ship.id, ship.build.picks.offer_number, it));
        }
    }
}

impl RunResult {
    fn look_at(&mut self, scene: &Scene, content: &Content) {
        self.most_enemies = self.most_enemies.max(scene.enemies.len());
        let held = scene.ships.iter().flat_map(|ship| &ship.build.weapons).map(|held| held.kind);
        self.fusions.extend(held.filter(|&kind| content[kind].fuses.is_some()));
        self.longest_lull = self.longest_lull.max(self.seconds - self.last_stir);
        let has_elite = || scene.enemies.iter().any(|enemy| enemy.species.rank != Rank::Common);
        if scene.run.running_event().is_some() || scene.run.boss.sharers > 0 || has_elite() {
            self.last_stir = self.seconds;
        }
    }

    fn observe(&mut self, sim: &Sim, scene: &Scene) {
        let (outcome, (level_speed, slow_motion)) = (sim.outcome(), sim.pace());
        let seconds = f64::from(TICK_SECONDS / (f32::from(level_speed) * f32::from(slow_motion)))
            + outcome.room_freeze().map_or(0.0, |freeze| freeze.impact.length().as_secs_f64());
        self.seconds += seconds;
        self.course.watch(sim);
        match sim.run().progress().boss {
            Some(_) if sim.run().boss.sharers > 0 => self.boss_seconds += seconds,
            Some(boss) if self.boss_seconds > 0.0 => {
                self.bosses.push((boss, std::mem::take(&mut self.boss_seconds)))
            }
            _ => {}
        }
        let is_unfused = |kind: &WeaponKind| sim.content()[*kind].fuses.is_none();
        for hit in &outcome.weapon_hits {
            let held = scene.ship(hit.ship).map_or(&[][..], |ship| &ship.build.weapons);
            let held = held.iter().map(|held| held.kind).filter(is_unfused);
            let count = held.clone().count();
            // An ability or an artifact can fire a weapon that the ship does not hold.
            if count > 1 && held.clone().any(|kind| kind == hit.weapon) {
                self.weapon_damage[usize::from(hit.weapon.0)].0 += f64::from(hit.dealt);
                for kind in held {
                    self.weapon_damage[usize::from(kind.0)].1 +=
                        f64::from(hit.dealt) / count as f64;
                }
            }
        }
    }
}
