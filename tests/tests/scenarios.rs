//! Every file in `scenarios/` is a test. `.ci/run` plays the long ones.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use hitstop_harness::{Report, Scenario, Transport, chaos, run};
use hitstop_sim::Content;
use serde_json::json;

const MAX_SECONDS: f64 = 120.0;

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
    let paths = hitstop_harness::suite::scenario_files(&folder()).unwrap().into_iter();
    let paths = paths.filter(|path| load(path).wall_seconds() <= MAX_SECONDS);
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
        (
            "seconds = 1\n[[ship]]\n[[hurt]]\ntick = 60",
            "f:3: this hurt would come after the scenario has ended",
        ),
        ("seconds = 1\n[[ship]]\n[[input]]\ntick = 99", "f:3: this input would come after"),
        ("seconds = 1\n[[ship]]\n[[leave]]\nat = 1", "f:3: this leave would come after"),
        ("seconds = 1\naudit = [{ at = 2.0, seconds = 1 }]", "f:2: this audit would come after"),
        ("seconds = 1\n[[blackout]]\nat = 0.5", "f:2: this blackout lasts no time"),
        ("seconds = 1\n[expect]\n'server.ticks' = {}", "f:3: expected a number, text"),
        ("seconds = 1\n[expect]\n'server.ticks' = { max = inf }", "f:3: expected a number, text"),
        ("seconds = 1\nlevel = 2", "f:2: a level needs `director = true`"),
        ("seconds = 1\ndirector = true\nlevel = 0", "f:3: expected a level from 1 to 6"),
        ("seconds = 1\ndifficulty = 'cruel'", "f:2: unknown variant `cruel`"),
    ];
    for (text, start) in table {
        let message = Scenario::parse(text, "f", &Content::built_in()).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_scripted_tick_that_freezes_keep_from_running_fails_the_scenario() {
    let text = "seconds = 1\n[[ship]]\n[[hurt]]\ndamage = 60\n[[hurt]]\ntick = 58\ndamage = 1";
    let scenario = Scenario::parse(text, "f", &Content::built_in()).unwrap();
    let failures = play(&scenario, Transport::Virtual).failures;
    assert!(failures.len() == 1 && failures[0].starts_with("tick 58 is scripted"), "{failures:?}");
}

#[test]
fn a_folder_runs_past_a_bad_file_and_ends_with_totals_and_junit() {
    let folder = tempfile::tempdir().unwrap();
    let expecting =
        |ticks| format!("seconds = 0.5\n[[ship]]\n[expect]\n'server.ticks' = {{ min = {ticks} }}");
    let files = [
        ("a &bad&.toml", "sconds = 1".to_owned()),
        ("b.toml", expecting(99)),
        ("c.toml", expecting(9)),
        ("notes.txt", String::new()),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let junit = folder.path().join("out.xml");
    let mut harness = std::process::Command::new(env!("CARGO_BIN_EXE_hitstop-harness"));
    let output = harness.arg(folder.path()).arg("--junit").arg(&junit).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().last(), Some("3 scenarios: 1 passed, 1 failed, 1 bad"));
    assert_eq!(output.status.code(), Some(2));
    let xml = fs::read_to_string(junit).unwrap();
    for part in [
        "tests=\"3\"",
        "failures=\"1\"",
        "errors=\"1\"",
        "a &amp;bad&amp;.toml",
        "server.ticks: expected 99..",
    ] {
        assert!(xml.contains(part), "{part} in {xml}");
    }
}
