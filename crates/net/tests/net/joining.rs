use hitstop_net::*;

use crate::pair::*;

fn with_passwords(server: Option<&str>, client: Option<&str>) -> Pair {
    let (mut listener, mut dialer) = configs();
    listener.password = server.map(Password::from);
    dialer.password = client.map(Password::from);
    Pair::new((listener, dialer), clean(), 0)
}

#[test]
fn each_end_learns_the_others_key_and_greeting_in_three_round_trips() {
    let (listener, mut dialer) = configs();
    let (server_key, client_key) = (listener.keypair.public(), dialer.keypair.public());
    dialer.expected_key = Some(server_key.fingerprint());
    let mut pair = Pair::new((listener, dialer), clean(), 0);

    assert_eq!(pair.run_until(|pair| pair.connected.is_some()), 3 * clean().round_trip);
    assert_eq!(pair.connected, Some((server_key, WELCOME.to_vec())));
    assert_eq!(pair.requests, [(pair.peer(), client_key, address(2), REQUEST.to_vec())]);
}

#[test]
fn joining_succeeds_once_under_heavy_loss() {
    for seed in 0..40 {
        let mut pair = Pair::new(configs(), LinkConditions { loss: 0.5, ..rough() }, seed);
        assert_eq!(pair.join(), Ok(()), "seed {seed}");
        pair.run(ms(1000));
        assert_eq!(pair.requests.len(), 1);
    }
}

#[test]
fn a_refusal_arrives_under_heavy_loss() {
    for seed in 0..40 {
        let mut pair = Pair::new(configs(), LinkConditions { loss: 0.5, ..rough() }, seed);
        pair.verdict = Some(Err(CloseReason::Application(b"no room".to_vec())));
        assert_eq!(pair.join(), Err(CloseReason::Application(b"no room".to_vec())), "seed {seed}");
        pair.run(ms(2000));
        assert_eq!((pair.requests.len(), pair.server.ended), (1, None));
    }
}

#[test]
fn only_the_right_password_raises_a_join_request() {
    let long = "correct horse ".repeat(500);
    for (server, client, outcome) in [
        (Some(&*long), Some(&*long), Ok(())),
        (None, Some("unneeded"), Ok(())),
        (Some("secret"), Some("Secret"), Err(CloseReason::WrongPassword)),
        (Some("secret"), Some(""), Err(CloseReason::WrongPassword)),
        (Some("secret"), None, Err(CloseReason::PasswordRequired)),
    ] {
        let mut pair = with_passwords(server, client);
        assert_eq!(pair.join(), outcome);
        assert_eq!(pair.requests.len(), usize::from(outcome.is_ok()));
    }
}

#[test]
fn a_changed_key_is_refused_before_the_password_is_used() {
    let (listener, mut dialer) = configs();
    let expected = Keypair::generate().public().fingerprint();
    let found = listener.keypair.public().fingerprint();
    (dialer.expected_key, dialer.password) = (Some(expected), Some("secret".into()));
    let mut pair = Pair::new((listener, dialer), clean(), 0);

    assert_eq!(pair.join(), Err(CloseReason::KeyChanged { expected, found }));
    pair.run(ms(1000));
    assert_eq!(pair.client.sent.len(), 2, "a hello and an ephemeral key, and nothing after");
}

#[test]
fn a_version_refusal_names_both_versions() {
    for client in [Version(6), Version(900)] {
        let (listener, dialer) = configs();
        let mut pair =
            Pair::new((listener, DialerConfig { version: client, ..dialer }), rough(), 0);
        let reason = pair.join().unwrap_err();
        assert_eq!(reason, CloseReason::VersionMismatch { client, server: VERSION });
    }
}

#[test]
fn a_future_handshake_gets_the_refusal_that_never_changes() {
    let Pair { mut listener, now, .. } = Pair::new(configs(), clean(), 0);
    listener.handle_datagram(now, address(2), b"HSTP\x63\xff\xfe12345678 an unknown layout");
    let refusal = listener.poll_datagram().unwrap();
    assert_eq!(refusal.bytes, b"HSTP\x00\x00\x0712345678");

    listener.handle_datagram(now, address(2), b"HSTP\x00\xff\xfe12345678");
    assert_eq!(listener.poll_datagram(), None, "a refusal is never answered");
}

#[test]
fn a_silent_address_is_given_up_after_four_seconds() {
    let mut pair = Pair::new(configs(), dead(), 0);
    assert_eq!(pair.run_until(|pair| pair.client.ended.is_some()), ms(4000));
    assert_eq!(pair.client.ended, Some(CloseReason::Unreachable));
}

