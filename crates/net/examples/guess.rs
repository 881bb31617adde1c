//! A toy guessing game over a lossy link, on a virtual clock: `cargo run -p hitstop-net --example guess`.
//!
//! The server has a number, and the client halves its way to it in reliable messages. With a `Socket`
//! in place of each `Conditioner`, the same loop would run over UDP.

use std::cmp::Ordering;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hitstop_net::{
    CloseReason, Conditioner, Dialer, DialerConfig, DialerEvent, Keypair, LinkConditions, Listener,
    ListenerConfig, ListenerEvent, Message, SendError, Version,
};

const NUMBER: u8 = 73;
const VERSION: Version = Version(1);

fn serve(server: &mut Listener, now: Instant) -> Result<(), SendError> {
    while let Some(event) = server.poll_event() {
        match event {
            ListenerEvent::JoinRequest { peer, .. } => {
                server.peers.accept(now, peer, b"guess a byte")
            }
            ListenerEvent::Message { peer, message: Message::Reliable(guess) } => {
                match guess[..].cmp(&[NUMBER]) {
                    Ordering::Less => server.peers.send_reliable(peer, b"higher")?,
                    Ordering::Greater => server.peers.send_reliable(peer, b"lower")?,
                    Ordering::Equal => server.peers.disconnect(
                        now,
                        peer,
                        CloseReason::Application(b"right".to_vec()),
                    ),
                }
            }
            _ => {}
        }
    }
    server.update(now);
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [server_address, client_address] =
        [1, 2].map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
    let (keypair, start) = (Keypair::generate(), Instant::now());
    let dialling = DialerConfig {
        version: VERSION,
        keypair: Keypair::generate(),
        password: None,
        addresses: vec![server_address],
        fallback: None,
        expected_key: Some(keypair.public().fingerprint()),
        request: Vec::new(),
    };
    let mut client = Dialer::new(dialling, start);
    let mut server =
        Listener::new(ListenerConfig { version: VERSION, keypair, password: None }, start);
    let link = LinkConditions { loss: 0.2, ..LinkConditions::default() };
    let [mut up, mut down] = [1, 2].map(|seed| Conditioner::new(link, seed));
    let (mut low, mut high) = (u8::MIN, u8::MAX);

    for now in (0..).map(|step| start + Duration::from_millis(5) * step) {
        while let Some(event) = client.poll_event() {
            match event {
                DialerEvent::Message(Message::Reliable(hint)) if hint == b"higher" => {
                    low = low.midpoint(high) + 1
                }
                DialerEvent::Message(_) => high = low.midpoint(high) - 1,
                DialerEvent::Connected { .. } => {}
                DialerEvent::Disconnected(CloseReason::Application(verdict)) => {
                    println!("{}", String::from_utf8_lossy(&verdict));
                    return Ok(());
                }
                DialerEvent::Disconnected(reason) => return Err(reason.into()),
            }
            println!("{:>5} ms  is it {}?", (now - start).as_millis(), low.midpoint(high));
            client.send_reliable(&[low.midpoint(high)])?;
        }
        client.update(now);
        std::iter::from_fn(|| client.poll_datagram()).for_each(|datagram| up.push(now, datagram));
        while let Some(datagram) = up.pop(now) {
            server.handle_datagram(now, client_address, &datagram.bytes);
        }
        serve(&mut server, now)?;
        std::iter::from_fn(|| server.poll_datagram()).for_each(|datagram| down.push(now, datagram));
        while let Some(datagram) = down.pop(now) {
            client.handle_datagram(now, server_address, &datagram.bytes);
        }
    }
    Ok(())
}
