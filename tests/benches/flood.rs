//! What a flood of junk costs those who are playing, and those who want to. Real UDP, on loopback.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};

use hitstop_harness::rogue::dialer_config;
use hitstop_net::{Dialer, MAX_DATAGRAM};
use hitstop_predict::{ClientConfig, SimulationLevel, UdpClient};
use hitstop_protocol::{Controls, SNAPSHOTS_PER_SECOND};
use hitstop_server::{Embedded, Settings};
use hitstop_sim::Dice;

const PER_SECOND: u32 = 50_000;
const LENGTH: Duration = Duration::from_secs(20);
const PLAYERS: usize = 8;
const NEWCOMERS: usize = 20;
const SOURCES: usize = 64;

/// Equal parts of noise, forged traffic, hellos, and handshakes with a bad cookie. The server must
/// answer the last two.
fn junk() -> Vec<Vec<u8>> {
    let mut dice = Dice::new(1, 0, Default::default());
    let mut noise = |length: usize| -> Vec<u8> {
        (0..length).map(|_| dice.between(0.0, 256.0) as u8).collect()
    };
    let hello =
        Dialer::new(dialer_config(Vec::new()), Instant::now()).poll_datagram().unwrap().bytes;
    let initiate = [&hello[..4], &[3], &hello[5..15]].concat();
    let kinds = |length| {
        let (forged, initiate) = ([vec![0xE5], noise(length - 1)], [initiate.clone(), noise(100)]);
        [noise(length), forged.concat(), hello.clone(), initiate.concat()]
    };
    (1..=MAX_DATAGRAM).flat_map(kinds).collect()
}

/// Returns how many datagrams it sent.
fn flood(target: SocketAddr) -> u32 {
    let sockets = [(); SOURCES].map(|()| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let junk = junk();
    let mut stream = junk.iter().cycle().zip(sockets.iter().cycle());
    let (began, mut sent) = (Instant::now(), 0);
    while began.elapsed() < LENGTH {
        let due = (began.elapsed() * PER_SECOND).as_secs() as u32;
        for (bytes, socket) in stream.by_ref().take((due - sent) as usize) {
            socket.send_to(bytes, target).unwrap();
        }
        sent = due;
        thread::sleep(Duration::from_micros(500));
    }
    sent
}

fn play(players: &mut [UdpClient], is_done: impl Fn() -> bool) -> u64 {
    let heard = |players: &mut [UdpClient]| -> u64 {
        players.iter_mut().filter_map(|it| Some(it.client.game()?.readings().snapshots)).sum()
    };
    let before = heard(players);
    while !is_done() {
        for player in players.iter_mut() {
            player.frame(Instant::now(), Controls::default());
            while player.client.poll_event().is_some() {}
        }
        thread::sleep(Duration::from_millis(4));
    }
    heard(players) - before
}

fn main() {
    let server = Embedded::start(Settings::new(Some(1), Some(300))).unwrap();
    let dial = || {
        let (destination, name) = (server.destination().clone(), "Ada".parse().unwrap());
        UdpClient::dial(ClientConfig::guest(
            destination,
            name,
            SimulationLevel::Confirmed(Default::default()),
        ))
        .unwrap()
    };
    let mut players = [(); PLAYERS].map(|()| dial());
    let warm = Instant::now() + Duration::from_secs(4);
    play(&mut players, || Instant::now() >= warm);

    let received =
        || server.remote().with_sessions(|sessions, now| sessions.overview(now).refused_datagrams);
    let (began, refused_before) = (Instant::now(), received());
    thread::scope(|scope| {
        let flood = scope.spawn(|| flood(server.local_addr()));
        let newcomers = scope.spawn(|| {
            let join = |_| {
                thread::sleep(LENGTH / (NEWCOMERS as u32 + 4));
                let began = Instant::now();
                dial().wait_for_seat().ok().map(|_| began.elapsed())
            };
            (0..NEWCOMERS).filter_map(join).collect::<Vec<_>>()
        });
        let heard = play(&mut players, || flood.is_finished());
        let seconds = began.elapsed().as_secs_f64();
        let due = seconds * f64::from(SNAPSHOTS_PER_SECOND) * PLAYERS as f64;
        let (sent, joins) = (f64::from(flood.join().unwrap()), newcomers.join().unwrap());
        let refused = (received() - refused_before) as f64;
        println!(
            "junk       {:.0} a second, of which {:.0} refused",
            sent / seconds,
            refused / seconds
        );
        println!(
            "snapshots  {heard} of {due:.0} arrived: {:.2}% lost",
            100.0 * (1.0 - heard as f64 / due).max(0.0)
        );
        println!(
            "newcomers  {} of {NEWCOMERS} joined, the slowest in {:.1?}",
            joins.len(),
            joins.iter().max().copied().unwrap_or_default()
        );
    });
}
