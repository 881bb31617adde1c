//! Every message.
#![no_main]

use hitstop_protocol::{
    Downstream, InputMessage, JoinRequest, PlayerMessage, RoomMessage, Upstream, Welcome, is_plain,
    wire,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn read<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let message = wire::decode(bytes).ok()?;
    let written = wire::encode(&message);
    assert_eq!(wire::encode(&wire::decode::<T>(&written).unwrap()), written);
    Some(message)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read::<Welcome>(bytes);
    read::<RoomMessage>(bytes);
    if let Some(request) = read::<JoinRequest>(bytes) {
        assert!(request.name.as_str().chars().all(is_plain));
    }
    if let Some(PlayerMessage::Chat(line)) = read(bytes) {
        assert!(line.as_str().chars().all(is_plain));
    }
    if let Some(Downstream::Snapshot(snapshot)) = read(bytes) {
        assert!(snapshot.steps.decode().map_or(0, |steps| steps.len()) <= bytes.len());
    }
    if let Some(Upstream::Inputs(inputs)) = read(bytes) {
        assert!(inputs.controls().count() <= InputMessage::MAX_TICKS);
    }
});
