//! From a sim's scenes to frames.

use hitstop_clock::Tick;
use hitstop_protocol::state::{Enemy, Life, Mortality, Phase, RunPhase, Scene, Ship};
use hitstop_protocol::{Drive, Member};
use hitstop_sim::{Cue, Sim};

use super::events::EventLog;
use super::objects::Objects;
use super::rows::{EnemyRow, HoldingRow, LetterRow, ReplayFrame, RunRow, ShipRow};
use super::units::*;

const FRAME_TICKS: i32 = 6;

#[derive(Default)]
pub(crate) struct FrameEncoder {
    last_frame: Option<Tick>,
    objects: Objects,
    events: EventLog,
}

impl FrameEncoder {
    pub fn has_begun(&self) -> bool {
        self.last_frame.is_some()
    }

    /// Call this after each tick of a run. Besides the regular frames it takes one at each freeze,
    /// which is looked at for longest, and at each warp, which cannot be interpolated.
    pub fn watch(&mut self, scene: &Scene, sim: &Sim, roster: &[Member]) -> Option<ReplayFrame> {
        let (tick, outcome) = (scene.tick, sim.outcome());
        self.objects.watch(scene);
        self.events.watch(tick, outcome);
        let is_due = self.last_frame.is_none_or(|last| tick.since(last) >= FRAME_TICKS)
            || outcome.room_freeze().is_some()
            || outcome.cues.iter().any(|cue| matches!(cue, Cue::Warp { .. }));
        if !is_due {
            return None;
        }
        let before = self.last_frame.replace(tick).unwrap_or(tick - 1);
        let has_ended = matches!(scene.run.phase, RunPhase::Ended { .. });
        let mut frame = ReplayFrame {
            tick,
            run: vec![run_row(scene, sim)],
            letters: roster.iter().flat_map(letter_rows).collect(),
            ships: scene.ships.iter().map(|ship| ship_row(ship, has_ended)).collect(),
            holdings: scene.ships.iter().flat_map(holding_rows).collect(),
            enemies: enemy_rows(scene),
            objects: self.objects.rows(before, tick),
            events: self.events.rows(tick),
        };
        frame.letters.sort_unstable_by_key(|row| row.id);
        frame.ships.sort_unstable_by_key(|row| row.id);
        frame.holdings.sort_unstable_by_key(|row| row.id);
        Some(frame)
    }
}

fn run_row(Scene { run, tick, .. }: &Scene, sim: &Sim) -> RunRow {
    let (outcome, phase_tick) = match run.phase {
        RunPhase::Gathering => (0, *tick),
        RunPhase::Fighting { from } => (0, from),
        RunPhase::Ended { victory, until } => (1 + i32::from(victory), until),
    };
    let (level_speed, slow_motion) = sim.pace();
    let cinematic = run.level.and_then(|level| level.cinematic_until);
    let plus_one = |kind: Option<u8>| kind.map_or(0, |kind| i32::from(kind) + 1);
    let (event, arena) = (run.event.unwrap_or_default(), run.arena.unwrap_or_default());
    let (event_x, event_y) = PLACE.cells(event.centre);
    RunRow {
        id: 0,
        boss: plus_one(run.progress().boss.map(|it| it.0)),
        sector: plus_one(run.sector.map(|it| it.0)),
        event: plus_one(run.event.map(|it| it.kind.0)),
        event_began: event.began.0 as i32,
        event_x,
        event_y,
        event_held: event.held.into(),
        event_result: plus_one(event.result.map(|(_, is_won)| is_won.into())),
        event_ended: event.result.map_or(0, |(ended, _)| ended.0 as i32),
        arena_seed: arena.seed as i32,
        half_size: arena.half_size.into(),
        rocks: arena.rocks.into(),
        least_radius: arena.radii[0].into(),
        most_radius: arena.radii[1].into(),
        outcome,
        phase_tick: phase_tick.0 as i32,
        level: run.level.map_or(0, |level| i32::from(level.index) + 1),
        level_began: run.level.map_or(0, |level| level.began.0 as i32),
        cinematic: cinematic.map_or(0, |until| deadline_cell(until, *tick)),
        level_ups: run.level_ups.into(),
        xp: (run.xp as f32 * sim.content().levelling.squad_factor(run.seats.count())) as i32,
        boss_hp: run.boss.hp as i32,
        boss_hp_max: run.boss.hp_max as i32,
        sharers: run.boss.sharers.into(),
        anchors: run.boss.anchors.into(),
        level_speed: PACE.cell(level_speed.into()),
        slow_motion: PACE.cell(slow_motion.into()),
    }
}

fn letter_rows(member: &Member) -> impl Iterator<Item = LetterRow> {
    let letters = (i32::from(member.ship.0) << 8..).zip(member.name.as_str().chars());
    letters.map(|(id, letter)| LetterRow { id, code_point: letter as i32 })
}

