use std::collections::HashMap;

use hitstop_clock::{MATCH_WINDOW, Tick};
use hitstop_protocol::{EnemyId, InputMessage, ShipId, Signal, TimedSignal};

/// Long enough for a signal that repeats until acknowledged to arrive.
const REMEMBERED_TICKS: i32 = 120;

/// What makes two signals the same event, when their numbers and ticks may differ a little.
type Likeness = (&'static str, ShipId, Option<EnemyId>);

fn likeness(signal: &Signal) -> Likeness {
    (signal.name(), signal.ship(), signal.enemy())
}

/// Lets a predicted event and its confirmation play one effect between them.
#[derive(Default)]
pub(crate) struct Effects {
    /// The ticks of the effects played from prediction and not yet confirmed.
    unconfirmed: HashMap<Likeness, Vec<Tick>>,
}

impl Effects {
    /// Whether to play a predicted signal. A correction can move an event onto a new tick.
    pub fn predict(&mut self, tick: Tick, signal: &Signal) -> bool {
        let played = self.unconfirmed.entry(likeness(signal)).or_default();
        let is_new = !played.iter().any(|&other| is_near(tick, other));
        if is_new {
            played.push(tick);
        }
        is_new
    }

    /// Whether to play a signal from the server.
    pub fn confirm(&mut self, timed: &TimedSignal) -> bool {
        let Some(played) = self.unconfirmed.get_mut(&likeness(&timed.signal)) else { return true };
        let matched = played.iter().position(|&tick| is_near(tick, timed.tick));
        matched.map(|index| played.remove(index)).is_none()
    }

    pub fn forget_before(&mut self, confirmed: Tick) {
        self.unconfirmed.retain(|_, played| {
            let recent = -(InputMessage::MOST_TICKS as i32)..REMEMBERED_TICKS;
            played.retain(|&tick| recent.contains(&confirmed.since(tick)));
            !played.is_empty()
        });
    }
}

fn is_near(a: Tick, b: Tick) -> bool {
    (-MATCH_WINDOW..=MATCH_WINDOW).contains(&a.since(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_plays_once_whether_or_not_it_was_predicted() {
        let signal = Signal::ShieldBreak { ship: ShipId(0) };
        let mut effects = Effects::default();
        assert!(effects.predict(Tick(10), &signal));
        assert!(!effects.predict(Tick(11), &signal), "a correction moved it");
        assert!(!effects.confirm(&TimedSignal { tick: Tick(12), signal }));
        assert!(effects.confirm(&TimedSignal { tick: Tick(13), signal }), "a second event");
    }
}
