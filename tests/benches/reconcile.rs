//! The real time that a client takes to decrypt and apply a snapshot and re-simulate, in a horde of 3,000.

use hitstop_harness::{Scenario, Transport, percentile, run};
use hitstop_sim::Content;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let content = Content::built_in();
    let scenario = Scenario::parse(
        include_str!("../measurements/horde-3000.toml"),
        "horde-3000.toml",
        &content,
    )?;
    let costs = run(&scenario, &content, Transport::Virtual)?.reconciles;
    let at = |percent: usize| percentile(&costs, percent).as_secs_f64() * 1000.0;
    println!(
        "{} snapshots: p50 {:.2} ms, p99 {:.2} ms, max {:.2} ms",
        costs.len(),
        at(50),
        at(99),
        at(100)
    );
    Ok(())
}
