//! A stranger's world. It is refused, or else it saves as it was read, and can be run.
#![no_main]

use std::sync::LazyLock;

use hitstop_fuzz::{Edit, edited};
use hitstop_harness::impostor::{Greeting, honest_greeting};
use hitstop_protocol::{Steps, Welcome, wire};
use hitstop_sim::{Content, Sim};

static HONEST: LazyLock<Greeting> = LazyLock::new(honest_greeting);

libfuzzer_sys::fuzz_target!(|input: (Vec<Edit>, Vec<u8>)| {
    let (edits, bytes) = input;
    let (content, Welcome { rules, .. }) =
        (Content::built_in(), wire::decode(&HONEST.welcome).unwrap());
    let Ok(mut sim) = Sim::restore(content.clone(), rules, &edited(&HONEST.world, &edits)) else {
        return;
    };
    assert_eq!(
        Sim::restore(content.clone(), rules, &sim.save()).unwrap().checksum(),
        sim.checksum()
    );
    let steps = Steps { bytes, ..Steps::default() }.decode().unwrap_or_default();
    steps.iter().take(20).filter(|it| content.admits_step(it)).for_each(|step| sim.apply(step));
    (0..10).for_each(|_| sim.apply(&hitstop_protocol::Step::Tick));
});
