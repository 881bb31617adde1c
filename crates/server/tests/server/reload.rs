use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use hitstop_join::DisconnectReason;
use hitstop_predict::ClientConfig;

use crate::support::{TestPlayer, TestServer, wait_until};

fn with_config(text: &str) -> (TestServer, PathBuf) {
    let scratch = Arc::new(tempfile::tempdir().unwrap());
    let path = scratch.path().join("server.toml");
    fs::write(&path, text).unwrap();
    (TestServer::start_in(scratch, |it| it.arg("--config").arg(&path)), path)
}

fn join(server: &TestServer, password: &str) -> Result<TestPlayer, DisconnectReason> {
    TestPlayer::join(ClientConfig { password: Some(password.into()), ..server.guest("Ada") })
}

#[test]
fn a_reload_changes_the_password_and_the_greeting_and_drops_nobody() {
    let (server, path) = with_config("password = \"old\"");
    let ada = join(&server, "old").unwrap();
    fs::write(&path, "password = \"caf\u{e9}\"\nmotd = \"New rules\"").unwrap();
    server.ctl("reload");
    assert_eq!(join(&server, "old").err(), Some(DisconnectReason::WrongPassword));
    wait_until("it is logged", || server.log().contains("wrong password address=127.0.0.1:"));
    join(&server, "cafe\u{301}").unwrap().hears("New rules");
    ada.plays_on(5);
}

#[test]
fn a_bad_file_keeps_the_old_values_and_the_other_file_is_still_read() {
    let (server, path) = with_config("password = \"old\"");
    fs::write(server.state_dir().join("access.toml"), "[[ban]]\nwho = \"192.0.2.1\"").unwrap();
    for bad in ["password = \"new", ""] {
        fs::write(&path, bad).unwrap();
        let (code, message) = server.try_ctl("reload");
        assert!(code == 1 && message.contains("kept the old password"), "{message}");
        assert!(message.contains("1 ban") && join(&server, "old").is_ok(), "{message}");
    }
}

#[test]
#[cfg(unix)]
fn a_hangup_reloads() {
    let server = TestServer::start(&[]);
    let (ada, eve) = (server.join("Ada"), server.join("Eve"));
    let ban = format!("[[ban]]\nwho = {}", server.ask("players")[1]["key"]);
    fs::write(server.state_dir().join("access.toml"), ban).unwrap();
    server.signal(nix::sys::signal::SIGHUP);
    assert!(matches!(eve.disconnection(), DisconnectReason::Banned { .. }));
    ada.plays_on(5);
}

#[test]
fn a_restart_that_forgets_the_config_flag_keeps_the_password() {
    let server = with_config("password = \"old\"").0.restart(&[]);
    assert_eq!(
        TestPlayer::join(server.guest("Eve")).err(),
        Some(DisconnectReason::PasswordRequired)
    );
}

#[test]
fn a_config_file_that_has_lost_its_text_stops_the_start() {
    let (server, path) = with_config("password = \"old\"");
    fs::write(path, "").unwrap();
    let mut check = crate::support::program();
    let (code, message) =
        crate::support::outcome(check.args(["--check", "--state-dir"]).arg(server.state_dir()));
    assert!(code == 2 && message.contains("is now empty"), "{message}");
}

#[test]
#[cfg(unix)]
fn a_tilde_in_the_config_is_the_home_folder() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("server.toml"), "state_dir = \"~/hs\"").unwrap();
    let mut unit = crate::support::program();
    unit.env("HOME", home.path()).args(["--config", "~/server.toml", "ctl", "status"]);
    let (_, message) = crate::support::outcome(&mut unit);
    assert!(message.contains(home.path().join("hs").to_str().unwrap()), "{message}");
}
