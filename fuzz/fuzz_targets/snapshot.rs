//! The snapshot codec. What it reads, it must write again as something that reads the same.
#![no_main]

use std::sync::LazyLock;

use hitstop_fuzz::{Edit, edited};
use hitstop_harness::impostor::honest_greeting;
use hitstop_protocol::{Snapshot, wire};

static HONEST: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| honest_greeting().1);

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Edit>, &[u8])| {
    let (choice, edits, raw) = input;
    let honest = &HONEST[usize::from(choice) % HONEST.len()];
    let header = wire::encode(&Snapshot::decode(honest).unwrap().header);
    for bytes in [edited(honest, &edits), [&header, raw].concat()] {
        if let Ok(snapshot) = Snapshot::decode(&bytes) {
            let again = Snapshot::decode(&snapshot.encode()).unwrap();
            assert_eq!(wire::encode(&again.header), wire::encode(&snapshot.header));
            assert_eq!(again.entities.enemies.len(), snapshot.entities.enemies.len());
            assert_eq!(again.entities.launches.len(), snapshot.entities.launches.len());
        }
    }
});