#[test]
fn a_server_that_vanishes_during_the_handshake_times_out() {
    for vanishes_after in [70, 130] {
        let mut pair = Pair::new(configs(), clean(), 0);
        pair.run(ms(vanishes_after));
        pair.set_link(dead());
        assert_eq!(pair.join(), Err(CloseReason::TimedOut));
    }
}

#[test]
fn the_address_that_answers_is_the_one_used() {
    let (listener, mut dialer) = configs();
    dialer.addresses = vec![address(8), address(1), address(9)];
    let mut pair = Pair::new((listener, dialer), clean(), 0);
    assert_eq!(pair.join(), Ok(()));
    assert!(pair.client.sent[3..].iter().all(|datagram| datagram.peer == address(1)));
}

#[test]
fn lost_hellos_do_not_inflate_the_round_trip() {
    let mut pair = Pair::new(configs(), dead(), 0);
    pair.run(ms(1050));
    assert_eq!(pair.dialer.handshake_round_trip(), None);
    pair.set_link(LinkConditions { round_trip: ms(340), ..clean() });
    assert_eq!(pair.join(), Ok(()));
    assert_eq!(pair.dialer.handshake_round_trip(), Some(ms(340)));
}

#[test]
fn greetings_are_carried_up_to_their_limit() {
    let too_large = Err(CloseReason::GreetingTooLarge);
    for (request, welcome, outcome) in [
        (MAX_GREETING, MAX_GREETING, Ok(())),
        (MAX_GREETING + 1, 0, too_large.clone()),
        (0, MAX_GREETING + 1, too_large),
    ] {
        let (listener, mut dialer) = configs();
        (dialer.request, dialer.password) = (vec![1; request], Some("secret".into()));
        let mut pair = Pair::new((listener, dialer), clean(), 0);
        pair.verdict = Some(Ok(vec![2; welcome]));
        assert_eq!(pair.join(), outcome);
    }
}

#[test]
fn accepting_a_peer_that_has_gone_reports_it() {
    let mut pair = Pair::new(configs(), clean(), 0);
    pair.verdict = None;
    pair.run_until(|pair| !pair.requests.is_empty());
    assert_eq!(
        pair.listener.peers.send_reliable(pair.peer(), b"early"),
        Err(SendError::NotConnected)
    );
    pair.dialer.disconnect(pair.now);
    pair.run(ms(100));
    assert_eq!(pair.server.ended, None);

    pair.listener.peers.accept(pair.now, pair.peer(), WELCOME);
    pair.step();
    assert_eq!(pair.server.ended, Some(CloseReason::Left));
}

#[test]
fn a_killed_client_rejoins_at_once_from_the_same_port() {
    let mut pair = Pair::connected(clean(), 0);
    (pair.dialer, pair.connected) = (Dialer::new(configs().1, pair.now), None);
    assert_eq!(pair.run_until(|pair| pair.connected.is_some()), 3 * clean().round_trip);
    assert!(pair.requests[1].0 > pair.requests[0].0);

    pair.listener.peers.disconnect(
        pair.now,
        pair.peer(),
        CloseReason::Application(b"no room".to_vec()),
    );
    pair.run(ms(12_000));
    assert_eq!((pair.client.ended, pair.server.ended), (None, None));
}

#[test]
fn an_address_can_change_at_any_moment_of_the_handshake() {
    for moment in (0..250).step_by(10) {
        let mut pair = Pair::new(configs(), clean(), 0);
        pair.run(ms(moment));
        pair.client_address = address(3);
        pair.run(ms(1000));
        assert!(pair.connected.is_some(), "moved after {moment} ms");
        assert_eq!(pair.known_address, Some(address(3)));
    }
}

#[test]
fn peers_are_served_in_the_order_that_they_joined() {
    let Pair { mut listener, now, .. } = Pair::new(configs(), clean(), 0);
    let addresses: Vec<_> = (10..30).map(address).collect();
    for &from in &addresses {
        let mut dialer = Dialer::new(configs().1, now);
        while let Some(datagram) = dialer.poll_datagram() {
            listener.handle_datagram(now, from, &datagram.bytes);
            if let Some(ListenerEvent::JoinRequest { peer, .. }) = listener.poll_event() {
                listener.peers.accept(now, peer, WELCOME);
            }
            while let Some(reply) = listener.poll_datagram() {
                dialer.handle_datagram(now, address(1), &reply.bytes);
            }
        }
    }
    listener.update(now + ms(1000));
    let keepalives = std::iter::from_fn(|| listener.poll_datagram());
    assert_eq!(keepalives.map(|datagram| datagram.peer).collect::<Vec<_>>(), addresses);
}
