mod sidecar;

use std::net::TcpListener;
use std::sync::Arc;

use hitstop_join::{DisconnectReason, Invite};
use serde_json::{Value, json};

use self::sidecar::{Behaviour, MockSidecar};
use crate::support::{TestServer, outcome, program, wait_until};

fn start(sidecar: &MockSidecar, variables: &[(&str, &str)]) -> TestServer {
    TestServer::start_in(Arc::new(tempfile::tempdir().unwrap()), |it| {
        it.args(["--agones", "--max-players", "16"]).envs(variables.iter().copied());
        it.env("AGONES_SDK_HTTP_PORT", sidecar.port.to_string())
            .env("NO_PROXY", "")
            .env("no_proxy", "")
    })
}

fn published_invite(sidecar: &MockSidecar) -> Invite {
    let annotations = &sidecar.cluster().record["object_meta"]["annotations"];
    annotations["agones.dev/sdk-invite"].as_str().unwrap().parse().unwrap()
}

fn seats(count: u32, capacity: u32) -> Value {
    json!({ "players": { "count": count.to_string(), "capacity": capacity.to_string() } })
}

fn without_patience(sidecar: MockSidecar) -> MockSidecar {
    sidecar.cluster().record["object_meta"]["annotations"]["hitstop/idle-seconds"] = "0".into();
    sidecar
}

#[test]
fn a_server_gets_ready_allocates_itself_counts_its_players_and_shuts_down_when_drained() {
    let (sidecar, proxy) =
        (MockSidecar::start(Behaviour::Working), TcpListener::bind("127.0.0.1:0").unwrap());
    let proxy = format!("http://{}", proxy.local_addr().unwrap());
    let mut server = start(&sidecar, &[("ALL_PROXY", &proxy), ("HTTP_PROXY", &proxy)]);
    sidecar.shows("state", "Ready".into());
    assert!(sidecar.cluster().had_invite_when_ready);
    let addresses = vec!["192.0.2.7:7654".parse().unwrap()];
    let for_anyone = Invite { room: None, secret: None, ..published_invite(&sidecar) };
    assert_eq!(for_anyone, Invite { addresses, ..server.invite.parse().unwrap() });
    sidecar.shows("counters", seats(0, 16));

    let ada = server.join("Ada");
    sidecar.shows("state", "Allocated".into());
    sidecar.shows("counters", seats(1, 16));
    server.ctl("drain");
    sidecar.shows("counters", seats(1, 1));
    sidecar.is_asked_again("/health");
    drop(ada);
    assert_eq!(server.exit_code(), Some(0));
    sidecar.shows("state", "Shutdown".into());
    assert_eq!(["/ready", "/allocate", "/shutdown"].map(|path| sidecar.count(path)), [1; 3]);
}

#[test]
fn each_allocation_is_followed_by_an_invite_to_a_locked_room_of_its_own() {
    const FRESH: &str = "agones.dev/sdk-invite-is-fresh";
    let sidecar = MockSidecar::start(Behaviour::Working);
    let _server = start(&sidecar, &[]);
    sidecar.shows("state", "Ready".into());
    let mut invites = vec![published_invite(&sidecar)];
    for stamp in ["first", "second"] {
        {
            let record = &mut sidecar.cluster().record;
            record["status"]["state"] = "Allocated".into();
            record["object_meta"]["labels"][FRESH] = "false".into();
            record["object_meta"]["annotations"]["agones.dev/last-allocated"] = stamp.into();
        }
        wait_until("a new invite", || {
            sidecar.cluster().record["object_meta"]["labels"][FRESH] == "true"
        });
        let next = published_invite(&sidecar);
        assert!(next.secret.is_some() && invites.iter().all(|it| it.room != next.room));
        invites.push(next);
    }
}

#[test]
fn a_public_address_outranks_the_nodes() {
    let sidecar = MockSidecar::start(Behaviour::Working);
    let _server = start(&sidecar, &[("HITSTOP_PUBLIC_ADDRESS", "198.51.100.1:9000")]);
    sidecar.shows("state", "Ready".into());
    assert_eq!(published_invite(&sidecar).addresses, ["198.51.100.1:9000".parse().unwrap()]);
}

