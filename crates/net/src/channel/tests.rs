//! What an authenticated peer may not do. The public API cannot misbehave, so laminar stands in.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;

fn deliver(packet: &[u8]) -> Option<Vec<Message>> {
    let now = Instant::now();
    Channel::new(now).receive(now, &ChannelFrame::Reliable(vec![packet]), |_| {})
}

fn ordered_packet() -> Vec<u8> {
    let now = Instant::now();
    Engine::new(now).ordered(now, b"hello".to_vec())
}

#[test]
fn only_allowed_headers_reach_laminar() {
    assert_eq!(deliver(&ordered_packet()), Some(vec![Message::Reliable(b"hello".to_vec())]));

    for (what, offset, value) in [
        ("another protocol", 0, !ordered_packet()[0]),
        ("a fragment", 2, 1),
        ("a heartbeat", 2, 2),
        ("ordered but unreliable", 3, 0),
        ("unordered with a payload", 4, 0),
        ("sequenced", 4, 1),
        ("another stream", 15, 0),
    ] {
        let mut packet = ordered_packet();
        packet[offset] = value;
        assert_eq!(deliver(&packet), None, "{what}");
    }
}

#[test]
fn a_reliable_frame_cannot_smuggle_unreliable_messages() {
    let now = Instant::now();
    assert_eq!(deliver(&Engine::new(now).unreliable(now, b"one of hundreds")), None);
}

#[test]
fn a_message_is_held_only_within_the_window() {
    for (id, is_allowed) in [(31, true), (32, false), (0x8000, false), (u16::MAX, true)] {
        let mut packet = ordered_packet();
        packet[13..15].copy_from_slice(&id.to_be_bytes());
        assert_eq!(deliver(&packet), is_allowed.then(Vec::new), "id {id}");
    }
}

#[test]
fn a_peer_that_never_acknowledges_stalls_the_channel() {
    let now = Instant::now();
    let mut channel = Channel::new(now);
    for _ in 0..=MAX_UNACKNOWLEDGED {
        assert!(!channel.is_stalled());
        channel.send_acks(now, |_| {});
    }
    assert!(channel.is_stalled());
}

#[test]
fn lost_acks_do_not_pile_up_in_laminar() {
    let now = Instant::now();
    let (mut sender, mut receiver) = (Engine::new(now), Engine::new(now));
    for _ in 0..1000 {
        let _lost = sender.acks(now);
        assert!(receiver.decode(now, &sender.acks(now)).is_some());
        assert!(sender.decode(now, &receiver.acks(now)).is_some());
    }
    assert!(sender.unacknowledged() < 64);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn no_frame_from_a_peer_causes_a_panic(
        frames in vec((0..7u8, [0..3u8, 0..2u8, 0..3u8], vec(any::<u8>(), 0..24)), 200),
    ) {
        let now = Instant::now();
        let protocol = &ordered_packet()[..2];
        let mut channel = Channel::new(now);
        channel.send_reliable(b"in flight").unwrap();
        channel.update(now, |_| {});
        for (kind, header, rest) in frames {
            let packet = [protocol, &header, &rest].concat();
            channel.receive(now, &ChannelFrame::Reliable(vec![&packet]), |_| {});
            frame::TunnelFrame::decode(&[&[kind], &rest[..]].concat());
        }
    }
}
