use std::fs;
use std::sync::Arc;

use hitstop_join::{DisconnectReason, Invite};
use hitstop_predict::ClientConfig;

use crate::support::{TestPlayer, TestServer, outcome, program};

fn check(file: impl AsRef<[u8]>) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("server.toml"), file).unwrap();
    let flags = ["--config", "server.toml", "--state-dir", "state", "--check"];
    let outcome = outcome(program().current_dir(folder.path()).args(flags));
    assert!(!folder.path().join("state").exists(), "a check writes nothing");
    outcome
}

fn with_file(text: &str, adjust: impl FnOnce(&mut std::process::Command)) -> TestServer {
    let scratch = Arc::new(tempfile::tempdir().unwrap());
    let file = scratch.path().join("sérvér.toml");
    fs::write(&file, text).unwrap();
    fs::write(scratch.path().join("password.txt"), "\u{feff}sword fish\r\n").unwrap();
    TestServer::start_in(scratch, |command| {
        adjust(command);
        command.arg("--config").arg(file)
    })
}

#[test]
fn the_default_file_is_valid_also_as_windows_saves_it() {
    let (_, file) = outcome(program().arg("default-config"));
    assert_eq!(check(&file).0, 0);
    assert_eq!(check(format!("\u{feff}{}name = \"Zoë\"\r\n", file.replace('\n', "\r\n"))).0, 0);
}

#[test]
fn a_bad_file_stops_the_start_and_names_the_line() {
    let table = [
        ("seed = 1\n\nroom_sise = 4", ":3: unknown key \"room_sise\"; did you mean \"room_size\"?"),
        ("seed = 1\nroom_size = 33", ":2: room_size: expected a whole number from 1 to 32, not 33"),
        ("difficulty = \"brutal\"", ":1: difficulty: unknown variant `brutal`"),
        ("\nname = Den", ":2: "),
        ("name = \"a\\u001b[2J\"", ":1: name: it cannot contain the control character"),
        ("trusted_sources = [\"10.0.0.0/33\"]", ":1: trusted_sources: expected an address"),
        ("[server]\nname = \"Den\"", ":1: unknown key \"server\""),
        ("seed = 1\nseed = 2", ":2: duplicate key"),
        ("password = 31337", ":1: password: expected text in quotes\n"),
    ];
    for (file, complaint) in table {
        let (code, message) = check(file);
        assert!(code == 2 && message.contains(&format!("server.toml{complaint}")), "{message}");
    }
    assert!(check(b"\xff\xfes\0").1.contains("not UTF-8"));
    assert!(check("key_file = \"unmounted.key\"").1.contains("unmounted.key"));
}

#[test]
fn a_flag_outranks_a_variable_which_outranks_the_file() {
    let server = with_file("name = \"file\"\nmax_players = 11\nthreads = 3", |command| {
        command.env("HITSTOP_NAME", "variable").env("HITSTOP_MAX_PLAYERS", "12");
        command.env("HITSTOP_THREADS", "").args(["--name", "flag"]);
    });
    let status = server.ask("status");
    assert_eq!(status["name"], "flag");
    assert_eq!([&status["max_players"], &status["threads"]], [12, 3]);
}

#[test]
fn a_bad_or_misspelt_variable_is_named() {
    let checked = |name, value| outcome(program().env(name, value).arg("--check"));
    let (code, message) = checked("HITSTOP_ROOM_SIZE", "many");
    assert!(code == 2 && message.contains("HITSTOP_ROOM_SIZE"), "{message}");
    assert!(checked("HITSTOP_PASWORD", "x").1.contains("did you mean HITSTOP_PASSWORD"));
}

#[test]
fn players_get_the_password_and_the_message_of_the_day_from_the_file() {
    let server =
        with_file("password_file = \"password.txt\"\nmotd = \"\"\"\nHello\nBe kind\"\"\"", |_| {});
    assert_eq!(
        TestPlayer::join(server.guest("Eve")).err(),
        Some(DisconnectReason::PasswordRequired)
    );
    let config = ClientConfig { password: Some("sword fish".into()), ..server.guest("Ada") };
    TestPlayer::join(config).unwrap().hears("Be kind");
}

#[test]
fn the_invite_holds_the_public_addresses_with_the_real_port_where_they_name_none() {
    let server = TestServer::start(&[
        "--public-address",
        "192.0.2.7,[2001:db8::1]:9",
        "--public-address",
        "2001:db8::2",
    ]);
    let port = server.address.rsplit(':').next().unwrap();
    let addresses = server.invite.parse::<Invite>().unwrap().addresses;
    let expected =
        [format!("192.0.2.7:{port}"), "[2001:db8::1]:9".into(), format!("[2001:db8::2]:{port}")];
    assert_eq!(addresses.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}

#[test]
fn a_mounted_key_outlives_the_state_folder() {
    let folder = tempfile::tempdir().unwrap();
    let key = folder.path().join("mounted.key");
    let (_, made) = outcome(program().arg("keygen").arg(&key));
    assert_eq!(outcome(program().arg("keygen").arg(&key)).0, 2, "a key is never overwritten");
    let server = TestServer::start(&["--key-file", key.to_str().unwrap()]);
    assert_eq!(made, format!("key {}\n", server.invite.parse::<Invite>().unwrap().fingerprint));
    assert!(!server.state_dir().join("server.key").exists());
}
