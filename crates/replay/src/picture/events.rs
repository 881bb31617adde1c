//! Freezes, signals and cues, to rows and back. Each keeps its own tick.

use glam::Vec2;
use hitstop_clock::{Scope, Tick};
use hitstop_protocol::{
    ArtifactKind, Audience, EnemyId, EnemyKind, Freeze, Impact, PropKind, ShipId, Signal,
    WeaponKind,
};
use hitstop_sim::{Cue, TickOutcome};

use super::rows::EventRow;
use super::units::*;
use super::{KindMap, ReplayFrame};

/// The limit on hits, and again on cues, in one tick. A horde makes more than a screen can show.
const MAX_IN_A_TICK: usize = 48;
const MAX_FREEZE_MICROS: i32 = 250_000;

/// Something to show and sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayEvent {
    Freeze(Freeze),
    Signal(Signal),
    Cue(Cue),
}

/// The events since the last frame.
#[derive(Default)]
pub(super) struct EventLog(Vec<(Tick, EventRow)>);

impl EventLog {
    pub fn watch(&mut self, tick: Tick, outcome: &TickOutcome) {
        let (mut hits, mut cues) = (0..MAX_IN_A_TICK, 0..MAX_IN_A_TICK);
        let signals = outcome.signals.iter().filter(|signal| {
            matches!(signal, Signal::EnemyKill { .. })
                || !matches!(signal.audience(), Audience::Onlookers(_))
                || hits.next().is_some()
        });
        let is_rare = |cue: &Cue| {
            matches!(
                cue,
                Cue::Warp { .. } | Cue::Slam { .. } | Cue::Ability { .. } | Cue::Pincer { .. }
            )
        };
        let cues = outcome.cues.iter().filter(|cue| is_rare(cue) || cues.next().is_some());
        let rows = (outcome.freezes.iter().map(freeze_row))
            .chain(signals.map(signal_row))
            .chain(cues.map(cue_row));
        self.0.extend(rows.map(|row| (tick, row)));
    }

    /// Grouped by kind, so that each row is like the one above it.
    pub fn rows(&mut self, frame: Tick) -> Vec<EventRow> {
        self.0.sort_by_key(|(_, row)| row.event);
        let numbered = (0..).zip(self.0.drain(..));
        numbered.map(|(id, (tick, row))| EventRow { id, ago: frame.since(tick), ..row }).collect()
    }
}

impl EventRow {
    fn new(event: i32, detail: impl Into<i32>, amount: i32) -> EventRow {
        EventRow { event, detail: detail.into(), amount, ..EventRow::default() }
    }

    fn by(self, ship: ShipId) -> EventRow {
        EventRow { ship: ship.0.into(), ..self }
    }

    fn on(self, enemy: EnemyId) -> EventRow {
        EventRow { enemy: enemy.0 as i32, ..self }
    }

    fn at(self, position: Vec2) -> EventRow {
        let (x, y) = PLACE.cells(position);
        EventRow { x, y, ..self }
    }

    fn along(self, from: Vec2, to: Vec2) -> EventRow {
        let (reach_x, reach_y) = REACH.cells(to - from);
        EventRow { reach_x, reach_y, ..self.at(from) }
    }
}

/// A viewer is no ship's player, so a personal freeze is shown and not played.
fn freeze_row(&Freeze { ship, impact, scope, .. }: &Freeze) -> EventRow {
    match scope {
        Scope::Room => impact_row(0, impact).by(ship),
        Scope::Personal => cue_row(&Cue::UnplayedFreeze { ship, impact }),
    }
}

fn impact_row(event: i32, impact: Impact) -> EventRow {
    EventRow::new(event, impact.source.cell(), impact.length().as_micros() as i32)
}

fn impact_of(row: &EventRow) -> Impact {
    Impact::new(Listed::from_cell(row.detail), row.amount.clamp(0, MAX_FREEZE_MICROS) as u32)
}

