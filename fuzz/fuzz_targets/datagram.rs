//! The frames inside the encryption, from a peer that has the keys, down through laminar.
#![no_main]

use std::time::{Duration, Instant};

use arbitrary::Arbitrary;
use hitstop_fuzz::{Edit, edited};
use hitstop_net::fuzzing::PlainEnd;

#[derive(Arbitrary, Debug)]
enum Step {
    Raw(Vec<u8>),
    Send { message: Vec<u8>, is_reliable: bool },
    Deliver(Vec<Edit>),
    Lose,
    Wait(u8),
    Swap,
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let mut now = Instant::now();
    let mut ends = [PlainEnd::new(now), PlainEnd::new(now)];
    for step in steps {
        let [from, to] = &mut ends;
        match step {
            Step::Raw(frame) => to.receive(now, &frame),
            Step::Send { message, is_reliable } => from.send(now, &message, is_reliable),
            Step::Deliver(edits) => {
                from.sent.pop_front().inspect(|frame| to.receive(now, &edited(frame, &edits)));
            }
            Step::Lose => drop(from.sent.pop_front()),
            Step::Wait(millis) => now += Duration::from_millis(millis.into()),
            Step::Swap => ends.reverse(),
        }
        ends.iter_mut().for_each(|end| end.update(now));
    }
});
