//! Effects that no event announces, and that are found by comparing one picture with the next.

use std::collections::BTreeMap;
use std::mem;

use hitstop_protocol::state::{Enemy, Rank, Role, Ship, Vitals};
use hitstop_protocol::{Drive, EnemyId, SectorKind, ShipId};
use hitstop_sim::content::EnemyRole;

use super::debris::Spray;
use super::shake::Jolt;
use super::ship_sparks::ShipSparks;
use super::{BossDeath, Effects, Fade, NumberKind, Shape};
use crate::paint::{Design, palette};
use crate::view::facing::{enemy_facing, ship_facing};
use crate::view::looks::WeaponLook;
use crate::view::room::RoomScene;

/// A longer step of the sim's time is a wrap or a new room.
const MAX_STEP_SECONDS: f32 = 0.25;
/// As a share of the hull. Less is regeneration, or the correction of a small predicted hit.
const MIN_MENDING: f32 = 0.15;
const JUMP_SECONDS: f32 = 0.9;
const BOOST_POWER: f32 = 2.0;
const RETURN_RADIUS: f32 = 190.0;
/// The limit on elites and bosses followed. They are compared in pairs, and a server can send any number.
const MAX_NOTABLES: usize = 256;

/// What the last picture held.
#[derive(Default)]
pub(super) struct PictureDiff {
    /// The wall time since the last picture.
    pub wall_seconds: f32,
    animation_seconds: f32,
    sector: Option<SectorKind>,
    has_boss: bool,
    vitals: BTreeMap<ShipId, Vitals>,
    /// Elites and bosses. A signal names an enemy without saying that it is one.
    pub notables: BTreeMap<EnemyId, Enemy>,
}

impl Effects {
    /// Call this with each new picture, before the events that came with it.
    pub fn follow(&mut self, room: &RoomScene) {
        self.glide.follow(room.focus(), mem::take(&mut self.watch.wall_seconds));
        let now = room.animation_seconds();
        let step = now - mem::replace(&mut self.watch.animation_seconds, now);
        self.follow_engines(room, step.clamp(0.0, MAX_STEP_SECONDS));

        let vitals = room.scene.ships.iter().map(|ship| (ship.id, ship.vitals)).collect();
        let before = mem::replace(&mut self.watch.vitals, vitals);
        for ship in room.scene.ships.iter().filter(|_| room.scene.run.is_fighting(room.scene.tick))
        {
            if let Some(before) = before.get(&ship.id) {
                self.follow_vitals(ship, before);
                let mended = ship.vitals.hp - before.hp;
                if ship.id == room.own_id && mended >= MIN_MENDING * ship.build.hp_max {
                    self.numbers.count(
                        NumberKind::HullGained,
                        mended,
                        ship.flight.position,
                        &mut self.dice,
                    );
                }
            }
        }
        self.follow_notables(room);
        self.follow_run(room);
    }

    /// The jump to a sector, and a boss's entrance.
    fn follow_run(&mut self, room: &RoomScene) {
        let run = &room.scene.run;
        let is_new_level = run.level.is_some_and(|it| room.seconds_to(it.began) > -1.0);
        if mem::replace(&mut self.watch.sector, run.sector) != run.sector
            && is_new_level
            && self.flash_gate.admit(self.comfort.flashing)
        {
            self.whiteout = Fade::over(JUMP_SECONDS);
        }
        let has_boss = run.boss.sharers > 0;
        if !mem::replace(&mut self.watch.has_boss, has_boss) && has_boss && is_new_level {
            self.shake.jolt(Jolt::SLAM);
            for body in room.scene.enemies.iter().filter(|it| room.role_of(it) == EnemyRole::Sharer)
            {
                let color = Design::of_enemy(&room.content[body.species.kind]).color;
                for (radii, seconds) in [(3.0, 2.2), (6.0, 1.6), (10.0, 1.0)] {
                    let ring = Shape::Ring {
                        centre: body.body.position,
                        radius: radii * body.species.radius,
                    };
                    self.highlights.light(ring, color, seconds);
                }
            }
        }
    }

    fn follow_engines(&mut self, room: &RoomScene, sim_seconds: f32) {
        self.ship_trails.advance(sim_seconds);
        for ship in room.scene.ships.iter().filter(|ship| ship.vitals.is_flying()) {
            let power = match ship.controls.drive {
                _ if ship.flight.boost_left > 0 => BOOST_POWER,
                Drive::Fly(_) => 1.0,
                Drive::Face(_) | Drive::Coast => 0.0,
            };
            self.ship_trails.extend(ship.id, ship.flight.position, ship_facing(ship, room), power);
        }
        self.missile_trails.advance(sim_seconds);
        for object in room.objects() {
            if let Role::Shot(shot) = &object.role
                && WeaponLook::of(&room.content[shot.weapon]).smokes()
            {
                let (path, maker) = (&object.path, (object.id, shot.ship, shot.weapon));
                let facing = path.velocity.normalize_or_zero();
                self.missile_trails.extend(maker, path.position, facing, 1.0);
            }
        }
    }

    fn follow_vitals(&mut self, ship: &Ship, before: &Vitals) {
        let (now, centre, seat) = (&ship.vitals, ship.flight.position, palette::seat(ship.id));
        match (before.is_flying(), now.is_flying()) {
            (true, false) => {
                self.debris.spray(&Spray::EMBERS, 30, centre, seat, &mut self.dice);
                self.highlights.light(Shape::Ring { centre, radius: 130.0 }, palette::DANGER, 0.5);
            }
            (false, true) => {
                self.ship_sparks(ShipSparks::Revive, centre);
                let ring = Shape::Ring { centre, radius: RETURN_RADIUS };
                self.highlights.light(ring, palette::DEFIANCE, 0.7);
            }
            _ if before.shield <= 0.0 && now.shield > 0.0 => self.shield_returns.start(ship.id, ()),
            _ => {}
        }
        if before.star_power_left == 0 && now.star_power_left > 0 {
            self.ship_sparks(ShipSparks::Invulnerable, centre);
        }
    }

    /// When a boss changes phase, its old body is shown breaking up.
    fn follow_notables(&mut self, room: &RoomScene) {
        let is_notable = |enemy: &&Enemy| {
            enemy.species.rank != Rank::Common || room.role_of(enemy) != EnemyRole::Ordinary
        };
        let notables = room.scene.enemies.iter().filter(is_notable).take(MAX_NOTABLES);
        let notables = notables.map(|enemy| (enemy.id, enemy.clone())).collect();
        for (id, gone) in mem::replace(&mut self.watch.notables, notables) {
            if let Some(spec) = room.content.enemies.get(usize::from(gone.species.kind.0))
                && let Some(next) = spec.becomes.as_ref()
                && !self.watch.notables.contains_key(&id)
                && (self.watch.notables.values())
                    .any(|it| room.content[it.species.kind].name == next.enemy)
            {
                let (position, facing) = (gone.body.position, enemy_facing(&gone, &room.scene));
                self.shatter(BossDeath::new(Design::of_enemy(spec), position, facing, spec.radius));
            }
        }
    }
}
