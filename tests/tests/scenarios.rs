//! Every file in `scenarios/` is a test.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use hitstop_harness::{Report, Scenario, Transport, chaos, run};
use hitstop_sim::Content;
use serde_json::json;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")
}

fn load(path: &Path) -> Scenario {
    Scenario::load(path, &Content::built_in()).unwrap()
}

fn play(scenario: &Scenario, transport: Transport) -> Report {
    run(scenario, &Content::built_in(), transport).unwrap()
}

fn failures(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains("[expect]"), "{} expects nothing", path.display());
    let report = play(&load(path), Transport::Virtual);
    println!("{}\n{report}", path.display());
    report.failures.iter().map(|failure| format!("{}: {failure}", path.display())).collect()
}

#[test]
fn every_scenario_meets_its_expectations() {
    let paths = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    // A thread for each, so that every core stays busy until the long ones end.
    let runs: Vec<_> = paths.map(|path| thread::spawn(move || failures(&path))).collect();
    assert!(!runs.is_empty());
    let failures: Vec<_> = runs.into_iter().flat_map(|run| run.join().unwrap()).collect();
    assert_eq!(failures, Vec::<String>::new());
}

#[test]
fn a_few_seeds_of_chaos_pass_every_audit() {
    let saved = Path::new(env!("CARGO_TARGET_TMPDIR"));
    assert_eq!(chaos::play_all(1..=6, &Content::built_in(), saved, |it| eprintln!("{it}")), 0);
}

#[test]
fn an_audit_fails_in_a_blackout_and_the_saved_file_repeats_that() {
    let text = chaos::scenario(1) + "[[blackout]]\nat = 0.5\nseconds = 100\n";
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.toml");
    let found = chaos::play(&text, &Content::built_in(), &saved);
    for field in ["converged", "pause_error_ms", "signals_exact", "lead_ms"] {
        assert!(found.iter().any(|failure| failure.contains(field)), "{field}: {found:?}");
    }
    assert_eq!(play(&load(&saved), Transport::Virtual).failures, found);
}

#[test]
fn every_measurement_file_loads() {
    let files = fs::read_dir(folder().with_file_name("measurements")).unwrap();
    let loaded: Vec<_> = files.map(|entry| load(&entry.unwrap().path())).collect();
    assert!(!loaded.is_empty());
}

#[test]
fn a_virtual_run_repeats_exactly() {
    let text = "seconds = 15\ndirector = true\nlink = { rtt_ms = 80, jitter_ms = 20, loss = 0.1 }\n\
                ship = [{ pilot = 'bot' }, { pilot = 'bot' }]";
    let scenario = Scenario::parse(text, "test", &Content::built_in()).unwrap();
    let [first, second] = [(); 2].map(|()| json!(play(&scenario, Transport::Virtual)));
    assert!(first["server"]["signal_counts"]["enemy_kill"].as_u64() > Some(0));
    assert_eq!(first, second);
}

#[test]
fn real_sockets_give_the_freezes_and_signals_of_the_virtual_clock() {
    let scenario = load(&folder().join("damage-chain.toml"));
    let [real, ideal] = [Transport::Udp, Transport::Virtual].map(|it| json!(play(&scenario, it)));
    for field in ["/server/freezes", "/clients/0/signals", "/clients/0/paused_ms"] {
        assert_eq!(real.pointer(field).unwrap(), ideal.pointer(field).unwrap());
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let table = [
        ("seed = 1", "f:1: missing field `seconds`"),
        ("seconds = 1\nsede = 1", "f:2: unknown field `sede`"),
        ("seconds = nan", "f:1: expected a number from 0.001 to 86400, not NaN"),
        ("seconds = 1\n[link]\nloss = 5", "f:3: expected a number from 0 to 1, not 5"),
        (
            "seconds = 1\n[[ship]]\nweapons = ['lazer']",
            "f:3: unknown weapon \"lazer\"; choose from",
        ),
        ("seconds = 1\n[[ship]]\nhp = 9\nhp_max = 5", "f:2: this ship's hp is above its hp_max"),
        ("seconds = 1\n[[ship]]\n[[hurt]]\nship = 1", "f:4: there is no ship 1"),
    ];
    for (text, start) in table {
        let message = Scenario::parse(text, "f", &Content::built_in()).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