fn signal_row(signal: &Signal) -> EventRow {
    let hit = |event, detail: i32, damage| EventRow::new(event, detail, AMOUNT.cell(damage));
    let kill = |event, kind: EnemyKind, position| EventRow::new(event, kind.0, 0).at(position);
    let row = match *signal {
        Signal::ShieldHit { absorbed, angle, .. } => hit(1, angle_cell(angle), absorbed),
        Signal::ShieldBreak { .. } => EventRow::new(2, 0, 0),
        Signal::HullDamage { damage, angle, .. } => hit(3, angle_cell(angle), damage),
        Signal::PlayerDamage { damage, tag, .. } => hit(4, tag.cell(), damage),
        Signal::KillStreakMilestone { kills, .. } => EventRow::new(5, 0, kills as i32),
        Signal::BossAnchorDestroyed { kind, position, .. } => kill(6, kind, position),
        Signal::BossBodyKill { kind, position, .. } => kill(7, kind, position),
        Signal::BossKill { kind, position, .. } => kill(8, kind, position),
        Signal::TboneHit { tag, speed, damage, .. } => {
            EventRow { reach_x: REACH.cell(speed), ..hit(9, tag.cell(), damage) }
        }
        Signal::DamageDealt { damage, position, tag, .. } => {
            hit(10, tag.cell(), damage).at(position)
        }
        Signal::BulletHit { damage, tag, .. } => hit(11, tag.cell(), damage),
        Signal::EnemyKill { kind, position, .. } => kill(12, kind, position),
        Signal::TaggedKill { position, tag, .. } => hit(13, tag.cell(), 0.0).at(position),
    };
    row.by(signal.ship()).on(signal.enemy().unwrap_or_default())
}

fn cue_row(cue: &Cue) -> EventRow {
    let bare = |event| EventRow::new(event, 0, 0);
    let wide = |event, detail: i32, radius| EventRow::new(event, detail, RADIUS.cell(radius));
    match *cue {
        Cue::Warp { ship, from, to } => bare(14).by(ship).along(from, to),
        Cue::Slam { ship } => bare(15).by(ship),
        Cue::Fired { ship, weapon } => EventRow::new(16, weapon.0, 0).by(ship),
        Cue::Beam { ship, from, to, width, tag } => {
            wide(17, tag.cell(), width).by(ship).along(from, to)
        }
        Cue::Arc { ship, from, to } => bare(18).by(ship).along(from, to),
        Cue::Blast { ship, position, radius, tag } => {
            wide(19, tag.cell(), radius).by(ship).at(position)
        }
        Cue::EnemyBlast { position, radius } => wide(20, 0, radius).at(position),
        Cue::Immune { enemy, position } => bare(21).on(enemy).at(position),
        Cue::Ping { enemy, position } => bare(22).on(enemy).at(position),
        Cue::PropHit { position, damage } => EventRow::new(23, 0, AMOUNT.cell(damage)).at(position),
        Cue::PropBroken { kind, position } => EventRow::new(24, kind.0, 0).at(position),
        Cue::Collected { ship, pickup, position } => {
            let (kind, worth) = pickup_cells(pickup);
            EventRow::new(25, kind, worth).by(ship).at(position)
        }
        Cue::Triggered { ship, artifact } => EventRow::new(26, artifact.0, 0).by(ship),
        Cue::WeaponHit { ship, weapon } => EventRow::new(27, weapon.0, 0).by(ship),
        Cue::UnplayedFreeze { ship, impact } => impact_row(28, impact).by(ship),
        Cue::Ability { ship } => bare(29).by(ship),
        Cue::Cracked { enemy, position, radius } => wide(30, 0, radius).on(enemy).at(position),
        Cue::Pincer { ship, position } => bare(31).by(ship).at(position),
        Cue::EnemyAid { position, radius } => wide(32, 0, radius).at(position),
    }
}

