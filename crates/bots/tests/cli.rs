use std::net::UdpSocket;
use std::process::{Command, Output};

use serde_json::Value;

fn bots(flags: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitstop-bots"));
    command.env_remove("HITSTOP_PASSWORD").args(flags).output().unwrap()
}

#[test]
fn with_no_address_the_bots_fly_on_a_server_of_their_own() {
    let output = bots(&["--bots", "10", "--seconds", "1", "--json", "--rtt-ms", "40"]);
    assert!(output.status.success(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&report["connected"], &report["failed"], &report["dropped"]], [10, 0, 0]);
    assert!(report["rtt_ms"]["p50"].as_f64().unwrap() >= 39.0, "{report}");
}

#[test]
fn a_silent_address_fails_with_one_message() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let output = bots(&[&address, "--bots", "3", "--seconds", "60"]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains(&address) && message.contains("answer"), "{message}");
}

#[test]
fn bad_flags_are_bad_usage() {
    let long_name = "n".repeat(30);
    for flags in [["--loss", "2"], ["--seconds", "nan"], ["--bots", "0"], ["--name", &long_name]] {
        assert_eq!(bots(&flags).status.code(), Some(2), "{flags:?}");
    }
}