#[test]
fn an_allocation_that_nobody_follows_ends_the_server() {
    let sidecar = without_patience(MockSidecar::start(Behaviour::Working));
    let mut server = start(&sidecar, &[]);
    sidecar.shows("state", "Ready".into());
    sidecar.cluster().record["status"]["state"] = "Allocated".into();
    assert_eq!(server.exit_code(), Some(0));
    sidecar.shows("state", "Shutdown".into());
    assert!(server.log().contains("nobody came"), "{}", server.log());
}

#[test]
fn a_fleet_without_the_counter_still_recycles_a_server_that_has_emptied() {
    let sidecar = without_patience(MockSidecar::start(Behaviour::Working));
    sidecar.cluster().record["status"]["counters"] = json!({});
    let mut server = start(&sidecar, &[]);
    let ada = server.join("Ada");
    sidecar.shows("state", "Allocated".into());
    (0..3).for_each(|_| sidecar.is_asked_again("/gameserver"));
    assert_eq!(server.ask("status")["drain_seconds_left"], Value::Null);
    drop(ada);
    assert_eq!(server.exit_code(), Some(0));
    sidecar.shows("state", "Shutdown".into());
    assert_eq!(server.log().matches("counters/players").count(), 1, "{}", server.log());
}

#[test]
fn an_upgrade_of_the_fleet_lets_the_run_go_on_in_a_drain() {
    let sidecar = without_patience(MockSidecar::start(Behaviour::Working));
    let server = start(&sidecar, &[]);
    let ada = server.join("Ada");
    sidecar.cluster().record["object_meta"]["labels"]["hitstop/retiring"] = "true".into();
    ada.hears("when this run ends");
    ada.plays_on(5);
}

#[test]
fn a_sidecar_that_starts_late_and_then_forgets_is_told_again() {
    let sidecar = MockSidecar::start(Behaviour::Absent);
    let server = start(&sidecar, &[]);
    let ada = server.join("Ada");
    sidecar.is_asked_again("/gameserver");
    sidecar.cluster().behaviour = Behaviour::Forgetful;
    wait_until("a first try", || sidecar.count("/allocate") > 0);
    sidecar.cluster().behaviour = Behaviour::Working;
    sidecar.shows("state", "Allocated".into());
    sidecar.shows("counters", seats(1, 16));
    published_invite(&sidecar);
    ada.plays_on(1);
}

#[test]
fn a_sidecar_that_hangs_holds_up_neither_the_game_nor_a_stop() {
    let sidecar = MockSidecar::start(Behaviour::Hanging);
    let mut server = start(&sidecar, &[]);
    let ada = server.join("Ada");
    sidecar.is_asked_again("/gameserver");
    ada.plays_on(5);
    server.ctl("stop");
    assert_eq!(
        (ada.disconnection(), server.exit_code()),
        (DisconnectReason::ShuttingDown, Some(0))
    );
}

/// Agones keeps the pod until it hears that the server has finished.
#[test]
#[cfg(unix)]
fn a_stop_by_signal_is_reported_too() {
    let sidecar = MockSidecar::start(Behaviour::Working);
    let mut server = start(&sidecar, &[]);
    sidecar.shows("state", "Ready".into());
    server.signal(nix::sys::signal::SIGTERM);
    assert_eq!(server.exit_code(), Some(0));
    sidecar.shows("state", "Shutdown".into());
}

#[test]
fn a_sidecar_port_that_is_no_port_is_named() {
    let state = tempfile::tempdir().unwrap();
    let mut check = program();
    check.args(["--agones", "--check", "--state-dir"]).arg(state.path());
    let (code, message) = outcome(check.env("AGONES_SDK_HTTP_PORT", "70000"));
    assert!(code == 2 && message.contains("AGONES_SDK_HTTP_PORT is \"70000\""), "{message}");
}
