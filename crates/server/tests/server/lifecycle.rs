use std::process::Stdio;

use hitstop_join::DisconnectReason;

use crate::support::{TestPlayer, TestServer, ctl, outcome, program};

#[test]
#[cfg(unix)]
fn a_signal_tells_the_players_and_exits_cleanly() {
    for signal in [nix::sys::signal::SIGTERM, nix::sys::signal::SIGINT] {
        let mut server = TestServer::start(&[]);
        let ada = server.join("Ada");
        server.signal(signal);
        assert_eq!(
            (ada.disconnection(), server.exit_code()),
            (DisconnectReason::ShuttingDown, Some(0))
        );
        assert!(!server.state_dir().join("ctl.sock").exists());
    }
}

#[test]
fn stop_returns_once_the_state_folder_is_free() {
    let mut server = TestServer::start(&[]);
    let ada = server.join("Ada");
    server.ctl("stop");
    let _next = TestServer::start_in(server.scratch.clone(), |it| it);
    assert_eq!(
        (ada.disconnection(), server.exit_code()),
        (DisconnectReason::ShuttingDown, Some(0))
    );
}

#[test]
fn a_drain_turns_newcomers_away_and_ends_when_the_last_player_has_left() {
    let mut server = TestServer::start(&[]);
    let ada = server.join("Ada");
    let mut waiting = ctl(&server.state_dir(), "drain --deadline 10m --wait")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    ada.hears("or in 10m");
    assert_eq!(TestPlayer::join(server.guest("Bo")).err(), Some(DisconnectReason::Draining));
    ada.plays_on(10);
    assert!(waiting.try_wait().unwrap().is_none());
    drop(ada);
    assert!(waiting.wait().unwrap().success());
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn a_drain_counts_down_to_its_deadline() {
    let mut server = TestServer::start(&[]);
    let ada = server.join("Ada");
    server.ctl("drain --deadline 3s");
    ada.hears("or in 1s");
    assert_eq!(
        (ada.disconnection(), server.exit_code()),
        (DisconnectReason::ShuttingDown, Some(0))
    );
}

#[test]
fn two_servers_cannot_share_a_state_folder_and_a_killed_one_does_not_keep_it() {
    let server = TestServer::start(&[]);
    let (code, message) =
        outcome(program().args(["--bind", "127.0.0.1:0", "--state-dir"]).arg(server.state_dir()));
    assert!(code == 1 && message.contains("another server is running"), "{message}");
    let key = server.guest("Ada").destination.fingerprint;
    server.ctl("status");

    let mut server = server.restart(&[]);
    assert_eq!(server.guest("Ada").destination.fingerprint, key);
    server.process.kill().unwrap();
    server.exit_code();
    assert!(server.try_ctl("status").1.contains("no server is running"));
}

/// A thread that polled a closed input would never sleep.
#[test]
#[cfg(target_os = "linux")]
fn with_standard_input_closed_every_thread_comes_to_rest() {
    let server = TestServer::start(&[]);
    crate::support::wait_until("all threads sleep", || {
        let mut threads = std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
        threads.all(|thread| {
            let status = std::fs::read_to_string(thread.unwrap().path().join("status"));
            status.is_ok_and(|status| status.contains("State:\tS"))
        })
    });
    server.join("Ada").plays_on(1);
}

#[test]
#[cfg(unix)]
fn the_signal_that_compose_sends_starts_a_drain() {
    let mut server = TestServer::start(&[]);
    let ada = server.join("Ada");
    server.signal(nix::sys::signal::SIGUSR1);
    ada.hears("or in 20m");
    drop(ada);
    assert_eq!(server.exit_code(), Some(0));
}
