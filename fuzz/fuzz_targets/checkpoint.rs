//! A checkpoint with values or bytes changed. If it is accepted, it goes into a profile, and a room plays it.
#![no_main]

use arbitrary::Arbitrary;
use hitstop_fuzz::{Edit, edited};
use hitstop_harness::test_rig::{TestRig, in_room};
use hitstop_progress::{Checkpoint, Document, PlayerKey, Profile, SavedRun};
use hitstop_protocol::GameMode;
use hitstop_server::SavedRoom;
use hitstop_sim::Content;
use serde_json::{Value, json};

const HONEST: &str = include_str!("../../crates/progress/tests/formats/saved-run-1.json");

#[derive(Arbitrary, Debug)]
struct Input {
    /// The way down to a value, and what becomes of it.
    values: Vec<(Vec<u8>, Change)>,
    bytes: Option<Edit>,
    pilot: u8,
}

#[derive(Arbitrary, Debug)]
enum Change {
    Small(u8),
    Large(u32),
    Largest(u64),
    Fraction(f64),
    Text(String),
    Null,
    /// For a list.
    Repeat(u8),
    /// The value at the end of this other way.
    Copy(Vec<u8>),
}

fn follow<'a>(value: &'a mut Value, way: &[u8]) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|it| it.len()));
    let (Some((&turn, rest)), Some(count @ 1..)) = (way.split_first(), count) else { return value };
    let index = usize::from(turn) % count;
    match value {
        Value::Object(keys) => follow(keys.values_mut().nth(index).unwrap(), rest),
        list => follow(&mut list[index], rest),
    }
}

fn changed(input: &Input) -> Vec<u8> {
    let mut honest = serde_json::from_str::<Value>(HONEST).unwrap()["checkpoint"].take();
    let mut document = honest.clone();
    for (way, change) in input.values.iter().take(16) {
        let value = follow(&mut document, way);
        *value = match change {
            Change::Small(number) => json!(number),
            Change::Large(number) => json!(number),
            Change::Largest(number) => json!(number),
            Change::Fraction(number) => json!(number),
            Change::Text(text) => json!(text),
            Change::Null => Value::Null,
            Change::Repeat(count) => {
                let items = value.as_array().into_iter().flatten().cycle();
                items
                    .take((*count).into())
                    .take_while(|it| it.to_string().len() < 4096)
                    .cloned()
                    .collect()
            }
            Change::Copy(other) => follow(&mut honest, other).clone(),
        };
    }
    edited(document.to_string().as_bytes(), input.bytes.as_slice())
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let Ok(mut checkpoint) = Checkpoint::parse(&changed(&input)) else { return };
    let (content, number, mut profile) =
        (Content::built_in(), u32::from(input.pilot % 3), Profile::default());
    profile.add(&profile.update_from(&checkpoint, number, &content));
    profile.nearest();
    // Nothing that a stranger sends may leave a player's own files unreadable.
    Profile::parse(profile.to_text().unwrap().as_bytes()).unwrap();
    if let Ok(text) = SavedRun::new(checkpoint.clone(), number, &content).to_text() {
        SavedRun::parse(text.as_bytes()).unwrap();
    }
    if checkpoint.outcome.is_some() {
        return;
    }

    let config = in_room("den", "Ada");
    checkpoint
        .claim(number, PlayerKey { fingerprint: config.keypair.public().fingerprint(), slot: 0 });
    let saved = SavedRoom::named("den".parse().unwrap(), checkpoint);
    let mut rig = TestRig::new(|it| (it.mode, it.saved_rooms) = (GameMode::Run, vec![saved]));
    assert_eq!(rig.join(config), None);
    rig.players[0].client.set_ready(true);
    rig.run(2.6);
    assert_eq!(rig.disconnection(0), None);
});
