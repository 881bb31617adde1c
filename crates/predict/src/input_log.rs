use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hitstop_clock::{Tick, WallStamp};
use hitstop_protocol::{Controls, InputAck, InputMessage, Presses, Receipt, Sequence};
use serde::{Deserialize, Serialize};

/// Four seconds of messages: older ones no longer time a round trip.
const MAX_TIMED: usize = 256;
/// A clock that has gone back by fewer ticks soon reaches its entries again.
const SMALL_SETBACK: i32 = 10;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct LoggedInput {
    controls: Controls,
    /// The first message to carry these controls.
    since: Sequence,
}

/// This player's controls for each tick that the server has not yet confirmed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct InputLog {
    /// The tick before the first entry, and its controls.
    base: (Tick, Controls),
    entries: VecDeque<LoggedInput>,
    next_message: Sequence,
    acked: Option<Sequence>,
    /// Whether an entry has been replaced since this was last cleared.
    pub has_changed: bool,
    #[serde(skip)]
    sent: VecDeque<(Sequence, Instant)>,
}

impl InputLog {
    /// Up to `tick`, the controls were at rest.
    pub fn new(tick: Tick) -> InputLog {
        InputLog {
            base: (tick, Controls::default()),
            entries: VecDeque::new(),
            next_message: Sequence::before_wrap(240),
            acked: None,
            has_changed: false,
            sent: VecDeque::new(),
        }
    }

    /// For a log with no entry yet: takes up the counts of an earlier connection.
    pub fn count_on_from(&mut self, presses: Presses) {
        self.base.1.presses = presses;
    }

    /// Past the newest entry its controls are held, as the server would hold them.
    pub fn at(&self, tick: Tick) -> Controls {
        let count = usize::try_from(tick.since(self.base.0)).unwrap_or(0).min(self.entries.len());
        count.checked_sub(1).map_or(self.base.1, |index| self.entries[index].controls)
    }

    /// Sets the controls for `tick`, and for any later ticks already entered. There are
    /// some, because a message holds the controls ahead of the clock.
    pub fn hold_from(&mut self, tick: Tick, controls: Controls) {
        self.extend_to(tick, controls);
        let from = usize::try_from(tick.since(self.base.0 + 1)).unwrap_or(0);
        for entry in self.entries.iter_mut().skip(from).filter(|entry| entry.controls != controls) {
            *entry = LoggedInput { controls, since: self.next_message };
            self.has_changed = true;
        }
    }

    pub fn extend_to(&mut self, tick: Tick, controls: Controls) {
        self.forget_through(tick - InputMessage::MAX_TICKS as i32);
        let count = usize::try_from(tick.since(self.base.0)).unwrap_or(0).max(self.entries.len());
        self.entries.resize(count, LoggedInput { controls, since: self.next_message });
    }

    /// Follows a clock that has jumped back to `tick`. Otherwise nothing would be sent for the ticks
    /// that the server is about to run, until the clock had made up the jump.
    pub fn forget_after(&mut self, tick: Tick, ahead: i32) {
        if (self.base.0 + self.entries.len() as i32).since(tick) > SMALL_SETBACK + ahead {
            self.has_changed = true;
            self.base.0 = self.base.0.earlier(tick - 1);
            self.entries.truncate(usize::try_from(tick.since(self.base.0 + 1)).unwrap_or(0));
        }
    }

    pub fn ends_before(&self, tick: Tick) -> bool {
        tick.is_after(self.base.0 + self.entries.len() as i32)
    }

    pub fn forget_through(&mut self, tick: Tick) {
        let Ok(count) = usize::try_from(tick.since(self.base.0)) else { return };
        self.base = (tick, self.at(tick));
        self.entries.drain(..count.min(self.entries.len()));
    }

