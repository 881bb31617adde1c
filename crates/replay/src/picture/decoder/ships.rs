//! A ship between two frames. All but its flight is as the frame behind has it.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use hitstop_protocol::state::{Build, Flight, Held, Life, Record, Ship, Tally, Vitals};
use hitstop_protocol::{
    Angle, ArtifactKind, Drive, ShipClass, TICK_SECONDS, UpgradeKind, WeaponKind,
};
use hitstop_sim::new_ship;

use super::{BetweenFrames, find};
use crate::picture::rows::{HoldingRow, ShipRow};
use crate::picture::units::*;

/// A ship that ends up this far from where it was heading has warped or been put there.
const JUMP: f32 = 60.0;

impl BetweenFrames<'_> {
    pub(super) fn ship(&self, row: &ShipRow) -> Option<Ship> {
        let class = ShipClass(self.kind_map.ships.nearest(row.class)?);
        let mut ship = new_ship(&self.kind_map.content, seat(row.id), class, Vec2::ZERO);
        let left = |cell: i32| count::<u16>(cell.saturating_sub(self.since as i32));
        ship.flight = Flight {
            boost_left: left(row.boost_left),
            boost_cooldown: left(row.boost_cooldown),
            warp_cooldown: left(row.warp_cooldown),
            ..self.flight(row)
        };
        ship.controls.drive = match row.drive {
            1 => Drive::Face(ship.flight.heading),
            2 => Drive::Fly(ship.flight.heading),
            _ => Drive::Coast,
        };
        ship.build = Build {
            class,
            hp_max: AMOUNT.value(row.hp_max.max(1)),
            shield_max: AMOUNT.value(row.shield_max),
            ..Build::default()
        };
        for holding in self.behind.holdings.iter().filter(|it| it.id >> 8 == row.id) {
            self.give(&mut ship.build, holding);
        }
        ship.vitals = Vitals {
            hp: AMOUNT.value(row.hp).min(ship.build.hp_max),
            shield: AMOUNT.value(row.shield).min(ship.build.shield_max),
            life: match row.life {
                1 => Life::Defying { left: left(row.defiance_left) },
                2 => Life::Wrecked { tended_for: count(row.tended_for) },
                _ => Life::Flying,
            },
            invulnerable_left: left(row.invulnerable_left),
            star_power_left: left(row.star_power_left),
            defiance_tokens: count(row.defiance_tokens),
            ..Vitals::default()
        };
        let (kills, streak) = (count(row.kills), count(row.streak));
        let streak_left = count(left(row.streak_left).into());
        ship.tally = Tally { kills, streak, streak_left, ..Tally::default() };
        ship.record = Record {
            kills,
            elite_kills: count(row.elite_kills),
            damage_dealt: row.damage_dealt.max(0).into(),
            damage_taken: row.damage_taken.max(0).into(),
            best_streak: count(row.best_streak),
            lowest_hull: SHARE.value(row.lowest_hull).min(1.0),
            defiances_used: count(row.defiances_used),
        };
        Some(ship)
    }

    /// Along a cubic that meets both frames' places and velocities, so that the camera never jerks.
    fn flight(&self, row: &ShipRow) -> Flight {
        let motion = |it: &ShipRow| {
            (SHIP_PLACE.vector(it.x, it.y), REACH.vector(it.velocity_x, it.velocity_y))
        };
        let next = find(&self.ahead.ships, row.id, |it| it.id).unwrap_or(row);
        let ((from, leaving), (to, arriving)) = (motion(row), motion(next));
        let (seconds, share) = (self.span * TICK_SECONDS, self.share());
        let surprise = to - from - (leaving + arriving) * (seconds / 2.0);
        let position = if surprise.length() > JUMP {
            from + leaving * seconds * share
        } else {
            let steered = leaving.lerp(arriving, share / 2.0) * seconds * share;
            from + steered + surprise * share * share * (3.0 - 2.0 * share)
        };
        let [first, last] = [row, next].map(|it| angle(it.heading).radians());
        let turn = (last - first + PI).rem_euclid(TAU) - PI;
        let heading = Angle::from_radians(first + turn * share);
        Flight { position, velocity: leaving.lerp(arriving, share), heading, ..Flight::default() }
    }

    fn give(&self, build: &mut Build, row: &HoldingRow) {
        fn add<BlockKind>(held: &mut Vec<Held<BlockKind>>, kind: Option<BlockKind>, level: i32) {
            let (has_room, level) = (held.len() < Build::MAX_HELD, level.clamp(1, 32) as u8);
            held.extend(kind.filter(|_| has_room).map(|kind| Held { kind, level }));
        }
        let (kind_map, &HoldingRow { family, kind, level, .. }) = (self.kind_map, row);
        match family {
            0 => add(&mut build.weapons, kind_map.weapons.exact(kind).map(WeaponKind), level),
            1 => add(&mut build.artifacts, kind_map.artifacts.exact(kind).map(ArtifactKind), level),
            2 => add(&mut build.upgrades, kind_map.upgrades.exact(kind).map(UpgradeKind), level),
            _ => {}
        }
    }
}