fn ship_row(ship: &Ship, has_ended: bool) -> ShipRow {
    let Ship { build, flight, vitals, tally, record, .. } = ship;
    let (x, y) = SHIP_PLACE.cells(flight.position);
    let (velocity_x, velocity_y) = REACH.cells(flight.velocity);
    let (life, defiance_left, tended_for) = match vitals.life {
        Life::Flying => (0, 0, 0),
        Life::Defying { left } => (1, left.into(), 0),
        Life::Wrecked { tended_for } => (2, 0, tended_for.into()),
    };
    let results = ShipRow {
        elite_kills: record.elite_kills as i32,
        damage_dealt: record.damage_dealt as i32,
        damage_taken: record.damage_taken as i32,
        best_streak: record.best_streak as i32,
        lowest_hull: SHARE.cell(record.lowest_hull),
        defiances_used: record.defiances_used as i32,
        ..ShipRow::default()
    };
    ShipRow {
        id: ship.id.0.into(),
        x,
        y,
        velocity_x,
        velocity_y,
        heading: angle_cell(flight.heading),
        drive: match ship.controls.drive {
            Drive::Coast => 0,
            Drive::Face(_) => 1,
            Drive::Fly(_) => 2,
        },
        class: build.class.0.into(),
        hp: AMOUNT.cell_above_zero(vitals.hp),
        hp_max: AMOUNT.cell(build.hp_max),
        shield: AMOUNT.cell_above_zero(vitals.shield),
        shield_max: AMOUNT.cell(build.shield_max),
        life,
        defiance_left,
        tended_for,
        defiance_tokens: vitals.defiance_tokens.into(),
        boost_left: flight.boost_left.into(),
        boost_cooldown: flight.boost_cooldown.into(),
        warp_cooldown: flight.warp_cooldown.into(),
        invulnerable_left: vitals.invulnerable_left.into(),
        star_power_left: vitals.star_power_left.into(),
        kills: tally.kills as i32,
        streak: tally.streak as i32,
        streak_left: tally.streak_left.into(),
        ..if has_ended { results } else { ShipRow::default() }
    }
}

fn holding_rows(Ship { id, build, .. }: &Ship) -> impl Iterator<Item = HoldingRow> {
    let held = (build.weapons.iter().map(|it| (0, it.kind.0, it.level)))
        .chain(build.artifacts.iter().map(|it| (1, it.kind.0, it.level)))
        .chain(build.upgrades.iter().map(|it| (2, it.kind.0, it.level)));
    (i32::from(id.0) << 8..).zip(held).map(|(id, (family, kind, level))| HoldingRow {
        id,
        family,
        kind: kind.into(),
        level: level.into(),
    })
}

fn enemy_rows(scene: &Scene) -> Vec<EnemyRow> {
    let mut order: Vec<_> = scene.enemies.iter().map(|enemy| (enemy.id.0 as i32, enemy)).collect();
    order.sort_unstable_by_key(|&(id, _)| id);
    order.into_iter().map(|(_, enemy)| enemy_row(enemy, scene.tick)).collect()
}

fn enemy_row(enemy: &Enemy, tick: Tick) -> EnemyRow {
    let Enemy { species, health, brain, status, .. } = enemy;
    let (x, y) = ENEMY_PLACE.cells(enemy.body.position);
    let in_attack = |cell: i32| if brain.phase == Phase::Approach { 0 } else { cell };
    EnemyRow {
        id: enemy.id.0 as i32,
        x,
        y,
        kind: species.kind.0.into(),
        rank: species.rank.cell(),
        affixes: species.affixes.0.into(),
        radius: RADIUS.cell(species.radius),
        hp_max: AMOUNT.cell_above_zero(species.hp_max),
        hp: SHARE.cell_above_zero(health.hp / species.hp_max),
        shield: SHARE.cell_above_zero(health.shield / species.hp_max),
        is_dead: (health.mortality == Mortality::Dead).into(),
        fading: deadline_cell(health.until, tick),
        phase: brain.phase.cell(),
        phase_ends: in_attack(deadline_cell(brain.until, tick)),
        aim: in_attack(angle_cell(brain.aim)),
        attack: in_attack(brain.attack.into()),
        stunned: deadline_cell(status.stunned_until, tick),
        immune: deadline_cell(status.immune_until, tick),
        shredded: deadline_cell(status.shredded_until, tick),
        cracked: deadline_cell(status.cracked_until, tick),
        shred_stacks: status.shred_stacks.into(),
        course: match brain.phase {
            Phase::Approach => course_cell(enemy.body.velocity - enemy.body.push),
            _ => 0,
        },
    }
}
