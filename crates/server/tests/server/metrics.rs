use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::thread;
use std::time::Duration;

use hitstop_predict::ClientConfig;

use crate::support::{TestPlayer, TestServer, eventually, outcome, program, wait_until};

struct Endpoint(String);

fn start(flags: &[&str]) -> (TestServer, Endpoint) {
    let mut server = TestServer::start(&[&["--metrics", "127.0.0.1:0"], flags].concat());
    let endpoint = Endpoint(server.line_after("metrics on "));
    (server, endpoint)
}

impl Endpoint {
    fn send(&self, bytes: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.0).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(40))).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    }

    fn ask(&self, method_and_path: &str) -> String {
        answer(self.send(format!("{method_and_path} HTTP/1.1\r\nHost: test\r\n\r\n").as_bytes()))
    }

    fn sample(&self, series: &str) -> Option<f64> {
        let page = self.ask("GET /metrics");
        page.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    #[track_caller]
    fn reaches(&self, series: &str, value: f64) {
        wait_until(&format!("{series} is {value}"), || self.sample(series) == Some(value));
    }

    #[track_caller]
    fn rises(&self, series: &str) -> f64 {
        eventually(series, || self.sample(series).filter(|&value| value > 0.0))
    }
}

fn answer(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn metrics_follow_the_game_and_name_nobody() {
    let (server, metrics) = start(&["--horde", "30", "--name", "Zebra"]);
    let round_trip = "hitstop_round_trip_seconds{stat=\"max\"}";
    assert_eq!((metrics.sample("hitstop_players"), metrics.sample(round_trip)), (Some(0.0), None));

    let _pilot = server.join("Quokka");
    let mut watcher: ClientConfig = server.guest("Numbat");
    watcher.spectates = true;
    let _watcher = TestPlayer::join(watcher).unwrap();
    for series in ["hitstop_players", "hitstop_spectators", "hitstop_rooms"] {
        metrics.reaches(series, 1.0);
    }
    for series in ["enemies", "ticks_total", "tick_seconds_sum", "room_work_seconds_total"] {
        metrics.rises(&format!("hitstop_{series}"));
    }
    metrics.rises(round_trip);
    for series in ["hitstop_snapshot_loss_ratio", "hitstop_frozen_ratio"] {
        let share = eventually(series, || metrics.sample(&format!("{series}{{stat=\"mean\"}}")));
        assert!((0.0..=1.0).contains(&share), "{series} is {share}");
    }
    metrics.rises("hitstop_sent_bytes_total");
    metrics.rises("hitstop_received_bytes_total");
    if cfg!(target_os = "linux") {
        metrics.rises("process_cpu_seconds_total");
        assert!((1e6..1e9).contains(&metrics.rises("process_resident_memory_bytes")));
    }

    let page = metrics.ask("GET /metrics");
    assert!(page.contains("\n# TYPE hitstop_ticks_total counter\n"), "{page}");
    for private in ["Quokka", "Numbat", "Zebra", "127.0.0.1"] {
        assert!(!page.contains(private), "{page}");
    }
}

#[test]
fn junk_a_failed_room_and_a_drain_all_show() {
    let (server, metrics) = start(&["--room-size", "1"]);
    let _players = [server.join("Ada"), server.join("Bo")];
    let refused = metrics.sample("hitstop_refused_datagrams_total").unwrap();
    UdpSocket::bind("127.0.0.1:0").unwrap().send_to(b"junk", &server.address).unwrap();
    wait_until("junk counts", || metrics.sample("hitstop_refused_datagrams_total") > Some(refused));
    server.ctl("drill 1");
    metrics.reaches("hitstop_rooms_failed_total", 1.0);
    metrics.reaches("hitstop_draining", 0.0);
    server.ctl("drain");
    metrics.reaches("hitstop_draining", 1.0);
    wait_until("a drain is healthy", || metrics.ask("GET /healthz").starts_with("HTTP/1.1 200"));
}

#[test]
fn each_request_gets_the_status_that_fits_it() {
    let (_server, metrics) = start(&[]);
    let status = |answer: String| answer.split(' ').nth(1).unwrap().to_owned();
    for (request, expected) in
        [("GET /metrics?a=b", "200"), ("GET /", "404"), ("POST /metrics", "405"), ("\u{16}", "400")]
    {
        assert_eq!(status(metrics.ask(request)), expected, "{request}");
    }
    assert!(metrics.ask("HEAD /metrics").ends_with("\r\n\r\n"));
    let endless = format!("GET /{}", "a".repeat(8192 - 5));
    assert_eq!(status(answer(metrics.send(endless.as_bytes()))), "431");

    let mut in_two_parts = metrics.send(b"GET /metrics HT");
    metrics.ask("GET /healthz");
    in_two_parts.write_all(b"TP/1.1\r\n\r\n").unwrap();
    assert_eq!(status(answer(in_two_parts)), "200");
}

#[test]
fn a_crowd_of_stalled_readers_keeps_out_neither_a_scrape_nor_the_game() {
    let (server, metrics) = start(&[]);
    let ada = server.join("Ada");
    let openings: [&[u8]; 3] = [b"", b"GET /metr", b"GET /metrics HTTP/1.1\r\n\r\n"];
    let _crowd: Vec<_> = openings.iter().cycle().take(120).map(|it| metrics.send(it)).collect();
    assert_eq!(metrics.sample("hitstop_players"), Some(1.0));
    ada.plays_on(10);
}

#[test]
fn a_request_that_trickles_in_is_cut_off() {
    let (_server, metrics) = start(&[]);
    let mut slow = metrics.send(b"GET /");
    wait_until("the server hangs up", || {
        thread::sleep(Duration::from_millis(100));
        slow.write_all(b"a").is_err()
    });
}

#[test]
fn a_metrics_port_that_is_taken_stops_the_start() {
    let (taken, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let flags = ["--bind", "127.0.0.1:0", "--metrics", &address, "--state-dir"];
    let (code, message) = outcome(program().args(flags).arg(state.path()));
    assert!(code == 1 && message.contains(&format!("TCP {address} for metrics")), "{message}");
    assert!(!message.contains("listening on"), "{message}");
}
