//! The signals and freezes that a client has heard of, and those that it was owed.

use hitstop_clock::{Scope, Tick, Verdict};
use hitstop_protocol::{Freeze, ShipId, TimedSignal};

use crate::measure::sights::Sights;
use crate::measure::truth::Truth;

/// What a client has heard on its present connection.
pub(crate) struct Heard {
    ship: ShipId,
    /// The tick of its first snapshot.
    pub joined_at: Option<Tick>,
    pub signals: Vec<TimedSignal>,
    pub verdicts: Vec<Verdict<Freeze>>,
    pub sights: Sights,
    /// Whether each earlier connection had all its signals, up to the last that it had.
    was_exact: bool,
}

impl Heard {
    pub fn new(ship: ShipId) -> Heard {
        Heard {
            ship,
            joined_at: None,
            signals: Vec::new(),
            verdicts: Vec::new(),
            sights: Sights::default(),
            was_exact: true,
        }
    }

    pub fn end_connection(&mut self, truth: &Truth) {
        let is_exact = self.owed_signals(truth).take(self.signals.len()).eq(&self.signals);
        *self = Heard { was_exact: self.was_exact && is_exact, ..Heard::new(self.ship) };
        self.sights.follow(truth, None);
    }

    pub fn are_signals_exact(&self, truth: &Truth) -> bool {
        self.was_exact && self.owed_signals(truth).eq(&self.signals)
    }

    pub fn owed_freezes<'a>(&self, truth: &'a Truth) -> impl Iterator<Item = &'a Freeze> {
        let is_to_play = |it: &&Freeze| it.scope == Scope::Room || it.ship == self.ship;
        truth.freezes.iter().filter(is_to_play).filter(|it| self.had_joined_by(it.tick))
    }

    /// One who joins late is owed nothing from before the server had their connection.
    fn owed_signals<'a>(&self, truth: &'a Truth) -> impl Iterator<Item = &'a TimedSignal> {
        let owed = truth.signals.iter().filter(|it| it.signal.audience().is_owed_to(self.ship));
        owed.filter(|it| self.had_joined_by(it.tick) || self.signals.contains(it))
    }

    fn had_joined_by(&self, tick: Tick) -> bool {
        self.joined_at.is_some_and(|joined| tick.is_after(joined))
    }
}
