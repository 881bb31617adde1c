use std::collections::HashSet;

use hitstop_net::*;

use crate::pair::*;

/// Distinct messages of every size from four bytes up to `longest`.
fn numbered(count: u32, longest: usize) -> Vec<Vec<u8>> {
    let message = |number: u32| {
        let mut bytes = number.to_be_bytes().to_vec();
        bytes.resize(4 + number as usize * 97 % (longest - 3), 0);
        bytes
    };
    (0..count).map(message).collect()
}

fn send_both_ways(pair: &mut Pair, messages: &[Vec<u8>]) {
    for message in messages {
        pair.dialer.send_reliable(message).unwrap();
        pair.listener.peers.send_reliable(pair.peer(), message).unwrap();
    }
}

fn both_received(count: usize) -> impl Fn(&Pair) -> bool {
    move |pair| pair.client.reliable.len() >= count && pair.server.reliable.len() >= count
}

#[test]
fn an_unreliable_message_leaves_at_once_in_one_datagram() {
    assert_eq!(DATAGRAM_OVERHEAD, 42);
    let mut pair = Pair::connected(clean(), 0);
    for size in [0, 1, MAX_UNRELIABLE] {
        pair.dialer.send_unreliable(pair.now, &vec![7; size]).unwrap();
        let datagram = pair.dialer.poll_datagram().unwrap();
        assert_eq!(datagram.bytes.len(), size + DATAGRAM_OVERHEAD);
        assert_eq!(pair.dialer.poll_datagram(), None);

        pair.listener.handle_datagram(pair.now, address(2), &datagram.bytes);
        let message = Message::Unreliable(vec![7; size]);
        let event = ListenerEvent::Message { peer: pair.peer(), message };
        assert_eq!(pair.listener.poll_event(), Some(event));
    }
}

#[test]
fn game_traffic_needs_no_other_datagram_even_under_loss() {
    let mut pair = Pair::connected(rough(), 1);
    pair.play(ms(16 * 33 * 40));
    assert_eq!((pair.client.sent.len(), pair.server.sent.len()), (33 * 40, 16 * 40));
}

#[test]
fn acknowledgements_ride_on_game_traffic() {
    let mut pair = Pair::connected(clean(), 0);
    send_both_ways(&mut pair, &numbered(3, 20));
    pair.play(ms(16 * 33 * 4));
    assert_eq!((pair.client.sent.len(), pair.server.sent.len()), (33 * 4 + 1, 16 * 4 + 1));
}

#[test]
fn an_unreliable_message_never_arrives_twice() {
    let mut pair = Pair::connected(LinkConditions { loss: 0.0, duplicate: 1.0, ..rough() }, 0);
    for message in numbered(500, 4) {
        pair.dialer.send_unreliable(pair.now, &message).unwrap();
        pair.step();
    }
    pair.run(ms(200));
    assert_eq!(pair.server.unreliable.len(), 500);
    assert_eq!(pair.server.unreliable.iter().collect::<HashSet<_>>().len(), 500);
}

#[test]
fn reliable_messages_arrive_once_and_in_order_over_a_rough_link() {
    let mut messages = numbered(300, MAX_RELIABLE);
    messages.extend([vec![], vec![1; MAX_RELIABLE]]);
    for seed in 0..10 {
        let mut pair = Pair::connected(rough(), seed);
        send_both_ways(&mut pair, &messages);
        pair.play(ms(2000));
        pair.run_until(both_received(messages.len()));
        pair.run(ms(2000));
        assert!(
            pair.client.reliable == messages && pair.server.reliable == messages,
            "seed {seed}"
        );
    }
}

#[test]
fn one_way_reliable_traffic_moves_a_window_each_round_trip_without_resends() {
    let mut pair = Pair::connected(clean(), 0);
    for _ in 0..3200 {
        pair.listener.peers.send_reliable(pair.peer(), &[0; MAX_RELIABLE]).unwrap();
    }
    let took = pair.run_until(|pair| pair.client.reliable.len() == 3200);
    assert!(took <= 100 * clean().round_trip, "{took:?}");
    assert_eq!(pair.server.sent.len(), 3200);
}

