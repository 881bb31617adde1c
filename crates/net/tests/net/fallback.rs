use hitstop_net::*;

use crate::pair::*;

fn with_fallback(seed: u64) -> Pair {
    let (listener, dialer) = configs();
    let expected_key = Some(listener.keypair.public().fingerprint());
    let dialer = DialerConfig { fallback: Some(fallback()), expected_key, ..dialer };
    Pair::new((listener, dialer), clean(), seed)
}

fn has_used_fallback(pair: &Pair) -> bool {
    pair.client.sent.iter().any(|datagram| datagram.peer == fallback())
}

#[test]
fn the_fallback_is_used_only_if_no_address_answers() {
    for is_address_open in [true, false] {
        let mut pair = Pair { is_address_open, ..with_fallback(1) };
        assert_eq!(pair.join(), Ok(()));
        pair.play(ms(2000));
        assert_eq!(has_used_fallback(&pair), !is_address_open);
    }
}

#[test]
fn a_connection_whose_address_falls_silent_goes_on_by_the_fallback() {
    for seed in 0..20 {
        let mut pair = with_fallback(seed);
        assert_eq!(pair.join(), Ok(()));
        pair.set_link(LinkConditions { jitter: ms(20), loss: 0.05, ..clean() });
        pair.play(ms(500));
        pair.is_address_open = false;
        pair.play(ms(1500));
        assert_eq!(pair.known_address, Some(fallback()));

        (pair.server, pair.client) = Default::default();
        pair.play(ms(1000));
        assert!(pair.client.unreliable.len() > 20 && pair.server.unreliable.len() > 40);
        assert!(pair.client.sent.iter().all(|datagram| datagram.peer == fallback()));
    }
}

#[test]
fn a_blackout_of_both_ways_ends_with_one_way_in_use() {
    for seed in 0..20 {
        let mut pair = with_fallback(seed);
        assert_eq!(pair.join(), Ok(()));
        pair.set_link(dead());
        pair.play(ms(2000));
        pair.set_link(LinkConditions { jitter: ms(20), ..clean() });
        pair.play(ms(2000));
        (pair.server, pair.client) = Default::default();
        pair.play(ms(1000));
        let by_fallback = pair.known_address == Some(fallback());
        for datagram in pair.client.sent.iter().chain(&pair.server.sent) {
            assert_eq!(datagram.peer == fallback(), by_fallback, "seed {seed}");
        }
    }
}

/// An invite's private address may be another server's in the guest's own home.
#[test]
fn another_server_at_an_address_does_not_keep_the_fallback_from_being_heard() {
    for version in [VERSION, Version(99)] {
        let mut pair = Pair { is_address_open: false, ..with_fallback(1) };
        let mut other = Listener::new(ListenerConfig { version, ..configs().0 }, pair.now);
        while let Some(datagram) = pair.dialer.poll_datagram() {
            other.handle_datagram(pair.now, address(2), &datagram.bytes);
            let answer = other.poll_datagram().unwrap();
            pair.dialer.handle_datagram(pair.now, address(1), &answer.bytes);
        }
        assert_eq!(pair.join(), Ok(()));
        assert!(pair.client.sent.iter().all(|datagram| datagram.peer == fallback()));
    }
}
