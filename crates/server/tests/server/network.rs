//! What needs more than IPv4 loopback runs in network namespaces of its own.

use std::net::UdpSocket;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use hitstop_join::{DEFAULT_PORT, DisconnectReason, Invite, resolve};
use hitstop_net::search_lan;
use hitstop_predict::ClientConfig;
use serde_json::Value;

use crate::namespace::{is_inside_own_namespace, shell};
use crate::support::{TestPlayer, TestServer, eventually, isolate, outcome, program, wait_until};

/// A status query of this many bytes, which holds its own length.
fn query(length: usize) -> Vec<u8> {
    [&b"HSTP\x07\0\0"[..], &length.to_be_bytes(), &vec![0; length - 15]].concat()
}

/// A server with no flags but these, on a second host at 10.77.0.2. This one is 10.77.0.1.
fn server_next_door(more_setup: &str, flags: &[&str]) -> TestServer {
    let wait_for_cable = "until ip addr add 10.77.0.2/24 dev far 2>/dev/null; do sleep 0.02; done";
    let script = format!(
        "ip link add far type veth peer name near netns {}; {wait_for_cable}; {more_setup} ip link set far up; exec \"$@\"",
        std::process::id()
    );
    let scratch = Arc::new(tempfile::tempdir().unwrap());
    let state_dir = scratch.path().join("state");
    let server = TestServer::start_in(scratch, |command| {
        *command = isolate(Command::new("unshare"));
        command.args(["--net", "sh", "-ec", &script, "sh", env!("CARGO_BIN_EXE_hitstop-server")]);
        command.args(flags).arg("--state-dir").arg(state_dir);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null())
    });
    shell("ip addr add 10.77.0.1/24 dev near; ip link set near up");
    server
}

#[test]
fn with_no_flags_a_server_is_found_on_the_lan_and_its_invite_works() {
    if !is_inside_own_namespace() {
        return;
    }
    let server = server_next_door("", &[]);
    assert_eq!(server.address, "0.0.0.0:7777");
    assert_eq!(
        server.invite.parse::<Invite>().unwrap().addresses,
        ["10.77.0.2:7777".parse().unwrap()]
    );
    let _ada = server.join("Ada");
    let found =
        eventually("an answer", || search_lan(DEFAULT_PORT, Duration::from_millis(300)).pop());
    assert_eq!((found.0.to_string(), found.1.players), ("10.77.0.2:7777".to_owned(), 1));
}

/// A connected socket drops what comes from any other address, as a stateful firewall does.
#[test]
fn an_answer_leaves_from_the_address_that_was_asked() {
    if !is_inside_own_namespace() {
        return;
    }
    let server = server_next_door("ip addr add 10.77.0.3/24 dev far;", &[]);
    for host in ["10.77.0.2", "10.77.0.3"] {
        let asker = UdpSocket::bind("0.0.0.0:0").unwrap();
        asker.connect((host, DEFAULT_PORT)).unwrap();
        asker.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        eventually(host, || asker.send(&query(300)).and_then(|_| asker.recv(&mut [0; 1500])).ok());
        let config = ClientConfig { destination: resolve(host).unwrap(), ..server.guest("Ada") };
        TestPlayer::join(config).unwrap().plays_on(1);
    }
}

#[test]
fn an_invite_holds_a_public_name_and_not_its_address() {
    let server = TestServer::start(&["--public-address", "localhost"]);
    let invite: Invite = server.ctl("invite").trim().parse().unwrap();
    assert!(invite.addresses.is_empty() && invite.hosts[0].starts_with("localhost:"), "{invite:?}");
    server.join("Ada");
}

#[test]
fn status_takes_an_address_as_it_is_pasted_and_checks_an_invites_key() {
    let (server, other) = (TestServer::start(&[]), TestServer::start(&[]));
    for pasted in [format!("{}/", server.address), format!("invite {}", server.invite)] {
        assert_eq!(outcome(program().args(["status", &pasted])).0, 0, "{pasted}");
    }
    let fingerprint = other.invite.parse::<Invite>().unwrap().fingerprint;
    let forged = Invite { fingerprint, ..server.invite.parse().unwrap() };
    let (code, message) = outcome(program().args(["status", &forged.to_string()]));
    assert!(code == 1 && message.contains("impostor"), "{message}");
}

#[test]
fn one_address_gets_only_its_share_of_seats_unless_it_is_trusted() {
    if !is_inside_own_namespace() {
        return;
    }
    for (trusted, verdict) in
        [("10.78.0.0/16", Some(DisconnectReason::Throttled)), ("10.77.0.1", None)]
    {
        let server =
            server_next_door("", &["--max-per-address", "1", "--trusted-sources", trusted]);
        let _ada = server.join("Ada");
        assert_eq!(TestPlayer::join(server.guest("Bo")).err(), verdict);
        shell("ip link delete near");
    }
}

#[test]
fn by_default_players_come_over_ipv4_over_ipv6_and_by_name() {
    if !is_inside_own_namespace() {
        return;
    }
    let server = TestServer::start_in(Arc::new(tempfile::tempdir().unwrap()), |it| {
        it.env_remove("HITSTOP_BIND")
    });
    let has_ipv6 = UdpSocket::bind("[::1]:0").is_ok();
    for host in ["127.0.0.1", "localhost"].into_iter().chain(has_ipv6.then_some("::1")) {
        let config = ClientConfig { destination: resolve(host).unwrap(), ..server.guest("Ada") };
        TestPlayer::join(config).unwrap().plays_on(1);
    }
}

#[test]
fn status_reports_on_any_server_and_no_answer_is_longer_than_its_question() {
    let name = "𝔇".repeat(48);
    let server = TestServer::start(&["--name", &name, "--max-players", "9"]);
    let _ada = server.join("Ada");
    let (_, answer) = outcome(program().args(["status", &server.address, "--json"]));
    let status: Value = serde_json::from_str(&answer).unwrap();
    assert_eq!([&status["name"], &status["version"]], [&name, env!("CARGO_PKG_VERSION")]);
    assert_eq!([&status["players"], &status["max_players"]], [1, 9]);

    let asker = UdpSocket::bind("127.0.0.1:0").unwrap();
    asker.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    for length in [15, 100, 270, 271] {
        asker.send_to(&query(length), &server.address).unwrap();
    }
    let (mut answer, mut was_answered) = ([0; 1500], false);
    while !was_answered {
        let length = asker.recv(&mut answer).unwrap();
        assert!(length <= usize::from_be_bytes(answer[7..15].try_into().unwrap()));
        was_answered = answer[4] == 8;
    }
    asker.send_to(b"junk", &server.address).unwrap();
    wait_until("junk is counted", || server.ask("status")["refused_datagrams"].as_u64() > Some(0));
}
