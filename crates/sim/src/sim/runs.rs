//! Setting up a run, starting it, and saying how far it has come.

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{
    ArenaPlan, Flight, LevelProgress, Run, RunPhase, RunPlan, RunPoint, Ship,
};
use hitstop_protocol::{EnemyId, ObjectId, ShipClass, ShipId};

use crate::modes::run::{self, Director};
use crate::rewind::Family;
use crate::setting::Setting;
use crate::{DangerRule, Sim, Terrain, ships};

impl Sim {
    /// Clears away all but the ships, which go to the middle, and sets up a run that waits at `point`
    /// for [`Sim::start`].
    pub fn prepare(&mut self, plan: RunPlan, point: RunPoint) {
        let RunPoint { lap, sector, level_ups, xp, bosses_fallen, .. } = point;
        let (setting, seats) = (self.world.resource::<Setting>(), self.run().seats);
        let mut run =
            Run { plan, seats, lap, sector, level_ups, xp, bosses_fallen, ..Run::default() };
        let shape = sector.map_or(Terrain::USUAL, |it| setting[it].arena.plan());
        let seed = point.arena_seed.unwrap_or(plan.seed as u32);
        run.arena = setting.rules.arena.then_some(ArenaPlan { seed, ..shape });
        run.level = setting.mode.has_levels.then(|| {
            let drawn = setting.new_level(&run, point.level, self.tick());
            LevelProgress { boss: drawn.boss.map(|it| point.boss.unwrap_or(it)), ..drawn }
        });
        let mut director = Director::default();
        (director.events_seen, director.sectors_seen) = (point.events_seen, point.sectors_seen);
        (*self.world.resource_mut(), *self.world.resource_mut()) = (run, director);

        let mut leftovers =
            self.world.query_filtered::<Entity, Or<(With<EnemyId>, With<ObjectId>)>>();
        for entity in leftovers.iter(&self.world).collect::<Vec<_>>() {
            self.world.despawn(entity);
        }
        for mut flight in self.world.query::<&mut Flight>().iter_mut(&mut self.world) {
            (flight.position, flight.velocity) = (Vec2::ZERO, Vec2::ZERO);
        }
        self.follow_arena();
    }

    /// Begins the run, with `from` as its first tick.
    pub fn start(&mut self, from: Tick) {
        let (setting, run) = (self.world.resource::<Setting>(), self.run());
        let first = || setting.mode.has_levels.then(|| setting.new_level(&run, 0, from));
        let level = run.level.map(|it| LevelProgress { began: from, ..it }).or_else(first);
        *self.world.resource_mut() = Run { phase: RunPhase::Fighting { from }, level, ..run };
    }

    /// Moves a run that has just been started on to the level at `index`, with the level-ups that it
    /// would have there. Each ship has its first offer at once.
    pub(crate) fn skip_to_level(&mut self, index: u8) {
        let level_ups = run::usual_level_ups(self.content(), index);
        let (setting, run) = (self.world.resource::<Setting>(), self.run());
        let level = run.level.map(|level| setting.new_level(&run, index, level.began));
        *self.world.resource_mut() = Run { level_ups, level, ..run };
        for mut ship in self.scene().ships {
            ships::offer_next(self.world.resource(), &self.run(), ship.id, &mut ship.build);
            self.put_ship(ship);
        }
    }

    pub(crate) fn lose(&mut self) {
        let mut run = self.run();
        run::end(self.content(), &mut run, self.tick(), false);
        *self.world.resource_mut() = run;
    }

    /// What [`Sim::prepare`] needs to begin the present level again.
    pub fn run_point(&self) -> RunPoint {
        let (run, director) = (self.run(), self.world.resource::<Director>());
        RunPoint {
            level: run.progress().index,
            lap: run.lap,
            boss: run.progress().boss,
            sector: run.sector,
            arena_seed: run.arena.map(|it| it.seed),
            level_ups: run.level_ups,
            xp: run.xp,
            bosses_fallen: run.bosses_fallen,
            events_seen: director.events_seen,
            sectors_seen: director.sectors_seen,
        }
    }

    /// A ship for one who joins now. It is owed the squad's level-ups, but no reward of a fallen boss.
    pub fn newcomer(&self, id: ShipId, class: ShipClass) -> Ship {
        let (content, run) = (self.content(), self.run());
        let mut ship = ships::new_ship(content, id, class, self.entry_point(id));
        let picks = &mut ship.build.picks;
        (picks.boss_boxes, picks.boss_repairs) = (run.bosses_fallen, run.bosses_fallen);
        if DangerRule::LastLife.holds_in(&run) {
            ship.vitals.defiance_tokens = 0;
        }
        ship
    }

    /// Where a ship that joins now should appear: beside a teammate, if one is flying.
    pub fn entry_point(&self, ship: ShipId) -> Vec2 {
        let mut beside = None;
        Ship::each(&self.world, |teammate| {
            beside = beside.or(teammate.vitals.is_flying().then_some(teammate.flight.position));
        });
        ships::berth(self.terrain(), ship, beside.unwrap_or_default())
    }
}
