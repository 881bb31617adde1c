//! What happened in a client's view on the server, and which of it the client showed.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_predict::ClientEvent;
use hitstop_protocol::{EnemyId, ShipId, Signal, distance_from_view};
use hitstop_sim::{Cue, TickOutcome};

use crate::positions::Positions;
use crate::truth::Truth;

/// An effect counts if the client's picture was this many ticks from the event when it was shown.
const IN_TIME: RangeInclusive<i32> = -12..=60;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    Kill(EnemyId),
    Ram(ShipId, EnemyId),
    Warp(ShipId),
    Freeze(ShipId),
}

impl Deed {
    fn of_signal(signal: &Signal) -> Option<Deed> {
        match *signal {
            Signal::EnemyKill { enemy, .. }
            | Signal::BossBodyKill { enemy, .. }
            | Signal::BossAnchorDestroyed { enemy, .. } => Some(Deed::Kill(enemy)),
            Signal::TboneHit { ship, enemy, .. } => Some(Deed::Ram(ship, enemy)),
            _ => None,
        }
    }
}

/// A deed on the server. It is in view if either place is.
pub(crate) struct Sight {
    tick: Tick,
    deed: Deed,
    places: [Vec2; 2],
}

impl Sight {
    pub fn all_in(outcome: &TickOutcome, positions: &Positions) -> Vec<Sight> {
        let locate = |deed| {
            let thing = match deed {
                Deed::Kill(enemy) => {
                    let place = positions.enemies.binary_search_by_key(&enemy.0, |it| it.id);
                    &positions.enemies[place.ok()?]
                }
                Deed::Ram(ship, _) | Deed::Warp(ship) | Deed::Freeze(ship) => {
                    positions.ship(ship)?
                }
            };
            Some((deed, [thing.position; 2]))
        };
        let warps = outcome.cues.iter().filter_map(|cue| match *cue {
            Cue::Warp { ship, from, to } => Some((Deed::Warp(ship), [from, to])),
            _ => None,
        });
        let freezes = outcome.freezes.iter().map(|freeze| Deed::Freeze(freeze.ship));
        let deeds = outcome.signals.iter().filter_map(Deed::of_signal).chain(freezes);
        let placed = deeds.filter_map(locate).chain(warps);
        placed.map(|(deed, places)| Sight { tick: positions.tick, deed, places }).collect()
    }
}

/// One client's, on its present connection.
#[derive(Default)]
pub(crate) struct Sights {
    /// How many of the server's have been looked at.
    judged: usize,
    owed: Vec<(Deed, Tick)>,
    shown: HashMap<Deed, Vec<Tick>>,
    freezes_in_view: HashSet<(Tick, ShipId)>,
}

impl Sights {
    /// Looks at the server's newest, from the view of this ship. `None` is a client that is not in the game.
    pub fn follow(&mut self, truth: &Truth, viewed: Option<ShipId>) {
        for sight in &truth.sights[std::mem::replace(&mut self.judged, truth.sights.len())..] {
            let centre = viewed.and_then(|ship| truth.at(sight.tick)?.ship(ship));
            let is_seen =
                |place| centre.is_some_and(|it| distance_from_view(it.position, place) == 0.0);
            match sight.deed {
                _ if !sight.places.into_iter().any(is_seen) => {}
                Deed::Freeze(ship) => drop(self.freezes_in_view.insert((sight.tick, ship))),
                deed => self.owed.push((deed, sight.tick)),
            }
        }
    }

    /// `tick` is that of the client's picture.
    pub fn hear(&mut self, event: &ClientEvent, tick: Tick) {
        let deed = match *event {
            ClientEvent::Effect(signal) => Deed::of_signal(&signal),
            ClientEvent::Cue(Cue::Warp { ship, .. }) => Some(Deed::Warp(ship)),
            _ => None,
        };
        deed.into_iter().for_each(|deed| self.shown.entry(deed).or_default().push(tick));
    }

    pub fn had_in_view(&self, tick: Tick, ship: ShipId) -> bool {
        self.freezes_in_view.contains(&(tick, ship))
    }

    /// How many kills, rams and warps were in view, and how many of those were never shown.
    pub fn tally(&self) -> (usize, usize) {
        let mut shown = self.shown.clone();
        let was_missed = |&&(deed, tick): &&(Deed, Tick)| {
            let Some(ticks) = shown.get_mut(&deed) else { return true };
            let matched = ticks.iter().position(|shown| IN_TIME.contains(&shown.since(tick)));
            matched.map(|index| ticks.remove(index)).is_none()
        };
        (self.owed.len(), self.owed.iter().filter(was_missed).count())
    }
}
