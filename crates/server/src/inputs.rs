use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hitstop_clock::{Pacer, Tick, WallStamp};
use hitstop_protocol::{Controls, InputAck, InputMessage, Presses, Sequence, ShipId, Upcoming};

/// Inputs for ticks further ahead than this are not kept.
const HORIZON: i32 = 2 * InputMessage::MAX_TICKS as i32;

/// How long after its tick a changed input is still counted as late.
const REMEMBERED_TICKS: usize = 32;
/// The most changes of one ship's controls that a snapshot tells of ahead of their ticks.
const MAX_UPCOMING: usize = 8;

/// One player's controls for the ticks to come.
#[derive(Debug, Default)]
pub(crate) struct InputQueue {
    /// In order of tick.
    upcoming: VecDeque<(Tick, Controls)>,
    held: Controls,
    /// The recent ticks whose input was there when they ran.
    taken: VecDeque<(Tick, Controls)>,
    /// Since the last tick: those of them for which the player then sent other controls.
    superseded: u64,
    newest_message: Option<(Sequence, Instant)>,
    /// The newest tick that the player had reached. Their controls for later ones are only held.
    present: Option<Tick>,
    earliness: Option<WallStamp>,
}

impl InputQueue {
    pub fn counting_from(presses: Presses) -> InputQueue {
        InputQueue { held: Controls { presses, ..Controls::default() }, ..InputQueue::default() }
    }

    /// Takes a message that arrived `since_frame` after the pacer's last frame. An overtaken one is
    /// ignored, since each repeats whatever is unacknowledged.
    pub fn receive(
        &mut self,
        message: &InputMessage,
        pacer: &Pacer,
        since_frame: Duration,
        now: Instant,
    ) {
        if self.newest_message.is_some_and(|(newest, _)| !message.sequence.is_after(newest)) {
            return;
        }
        let before = self.newest_message.replace((message.sequence, now));
        let lost = before.map_or(0, |(newest, _)| message.sequence.since(newest) - 1);
        // A change of controls is sent again in the frames that follow. Had this message held one, it would
        // be as old as one frame, and one more for each message lost.
        let age = i32::from(message.frame_ticks) * (1 + lost.min(HORIZON));
        if self.present.replace(message.present()).is_none_or(|it| message.present().is_after(it))
            && age > 0
        {
            let earliness =
                pacer.earliness(message.present() + 1 - age, message.stamp, since_frame);
            self.earliness = Some(self.earliness.map_or(earliness, |held| held.earlier(earliness)));
        }
        for (tick, controls) in message.controls() {
            self.enter(tick, controls, pacer.tick());
        }
    }

    /// A newer input replaces all that was said before about its tick and later ones.
    fn enter(&mut self, tick: Tick, controls: Controls, last_run: Tick) {
        while self.upcoming.pop_back_if(|(queued, _)| queued.has_reached(tick)).is_some() {}
        match tick.since(last_run) {
            ..=0 => {
                let count = self.taken.len();
                self.taken.retain(|&(ran, used)| ran != tick || used == controls);
                self.superseded += (count - self.taken.len()) as u64;
                self.held = controls;
            }
            1..=HORIZON => self.upcoming.push_back((tick, controls)),
            _ => {}
        }
    }

    /// The controls for `tick`. If they have not come, the newest known are held. Also counts the ticks
    /// now known to have run without the player's controls: this one, and any that were superseded.
    pub fn take(&mut self, tick: Tick) -> (Controls, u64) {
        let due = self.upcoming.pop_front_if(|(queued, _)| tick.has_reached(*queued));
        self.held = due.map_or(self.held, |(_, controls)| controls);
        self.taken.extend(due);
        self.taken.drain(..self.taken.len().saturating_sub(REMEMBERED_TICKS));
        (self.held, u64::from(due.is_none()) + std::mem::take(&mut self.superseded))
    }

