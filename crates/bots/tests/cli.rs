use std::fs;
use std::net::UdpSocket;
use std::process::{Command, Output};

use hitstop_protocol::GameMode;
use hitstop_server::{Embedded, Settings};
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hitstop-bots");

fn bots(flags: &[&str]) -> Output {
    Command::new(PROGRAM).env_remove("HITSTOP_PASSWORD").args(flags).output().unwrap()
}

fn words(flags: &str) -> Vec<&str> {
    flags.split(' ').collect()
}

fn report(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn complaints(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}

fn server(max_players: usize) -> Embedded {
    Embedded::start(Settings { max_players, ..Settings::new(Some(1), Some(60)) }).unwrap()
}

#[test]
fn with_no_address_the_bots_fly_on_a_server_of_their_own() {
    let output = bots(&["--bots", "10", "--seconds", "1", "--json", "--rtt-ms", "40"]);
    assert!(output.status.success(), "{output:?}");
    let report = report(&output);
    assert_eq!([&report["connected"], &report["failed"], &report["dropped"]], [10, 0, 0]);
    assert!(report["rtt_ms"]["p50"].as_f64().unwrap() >= 39.0, "{report}");
}

#[test]
fn a_test_in_which_nobody_fought_fails() {
    let settings = Settings { mode: GameMode::Empty, ..Settings::new(Some(1), None) };
    let empty = Embedded::start(settings).unwrap();
    let output = bots(&words(&format!("{} --bots 2 --seconds 1 --json", empty.local_addr())));
    assert_eq!((output.status.code(), &report(&output)["held"]), (Some(1), &false.into()));
    assert!(complaints(&output).contains("Nobody fought"), "{output:?}");
}

#[test]
fn a_late_level_has_its_crowd_from_the_start() {
    let output = bots(&words("--level 5 --bots 2 --seconds 2 --seed 1 --json"));
    assert!(output.status.success(), "{output:?}");
    assert!(report(&output)["server"]["enemies"].as_u64() > Some(50), "{output:?}");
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
    for flags in [
        "--churn 0",
        "--ramp 1e18",
        "--room-size 33",
        "--level 7",
        "--level 2 --horde 10",
        "--max-gap-ms inf",
        "--report /no/such/folder/report.html",
        "127.0.0.1:9 --horde 10",
        "127.0.0.1:9 --max-tick-ms 5",
    ] {
        assert_eq!(bots(&words(flags)).status.code(), Some(2), "{flags}");
    }
}

#[test]
fn a_broken_threshold_fails_the_run_and_shows_in_a_page_that_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    let flags = "--seconds 3 --room-size 2 --rtt-ms 40 --max-rtt-ms 30 --max-gap-ms 1e6 --json \
                 --name <script> --report";
    let output = bots(&[words(flags), vec![path.to_str().unwrap()]].concat());
    assert_eq!(output.status.code(), Some(1));
    assert!(complaints(&output).contains("--max-rtt-ms 30 broke"), "{output:?}");
    let report = report(&output);
    assert_eq!([&report["thresholds"][0]["held"], &report["thresholds"][1]["held"]], [true, false]);
    assert_eq!([&report["server"]["players"], &report["server"]["rooms"]], [4, 2]);

    let page = fs::read_to_string(path).unwrap();
    assert!(page.contains("<polyline") && page.contains("&lt;script&gt;"));
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href="));
}

#[test]
fn crashed_bots_get_their_own_seats_back_and_are_not_counted_as_dropped() {
    let full = server(4);
    let flags = format!("{} --seconds 3 --churn 0.3 --crashes 1 --json", full.local_addr());
    let output = bots(&words(&flags));
    assert!(output.status.success(), "{output:?}");
    let report = report(&output);
    assert!(report["churn"]["rejoined"].as_u64() > Some(0) && report["connected"] == 4, "{report}");
}

#[test]
fn strangers_meet_the_seats_that_were_abandoned_and_are_told_why() {
    let full = server(1);
    let flags = "--bots 1 --seconds 60 --churn 0.1 --crashes 1 --abandons 1 --json";
    let output = bots(&words(&format!("{} {flags}", full.local_addr())));
    assert_eq!([&report(&output)["failed"], &report(&output)["dropped"]], [1, 0]);
    assert!(complaints(&output).contains("abandoned seats"), "{output:?}");
}

