use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, value_parser};
use hitstop_harness::{BalanceTable, Replay, Scenario, Timeline, Transport, chaos, run};
use hitstop_server::{load_content, start_logging};
use hitstop_sim::Content;
use serde::Serialize;
use tracing::level_filters::LevelFilter;

const EXAMPLES: &str = "Examples:
  hitstop-harness tests/scenarios/*.toml           on a virtual clock, far faster than real time
  hitstop-harness tests/scenarios/ram.toml --udp   on loopback sockets, in real time
  hitstop-harness tests/scenarios/ram.toml --plot ram.svg
  hitstop-harness --chaos 100                      a hundred runs with faults chosen at random
  hitstop-harness --replay FILE.capture            a capture saved in the game with F9
  hitstop-harness --balance --content my-content   how bots fare with each ship and weapon

The exit code is 1 if an expectation is not met, and 2 if a file is bad.";

/// Plays scenarios on a real Hitstop server and real clients, and reports what happened.
#[derive(Parser)]
#[command(name = "hitstop-harness", version, after_help = EXAMPLES)]
struct Flags {
    #[arg(value_name = "SCENARIO.toml", required_unless_present_any = ["balance", "replay", "chaos"])]
    scenarios: Vec<PathBuf>,
    /// Print one JSON object, on one line, for each scenario
    #[arg(long)]
    json: bool,
    /// Use loopback sockets and real time
    #[arg(long)]
    udp: bool,
    /// A folder of content files that override the built-in ones
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// Draw the run's freezes, lead and error, for one scenario or a capture
    #[arg(long, value_name = "FILE.svg", conflicts_with = "balance")]
    plot: Option<PathBuf>,
    /// Use this seed, whatever the files say; with --chaos, begin at this one
    #[arg(long, value_name = "N", conflicts_with_all = ["balance", "replay"])]
    seed: Option<u64>,
    /// Use this round trip, whatever the files' [link] says
    #[arg(long, value_name = "N", requires = "scenarios", value_parser = value_parser!(u16).range(..=2000))]
    rtt_ms: Option<u16>,
    /// Play a capture from the game again, and list its freezes
    #[arg(long, value_name = "CAPTURE", conflicts_with_all = ["scenarios", "udp", "balance", "content"])]
    replay: Option<PathBuf>,
    /// Play this many generated scenarios of faults, and save each that fails as chaos-SEED.toml
    #[arg(long, value_name = "RUNS", value_parser = value_parser!(u32).range(1..))]
    #[arg(conflicts_with_all = ["scenarios", "udp", "balance", "replay", "plot", "json"])]
    chaos: Option<u32>,
    /// Print the balance table, from whole runs by bots
    #[arg(long, conflicts_with_all = ["scenarios", "udp"])]
    balance: bool,
    /// Runs for each row of the balance table
    #[arg(long, value_name = "N", default_value_t = 20, requires = "balance", value_parser = value_parser!(u64).range(1..=10_000))]
    seeds: u64,
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let _logging = start_logging(LevelFilter::WARN);
    let passed = load_content(flags.content.as_deref())
        .map_err(|error| error.to_string())
        .and_then(|content| {
            if flags.balance {
                let table = BalanceTable::measure(&content, flags.seeds);
                Ok(print(&flags, &table, &table))
            } else if let Some(runs) = flags.chaos {
                play_chaos(flags.seed.unwrap_or(1), runs, &content)
            } else if let Some(path) = &flags.replay {
                let replay =
                    Replay::load(path).map_err(|error| format!("{}: {error}", path.display()))?;
                plot(&flags, &replay.timeline)?;
                Ok(print(&flags, &replay, &replay))
            } else {
                play_scenarios(&flags, &content)
            }
        });
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(bad_file) => {
            eprintln!("hitstop-harness: {bad_file}");
            ExitCode::from(2)
        }
    }
}

/// Returns whether anyone was still reading.
fn print(flags: &Flags, fields: &impl Serialize, text: impl Display) -> bool {
    let json = || serde_json::to_string(fields).expect("a report is plain data");
    writeln!(io::stdout(), "{}", if flags.json { json() } else { text.to_string() }).is_ok()
}

fn plot(flags: &Flags, timeline: &Timeline) -> Result<(), String> {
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

/// Returns whether all passed.
fn play_scenarios(flags: &Flags, content: &Arc<Content>) -> Result<bool, String> {
    if flags.plot.is_some() && flags.scenarios.len() > 1 {
        return Err("--plot draws one scenario at a time".to_owned());
    }
    // All are read first, so that a bad file is reported before any long run.
    let scenarios = flags.scenarios.iter().map(|path| Scenario::load(path, content));
    let mut scenarios =
        scenarios.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    for scenario in &mut scenarios {
        flags.seed.into_iter().for_each(|seed| scenario.set_seed(seed));
        flags.rtt_ms.into_iter().for_each(|millis| scenario.set_round_trip(millis));
    }

    let transport = if flags.udp { Transport::Udp } else { Transport::Virtual };
    let mut passed = true;
    for (path, scenario) in flags.scenarios.iter().map(|path| path.display()).zip(&scenarios) {
        let failures = match run(scenario, content, transport) {
            Ok(report) => {
                plot(flags, &report.timeline)?;
                let verdict = if report.failures.is_empty() { "ok" } else { "FAILED" };
                if !print(flags, &report, format_args!("{path}: {verdict}\n{report}")) {
                    return Ok(false);
                }
                report.failures
            }
            Err(error) => vec![error.to_string()],
        };
        passed &= failures.is_empty();
        failures.iter().for_each(|failure| eprintln!("hitstop-harness: {path}: {failure}"));
    }
    Ok(passed)
}
