//! Every message but the snapshot.
#![no_main]

use hitstop_protocol::{
    InputMessage, JoinRequest, PlayerMessage, RoomMessage, Welcome, is_plain, wire,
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
    if let Some(inputs) = read::<InputMessage>(bytes) {
        assert!(inputs.controls().count() <= InputMessage::MOST_TICKS);
    }
});
