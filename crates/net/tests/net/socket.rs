use std::net::SocketAddr;
use std::time::Duration;

use hitstop_net::*;

fn bind() -> Socket {
    Socket::bind(SocketAddr::from(([127, 0, 0, 1], 0))).unwrap()
}

fn send(from: &Socket, peer: SocketAddr, size: usize) {
    from.send(&Datagram::new(peer, vec![0; size]));
}

/// The source and size of the next datagram.
fn next(socket: &mut Socket) -> (SocketAddr, usize) {
    let mut arrived = Vec::new();
    for _ in 0..10 {
        socket.wait(Duration::from_secs(1));
        if socket.receive(1, |from, bytes| arrived.push((from, bytes.len()))) > 0 {
            break;
        }
    }
    assert_eq!(arrived.len(), 1);
    arrived[0]
}

#[test]
fn datagrams_arrive_within_the_budget_and_oversized_ones_are_dropped() {
    let (mut server, client) = (bind(), bind());
    for size in [0, 1, MAX_DATAGRAM + 1, MAX_DATAGRAM] {
        send(&client, server.local_addr(), size);
    }
    assert_eq!(next(&mut server), (client.local_addr(), 1));
    assert_eq!(next(&mut server), (client.local_addr(), MAX_DATAGRAM));

    server.wait(Duration::from_millis(1));
    assert_eq!(server.receive(100, |_, _| {}), 0);
}

#[test]
fn a_peer_that_cannot_be_reached_affects_no_other() {
    let (mut server, mut client) = (bind(), bind());
    send(&server, "[::1]:0".parse().unwrap(), 1);
    send(&server, "127.0.0.1:0".parse().unwrap(), 1);
    send(&server, client.local_addr(), 2);
    send(&client, server.local_addr(), 3);
    assert_eq!((next(&mut client).1, next(&mut server).1), (2, 3));
}

#[test]
fn a_socket_for_loopback_addresses_of_both_families_stays_on_loopback() {
    let mut server = bind();
    let addresses = ["[::1]:7777".parse().unwrap(), server.local_addr()];
    let client = Socket::for_reaching(&addresses).unwrap();
    assert!(client.local_addr().ip().is_loopback());
    send(&client, server.local_addr(), 1);
    assert_eq!(next(&mut server), (client.local_addr(), 1));
}

#[test]
fn a_busy_port_says_so() {
    let taken = bind();
    let message = Socket::bind(taken.local_addr()).unwrap_err().to_string();
    assert!(message.contains(&taken.local_addr().to_string()), "{message}");
    assert!(message.contains("already in use"), "{message}");
}
