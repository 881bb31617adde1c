use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Parser, value_parser};
use hitstop_harness::suite::{ScenarioResult, Suite, scenario_files};
use hitstop_harness::{
    BalanceTable, CaptureReplay, CareerTable, Scenario, Timeline, Transport, chaos, run,
};
use hitstop_server::{Logging, load_content};
use hitstop_sim::Content;
use serde::Serialize;
use tracing::level_filters::LevelFilter;

const EXAMPLES: &str = "Examples:
  hitstop-harness tests/scenarios --junit out.xml  on a virtual clock, far faster than real time
  hitstop-harness tests/scenarios/ram.toml --udp   on loopback sockets, in real time
  hitstop-harness tests/scenarios/ram.toml --plot ram.svg
  hitstop-harness --chaos 100                      a hundred runs with faults chosen at random
  hitstop-harness --replay FILE.capture            a capture saved in the game with F9
  hitstop-harness --balance --content my-content   how bots fare with each ship and weapon
  hitstop-harness --career --seeds 8               how fast a new profile earns its challenges

The exit code is 1 if an expectation is not met, and 2 if a file is bad.";

const BAD_FILE: u8 = 2;

/// Plays scenarios on a real Hitstop server and real clients, and reports what happened.
#[derive(Parser)]
#[command(name = "hitstop-harness", version, after_help = EXAMPLES)]
struct HarnessFlags {
    /// Scenario files, or folders of them
    #[arg(value_name = "FILE_OR_FOLDER", required_unless_present_any = ["table", "replay", "chaos"])]
    scenarios: Vec<PathBuf>,
    /// Print one JSON object, on one line, for each scenario
    #[arg(long)]
    json: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml", requires = "scenarios")]
    junit: Option<PathBuf>,
    /// Use loopback sockets and real time
    #[arg(long)]
    udp: bool,
    /// A folder of content files that override the built-in ones
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// Draw the run's freezes, lead and error, for one scenario or a capture
    #[arg(long, value_name = "FILE.svg", conflicts_with = "table")]
    plot: Option<PathBuf>,
    /// Use this seed, whatever the files say; with --chaos or a table, begin at this one
    #[arg(long, value_name = "N", conflicts_with = "replay")]
    seed: Option<u64>,
    /// Use this round trip, whatever the files' [link] says
    #[arg(long, value_name = "N", requires = "scenarios", value_parser = value_parser!(u16).range(..=2000))]
    rtt_ms: Option<u16>,
    /// Play a capture from the game again, and list its freezes
    #[arg(long, value_name = "CAPTURE", conflicts_with_all = ["scenarios", "udp", "table", "content"])]
    replay: Option<PathBuf>,
    /// Play this many generated scenarios of faults, and save each that fails as chaos-SEED.toml
    #[arg(long, value_name = "RUNS", value_parser = value_parser!(u32).range(1..))]
    #[arg(conflicts_with_all = ["scenarios", "udp", "table", "replay", "plot", "json"])]
    chaos: Option<u32>,
    /// Print the balance table, from whole runs by bots
    #[arg(long, group = "table", conflicts_with_all = ["scenarios", "udp"])]
    balance: bool,

    /// Print the career table, from bots that each play ten runs with a new profile
    #[arg(long, group = "table", conflicts_with_all = ["scenarios", "udp", "content"])]
    career: bool,
    /// Runs for each row of the balance table, or careers for each player of the career table
    #[arg(long, value_name = "N", default_value_t = 20, requires = "table", value_parser = value_parser!(u64).range(1..=10_000))]
    seeds: u64,
}

fn main() -> ExitCode {
    let flags = HarnessFlags::parse();
    let _logging = Logging::start(LevelFilter::WARN, false, None);
    let passed = load_content(flags.content.as_deref())
        .map_err(|error| error.to_string())
        .and_then(|content| {
            if flags.balance {
                let table = BalanceTable::measure(&content, flags.seed.unwrap_or(1), flags.seeds);
                Ok(exit_code(print(&flags, &table, &table)))
            } else if flags.career {
                let table = CareerTable::measure(&content, flags.seed.unwrap_or(1), flags.seeds);
                Ok(exit_code(print(&flags, &table, &table)))
            } else if let Some(runs) = flags.chaos {
                play_chaos(flags.seed.unwrap_or(1), runs, &content).map(exit_code)
            } else if let Some(path) = &flags.replay {
                let replay = CaptureReplay::load(path)
                    .map_err(|error| format!("{}: {error}", path.display()))?;
                plot(&flags, &replay.timeline)?;
                Ok(exit_code(print(&flags, &replay, &replay)))
            } else {
                play_scenarios(&flags, &content)
            }
        });
    passed.unwrap_or_else(|cause| {
        eprintln!("hitstop-harness: {cause}");
        ExitCode::from(BAD_FILE)
    })
}

