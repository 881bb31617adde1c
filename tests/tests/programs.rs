//! The real programs, together on loopback. `cargo test --workspace` builds them side by side.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const PASSWORD: &str = "correct horse";

fn program(name: &str) -> Command {
    let path = Path::new(env!("CARGO_BIN_EXE_hitstop-harness")).with_file_name(name);
    let mut command = Command::new(path);
    command.env("HOME", env!("CARGO_TARGET_TMPDIR")).env_remove("XDG_CONFIG_HOME");
    command.env("HITSTOP_PASSWORD", PASSWORD).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

struct RunningServer {
    process: Child,
    address: String,
    _state: TempDir,
}

impl RunningServer {
    fn start(flags: &[&str]) -> RunningServer {
        let state = tempfile::tempdir().unwrap();
        let mut server = program("hitstop-server");
        server.args(["--bind", "127.0.0.1:0", "--seed", "1", "--state-dir"]).arg(state.path());
        let mut process = server.args(flags).spawn().expect("run `cargo test --workspace`");
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = line.strip_prefix("listening on ").unwrap().to_owned();
        RunningServer { process, address, _state: state }
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn report(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn complaint(output: &Output) -> String {
    let message = String::from_utf8(output.stderr.clone()).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    message
}

/// Passes datagrams between `front` and the server until `bots` exit, and returns them all.
fn relay(front: &UdpSocket, server: &str, bots: &mut Child) -> Vec<Vec<u8>> {
    let mut backs: HashMap<SocketAddr, UdpSocket> = HashMap::new();
    let (mut seen, mut buffer) = (Vec::new(), [0; 65_536]);
    front.set_nonblocking(true).unwrap();
    while bots.try_wait().unwrap().is_none() {
        while let Ok((length, bot)) = front.recv_from(&mut buffer) {
            let back = backs.entry(bot).or_insert_with(|| UdpSocket::bind("127.0.0.1:0").unwrap());
            back.set_nonblocking(true).unwrap();
            back.send_to(&buffer[..length], server).unwrap();
            seen.push(buffer[..length].to_vec());
        }
        for (bot, back) in &backs {
            while let Ok(length) = back.recv(&mut buffer) {
                front.send_to(&buffer[..length], bot).unwrap();
                seen.push(buffer[..length].to_vec());
            }
        }
        thread::sleep(Duration::from_millis(1));
    }
    seen
}

#[test]
fn bots_play_on_the_server_and_the_wire_shows_nothing_of_them() {
    let server = RunningServer::start(&["--horde", "600"]);
    let front = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut bots = program("hitstop-bots");
    bots.arg(front.local_addr().unwrap().to_string());
    bots.args(["--bots", "3", "--seconds", "8", "--predict", "--json", "--name", "Marmalade"]);
    let mut bots = bots.spawn().unwrap();
    let datagrams = relay(&front, &server.address, &mut bots);

    let output = bots.wait_with_output().unwrap();
    let report = report(&output);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(report["connected"], 3);
    for field in ["kills", "freezes", "enemies_known", "snapshots_per_s", "up_bytes_per_s"] {
        assert!(report[field].as_f64().unwrap() > 0.0, "{field} in {report}");
    }

    let largest = datagrams.iter().map(Vec::len).max().unwrap();
    assert!(largest <= 1200, "{largest}");
    for secret in ["Marmalade", PASSWORD].map(str::as_bytes) {
        assert!(!datagrams.iter().any(|bytes| bytes.windows(secret.len()).any(|it| it == secret)));
    }
}

#[test]
fn a_wrong_password_and_a_full_server_each_give_one_plain_message() {
    let server = RunningServer::start(&["--max-players", "1"]);
    let flags = [&server.address, "--bots", "2", "--seconds", "1", "--json"];

    let output =
        program("hitstop-bots").args(flags).env("HITSTOP_PASSWORD", "nope").output().unwrap();
    assert!(complaint(&output).contains("password"));
    assert_eq!(report(&output)["failed"], 2);

    let output = program("hitstop-bots").args(flags).output().unwrap();
    assert!(complaint(&output).contains("full"));
    assert_eq!([&report(&output)["connected"], &report(&output)["failed"]], [1, 1]);
}

#[cfg(unix)]
#[test]
fn a_terminated_server_tells_its_players_and_exits_cleanly() {
    let mut server = RunningServer::start(&[]);
    let bots =
        program("hitstop-bots").args([&server.address, "--bots", "1", "--seconds", "60"]).spawn();
    let mut log = BufReader::new(server.process.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("player joined")));

    Command::new("sh").args(["-c", &format!("kill {}", server.process.id())]).status().unwrap();
    assert!(server.process.wait().unwrap().success());
    assert!(complaint(&bots.unwrap().wait_with_output().unwrap()).contains("shut"));
}

#[test]
fn the_harness_exits_by_what_it_found() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scenario.toml");
    let table = [
        ("\u{feff}seconds = 1\r\n[[ship]]\r\n[expect]\r\n'server.ticks' = 60\r\n", 0),
        ("seconds = 1\n[expect]\n'server.ticks' = 7", 1),
        ("seconds = 1\nsecond = 2", 2),
    ];
    for (text, code) in table {
        fs::write(&path, text).unwrap();
        let output = program("hitstop-harness").arg(&path).arg("--json").output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        assert!(code == 2 || report(&output)["server"]["ticks"] == 60);
    }
}