#[test]
fn capacity_is_the_last_level_that_held() {
    let small = server(3);
    let flags = "--capacity --bots 5 --seconds 1 --min-snapshots 0 --max-gap-ms 1e6 --json";
    let output = bots(&words(&format!("{} {flags}", small.local_addr())));
    assert!(output.status.success(), "{output:?}");
    let capacity = &report(&output)["capacity"];
    assert_eq!([&capacity["players"], &capacity["levels"][0]["bots"]], [3, 5]);
    assert!(capacity["limit"].as_str().unwrap().contains("full"), "{capacity}");
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;
    use std::thread;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// In the script, `$0` is the program.
    fn shell(mut sh: Command, script: &str) -> Output {
        sh.env_remove("HITSTOP_PASSWORD").args(["-ec", script, PROGRAM]).output().unwrap()
    }

    #[test]
    fn a_soft_limit_on_files_is_raised_and_a_hard_one_is_named() {
        let under = |limit| {
            shell(Command::new("sh"), &format!("ulimit {limit} 16; \"$0\" --bots 16 --seconds 0.2"))
        };
        assert!(under("-Sn").status.success());
        let output = under("-n");
        assert!(output.status.code() == Some(1) && complaints(&output).contains("ulimit -n"));
    }

    #[test]
    fn a_stalled_generator_owns_up_and_an_interrupted_one_reports_and_says_goodbye() {
        let server = server(8);
        let mut command = Command::new(PROGRAM);
        let flags = format!("{} --bots 8 --seconds 60 --json --progress", server.local_addr());
        command.args(words(&flags));
        let mut bots = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut news = BufReader::new(bots.stderr.take().unwrap());
        let wait_for_players = |count| {
            let players =
                || server.remote().with_sessions(|sessions, now| sessions.overview(now).players);
            let mut tries = (0..500).map(|_| thread::sleep(Duration::from_millis(10)));
            assert!(tries.any(|()| players() == count));
        };
        wait_for_players(8);
        // This stage begins once they have fought.
        assert!(news.by_ref().lines().any(|line| line.unwrap().starts_with("8 bots: ")));
        for signal in [Signal::STOP, Signal::CONT, Signal::INT] {
            thread::sleep(Duration::from_millis(700));
            kill_process(Pid::from_child(&bots), signal).unwrap();
        }
        let output = bots.wait_with_output().unwrap();
        let report = report(&output);
        assert_eq!([&report["interrupted"], &report["generator"]["is_bottleneck"]], [true, true]);
        let said = std::io::read_to_string(news).unwrap();
        assert!(output.status.success() && said.contains("bottleneck"), "{said}");
        wait_for_players(0);
    }

    /// Two hosts, each a network namespace, with a cable between them.
    #[cfg(target_os = "linux")]
    const TWO_HOSTS: &str = r#"
        unshare --net sh -ec '
            ip link add far type veth peer name near netns $0
            ip addr add 10.77.0.2/24 dev far; ip link set far up
            exec "$SERVER" --bind 10.77.0.2:7777 --metrics 10.77.0.2:9100 --max-per-address 2 --state-dir .
        ' $$ > greeting 2> log &
        trap "kill $!" EXIT
        for _ in $(seq 500); do grep -qs listening greeting || sleep 0.02; done
        ip addr add 10.77.0.1/24 dev near; ip link set near up
        http_proxy=http://10.77.0.1:1 "$0" 10.77.0.2 --metrics 10.77.0.2:9100 --bots 3 --seconds 2 --json"#;

    #[test]
    #[cfg(target_os = "linux")]
    fn from_another_host_the_bots_read_the_metrics_and_name_the_limit_on_their_address() {
        use std::io::Write;
        use std::path::Path;

        let folder = tempfile::tempdir().unwrap();
        let mut sh = Command::new("unshare");
        sh.args(["--map-root-user", "--net", "sh"]).current_dir(&folder);
        sh.env("HOME", folder.path()).env_remove("XDG_CONFIG_HOME");
        sh.env("SERVER", Path::new(PROGRAM).with_file_name("hitstop-server"));
        let output = shell(sh, TWO_HOSTS);
        if complaints(&output).starts_with("unshare: ") {
            assert!(
                std::env::var_os("CI").is_none(),
                "CI must allow network namespaces: {output:?}"
            );
            // Straight to the terminal, since the test runner hides what a passing test prints.
            return writeln!(
                std::io::stderr(),
                "SKIPPED, since this system allows no network namespace: {output:?}"
            )
            .unwrap();
        }
        let report = report(&output);
        assert_eq!(
            [&report["connected"], &report["failed"], &report["server"]["players"]],
            [2, 1, 2]
        );
        assert!(report["server"]["memory_mb"].as_f64() > Some(0.0), "{report}");
        assert!(complaints(&output).contains("trusted_sources"), "{output:?}");
    }
}
