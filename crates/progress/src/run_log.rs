//! Follows a run tick by tick. None of this is in the sim, since no rule depends on it.

use hitstop_protocol::state::{Choice, Run, RunPhase, Ship};
use hitstop_protocol::{
    DamageOutcome, DamageSource, HitKind, Name, RunId, RunMode, RunOptions, ShipId, Signal,
    TICKS_PER_SECOND,
};
use hitstop_sim::{Content, Cue, Sim};

use crate::met::note;
use crate::{Checkpoint, Day, Document, PilotStats, PlayerKey, RunOutcome, SavedPilot};

const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The most sectors that a checkpoint lists. Only a very long endless run has more.
const MAX_ROUTE: usize = 64;

struct PilotLog {
    saved: SavedPilot,
    /// `None` for one who has left, or has yet to come back to a resumed run.
    seat: Option<ShipId>,
    /// Since `saved` was last brought up to date.
    damage: Vec<(HitKind, f64)>,
}

pub struct RunLog {
    /// Without its pilots.
    head: Checkpoint,
    /// The longest seated first.
    pilots: Vec<PilotLog>,
    next_number: u32,
    /// As the last tick left it. `None` before the first.
    last: Option<Run>,
}

impl RunLog {
    /// For a new run. A daily one takes its seed from `today`.
    pub fn new(run: RunId, seed: u64, options: RunOptions, today: Day) -> RunLog {
        let day = Some(today).filter(|_| options.mode == RunMode::Daily);
        let (format, seed) = (Checkpoint::FORMAT, day.map_or(seed, Day::seed));
        RunLog::of(Checkpoint { format, run, seed, options, day, ..Checkpoint::default() })
    }

    pub fn resume(checkpoint: Checkpoint) -> RunLog {
        let times_resumed = checkpoint.times_resumed.saturating_add(1);
        RunLog::of(Checkpoint { times_resumed, ..checkpoint })
    }

    pub(crate) fn of(mut head: Checkpoint) -> RunLog {
        let absent = |saved| PilotLog { saved, seat: None, damage: Vec::new() };
        let pilots: Vec<_> = head.pilots.drain(..).map(absent).collect();
        let next_number = pilots.iter().map(|it| it.saved.number.wrapping_add(1)).max();
        RunLog { head, pilots, next_number: next_number.unwrap_or(0), last: None }
    }

    /// The run as its last checkpoint had it, without the pilots.
    pub fn head(&self) -> &Checkpoint {
        &self.head
    }

    pub fn set_options(&mut self, options: RunOptions) {
        self.head.options = options;
    }

    pub fn number_of(&self, seat: ShipId) -> Option<u32> {
        self.pilots.iter().find(|it| it.seat == Some(seat)).map(|it| it.saved.number)
    }

    /// Seats a pilot, who is a wingman if they have no key. Returns what the run has of them from before.
    pub fn enter(
        &mut self,
        seat: ShipId,
        key: Option<PlayerKey>,
        name: &Name,
    ) -> Option<&SavedPilot> {
        if self.number_of(seat).is_some() {
            return None;
        }
        let (hash, slot) = (key.map(|it| it.hash_in(self.head.run)), key.map_or(0, |it| it.slot));
        let theirs = |it: &PilotLog| it.seat.is_none() && it.saved.key_hash == hash;
        let known = (self.pilots.iter().position(|it| theirs(it) && it.saved.slot == slot))
            .or_else(|| self.pilots.iter().position(theirs));
        let index = known.unwrap_or_else(|| self.add_pilot(name));
        let pilot = &mut self.pilots[index];
        (pilot.seat, pilot.saved.name) = (Some(seat), name.clone());
        (pilot.saved.key_hash, pilot.saved.slot) = (hash, slot);
        known.map(|_| &pilot.saved)
    }

    /// Seats a pilot by the number that their room gave them. The run need not know of them yet.
    pub(crate) fn seat(&mut self, number: u32, seat: ShipId) {
        let known = self.pilots.iter().position(|it| it.saved.number == number);
        let index =
            known.unwrap_or_else(|| self.add_pilot(&"Pilot".parse().expect("a plain name")));
        let pilot = &mut self.pilots[index];
        (pilot.saved.number, pilot.seat) = (number, Some(seat));
    }

