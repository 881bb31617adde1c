use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use hitstop_harness::{Scenario, Transport, run};
use hitstop_server::start_logging;
use tracing::level_filters::LevelFilter;

const EXAMPLES: &str = "Examples:
  hitstop-harness tests/scenarios/*.toml           on a virtual clock, far faster than real time
  hitstop-harness tests/scenarios/ram.toml --udp   on loopback sockets, in real time
  hitstop-harness tests/scenarios/ram.toml --json

The exit code is 1 if an expectation is not met, and 2 if a file is bad.";

/// Plays scenarios on a real Hitstop server and real clients, and reports what happened.
#[derive(Parser)]
#[command(name = "hitstop-harness", version, after_help = EXAMPLES)]
struct Flags {
    #[arg(value_name = "SCENARIO.toml", required = true)]
    scenarios: Vec<PathBuf>,
    /// Print one JSON object, on one line, for each scenario
    #[arg(long)]
    json: bool,
    /// Use loopback sockets and real time
    #[arg(long)]
    udp: bool,
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let _logging = start_logging(LevelFilter::WARN);
    // All are read first, so that a bad file is reported before any long run.
    let scenarios = match flags.scenarios.iter().map(|path| Scenario::load(path)).collect() {
        Ok::<Vec<_>, _>(scenarios) => scenarios,
        Err(error) => {
            eprintln!("hitstop-harness: {error}");
            return ExitCode::from(2);
        }
    };

    let transport = if flags.udp { Transport::Udp } else { Transport::Virtual };
    let mut passed = true;
    for (path, scenario) in flags.scenarios.iter().map(|path| path.display()).zip(&scenarios) {
        let failures = match run(scenario, transport) {
            Ok(report) => {
                let verdict = if report.failures.is_empty() { "ok" } else { "FAILED" };
                let text = if flags.json {
                    serde_json::to_string(&report).expect("a report is plain data")
                } else {
                    format!("{path}: {verdict}\n{report}")
                };
                if writeln!(io::stdout(), "{text}").is_err() {
                    return ExitCode::FAILURE;
                }
                report.failures
            }
            Err(error) => vec![error.to_string()],
        };
        passed &= failures.is_empty();
        failures.iter().for_each(|failure| eprintln!("hitstop-harness: {path}: {failure}"));
    }
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
