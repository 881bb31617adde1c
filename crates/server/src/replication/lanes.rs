//! The pass that every client makes over every entity, four at a time and without a branch.

use glam::Vec2;
use wide::f32x4;

use super::priority::{Focus, IN_VIEW, WORTH_SENDING, Wrongness};
use super::roll::Version;

pub(super) const LANES: usize = 4;
/// An entity that is held stays so this far beyond its reach, so that none flickers in and out.
const LINGER: f32 = 100.0;
/// Where a vacant slot is, so that it is out of every client's interest like any distant entity.
pub(super) const NOWHERE: Vec2 = Vec2::splat(1e9);
/// No count of changes is negative.
const NOTHING_HELD: [f32; 2] = [-1.0; 2];

type Lanes = [f32; LANES];

/// Four slots of a room's roll.
#[derive(Clone)]
pub(super) struct Facts {
    position: [Lanes; 2],
    reach: [Lanes; 2],
    version: [Lanes; 2],
    wrongness: [Lanes; 4],
}

/// What one client has to do with those four.
#[derive(Clone)]
pub(super) struct Standings {
    /// Grows until the entity is next sent.
    priority: Lanes,
    /// The version that the client will hold, unless something still in flight is lost.
    expected: [Lanes; 2],
    /// 1 or 0.
    is_tracked: Lanes,
}

fn put<const N: usize>(columns: &mut [Lanes; N], lane: usize, values: [f32; N]) {
    columns.iter_mut().zip(values).for_each(|(column, value)| column[lane] = value);
}

fn counts(version: Version) -> [f32; 2] {
    [version.health.into(), version.whole.into()]
}

/// The lanes in which a comparison held.
fn lanes_of(mask: f32x4) -> impl Iterator<Item = usize> {
    let mut bits = mask.to_bitmask();
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

impl Facts {
    pub const VACANT: Facts = Facts {
        position: [[NOWHERE.x; LANES]; 2],
        reach: [[0.0; LANES]; 2],
        version: [[0.0; LANES]; 2],
        wrongness: [[0.0; LANES]; 4],
    };

    pub fn position(&self, lane: usize) -> Vec2 {
        self.position.map(|column| column[lane]).into()
    }

    pub fn set_reach(&mut self, lane: usize, reach: Vec2) {
        put(&mut self.reach, lane, reach.into());
    }

    pub fn set(&mut self, lane: usize, position: Vec2, version: Version, wrongness: Wrongness) {
        let Wrongness { missing, unhurt, outdated, drifting } = wrongness;
        put(&mut self.position, lane, position.into());
        put(&mut self.version, lane, counts(version));
        put(&mut self.wrongness, lane, [missing, unhurt, outdated, drifting]);
    }

    fn offset_from(&self, focus: &Focus) -> [f32x4; 2] {
        [0, 1].map(|axis| f32x4::from_array(self.position[axis]) - f32x4::splat(focus.centre[axis]))
    }
}

impl Standings {
    pub const UNTRACKED: Standings = Standings {
        priority: [0.0; LANES],
        expected: [[NOTHING_HELD[0]; LANES]; 2],
        is_tracked: [0.0; LANES],
    };

    pub fn is_tracked(&self, lane: usize) -> bool {
        self.is_tracked[lane] != 0.0
    }

    /// Its priority starts again from nothing.
    pub fn reset(&mut self, lane: usize, is_tracked: bool, expected: Option<Version>) {
        (self.priority[lane], self.is_tracked[lane]) = (0.0, is_tracked.into());
        self.expect(lane, expected);
    }

    pub fn expect(&mut self, lane: usize, version: Option<Version>) {
        put(&mut self.expected, lane, version.map_or(NOTHING_HELD, counts));
    }

    /// For one whose update was lost, so that it does not wait its whole turn again.
    pub fn make_due(&mut self, lane: usize) {
        self.priority[lane] += WORTH_SENDING * self.is_tracked[lane];
    }

    /// The lanes whose entities have come into the client's interest, or have left it.
    pub fn crossings(&self, facts: &Facts, focus: &Focus) -> impl Iterator<Item = usize> + use<> {
        let ([x, y], [reach_x, reach_y]) =
            (facts.offset_from(focus), facts.reach.map(f32x4::from_array));
        let is_tracked = f32x4::from_array(self.is_tracked);
        let excess = (x.abs() - reach_x).fast_max(y.abs() - reach_y);
        lanes_of(
            excess.simd_le(is_tracked * f32x4::splat(LINGER)) ^ is_tracked.simd_ne(f32x4::ZERO),
        )
    }

    /// Grows the priorities, and returns each that is worth sending, with its lane.
    pub fn grow(&mut self, facts: &Facts, focus: &Focus) -> impl Iterator<Item = (f32, usize)> {
        let [held_health, held] = self.expected.map(f32x4::from_array);
        let [health, whole] = facts.version.map(f32x4::from_array);
        let [missing, unhurt, outdated, drifting] = facts.wrongness.map(f32x4::from_array);
        let wrongness = held.simd_ne(whole).select(outdated, drifting);
        let wrongness = held_health.simd_ne(health).select(unhurt, wrongness);
        let wrongness = held.simd_lt(f32x4::ZERO).select(missing, wrongness);

        let (priority, nearness) =
            (f32x4::from_array(self.priority), focus.nearness(facts.offset_from(focus)));
        // One that has been passed over counts as plainly wrong, so that no crowd can starve it.
        let is_waiting = priority.simd_ge(f32x4::splat(WORTH_SENDING));
        let least = is_waiting & nearness.fast_min(f32x4::splat(IN_VIEW));
        let gain = (nearness * wrongness).fast_max(least);
        let priority = priority + gain * f32x4::from_array(self.is_tracked);
        self.priority = priority.to_array();
        lanes_of(priority.simd_ge(f32x4::splat(WORTH_SENDING)))
            .map(|lane| (self.priority[lane], lane))
    }
}