    fn add_pilot(&mut self, name: &Name) -> usize {
        if self.pilots.len() >= Checkpoint::MAX_PILOTS {
            let absent = (0..).zip(&self.pilots).filter(|(_, it)| it.seat.is_none());
            let briefest = absent.min_by_key(|(_, it)| it.saved.stats.seconds as u64);
            briefest
                .map(|(index, _)| index)
                .into_iter()
                .for_each(|index| drop(self.pilots.remove(index)));
        }
        while self.pilots.iter().any(|it| it.saved.number == self.next_number) {
            self.next_number = self.next_number.wrapping_add(1);
        }
        let saved = SavedPilot::new(self.next_number, name.clone());
        self.next_number = self.next_number.wrapping_add(1);
        self.pilots.push(PilotLog { saved, seat: None, damage: Vec::new() });
        self.pilots.len() - 1
    }

    /// Keeps this ship for its pilot, who gives up the seat.
    pub fn leave(&mut self, content: &Content, ship: &Ship) {
        self.update_pilot(content, ship);
        if let Some(index) = self.pilots.iter().position(|it| it.seat == Some(ship.id)) {
            let pilot = self.pilots.remove(index);
            self.pilots.push(PilotLog { seat: None, ..pilot });
        }
    }

    /// Call this after each tick. Returns whether a checkpoint is due: a level has begun, or the run has
    /// ended.
    pub fn observe(&mut self, sim: &Sim) -> bool {
        let run = sim.run();
        if run.phase == RunPhase::Gathering || self.head.outcome.is_some() {
            return false;
        }
        let Some(last) = self.last.replace(run) else {
            self.note_level(sim);
            return true;
        };
        if last.is_fighting(sim.tick()) {
            self.head.seconds += TICK;
            self.count_own_deeds(sim);
            self.count_squad_deeds(sim, &last);
        }
        let is_new_level = run.progress().began != last.progress().began;
        if is_new_level || matches!(run.phase, RunPhase::Ended { .. }) {
            self.note_level(sim);
            return true;
        }
        false
    }

    fn count_own_deeds(&mut self, sim: &Sim) {
        let (content, outcome, seats) = (sim.content(), sim.outcome(), sim.run().seats);
        for PilotLog { saved, seat, damage } in &mut self.pilots {
            let Some(ship) = seat.filter(|&it| seats.contains(it)) else { continue };
            let stats = &mut saved.stats;
            stats.seconds += TICK;
            add(
                &mut stats.ram_kills,
                outcome.kills.iter().filter(|&&it| it == (ship, HitKind::Ram)).count(),
            );
            add(&mut stats.revives, outcome.revivers.iter().filter(|&&it| it == ship).count());
            let is_pincer = |cue: &&Cue| matches!(cue, Cue::Pincer { ship: by, .. } if *by == ship);
            add(&mut stats.pincers, outcome.cues.iter().filter(is_pincer).count());
            for &(_, kind, amount) in outcome.damage_dealt.iter().filter(|it| it.0 == ship) {
                match damage.iter_mut().find(|it| it.0 == kind) {
                    Some((_, total)) => *total += f64::from(amount),
                    None => damage.push((kind, amount.into())),
                }
            }
            let hits = outcome.damage_records.iter().filter(|it| it.ship == ship);
            for lethal in hits.filter(|it| it.outcome == DamageOutcome::Destroyed) {
                add(&mut stats.times_down, 1);
                saved.killed_by =
                    Some(culprit(content, lethal.hit.source).unwrap_or("hazard").into());
            }
        }
    }

