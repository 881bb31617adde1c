use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use hitstop_join::DisconnectReason;

use crate::support::{TestPlayer, TestServer, ctl, eventually, outcome, program, wait_until};

#[test]
fn an_operator_sees_the_players_speaks_to_them_and_kicks_one() {
    let server = TestServer::start(&[]);
    let (ada, bo) = (server.join("Ada"), server.join("Bo B"));
    wait_until("round trips are known", || server.ask("players")[1]["rtt_ms"].is_number());
    assert_eq!([&server.ask("status")["players"], &server.ask("rooms")[0]["players"]], [2, 2]);
    assert!(server.ctl("players").lines().nth(2).unwrap().ends_with("  Bo B"));
    assert!(server.ctl("rooms").contains("public") && server.ctl("status").contains("2 of 256"));

    assert_eq!(server.ctl("health"), "healthy\n");
    server.ctl("say it's -5 outside");
    ada.hears("it's -5 outside");
    assert_eq!(server.try_ctl("kick Cy").0, 1);
    server.ctl("kick Bo B");
    assert_eq!(bo.disconnection(), DisconnectReason::Kicked { reason: None });
    server.ctl(&format!("kick {}", server.ask("players")[0]["id"]));
    assert_eq!(ada.disconnection(), DisconnectReason::Kicked { reason: None });
}

#[test]
fn the_test_speed_reaches_the_players_as_time_dilation() {
    let server = TestServer::start(&[]);
    let ada = server.join("Ada");
    assert_eq!([server.try_ctl("speed 9").0, server.try_ctl("speed 2 --room 7").0], [2, 1]);
    server.ctl("speed 0.5");
    wait_until("the client hears of it", || {
        let mut link = ada.link.lock().unwrap();
        link.client.game().is_some_and(|it| it.readings().server_clock.time_dilation == 0.5.into())
    });
}

#[test]
fn a_ban_by_key_survives_a_kill_until_it_is_lifted() {
    let server = TestServer::start(&[]);
    let mut eve = server.guest("Eve");
    let playing = TestPlayer::join(eve.clone()).unwrap();
    server.ctl("ban Eve --reason spam in chat --note twice");
    let reason = "spam in chat".parse().ok();
    let banned = DisconnectReason::Banned { seconds_left: None, reason };
    assert_eq!(playing.disconnection(), banned);

    let server = server.restart(&[]);
    eve.destination = server.guest("Eve").destination;
    assert_eq!(TestPlayer::join(eve.clone()).err(), Some(banned));
    server.join("Ada");
    assert_eq!(server.ask("bans")[0]["note"], "Eve: twice");
    server.ctl(&format!("unban {}", eve.keypair.public().fingerprint()));
    assert!(TestPlayer::join(eve).is_ok());
}

#[test]
fn a_ban_on_a_range_ends_by_itself() {
    let server = TestServer::start(&[]);
    let ada = server.join("Ada");
    server.ctl("ban 127.9.9.9/8 --for 2s");
    assert!(matches!(
        ada.disconnection(),
        DisconnectReason::Banned { seconds_left: Some(..=2), .. }
    ));
    eventually("the ban ends", || TestPlayer::join(server.guest("Ada")).ok());
}

#[test]
fn the_allow_list_admits_only_those_on_it() {
    let server = TestServer::start(&[]);
    let (ada, eve) = (server.join("Ada"), server.join("Eve"));
    assert_eq!(server.try_ctl("allow on").0, 1, "an empty list would shut everyone out");
    server.ctl("allow add Ada");
    server.ctl("allow on");
    assert!(eve.disconnection().to_string().contains("ask its host to add your key"));
    ada.plays_on(3);
    let server = server.restart(&[]);
    let eve = server.guest("Eve");
    let key = eve.keypair.public().fingerprint();
    assert_eq!(TestPlayer::join(eve).err(), Some(DisconnectReason::NotAllowed { key }));
    server.ctl("allow off");
    server.join("Eve");
}

#[test]
fn every_ban_that_was_confirmed_survives_a_kill_in_the_midst_of_others() {
    let (mut server, mut confirmed) = (TestServer::start(&[]), Vec::new());
    for round in 0..8 {
        let ban = |host| {
            let address = format!("10.0.{round}.{host}");
            let mut command = ctl(&server.state_dir(), &format!("ban {address}"));
            (address, command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
        };
        let mut bans: Vec<_> = (0..5).map(ban).collect();
        bans[0].1.wait().unwrap();
        std::thread::sleep(Duration::from_micros(300 * round));
        server = server.restart(&[]);
        confirmed.extend(
            bans.into_iter()
                .filter_map(|(it, mut ctl)| ctl.wait().unwrap().success().then_some(it)),
        );
    }
    let listed = server.ctl("bans");
    assert!(
        confirmed.len() >= 8 && confirmed.iter().all(|it| listed.contains(&format!("{it}/32")))
    );
}

#[test]
fn a_list_edited_by_hand_is_kept_and_a_damaged_one_stops_the_start() {
    let server = TestServer::start(&[]);
    let (path, scratch) = (server.state_dir().join("access.toml"), server.scratch.clone());
    let by_hand = "format = 1\r\nallow_only = false\r\nallow = []\r\n\r\n[[ban]]\r\nwho = \"192.0.2.0/24\"\r\n\
                   until = \"2999-01-01T00:00:00Z\"\r\nnote = \"by hand\"\r\n";
    fs::write(&path, by_hand).unwrap();
    server.ctl("ban 2001:db8::/32");
    assert_eq!(server.ask("bans")[0]["until"], "2999-01-01T00:00:00Z");

    let damaged = by_hand.replace("0/24", "0/99");
    fs::write(&path, &damaged).unwrap();
    assert_eq!(server.try_ctl("ban 10.0.0.1").0, 1);
    drop(server);
    let mut again = program();
    let (code, message) = outcome(
        again.args(["--bind", "127.0.0.1:0", "--state-dir"]).arg(scratch.path().join("state")),
    );
    assert!(code == 2 && message.contains("access.toml:6: "), "{message}");
    assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
}

#[test]
fn the_console_takes_the_same_commands_and_its_end_stops_nothing() {
    let mut server =
        TestServer::start_in(Arc::new(tempfile::tempdir().unwrap()), |it| it.stdin(Stdio::piped()));
    let ada = server.join("Ada");
    let mut console = server.process.stdin.take().unwrap();
    console.write_all(b"\r\nnonsense\nsay  hello there\r\nstatus\n").unwrap();
    drop(console);
    assert!(server.line_after("error: ").contains("nonsense"));
    assert!(server.line_after("players").contains("1 of 256"));
    ada.hears("hello there");
    ada.plays_on(5);
}

#[test]
#[cfg(target_os = "linux")]
fn the_key_the_bans_and_the_socket_are_the_owners_alone_however_deep_the_folder() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = tempfile::Builder::new().prefix(&"deep".repeat(40)).tempdir().unwrap();
    let server = TestServer::start_in(Arc::new(scratch), |it| it);
    server.ctl("ban 10.0.0.1");
    for file in ["", "server.key", "access.toml", "ctl.sock"] {
        let mode = fs::metadata(server.state_dir().join(file)).unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{file}");
    }
}
