//! Usually a snapshot holds every step that its client has not acknowledged. When those outgrow a
//! datagram it holds the newest that fit, and the sender goes back if the client reports a gap.

use hitstop_protocol::{Receipt, Sequence, StepNumber, Steps};

use super::History;

#[derive(Default)]
pub(super) struct StepSender {
    /// The first step that the client may lack. `None` until a full snapshot is made for it.
    acked: Option<StepNumber>,
    /// The step after the last that was sent.
    sent: StepNumber,
    /// The snapshot in which the sender went back, until the client has heard it. A gap that is
    /// reported before then is the same gap.
    went_back_in: Option<Sequence>,
}

impl StepSender {
    pub fn acked(&self) -> Option<StepNumber> {
        self.acked
    }

    pub fn begin_at(&mut self, step: StepNumber) {
        *self = StepSender { acked: Some(step), sent: step, went_back_in: None };
    }

    pub fn acknowledge(&mut self, receipt: &Receipt, history: &History, next_snapshot: Sequence) {
        let Some(acked) = &mut self.acked else { return };
        if receipt.next_step.since(*acked).is_some()
            && let Some(place) = history.place_of(receipt.next_step)
        {
            *acked = history.number_at(place);
        }
        self.went_back_in.take_if(|snapshot| !snapshot.is_after(receipt.snapshots.newest));
        if receipt.has_gap && self.went_back_in.is_none() {
            (self.sent, self.went_back_in) = (*acked, Some(next_snapshot));
        }
    }

    /// Steps within `room` bytes, or a single longer one within `most`.
    pub fn send(&mut self, history: &History, room: usize, most: usize) -> Steps {
        let Some(acked) = self.acked.and_then(|step| history.place_of(step)) else {
            return Steps {
                first: history.end(),
                is_too_late: self.acked.is_some(),
                bytes: Vec::new(),
            };
        };
        let sent = history.place_of(self.sent).unwrap_or(acked);
        let start = sent.min(history.oldest_within(room)).max(acked);
        let end =
            history.end_within(start, room).max(history.end_within(start, most).min(start + 1));
        self.sent = history.number_at(end);
        Steps {
            first: history.number_at(start),
            is_too_late: false,
            bytes: history.encoded(start..end),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use hitstop_protocol::{Acks, Step};
    use hitstop_sim::Dice;

    use super::*;

    /// Each snapshot has room for under four snapshots' worth of steps, as with 32 ships that steer by
    /// mouse, and a round trip is six.
    #[test]
    fn steps_that_outgrow_a_datagram_arrive_in_order_and_keep_up_under_loss() {
        for seed in 0..50 {
            let (mut history, mut sender) = (History::default(), StepSender::default());
            let (first, mut dice) = (history.end(), Dice::new(seed, 0, Default::default()));
            sender.begin_at(first);
            let (mut received, mut receipts) = (Vec::new(), VecDeque::new());
            for round in 0..600 {
                (0..10).for_each(|it| history.push(&Step::Digest(1 << 20 | (round * 10 + it))));
                let steps = sender.send(&history, 220, 220);
                let is_lost = dice.fraction() < 0.1 || (200..230).contains(&round);
                receipts.push_back((!is_lost).then(|| {
                    let known = first.plus(received.len()).since(steps.first);
                    received.extend(
                        steps.decode().unwrap().into_iter().skip(known.unwrap_or(usize::MAX)),
                    );
                    let snapshots = Acks::first(Sequence(round as u16));
                    let next_step = first.plus(received.len());
                    Receipt {
                        snapshots,
                        age_millis: 0,
                        next_step,
                        has_gap: known.is_none(),
                        can_see: true,
                    }
                }));
                if round >= 6
                    && let Some(Some(receipt)) = receipts.pop_front()
                {
                    sender.acknowledge(&receipt, &history, Sequence(round as u16 + 1));
                    history.trim(sender.acked().into_iter());
                }
            }
            assert!(received.len() > 5700, "seed {seed}: {}", received.len());
            assert!(
                received.into_iter().zip(0..).all(|(step, it)| step == Step::Digest(1 << 20 | it))
            );
        }
    }

    #[test]
    fn a_client_that_never_acknowledges_pins_a_bounded_history_and_is_told() {
        let (mut history, mut sender) = (History::default(), StepSender::default());
        sender.begin_at(history.end());
        (0..200_000).for_each(|_| history.push(&Step::Tick));
        assert_eq!(history.end().since(history.number_at(0)), Some(128 << 10));
        assert!(sender.send(&history, 1000, 1000).is_too_late);
    }
}
