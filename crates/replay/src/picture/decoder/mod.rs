//! From two frames to the scene at any moment between them.

mod ships;

use glam::Vec2;
use hitstop_clock::{Rates, Tick};
use hitstop_protocol::state::*;
use hitstop_protocol::{
    BossKind, EnemyId, EnemyKind, EventKind, Name, SectorKind, ShipId, ShipSet,
};

use super::kind_map::KindIndices;
use super::rows::EnemyRow;
use super::units::*;
use super::{KindMap, ReplayFrame};

const MAX_ENEMY_RADIUS: f32 = 400.0;

struct BetweenFrames<'a> {
    kind_map: &'a KindMap,
    behind: &'a ReplayFrame,
    ahead: &'a ReplayFrame,
    tick: Tick,
    /// Ticks since the frame behind, and from that to the one ahead.
    since: f32,
    span: f32,
}

impl KindMap {
    /// The moment is `progress` of a tick after `tick`, which lies between the two frames.
    pub fn project(
        &self,
        behind: &ReplayFrame,
        ahead: &ReplayFrame,
        tick: Tick,
        progress: f32,
        scene: &mut Scene,
    ) {
        let span = ahead.tick.since(behind.tick).max(1) as f32;
        let since = (tick.since(behind.tick) as f32 + progress).clamp(0.0, span);
        let moment = BetweenFrames { kind_map: self, behind, ahead, tick, since, span };
        scene.tick = tick;
        scene.ships = behind.ships.iter().filter_map(|row| moment.ship(row)).collect();
        scene.ships.sort_by_key(|ship| ship.id);
        scene.ships.dedup_by_key(|ship| ship.id);
        scene.run = moment.run();
        scene.ships.iter().for_each(|ship| scene.run.seats.insert(ship.id));
        scene.enemies.clear();
        scene.enemies.extend(moment.enemies());
        scene.objects.clear();
        scene.objects.extend(moment.objects());
    }
}

impl ReplayFrame {
    pub fn rates(&self) -> Rates {
        self.run.first().map_or(Rates::NORMAL, |run| Rates {
            level_speed: PACE.value(run.level_speed).into(),
            slow_motion: PACE.value(run.slow_motion).into(),
            ..Rates::NORMAL
        })
    }

    /// `None` in the arena of the header.
    pub fn arena(&self) -> Option<ArenaPlan> {
        self.run.first().filter(|run| run.half_size > 0).map(|run| ArenaPlan {
            seed: run.arena_seed as u32,
            half_size: count(run.half_size),
            rocks: count(run.rocks),
            radii: [run.least_radius, run.most_radius].map(count),
        })
    }

    pub fn names(&self) -> impl Iterator<Item = (ShipId, Name)> {
        self.letters.chunk_by(|a, b| a.id >> 8 == b.id >> 8).filter_map(|letters| {
            let name = letters.iter().filter_map(|row| char::from_u32(row.code_point as u32));
            Some((seat(letters.first()?.id >> 8), name.collect::<String>().parse().ok()?))
        })
    }
}

fn find<R>(rows: &[R], wanted: i32, id: impl Fn(&R) -> i32) -> Option<&R> {
    rows.get(rows.binary_search_by_key(&wanted, id).ok()?)
}