impl ReplayFrame {
    pub fn happenings_at(
        &self,
        tick: Tick,
        kind_map: &KindMap,
    ) -> impl Iterator<Item = ReplayEvent> {
        let rows = self.events.iter().filter(move |row| row.ago == self.tick.since(tick));
        rows.filter_map(move |row| match row.event {
            0 => Some(ReplayEvent::Freeze(Freeze {
                tick,
                ship: seat(row.ship),
                impact: impact_of(row),
                scope: Scope::Room,
            })),
            _ => (signal_of(row, kind_map).map(ReplayEvent::Signal))
                .or_else(|| cue_of(row, kind_map).map(ReplayEvent::Cue)),
        })
    }
}

fn signal_of(row: &EventRow, kind_map: &KindMap) -> Option<Signal> {
    let (ship, enemy) = (seat(row.ship), EnemyId(row.enemy as u32));
    let (position, damage) = (PLACE.vector(row.x, row.y), AMOUNT.value(row.amount));
    let (kind, tag) =
        (EnemyKind(kind_map.enemies.nearest(row.detail)?), Listed::from_cell(row.detail));
    Some(match row.event {
        1 => Signal::ShieldHit { ship, absorbed: damage, angle: angle(row.detail) },
        2 => Signal::ShieldBreak { ship },
        3 => Signal::HullDamage { ship, damage, angle: angle(row.detail) },
        4 => Signal::PlayerDamage { ship, damage, tag: Listed::from_cell(row.detail) },
        5 => Signal::KillStreakMilestone { ship, kills: count(row.amount) },
        6 => Signal::BossAnchorDestroyed { ship, enemy, kind, position },
        7 => Signal::BossBodyKill { ship, enemy, kind, position },
        8 => Signal::BossKill { ship, enemy, kind, position },
        9 => {
            let (tag, speed) = (Listed::from_cell(row.detail), REACH.value(row.reach_x).abs());
            Signal::TboneHit { ship, enemy, tag, speed, damage }
        }
        10 => Signal::DamageDealt { ship, enemy, damage, position, tag },
        11 => Signal::BulletHit { ship, enemy, damage, tag },
        12 => Signal::EnemyKill { ship, enemy, kind, position },
        13 => Signal::TaggedKill { ship, enemy, position, tag },
        _ => return None,
    })
}

fn cue_of(row: &EventRow, kind_map: &KindMap) -> Option<Cue> {
    let (ship, enemy) = (seat(row.ship), EnemyId(row.enemy as u32));
    let (position, radius) = (PLACE.vector(row.x, row.y), RADIUS.value(row.amount));
    let (from, to) = (position, position + REACH.vector(row.reach_x, row.reach_y));
    let tag = Listed::from_cell(row.detail);
    Some(match row.event {
        14 => Cue::Warp { ship, from, to },
        15 => Cue::Slam { ship },
        16 => Cue::Fired { ship, weapon: WeaponKind(kind_map.weapons.nearest(row.detail)?) },
        17 => Cue::Beam { ship, from, to, width: radius, tag },
        18 => Cue::Arc { ship, from, to },
        19 => Cue::Blast { ship, position, radius, tag },
        20 => Cue::EnemyBlast { position, radius },
        21 => Cue::Immune { enemy, position },
        22 => Cue::Ping { enemy, position },
        23 => Cue::PropHit { position, damage: AMOUNT.value(row.amount) },
        24 => Cue::PropBroken { kind: PropKind(kind_map.props.nearest(row.detail)?), position },
        25 => Cue::Collected { ship, pickup: pickup(row.detail, row.amount), position },
        26 => {
            Cue::Triggered { ship, artifact: ArtifactKind(kind_map.artifacts.exact(row.detail)?) }
        }
        27 => Cue::WeaponHit { ship, weapon: WeaponKind(kind_map.weapons.nearest(row.detail)?) },
        28 => Cue::UnplayedFreeze { ship, impact: impact_of(row) },
        29 => Cue::Ability { ship },
        30 => Cue::Cracked { enemy, position, radius },
        31 => Cue::Pincer { ship, position },
        32 => Cue::EnemyAid { position, radius },
        _ => return None,
    })
}
