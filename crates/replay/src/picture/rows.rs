//! The tables of format 1. `units` says how places, angles, amounts and deadlines are counted. A kind
//! is an index into the header's legend.

use hitstop_clock::Tick;

use super::table::{Row, Trend};

/// A room after one tick, and what has happened since the frame before.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ReplayFrame {
    pub tick: Tick,
    pub(super) run: Vec<RunRow>,
    pub(super) letters: Vec<LetterRow>,
    pub(super) ships: Vec<ShipRow>,
    pub(super) holdings: Vec<HoldingRow>,
    pub(super) enemies: Vec<EnemyRow>,
    pub(super) objects: Vec<ObjectRow>,
    pub(super) events: Vec<EventRow>,
}

macro_rules! rows {
    ($($(#[$doc:meta])* $name:ident, at most $most:expr, { $($(#[$note:meta])* $cell:ident: $trend:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(super) struct $name {
            pub id: i32,
            $($(#[$note])* pub $cell: i32,)*
        }

        impl Row for $name {
            const TRENDS: &[Trend] = &[Trend::Steady, $(Trend::$trend),*];
            const MAX: usize = $most;

            fn put_cells(&self, cells: &mut Vec<i32>) {
                cells.extend_from_slice(&[self.id, $(self.$cell),*]);
            }

            fn from_cells(cells: &[i32]) -> Self {
                let &[id, $($cell),*] = cells else { return Self::default() };
                Self { id, $($cell),* }
            }
        }
    )*};
}

rows! {
    RunRow, at most 1, {
        /// 0 while fighting, 1 after a defeat, 2 after a victory.
        outcome: Steady,
        /// The tick at which the fight begins, or the results end.
        phase_tick: Steady,
        /// Its kind, plus one. 0 where there are no levels.
        level: Steady,
        level_began: Steady,
        /// A deadline.
        cinematic: Falling,
        level_ups: Steady,
        xp: Steady,
        boss_hp: Steady,
        boss_hp_max: Steady,
        sharers: Steady,
        anchors: Steady,
        /// Both in thousandths.
        level_speed: Steady,
        slow_motion: Steady,
        /// These three are kinds plus one, or zero.
        boss: Steady,
        sector: Steady,
        event: Steady,
        event_began: Steady,
        event_x: Steady,
        event_y: Steady,
        event_held: Rising,
        /// 0 while it runs, 1 if it was lost, 2 if won.
        event_result: Steady,
        event_ended: Steady,
        /// The plan of the arena. With a `half_size` of zero it is the header's.
        arena_seed: Steady,
        half_size: Steady,
        rocks: Steady,
        least_radius: Steady,
        most_radius: Steady,
    }
    /// One character of a pilot's name. The id is 256 × seat + its place in the name.
    LetterRow, at most 1024, {
        code_point: Steady,
    }
    /// The id is the seat. Timers count the ticks that are left.
    ShipRow, at most 32, {
        x: Moving,
        y: Moving,
        velocity_x: Steady,
        velocity_y: Steady,
        heading: Steady,
        /// 0 coasting, 1 turning, 2 thrusting.
        drive: Steady,
        class: Steady,
        hp: Steady,
        hp_max: Steady,
        shield: Steady,
        shield_max: Steady,
        /// 0 flying, 1 defying death, 2 wrecked.
        life: Steady,
        defiance_left: Falling,
        tended_for: Rising,
        defiance_tokens: Steady,
        boost_left: Falling,
        boost_cooldown: Falling,
        warp_cooldown: Falling,
        invulnerable_left: Falling,
        star_power_left: Falling,
        kills: Steady,
        streak: Steady,
        streak_left: Falling,
        /// From here on, zero until the run has ended.
        elite_kills: Steady,
        damage_dealt: Steady,
        damage_taken: Steady,
        best_streak: Steady,
        /// A share.
        lowest_hull: Steady,
        defiances_used: Steady,
    }
    /// The id is 256 × seat + its place in the ship's list.
    HoldingRow, at most 2048, {
        /// 0 a weapon, 1 an artifact, 2 an upgrade.
        family: Steady,
        kind: Steady,
        level: Steady,
    }
    EnemyRow, at most 1 << 17, {
        x: Moving,
        y: Moving,
        kind: Steady,
        rank: Steady,
        /// One bit for each kind.
        affixes: Steady,
        radius: Steady,
        hp_max: Steady,
        /// Both are shares of `hp_max`.
        hp: Steady,
        shield: Steady,
        is_dead: Steady,
        /// The deadline for arriving, or for dying.
        fading: Falling,
        phase: Steady,
        /// These three are zero between attacks.
        phase_ends: Falling,
        aim: Steady,
        attack: Steady,
        /// Three deadlines.
        stunned: Falling,
        immune: Falling,
        shredded: Falling,
        shred_stacks: Steady,
        /// Where it steers, whatever pushes it: from 1, in 32nds of a turn. 0 if it stands or attacks.
        course: Steady,
        /// A deadline.
        cracked: Falling,
    }
    /// Anything else that was there at some tick since the frame before.
    ObjectRow, at most 1 << 16, {
        /// Where it was `age` ticks ago. While it flies straight, none of these needs telling again.
        x: Steady,
        y: Steady,
        age: Rising,
        velocity_x: Steady,
        velocity_y: Steady,
        /// For how many ticks after the frame before it was not there yet.
        late_by: Falling,
        /// How many ticks before this frame it was last there.
        gone_for: Steady,
        /// A deadline.
        expires: Falling,
        /// See `objects`, which also says what the rest mean for each role.
        role: Steady,
        kind: Steady,
        ship: Steady,
        amount: Steady,
        /// A deadline.
        armed: Falling,
    }
    /// Numbered from 0 in each frame. `events` says which cells each kind uses.
    EventRow, at most 4096, {
        event: Steady,
        /// Ticks before this frame.
        ago: Steady,
        ship: Steady,
        enemy: Steady,
        /// A tag, a kind or an angle.
        detail: Steady,
        amount: Steady,
        x: Steady,
        y: Steady,
        /// From that place to a second one.
        reach_x: Steady,
        reach_y: Steady,
    }
}