    /// What is queued for a ship that held `held` in the tick `last_run`.
    pub fn upcoming(&self, ship: ShipId, mut held: Controls, last_run: Tick) -> Upcoming {
        let mut upcoming = Upcoming { ship, ticks: 0, changes: Vec::new() };
        for &(tick, controls) in &self.upcoming {
            let Ok(ticks) = u8::try_from(tick.since(last_run)) else { break };
            if controls != std::mem::replace(&mut held, controls) {
                if upcoming.changes.len() == MAX_UPCOMING {
                    break;
                }
                upcoming.changes.push((ticks, controls));
            }
            if self.present.is_some_and(|present| present.has_reached(tick)) {
                upcoming.ticks = ticks;
            }
        }
        upcoming
    }

    pub fn ack(&self, now: Instant) -> Option<InputAck> {
        self.newest_message.map(|(sequence, arrived)| {
            let age_millis = u8::try_from((now - arrived).as_millis()).unwrap_or(u8::MAX);
            InputAck { sequence, age_millis }
        })
    }

    /// How early the least early input was, since the last call.
    pub fn take_earliness(&mut self) -> Option<WallStamp> {
        self.earliness.take()
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Rates;
    use hitstop_protocol::{Acks, Angle, Drive, Receipt, TICKS_PER_SECOND};

    use super::*;

    fn fly(steps: u16) -> Controls {
        Controls { drive: Drive::Fly(Angle::from(steps)), ..Controls::default() }
    }

    /// Delivers controls from `first` on to a server that has run tick 10.
    fn deliver(queue: &mut InputQueue, sequence: u16, first: u32, controls: &[u16]) {
        let controls = controls.iter().map(|&steps| fly(steps));
        let (snapshots, next_step) = (Acks::first(Sequence(0)), Default::default());
        let receipt =
            Receipt { snapshots, age_millis: 0, next_step, has_gap: false, can_see: true };
        let message =
            InputMessage::new(Sequence(sequence), receipt, WallStamp(0), Tick(first), controls);
        let pacer = Pacer::new(TICKS_PER_SECOND, Tick(10), Rates::NORMAL);
        queue.receive(&message, &pacer, Duration::ZERO, Instant::now());
    }

    #[test]
    fn a_newer_input_replaces_an_older_one_but_an_overtaken_one_does_not() {
        let mut queue = InputQueue::default();
        deliver(&mut queue, u16::MAX, 11, &[1, 1, 1]);
        deliver(&mut queue, 1, 12, &[3]);
        deliver(&mut queue, 0, 11, &[2, 2, 2]);
        let taken = [11, 12, 13].map(|tick| queue.take(Tick(tick)));
        assert_eq!(taken, [(fly(1), 0), (fly(3), 0), (fly(3), 1)]);
    }

    #[test]
    fn a_late_input_is_held_from_then_on() {
        let mut queue = InputQueue::default();
        deliver(&mut queue, 0, 8, &[1, 2]);
        assert_eq!(queue.take(Tick(11)), (fly(2), 1));
    }

    #[test]
    fn a_change_that_comes_after_its_tick_is_late_though_the_tick_had_an_input() {
        let mut queue = InputQueue::default();
        queue.taken.extend([8, 9, 10].map(|tick| (Tick(tick), fly(1))));
        for sequence in [0, 1] {
            deliver(&mut queue, sequence, 8, &[1, 2, 2, 2]);
        }
        assert_eq!(queue.take(Tick(11)), (fly(2), 2));
    }

    #[test]
    fn only_the_changes_among_the_upcoming_controls_are_told() {
        let mut queue = InputQueue::default();
        deliver(&mut queue, 0, 11, &[1, 2, 2, 3, 3]);
        let upcoming = queue.upcoming(ShipId(0), fly(1), Tick(10));
        assert_eq!((upcoming.ticks, upcoming.changes), (5, vec![(2, fly(2)), (4, fly(3))]));
    }

    #[test]
    fn inputs_far_in_the_future_are_not_kept() {
        let mut queue = InputQueue::default();
        deliver(&mut queue, 0, 1_000_000, &[1; 100]);
        assert!(queue.upcoming.is_empty());
    }
}
