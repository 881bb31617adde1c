//! A whole predicting client, against a server that changes what it sends.
#![no_main]

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use hitstop_fuzz::{Edit, edited};
use hitstop_harness::impostor::{Greeting, Impostor, honest_greeting};
use hitstop_net::Message;
use hitstop_protocol::{Downstream, wire};

static HONEST: LazyLock<Greeting> = LazyLock::new(honest_greeting);

#[derive(Arbitrary, Debug)]
enum Step {
    Honest,
    Changed(Vec<Edit>),
    Unreliable(Vec<u8>),
    Reliable(Vec<u8>),
    Silence,
}

libfuzzer_sys::fuzz_target!(|input: (Vec<Step>, Option<Edit>, Vec<Edit>)| {
    let (steps, welcome_edit, world_edits) = input;
    let mut impostor = Impostor::new(&edited(&HONEST.welcome, welcome_edit.as_slice()));
    impostor.send_world(&edited(&HONEST.world, &world_edits));
    for (step, snapshot) in steps.into_iter().zip(&HONEST.snapshots) {
        let snapshot = &wire::encode(&Downstream::Snapshot(snapshot.clone()));
        match step {
            Step::Honest => impostor.send(Message::Unreliable(snapshot.clone())),
            Step::Changed(edits) => impostor.send(Message::Unreliable(edited(snapshot, &edits))),
            Step::Unreliable(bytes) => impostor.send(Message::Unreliable(bytes)),
            Step::Reliable(bytes) => impostor.send(Message::Reliable(bytes)),
            Step::Silence => {}
        }
        impostor.frame();
    }
    (0..2).for_each(|_| impostor.frame());
});