impl BetweenFrames<'_> {
    fn share(&self) -> f32 {
        self.since / self.span
    }

    fn run(&self) -> Run {
        let (row, frame) = (self.behind.run.first().copied().unwrap_or_default(), self.behind.tick);
        // Near enough that no difference of ticks overflows.
        let near = |cell: i32| frame + Tick(cell as u32).since(frame).clamp(-(1 << 28), 1 << 24);
        let index =
            self.kind_map.levels.nearest(row.level.wrapping_sub(1)).filter(|_| row.level > 0);
        let KindMap { content, bosses, sectors, events, .. } = self.kind_map;
        let known = |kinds: &KindIndices, cell: i32| {
            kinds.exact(cell.checked_sub(1).filter(|&it| it >= 0)?)
        };
        // A replay without the column is of levels that have one boss each.
        let usual_boss =
            |index: u8| content.boss_named(content.levels[usize::from(index)].boss.as_ref()?);
        Run {
            arena: self.behind.arena(),
            sector: known(sectors, row.sector).map(SectorKind),
            event: known(events, row.event).map(|kind| EventProgress {
                kind: EventKind(kind),
                began: near(row.event_began),
                centre: PLACE.vector(row.event_x, row.event_y),
                held: count(row.event_held),
                result: (row.event_result > 0)
                    .then(|| (near(row.event_ended), row.event_result == 2)),
            }),
            phase: match row.outcome {
                0 => RunPhase::Fighting { from: near(row.phase_tick) },
                outcome => RunPhase::Ended { victory: outcome == 2, until: near(row.phase_tick) },
            },
            seats: ShipSet::default(),
            level: index.map(|index| LevelProgress {
                index,
                began: near(row.level_began),
                boss: known(bosses, row.boss).map(BossKind).or_else(|| usual_boss(index)),
                cinematic_until: (row.cinematic > 0).then(|| deadline(row.cinematic, frame)),
            }),
            level_ups: count(row.level_ups),
            xp: (row.xp as f32
                / self.kind_map.content.levelling.squad_factor(self.behind.ships.len() as u8))
                as u32,
            boss: BossPool {
                hp: count(row.boss_hp),
                hp_max: count(row.boss_hp_max),
                sharers: count(row.sharers),
                anchors: count(row.anchors),
            },
            ..Run::default()
        }
    }

    /// Each is as the nearer frame has it, but for its place and course.
    fn enemies(&self) -> impl Iterator<Item = Enemy> {
        let is_early = self.share() < 0.5;
        let (near, far) =
            if is_early { (self.behind, self.ahead) } else { (self.ahead, self.behind) };
        near.enemies.iter().filter_map(move |row| {
            let other = find(&far.enemies, row.id, |it| it.id).unwrap_or(row);
            let ends = if is_early { [row, other] } else { [other, row] };
            let [from, to] = ends.map(|it| ENEMY_PLACE.vector(it.x, it.y));
            let course = course(ends[0].course).lerp(course(ends[1].course), self.share());
            self.enemy(row, near.tick, from.lerp(to, self.share()), course)
        })
    }

    fn enemy(&self, row: &EnemyRow, frame: Tick, position: Vec2, course: Vec2) -> Option<Enemy> {
        let kind = EnemyKind(self.kind_map.enemies.nearest(row.kind)?);
        let (spec, hp_max) = (&self.kind_map.content[kind], AMOUNT.value(row.hp_max.max(1)));
        Some(Enemy {
            id: EnemyId(row.id as u32),
            species: Species {
                kind,
                tier: 0,
                rank: Listed::from_cell(row.rank),
                affixes: self.kind_map.affix_set(row.affixes),
                radius: RADIUS.value(row.radius).min(MAX_ENEMY_RADIUS),
                hp_max,
            },
            body: Body { position, velocity: course * spec.speed, ..Body::default() },
            health: Health {
                hp: hp_max * SHARE.value(row.hp).min(1.0),
                shield: hp_max * SHARE.value(row.shield),
                mortality: if row.is_dead == 0 { Mortality::Living } else { Mortality::Dead },
                until: deadline(row.fading, frame),
            },
            brain: Brain {
                phase: Listed::from_cell(row.phase),
                until: deadline(row.phase_ends, frame),
                aim: angle(row.aim),
                attack: count::<usize>(row.attack).checked_rem(spec.attacks.len())? as u8,
            },
            status: Status {
                stunned_until: deadline(row.stunned, frame),
                immune_until: deadline(row.immune, frame),
                shredded_until: deadline(row.shredded, frame),
                shred_stacks: row.shred_stacks.clamp(0, 32) as u8,
                cracked_until: deadline(row.cracked, frame),
                has_summoned: false,
            },
            contacts: ShipContacts::default(),
        })
    }

    /// A frame lists all that was there on its own tick, and on any since the frame before.
    fn objects(&self) -> impl Iterator<Item = Object> {
        let BetweenFrames { behind, ahead, tick, .. } = *self;
        let frame = if tick == behind.tick { behind } else { ahead };
        let is_there = move |late_by: i32, gone_for: i32| {
            frame.tick.since(tick) >= gone_for
                && (tick == behind.tick || tick.since(behind.tick) > late_by)
        };
        frame.objects.iter().filter(move |row| is_there(row.late_by, row.gone_for)).filter_map(
            move |row| {
                let from = find(&behind.objects, row.id, |it| it.id).map(|it| it.place(self.since));
                let next = find(&ahead.objects, row.id, |it| it.id);
                let to = next.map(|it| it.place(self.since - ahead.tick.since(behind.tick) as f32));
                // The two courses are blended over as much of the span as the object lasts.
                let lasts = (self.span - next.map_or(0, |it| it.gone_for) as f32).max(1.0);
                let position = from.or(to)?.lerp(to.or(from)?, (self.since / lasts).min(1.0));
                row.object(frame.tick, position, self.kind_map)
            },
        )
    }
}
