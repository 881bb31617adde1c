use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::pair::*;

/// Every truncation of a datagram, every change to one of its bytes, and an extension.
fn damaged(bytes: &[u8]) -> Vec<Vec<u8>> {
    let truncated = (0..bytes.len()).map(|length| bytes[..length].to_vec());
    let altered = (0..bytes.len()).map(|index| {
        let mut copy = bytes.to_vec();
        copy[index] ^= 1 << (index % 8);
        copy
    });
    truncated.chain(altered).chain([[bytes, &[0]].concat()]).collect()
}

fn assert_unmoved(pair: &mut Pair) {
    assert_eq!((pair.listener.poll_event(), pair.dialer.poll_event()), (None, None));
    assert_eq!((pair.listener.poll_datagram(), pair.dialer.poll_datagram()), (None, None));
}

#[test]
fn a_flood_that_names_a_connection_is_limited_and_leaves_its_peer_room() {
    const OWNER: usize = 3;
    let mut pair = Pair::connected(clean(), 0);
    pair.play(ms(100));
    let (peer, seen) = (pair.peer(), pair.client.sent[0].bytes.clone());
    let Pair { mut listener, now, client_address, .. } = pair;
    assert!(listener.hand_over(peer, OWNER).is_some());

    let passed_on = (0..10_000).filter_map(|_| listener.handle_datagram(now, address(9), &seen));
    assert_eq!(passed_on.count(), 2000);
    assert_eq!(listener.handle_datagram(now, client_address, &seen), Some(OWNER));
    listener.note_move(peer, address(4));
    assert_eq!(listener.handle_datagram(now, address(4), &seen), Some(OWNER));
    assert_eq!(listener.handle_datagram(now, client_address, &seen), None);
    listener.forget(peer);
    assert_eq!(listener.handle_datagram(now, address(4), &seen), None);
}

#[test]
fn junk_changes_nothing() {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let mut pair = Pair::connected(clean(), 0);
    pair.play(ms(100));
    let real_header = pair.client.sent[0].bytes[..5].to_vec();
    for _ in 0..5000 {
        let mut junk = vec![0; rng.random_range(0..1500)];
        rng.fill(&mut junk[..]);
        for bytes in [[&real_header[..], &junk].concat(), junk] {
            pair.listener.handle_datagram(pair.now, address(2), &bytes);
            pair.dialer.handle_datagram(pair.now, address(1), &bytes);
        }
    }
    assert_unmoved(&mut pair);
    pair.dialer.send_reliable(b"still here").unwrap();
    pair.run_until(|pair| pair.server.reliable == [b"still here"]);
}

#[test]
fn a_damaged_datagram_is_dropped_and_does_not_spoil_the_original() {
    let mut pair = Pair::connected(clean(), 0);
    pair.dialer.send_unreliable(pair.now, b"input").unwrap();
    let original = pair.dialer.poll_datagram().unwrap().bytes;
    for bytes in damaged(&original) {
        pair.listener.handle_datagram(pair.now, address(2), &bytes);
    }
    assert_unmoved(&mut pair);
    pair.listener.handle_datagram(pair.now, address(2), &original);
    assert!(pair.listener.poll_event().is_some());
}

#[test]
fn a_handshake_survives_damage_to_any_of_its_datagrams() {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    for _ in 0..100 {
        let mut pair = Pair::new(configs(), clean(), 0);
        // Each datagram of the first half second is replaced by a damaged copy, half of the time.
        for _ in 0..500 {
            for link in [&mut pair.up, &mut pair.down] {
                if let Some(mut datagram) = link.pop(pair.now + ms(1)) {
                    if rng.random() {
                        let mut copies = damaged(&datagram.bytes);
                        datagram.bytes = copies.swap_remove(rng.random_range(0..copies.len()));
                    }
                    link.push(pair.now + ms(1) - clean().round_trip / 2, datagram);
                }
            }
            pair.step();
        }
        assert_eq!(pair.join(), Ok(()));
        assert_eq!(pair.requests.len(), 1);
    }
}

#[test]
fn replayed_datagrams_neither_repeat_messages_nor_steal_the_connection() {
    let mut pair = Pair::new(configs(), clean(), 0);
    pair.join().unwrap();
    pair.play(ms(3000));
    pair.run(ms(100));
    for from in [address(2), address(66)] {
        for datagram in &pair.client.sent {
            pair.listener.handle_datagram(pair.now, from, &datagram.bytes);
        }
    }
    assert_eq!(pair.listener.poll_event(), None);

    pair.step();
    pair.server.sent.clear();
    pair.play(ms(500));
    assert!(pair.server.sent.iter().all(|datagram| datagram.peer == address(2)));
}

#[test]
fn a_fresh_datagram_from_a_forged_address_draws_one_small_reply_and_no_traffic() {
    let mut pair = Pair::connected(clean(), 0);
    pair.dialer.send_unreliable(pair.now, b"").unwrap();
    let stolen = pair.dialer.poll_datagram().unwrap().bytes;
    pair.listener.handle_datagram(pair.now, address(66), &stolen);
    pair.play(ms(1000));

    let astray: Vec<_> = pair.server.sent.iter().filter(|sent| sent.peer != address(2)).collect();
    assert_eq!(astray.len(), 1);
    assert!(astray[0].bytes.len() <= stolen.len());
}

#[test]
fn a_datagram_reflected_to_its_sender_is_dropped() {
    let mut pair = Pair::connected(clean(), 0);
    pair.dialer.send_unreliable(pair.now, b"input").unwrap();
    let own = pair.dialer.poll_datagram().unwrap();
    pair.dialer.handle_datagram(pair.now, address(1), &own.bytes);
    assert_unmoved(&mut pair);
}

#[test]
fn no_reply_to_a_stranger_is_larger_than_its_request() {
    let mut pair = Pair::new(configs(), clean(), 0);
    pair.join().unwrap();
    pair.run(ms(100));
    let requests = pair.client.sent.iter().flat_map(|sent| damaged(&sent.bytes));
    for request in requests {
        for from in [address(2), address(66)] {
            pair.listener.handle_datagram(pair.now, from, &request);
            let replies = std::iter::from_fn(|| pair.listener.poll_datagram());
            assert!(replies.map(|reply| reply.bytes.len()).sum::<usize>() <= request.len());
        }
    }
}

#[test]
fn a_refusal_from_someone_who_did_not_see_the_hello_is_ignored() {
    let mut pair = Pair::new(configs(), clean(), 0);
    pair.dialer.handle_datagram(pair.now, address(1), b"HSTP\x00\x00\x0112345678");
    assert_eq!(pair.join(), Ok(()));
}

#[test]
fn nothing_is_readable_on_the_wire() {
    let (password, reliable, unreliable) = ("open sesame", b"a chat message", b"a snapshot");
    let (mut listener, mut dialer) = configs();
    (listener.password, dialer.password) = (Some(password.into()), Some(password.into()));
    let mut pair = Pair::new((listener, dialer), clean(), 0);
    pair.join().unwrap();
    pair.dialer.send_reliable(reliable).unwrap();
    pair.listener.peers.send_unreliable(pair.now, pair.peer(), unreliable).unwrap();
    pair.run(ms(100));

    for secret in [password.as_bytes(), REQUEST, WELCOME, reliable, unreliable] {
        for datagram in pair.client.sent.iter().chain(&pair.server.sent) {
            assert!(datagram.bytes.windows(secret.len()).all(|window| window != secret));
        }
    }
}
