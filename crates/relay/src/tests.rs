//! Against real relays on loopback.

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use hitstop_join::{Code, CodeKeys, CodeRelay, Invite, RelayUrl};
use hitstop_net::{Bridge, Keypair, MAX_DATAGRAM, Source, is_bridged};
use iroh::{EndpointAddr, SecretKey};

use crate::background::RUNTIME;
use crate::endpoint::{self, ALPN};
use crate::*;

struct Duties;

impl HostDuties for Duties {
    fn invite(&self) -> Invite {
        Invite {
            addresses: vec![([127, 0, 0, 1], 9).into()],
            hosts: Vec::new(),
            rendezvous: None,
            fingerprint: "ab".repeat(16).parse().unwrap(),
            room: Some("den".into()),
            secret: None,
        }
    }

    fn note_path(&self, _: SocketAddr, _: Option<IpAddr>) {}
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let mut looks = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(20)));
    looks.find_map(|_| look()).expect("it never happened")
}

/// Also returns its code, and the server's end of its bridge.
fn host_at(relay: &TestRelay) -> (RelayHost, Code, Bridge) {
    let (near, far) = Bridge::pair().unwrap();
    let host = RelayHost::start(&relay.url().parse().unwrap(), None, far.into(), Duties).unwrap();
    eventually(|| (host.status() == RelayStatus::Connected).then_some(()));
    let code = host.rendezvous().unwrap().code;
    (host, code, near)
}

fn look_up(code: Code, relay: &str) -> Result<HostAtRelay, FindError> {
    let (destination, host) = find(&code.to_string(), &relay.parse().unwrap(), &false.into())?;
    assert_eq!(destination.room.as_deref(), Some("den"));
    Ok(host.unwrap())
}

/// Sends the largest datagram there and back, and returns the address that the server saw.
fn echo(host: &HostAtRelay, server: &Bridge, player: &Keypair) -> SocketAddr {
    let (guest, bridge) = RelayGuest::start(host.clone(), player).unwrap();
    let (mut seen, marker) = (None, hitstop_net::random_bytes::<8>());
    let datagram = marker.repeat(MAX_DATAGRAM / 8);
    eventually(|| {
        bridge.send(guest.address(), &datagram);
        server.receive(64, |from, bytes| {
            seen = seen.or((bytes == datagram).then_some(from));
            server.send(from, bytes);
        });
        seen.filter(|_| bridge.receive(64, |_, bytes| assert_eq!(bytes, datagram)) > 0)
    })
}

#[test]
fn each_player_is_a_source_of_their_own_and_the_same_one_when_they_return() {
    let relay = TestRelay::start();
    let (_host, code, server) = host_at(&relay);
    let host = look_up(code, &relay.url()).unwrap();
    let (ada, bo) = (Keypair::generate(), Keypair::generate());
    let addresses = [&ada, &bo, &ada].map(|player| echo(&host, &server, player));
    assert!(addresses.iter().all(|it| is_bridged(it.ip())) && addresses[0] != addresses[2]);
    let [ada, bo, ada_again] = addresses.map(|it| Source::limited(it.ip(), &[]).unwrap());
    assert!(ada == ada_again && ada != bo);
}

#[test]
fn someone_who_knows_only_what_the_relay_sees_is_turned_away() {
    let relay = TestRelay::start();
    let (_host, code, _server) = host_at(&relay);
    let (url, keys): (RelayUrl, _) = (relay.url().parse().unwrap(), code.derive_keys());
    let host = EndpointAddr::new(SecretKey::from_bytes(&keys.host_key).public())
        .with_relay_url(endpoint::iroh_url(&url));
    let is_answered = |keys: &CodeKeys| {
        RUNTIME.block_on(async {
            let endpoint = endpoint::builder(std::slice::from_ref(&url)).bind().await.unwrap();
            let connection = endpoint.connect(host.clone(), ALPN).await.unwrap();
            greeting::greet(&connection, keys, &Keypair::generate()).await.is_ok()
        })
    };
    assert!(is_answered(&keys));
    assert!(!is_answered(&CodeKeys { pass: [0; 16], ..keys }));
}

#[test]
fn an_absent_host_is_told_from_an_absent_relay() {
    let (relay, silent) = (TestRelay::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (code, silent_url) =
        (Code::generate(CodeRelay::Own), format!("http://{}", silent.local_addr().unwrap()));
    let unreachable = thread::spawn(move || look_up(code, &silent_url));
    assert!(matches!(look_up(code, &relay.url()), Err(FindError::NoHost)));
    assert!(matches!(unreachable.join().unwrap(), Err(FindError::RelayUnreachable(_))));
}

#[test]
fn a_host_names_the_relay_that_answers_and_keeps_to_it_after_a_restart() {
    let (relay, silent) = (TestRelay::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let urls = [format!("http://{}", silent.local_addr().unwrap()), relay.url()];
    let relays: Vec<_> =
        (0..).map(CodeRelay::Public).zip(urls.map(|it| it.parse().unwrap())).collect();
    let bridge = Arc::new(Bridge::pair().unwrap().1);
    let start =
        |earlier| RelayHost::start_among(relays.clone(), earlier, bridge.clone(), Duties).unwrap();
    let host = start(None);
    let rendezvous = eventually(|| host.rendezvous());
    assert_eq!((rendezvous.code.relay(), &rendezvous.url), (CodeRelay::Public(1), &None));
    assert!(look_up(rendezvous.code.at(CodeRelay::Own), &relay.url()).is_ok());
    drop(host);
    assert_eq!(start(Some(rendezvous.code)).rendezvous(), Some(rendezvous));
}
