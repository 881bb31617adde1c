use std::collections::HashMap;

use hitstop_clock::{MATCH_WINDOW, Tick};
use hitstop_protocol::InputMessage;

use super::likeness::Likeness;

/// Like effects that were played for one tick.
struct PlayedBatch {
    tick: Tick,
    count: u32,
    /// How many of them the prediction has produced since it was last rewound.
    reproduced: u32,
}

/// The effects that were played from prediction, and are not yet confirmed.
#[derive(Default)]
pub(super) struct Played(HashMap<Likeness, Vec<PlayedBatch>>);

fn nearest(
    batches: &mut [PlayedBatch],
    likeness: Likeness,
    tick: Tick,
    is_open: fn(&PlayedBatch) -> bool,
) -> Option<&mut PlayedBatch> {
    // An enemy that was shown dying must not burst again if it turns out to have died earlier.
    let earliest = if matches!(likeness, Likeness::Kill(..)) { i32::MIN } else { -MATCH_WINDOW };
    let fits =
        |batch: &&mut PlayedBatch| (earliest..=MATCH_WINDOW).contains(&tick.since(batch.tick));
    let open = batches.iter_mut().filter(|batch| is_open(batch) && fits(batch));
    open.min_by_key(|batch| tick.since(batch.tick).unsigned_abs())
}

impl Played {
    pub fn rewind(&mut self) {
        self.0.values_mut().flatten().for_each(|batch| batch.reproduced = 0);
    }

    /// Whether to play a predicted effect. A correction can move one that was played onto another tick.
    pub fn predict(&mut self, likeness: Likeness, tick: Tick, can_play: bool) -> bool {
        let batches = self.0.entry(likeness).or_default();
        if let Some(batch) = nearest(batches, likeness, tick, |it| it.reproduced < it.count) {
            batch.reproduced += 1;
            return false;
        }
        match batches.iter_mut().find(|batch| batch.tick == tick) {
            _ if !can_play => {}
            Some(batch) => {
                (batch.count, batch.reproduced) = (batch.count + 1, batch.reproduced + 1)
            }
            None => batches.push(PlayedBatch { tick, count: 1, reproduced: 1 }),
        }
        can_play
    }

    /// Whether to play a confirmed effect.
    pub fn confirm(&mut self, likeness: Likeness, tick: Tick) -> bool {
        let batches = self.0.get_mut(&likeness);
        let Some(batch) = batches.and_then(|it| nearest(it, likeness, tick, |it| it.count > 0))
        else {
            return true;
        };
        (batch.count, batch.reproduced) = (batch.count - 1, batch.reproduced.saturating_sub(1));
        false
    }

    pub fn forget_before(&mut self, confirmed: Tick) {
        let matchable = -(InputMessage::MAX_TICKS as i32)..MATCH_WINDOW;
        self.0.retain(|_, batches| {
            batches.retain(|batch| {
                batch.count > 0 && matchable.contains(&confirmed.since(batch.tick))
            });
            !batches.is_empty()
        });
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::{ShipId, Signal};

    use super::*;

    #[test]
    fn an_event_plays_once_whether_or_not_it_was_predicted() {
        let likeness = Likeness::of_signal(&Signal::ShieldBreak { ship: ShipId(0) });
        let mut played = Played::default();
        assert!(played.predict(likeness, Tick(10), true));
        played.rewind();
        assert!(!played.predict(likeness, Tick(11), true), "a correction moved it");
        assert!(played.predict(likeness, Tick(12), true), "a second event");
        assert!(!played.predict(likeness, Tick(12), false), "a third, found in hindsight");
        let confirmed = [11, 12, 12].map(|tick| played.confirm(likeness, Tick(tick)));
        assert_eq!(confirmed, [false, false, true]);
    }
}