    /// Everything from the oldest entry that the server has not acknowledged, with the newest controls held
    /// to `ahead` ticks past `present`.
    pub fn message(
        &mut self,
        receipt: Receipt,
        stamp: WallStamp,
        (present, ahead): (Tick, i32),
        now: Instant,
    ) -> InputMessage {
        self.extend_to(present + ahead, self.at(present + ahead));
        let sequence = self.next_message;
        self.next_message = sequence.plus(1);
        if self.sent.len() == MAX_TIMED {
            self.sent.pop_front();
        }
        self.sent.push_back((sequence, now));

        let skipped = self.entries.iter().take_while(|entry| self.is_acked(entry)).count();
        let controls = self.entries.iter().skip(skipped).map(|entry| entry.controls);
        let mut message =
            InputMessage::new(sequence, receipt, stamp, self.base.0 + 1 + skipped as i32, controls);
        message.ticks_ahead = message.present().since(present).clamp(0, u8::MAX.into()) as u8;
        message
    }

    /// Whether `tick`, which the server has run, is beyond the inputs that it has acknowledged.
    pub fn missed(&self, tick: Tick) -> bool {
        let Ok(index) = usize::try_from(tick.since(self.base.0 + 1)) else { return false };
        !self.entries.get(index).is_some_and(|entry| self.is_acked(entry))
    }

    fn is_acked(&self, entry: &LoggedInput) -> bool {
        self.acked.is_some_and(|acked| !entry.since.is_after(acked))
    }

    /// Returns the round trip, if this message had not been acknowledged before.
    pub fn acknowledge(&mut self, ack: InputAck, now: Instant) -> Option<Duration> {
        let index = self.sent.iter().position(|&(sequence, _)| sequence == ack.sequence)?;
        let (_, sent_at) = self.sent.drain(..=index).next_back()?;
        self.acked = Some(ack.sequence);
        Some((now - sent_at).saturating_sub(Duration::from_millis(ack.age_millis.into())))
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::{Acks, Angle, Drive};

    use super::*;

    fn fly(steps: u16) -> Controls {
        Controls { drive: Drive::Fly(Angle::from(steps)), ..Controls::default() }
    }

    fn send(log: &mut InputLog) -> (Sequence, Vec<(Tick, Controls)>) {
        let (snapshots, next_step) = (Acks::first(Sequence(0)), Default::default());
        let receipt =
            Receipt { snapshots, age_millis: 0, next_step, has_gap: false, can_see: true };
        let message = log.message(receipt, WallStamp(0), (log.base.0, 0), Instant::now());
        (message.sequence, message.controls().collect())
    }

    #[test]
    fn inputs_repeat_until_acknowledged_and_again_when_replaced() {
        let mut log = InputLog::new(Tick(u32::MAX));
        log.extend_to(Tick(2), fly(1));
        let (sequence, first) = send(&mut log);
        assert_eq!(first, [0, 1, 2].map(|tick| (Tick(tick), fly(1))));
        assert_eq!(send(&mut log).1, first);

        log.acknowledge(InputAck { sequence, age_millis: 0 }, Instant::now());
        assert_eq!(send(&mut log).1, []);

        log.hold_from(Tick(1), fly(2));
        assert_eq!(send(&mut log).1, [(Tick(1), fly(2)), (Tick(2), fly(2))]);
        assert_eq!([0, 1, 9].map(|tick| log.at(Tick(tick))), [fly(1), fly(2), fly(2)]);
    }

    #[test]
    fn a_tick_past_the_acknowledged_inputs_was_missed() {
        let mut log = InputLog::new(Tick(0));
        log.extend_to(Tick(1), fly(1));
        let (sequence, _) = send(&mut log);
        log.extend_to(Tick(2), fly(1));
        send(&mut log);
        log.acknowledge(InputAck { sequence, age_millis: 0 }, Instant::now());
        assert_eq!([0, 1, 2, 3].map(|tick| log.missed(Tick(tick))), [false, false, true, true]);
    }

    #[test]
    fn a_long_silence_keeps_only_the_newest_inputs() {
        let mut log = InputLog::new(Tick(0));
        log.extend_to(Tick(1_000_000), fly(1));
        let sent = send(&mut log).1;
        assert_eq!((sent.len(), sent[127].0), (InputMessage::MAX_TICKS, Tick(1_000_000)));
    }
}