    fn count_squad_deeds(&mut self, sim: &Sim, last: &Run) {
        let (content, outcome, run) = (sim.content(), sim.outcome(), sim.run());
        let met = &mut self.head.met;
        for signal in &outcome.signals {
            if let Signal::EnemyKill { kind, .. } = *signal {
                note(&mut met.enemies, &content[kind].name);
            }
        }
        let culprits =
            outcome.damage_records.iter().filter_map(|it| culprit(content, it.hit.source));
        culprits.for_each(|name| note(&mut met.enemies, name));
        run.event.iter().for_each(|event| note(&mut met.events, &content[event.kind].name));

        let result = |run: &Run| run.event.and_then(|event| event.result);
        let has_won_event =
            result(last).is_none() && result(&run).is_some_and(|(_, is_won)| is_won);
        let fallen = last.progress().boss.filter(|_| run.bosses_fallen > last.bosses_fallen);
        let has_cleared = run.progress().began != last.progress().began
            || !run.plan.is_endless && matches!(run.phase, RunPhase::Ended { victory: true, .. });
        for stats in self.seated_stats() {
            add(&mut stats.events_won, has_won_event.into());
            add(&mut stats.levels_cleared, has_cleared.into());
            add(&mut stats.boss_kills, fallen.is_some().into());
            fallen.iter().for_each(|&boss| note(&mut stats.bosses_killed, &content[boss].name));
        }
        if let Some(sector) =
            run.sector.filter(|_| run.arena != last.arena || run.sector != last.sector)
        {
            self.head.route.push(content[sector].name.as_str().into());
            self.head.route.drain(..self.head.route.len().saturating_sub(MAX_ROUTE));
        }
    }

    fn seated_stats(&mut self) -> impl Iterator<Item = &mut PilotStats> {
        self.pilots.iter_mut().filter(|it| it.seat.is_some()).map(|it| &mut it.saved.stats)
    }

    fn note_level(&mut self, sim: &Sim) {
        let (content, point, head) = (sim.content(), sim.run_point(), &mut self.head);
        head.has_changed_content |= !content.is_built_in();
        head.outcome = match sim.run().phase {
            RunPhase::Ended { victory: true, .. } => Some(RunOutcome::Victory),
            RunPhase::Ended { victory: false, .. } => Some(RunOutcome::Defeat),
            RunPhase::Gathering | RunPhase::Fighting { .. } => None,
        };
        head.level = content.levels[usize::from(point.level)].name.as_str().into();
        (head.level_number, head.lap) = (point.level + 1, point.lap);
        head.boss = point.boss.map(|boss| content[boss].name.as_str().into());
        (head.arena_seed, head.bosses_fallen) = (point.arena_seed, point.bosses_fallen);
        (head.level_ups, head.xp) = (point.level_ups, point.xp);
        head.events_drawn.retain(|name| content.event_named(name).is_none());
        let drawn =
            (0..).zip(&content.events).filter(|(index, _)| point.events_seen >> index & 1 == 1);
        head.events_drawn.extend(drawn.map(|(_, spec)| spec.name.as_str().into()));
        head.met.bosses.extend(head.boss.clone());
        head.met.sectors.extend(head.route.last().cloned());
    }

    /// `ships` are those of the seated pilots, in the fight or held out of it.
    pub fn checkpoint(&mut self, content: &Content, ships: &[Ship]) -> Checkpoint {
        ships.iter().for_each(|ship| self.update_pilot(content, ship));
        let pilots = self.pilots.iter().map(|it| it.saved.clone()).collect();
        Checkpoint { pilots, ..self.head.clone() }
    }

    fn update_pilot(&mut self, content: &Content, ship: &Ship) {
        let Some(pilot) = self.pilots.iter_mut().find(|it| it.seat == Some(ship.id)) else {
            return;
        };
        pilot.saved.update(content, ship);
        let used = pilot.damage.iter().filter_map(|(kind, _)| match *kind {
            HitKind::Weapon(weapon) => Some(Choice::Weapon(weapon)),
            _ => None,
        });
        for choice in ship.build.held().chain(used) {
            match choice {
                Choice::Weapon(_) => note(&mut self.head.met.weapons, content.name_of(choice)),
                Choice::Artifact(_) => note(&mut self.head.met.artifacts, content.name_of(choice)),
                Choice::Upgrade(_) | Choice::Sector(_) => {}
            }
        }
        for (kind, amount) in pilot.damage.drain(..) {
            let total = pilot.saved.damage.entry(content.source_of(kind).into()).or_default();
            *total = total.saturating_add(amount.round() as u64);
        }
    }
}

fn add(count: &mut u32, more: usize) {
    *count = count.saturating_add(more as u32);
}

/// `None` unless an enemy made the hit.
fn culprit(content: &Content, source: DamageSource) -> Option<&str> {
    match source {
        DamageSource::Bullet(kind)
        | DamageSource::Blast(kind)
        | DamageSource::Slam(kind)
        | DamageSource::Zone(kind)
        | DamageSource::Affix(kind) => Some(&content[kind].name),
        DamageSource::Hazard | DamageSource::Script => None,
    }
}