#[test]
fn a_slow_link_stops_drawing_needless_resends() {
    let mut pair = Pair::connected(LinkConditions { round_trip: ms(600), ..clean() }, 0);
    for round in 1..=2 {
        pair.server.sent.clear();
        (0..64).for_each(|_| {
            pair.listener.peers.send_reliable(pair.peer(), &[0; MAX_RELIABLE]).unwrap()
        });
        pair.run_until(|pair| pair.client.reliable.len() == round * 64);
        pair.run(ms(1000));
    }
    assert_eq!(pair.server.sent.iter().filter(|sent| sent.bytes.len() > MAX_RELIABLE).count(), 64);
}

#[test]
fn a_lost_reliable_message_is_resent_within_a_few_round_trips() {
    let mut pair = Pair::connected(dead(), 0);
    pair.dialer.send_reliable(b"pick").unwrap();
    pair.step();
    pair.set_link(clean());
    assert!(pair.run_until(|pair| !pair.server.reliable.is_empty()) < 4 * clean().round_trip);
}

#[test]
fn at_most_thirty_two_messages_are_in_flight() {
    let mut pair = Pair::connected(clean(), 0);
    pair.up.set_conditions(dead());
    send_both_ways(&mut pair, &numbered(100, 50));
    pair.play(ms(3000));
    assert_eq!(pair.client.reliable.len(), 32);
}

#[test]
fn the_reliable_stream_survives_a_blackout() {
    for seconds in [5, 9] {
        let messages = numbered(100, 200);
        let mut pair = Pair::connected(clean(), 0);
        pair.play(ms(1000));
        pair.set_link(dead());
        send_both_ways(&mut pair, &messages);
        pair.play(ms(seconds * 1000));
        pair.set_link(clean());
        pair.play(ms(1500));
        assert!(pair.client.reliable == messages && pair.server.reliable == messages);

        pair.server.sent.clear();
        pair.play(ms(33 * 30));
        assert_eq!(pair.server.sent.len(), 30, "nothing is still being resent");
    }
}

#[test]
fn every_sixteen_bit_counter_wraps_unnoticed() {
    let messages = numbered(70_000, 4);
    let link = LinkConditions { round_trip: ms(4), jitter: ms(1), loss: 0.01, duplicate: 0.01 };
    let mut pair = Pair::connected(link, 0);
    for (index, batch) in messages.chunks(10).enumerate() {
        send_both_ways(&mut pair, batch);
        for _ in batch {
            pair.dialer.send_unreliable(pair.now, b"input").unwrap();
            pair.listener.peers.send_unreliable(pair.now, pair.peer(), b"snapshot").unwrap();
            pair.step();
        }
        pair.run_until(both_received((index * 10).saturating_sub(1000)));
    }
    pair.run_until(both_received(messages.len()));
    assert!(pair.client.reliable == messages && pair.server.reliable == messages);
    assert!(pair.client.unreliable.len() > 69_000 && pair.server.unreliable.len() > 69_000);
}

#[test]
fn a_message_that_cannot_be_sent_says_why() {
    let Pair { mut dialer, now, .. } = Pair::new(configs(), clean(), 0);
    assert_eq!(dialer.send_reliable(b"early"), Err(SendError::NotConnected));
    assert_eq!(dialer.send_unreliable(now, b"early"), Err(SendError::NotConnected));

    let Pair { mut dialer, now, .. } = Pair::connected(clean(), 0);
    let too_large = |limit| Err(SendError::TooLarge { size: limit + 1, limit });
    assert_eq!(dialer.send_reliable(&[0; MAX_RELIABLE + 1]), too_large(MAX_RELIABLE));
    assert_eq!(dialer.send_unreliable(now, &[0; MAX_UNRELIABLE + 1]), too_large(MAX_UNRELIABLE));

    (0..4096).for_each(|_| dialer.send_reliable(b"queued").unwrap());
    assert_eq!(dialer.send_reliable(b"one more"), Err(SendError::BacklogFull));
}

#[test]
fn a_new_source_address_keeps_the_connection() {
    let messages = numbered(50, 50);
    for seed in 0..10 {
        let mut pair = Pair::connected(rough(), seed);
        pair.client_address = address(3);
        send_both_ways(&mut pair, &messages);
        pair.run_until(both_received(messages.len()));
        assert_eq!(pair.server.sent.last().unwrap().peer, address(3));
        assert_eq!(pair.requests.len(), 1);
    }
}

#[test]
fn an_idle_client_can_change_address_too() {
    let mut pair = Pair::connected(clean(), 0);
    pair.client_address = address(3);
    pair.run(ms(20_000));
    assert_eq!((pair.client.ended, pair.server.ended), (None, None));
}
