//! What happened in a client's view on the server, and which of it the client showed.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_predict::ClientEvent;
use hitstop_protocol::{EnemyId, ShipId, Signal, distance_from_view};
use hitstop_sim::{Cue, TickOutcome};

use crate::measure::positions::Positions;
use crate::measure::truth::Truth;

/// An effect counts if the client's picture was this many ticks from the event when it was shown.
const IN_TIME: RangeInclusive<i32> = -12..=60;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Occurrence {
    Kill(EnemyId),
    Ram(ShipId, EnemyId),
    Warp(ShipId),
    Freeze(ShipId),
}

impl Occurrence {
    fn of_signal(signal: &Signal) -> Option<Occurrence> {
        match *signal {
            Signal::EnemyKill { enemy, .. }
            | Signal::BossBodyKill { enemy, .. }
            | Signal::BossAnchorDestroyed { enemy, .. } => Some(Occurrence::Kill(enemy)),
            Signal::TboneHit { ship, enemy, .. } => Some(Occurrence::Ram(ship, enemy)),
            _ => None,
        }
    }
}

/// An event on the server. It is in view if either of its places is.
pub(crate) struct Sight {
    tick: Tick,
    occurrence: Occurrence,
    places: [Vec2; 2],
}

impl Sight {
    pub fn all_in(outcome: &TickOutcome, positions: &Positions) -> Vec<Sight> {
        let locate = |occurrence| {
            let thing = match occurrence {
                Occurrence::Kill(enemy) => {
                    let place = positions.enemies.binary_search_by_key(&enemy.0, |it| it.id);
                    &positions.enemies[place.ok()?]
                }
                Occurrence::Ram(ship, _) | Occurrence::Warp(ship) | Occurrence::Freeze(ship) => {
                    positions.ship(ship)?
                }
            };
            Some((occurrence, [thing.position; 2]))
        };
        let warps = outcome.cues.iter().filter_map(|cue| match *cue {
            Cue::Warp { ship, from, to } => Some((Occurrence::Warp(ship), [from, to])),
            _ => None,
        });
        let freezes = outcome.freezes.iter().map(|freeze| Occurrence::Freeze(freeze.ship));
        let occurrences = outcome.signals.iter().filter_map(Occurrence::of_signal).chain(freezes);
        let placed = occurrences.filter_map(locate).chain(warps);
        placed
            .map(|(occurrence, places)| Sight { tick: positions.tick, occurrence, places })
            .collect()
    }
}

/// The events in one client's view, on its present connection.
#[derive(Default)]
pub(crate) struct Sights {
    /// How many of the server's have been looked at.
    judged: usize,
    owed: Vec<(Occurrence, Tick)>,
    shown: HashMap<Occurrence, Vec<Tick>>,
    freezes_in_view: HashSet<(Tick, ShipId)>,
}

impl Sights {
    /// Looks at the server's newest, from the view of this ship. `None` is a client that is not in the game.
    pub fn follow(&mut self, truth: &Truth, viewed: Option<ShipId>) {
        for sight in &truth.sights[std::mem::replace(&mut self.judged, truth.sights.len())..] {
            let centre = viewed.and_then(|ship| truth.at(sight.tick)?.ship(ship));
            let is_seen =
                |place| centre.is_some_and(|it| distance_from_view(it.position, place) == 0.0);
            match sight.occurrence {
                _ if !sight.places.into_iter().any(is_seen) => {}
                Occurrence::Freeze(ship) => drop(self.freezes_in_view.insert((sight.tick, ship))),
                occurrence => self.owed.push((occurrence, sight.tick)),
            }
        }
    }

    /// `tick` is that of the client's picture.
    pub fn hear(&mut self, event: &ClientEvent, tick: Tick) {
        let occurrence = match *event {
            ClientEvent::Effect(signal) => Occurrence::of_signal(&signal),
            ClientEvent::Cue(Cue::Warp { ship, .. }) => Some(Occurrence::Warp(ship)),
            _ => None,
        };
        occurrence
            .into_iter()
            .for_each(|occurrence| self.shown.entry(occurrence).or_default().push(tick));
    }

    pub fn had_in_view(&self, tick: Tick, ship: ShipId) -> bool {
        self.freezes_in_view.contains(&(tick, ship))
    }

    /// How many kills, rams and warps were in view, and how many of those were never shown.
    pub fn tally(&self) -> (usize, usize) {
        let mut shown = self.shown.clone();
        let was_missed = |&&(occurrence, tick): &&(Occurrence, Tick)| {
            let Some(ticks) = shown.get_mut(&occurrence) else { return true };
            let matched = ticks.iter().position(|shown| IN_TIME.contains(&shown.since(tick)));
            matched.map(|index| ticks.remove(index)).is_none()
        };
        (self.owed.len(), self.owed.iter().filter(was_missed).count())
    }
}
