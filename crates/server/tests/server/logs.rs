use std::process::Stdio;
use std::sync::Arc;

use hitstop_join::RoomSecret;
use hitstop_predict::ClientConfig;
use serde_json::Value;

use crate::support::{TestPlayer, TestServer, wait_until};

const TRICKY_NAME: &str = r#"a" room=9 \n"#;

fn log_of_a_visit(format: &str) -> String {
    let server = TestServer::start_in(Arc::new(tempfile::tempdir().unwrap()), |it| {
        it.env("HITSTOP_PASSWORD", "swordfish").args([
            "--log-level",
            "debug",
            "--log-format",
            format,
        ])
    });
    let mut config = ClientConfig {
        password: Some("swordfish".into()),
        room: Some("den".parse().unwrap()),
        ..server.guest(TRICKY_NAME)
    };
    config.destination.secret = Some(RoomSecret([171; 16]));
    drop(TestPlayer::join(config).unwrap());
    wait_until("the visit is logged", || server.log().contains("room closed"));

    let key_file = std::fs::read_to_string(server.state_dir().join("server.key")).unwrap();
    let log = server.log();
    for secret in ["swordfish", "171, 171", "abababab", key_file.split_whitespace().nth(1).unwrap()]
    {
        assert!(!log.contains(secret), "{log}");
    }
    log
}

#[test]
fn a_text_log_quotes_players_text_and_holds_no_secret() {
    assert!(log_of_a_visit("text").contains(r#"player joined name="a\" room=9 \\n" "#));
}

#[test]
fn a_json_log_is_one_object_to_a_line() {
    let log = log_of_a_visit("json");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|it| it["message"] == "player joined" && it["name"] == TRICKY_NAME));
}

#[test]
fn a_log_that_nobody_reads_stalls_neither_the_game_nor_the_stop() {
    let mut server = TestServer::start_in(Arc::new(tempfile::tempdir().unwrap()), |it| {
        it.env("RUST_LOG", "trace").args(["--horde", "1500"]).stderr(Stdio::piped())
    });
    let players = ["Ada", "Bo", "Cy", "Di"].map(|name| server.join(name));
    // A pipe holds 64 KiB, and each of these lines is over 200 bytes.
    (0..400).for_each(|_| drop(server.ctl(&format!("say {}", "x".repeat(160)))));
    players[0].plays_on(10);
    server.ctl("stop");
    assert_eq!(server.exit_code(), Some(0));
}
