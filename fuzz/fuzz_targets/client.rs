//! A whole predicting client, against a server that changes what it sends.
#![no_main]

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use hitstop_fuzz::{Edit, edited};
use hitstop_harness::impostor::{Impostor, honest_greeting};
use hitstop_net::Message;

static HONEST: LazyLock<(Vec<u8>, Vec<Vec<u8>>)> = LazyLock::new(honest_greeting);

#[derive(Arbitrary, Debug)]
enum Step {
    Honest,
    Changed(Vec<Edit>),
    Reliable(Vec<u8>),
    Silence,
}

libfuzzer_sys::fuzz_target!(|input: (Vec<Step>, Option<Edit>)| {
    let (steps, welcome_edit) = input;
    let mut impostor = Impostor::new(&edited(&HONEST.0, welcome_edit.as_slice()));
    for (step, snapshot) in steps.into_iter().zip(&HONEST.1) {
        match step {
            Step::Honest => impostor.send(Message::Unreliable(snapshot.clone())),
            Step::Changed(edits) => impostor.send(Message::Unreliable(edited(snapshot, &edits))),
            Step::Reliable(bytes) => impostor.send(Message::Reliable(bytes)),
            Step::Silence => {}
        }
        impostor.frame();
    }
    (0..2).for_each(|_| impostor.frame());
});
