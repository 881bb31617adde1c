use hitstop_net::*;

use crate::pair::*;

#[test]
fn keepalives_hold_an_idle_connection_open() {
    let mut pair = Pair::connected(rough(), 0);
    pair.run(ms(60_000));
    assert_eq!((pair.client.ended, pair.server.ended), (None, None));
    assert_eq!(pair.client.sent.len(), 4 * 60);
}

#[test]
fn ten_seconds_of_silence_end_the_connection() {
    let mut pair = Pair::connected(dead(), 0);
    pair.run(ms(9800));
    assert_eq!((&pair.client.ended, &pair.server.ended), (&None, &None));
    pair.run(ms(400));
    assert_eq!(pair.client.ended, Some(CloseReason::TimedOut));
    assert_eq!(pair.server.ended, Some(CloseReason::TimedOut));
    assert_eq!(
        pair.listener.peers.send_reliable(pair.peer(), b"late"),
        Err(SendError::NotConnected)
    );
}

#[test]
fn any_one_of_the_first_goodbyes_is_enough() {
    for survivor in 0..3 {
        let mut pair = Pair::connected(clean(), 0);
        pair.dialer.disconnect(pair.now);
        let goodbye = std::iter::from_fn(|| pair.dialer.poll_datagram()).nth(survivor).unwrap();
        pair.listener.handle_datagram(pair.now, address(2), &goodbye.bytes);
        let event = ListenerEvent::Disconnected { peer: pair.peer(), reason: CloseReason::Left };
        assert_eq!(pair.listener.poll_event(), Some(event));
    }
}

#[test]
fn the_reason_reaches_the_other_end_under_heavy_loss_and_raises_no_event_here() {
    for seed in 0..20 {
        let mut pair = Pair::connected(LinkConditions { loss: 0.5, ..rough() }, seed);
        pair.listener.peers.disconnect(
            pair.now,
            pair.peer(),
            CloseReason::Application(b"no room".to_vec()),
        );
        pair.run(ms(12_000));
        assert_eq!(
            pair.client.ended,
            Some(CloseReason::Application(b"no room".to_vec())),
            "seed {seed}"
        );
        assert_eq!(pair.server.ended, None);
    }
}

#[test]
fn a_last_reliable_message_goes_ahead_of_the_goodbye() {
    let mut pair = Pair::connected(clean(), 0);
    pair.dialer.send_reliable(b"good game").unwrap();
    pair.dialer.disconnect(pair.now);
    pair.run_until(|pair| pair.server.ended.is_some());
    assert_eq!(pair.server.reliable, [b"good game"]);
}

#[test]
fn no_event_of_a_peer_follows_its_disconnection() {
    let mut pair = Pair::connected(clean(), 0);
    pair.dialer.send_unreliable(pair.now, b"input").unwrap();
    let input = pair.dialer.poll_datagram().unwrap();
    pair.listener.handle_datagram(pair.now, address(2), &input.bytes);
    pair.listener.peers.disconnect(pair.now, pair.peer(), CloseReason::ProtocolViolation);
    assert_eq!(pair.listener.poll_event(), None);
}

#[test]
fn both_ends_fall_silent_afterwards() {
    let mut pair = Pair::connected(dead(), 0);
    pair.dialer.disconnect(pair.now);
    pair.run(ms(12_000));
    let sent = (pair.client.sent.len(), pair.server.sent.len());
    pair.run(ms(2000));
    assert_eq!((pair.client.sent.len(), pair.server.sent.len()), sent);
    assert_eq!(pair.client.ended, None);
}