fn exit_code(has_passed: bool) -> ExitCode {
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Returns whether anyone was still reading.
fn print(flags: &HarnessFlags, fields: &impl Serialize, text: impl Display) -> bool {
    let json = || serde_json::to_string(fields).expect("a report is plain data");
    writeln!(io::stdout(), "{}", if flags.json { json() } else { text.to_string() }).is_ok()
}

fn plot(flags: &HarnessFlags, timeline: &Timeline) -> Result<(), String> {
    let Some(path) = &flags.plot else { return Ok(()) };
    fs::write(path, timeline.to_svg())
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn play_chaos(first_seed: u64, runs: u32, content: &Arc<Content>) -> Result<bool, String> {
    let seeds = (0..runs).map(|run| first_seed.wrapping_add(run.into()));
    let report = |failure: &str| eprintln!("hitstop-harness: {failure}");
    let failed = chaos::play_all(seeds, content, Path::new("."), report);
    writeln!(io::stdout(), "{} of {runs} chaos runs passed", runs as usize - failed)
        .map_err(|error| error.to_string())?;
    Ok(failed == 0)
}

fn play_scenarios(flags: &HarnessFlags, content: &Arc<Content>) -> Result<ExitCode, String> {
    let mut suite = Suite::default();
    // All are read first, so that a bad file is reported before any long run.
    let scenarios = read_scenarios(flags, content, &mut suite);
    if flags.plot.is_some() && scenarios.len() > 1 {
        return Err("--plot draws one scenario at a time".to_owned());
    }
    // A path that cannot be written fails now. This also clears earlier results, even if this run is cut
    // short.
    write_junit(flags, &suite)?;
    let transport = if flags.udp { Transport::Udp } else { Transport::Virtual };
    for (path, scenario) in &scenarios {
        let (began, name) = (Instant::now(), path.display());
        let failures = match catch_unwind(AssertUnwindSafe(|| run(scenario, content, transport))) {
            Ok(Ok(report)) => {
                plot(flags, &report.timeline)?;
                let verdict = if report.failures.is_empty() { "ok" } else { "FAILED" };
                if !print(flags, &report, format_args!("{name}: {verdict}\n{report}")) {
                    return Ok(ExitCode::FAILURE);
                }
                report.failures
            }
            Ok(Err(error)) => vec![error.to_string()],
            Err(_) => vec!["it panicked".to_owned()],
        };
        failures.iter().for_each(|failure| eprintln!("hitstop-harness: {name}: {failure}"));
        let verdict = match (failures.is_empty(), scenario.expects_nothing()) {
            (true, false) => ScenarioResult::Passed,
            (true, true) => ScenarioResult::Unchecked,
            (false, _) => ScenarioResult::Failed(failures),
        };
        suite.add(path, verdict, began.elapsed());
    }
    write_junit(flags, &suite)?;
    // With --json, standard output holds nothing else.
    let _ = if flags.json {
        writeln!(io::stderr(), "{suite}")
    } else {
        writeln!(io::stdout(), "{suite}")
    };
    Ok(if suite.bad_files() > 0 {
        ExitCode::from(BAD_FILE)
    } else {
        exit_code(suite.failed() == 0)
    })
}

fn read_scenarios(
    flags: &HarnessFlags,
    content: &Content,
    suite: &mut Suite,
) -> Vec<(PathBuf, Scenario)> {
    let mut refuse = |path: &Path, cause: String| {
        eprintln!("hitstop-harness: {cause}");
        suite.add(path, ScenarioResult::BadFile(cause), Duration::ZERO);
    };
    let mut scenarios = Vec::new();
    for given in &flags.scenarios {
        let files = scenario_files(given)
            .inspect_err(|it| refuse(given, format!("{}: {it}", given.display())));
        for path in files.unwrap_or_default() {
            match Scenario::load(&path, content) {
                Ok(scenario) => scenarios.push((path, scenario)),
                Err(error) => refuse(&path, error.to_string()),
            }
        }
    }
    for (_, scenario) in &mut scenarios {
        flags.seed.into_iter().for_each(|seed| scenario.set_seed(seed));
        flags.rtt_ms.into_iter().for_each(|millis| scenario.set_round_trip(millis));
    }
    scenarios
}

fn write_junit(flags: &HarnessFlags, suite: &Suite) -> Result<(), String> {
    let Some(path) = &flags.junit else { return Ok(()) };
    fs::write(path, suite.to_junit())
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}
