//! What a client spends on netcode, smoothing included, as four ships fly close together in a horde.
//! The arguments are the hordes' sizes.

use std::time::Duration;

use hitstop_harness::{Scenario, Transport, percentile, run};
use hitstop_sim::Content;

const SHIPS: f64 = 4.0;
const SECONDS: f64 = 30.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let asked: Vec<u32> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let content = Content::built_in();
    for horde in if asked.is_empty() { vec![3_000, 10_000] } else { asked } {
        let text = include_str!("../measurements/horde-3000.toml")
            .replace("horde = 3000", &format!("horde = {horde}"))
            .replace("seconds = 60", &format!("seconds = {SECONDS}"));
        let scenario = Scenario::parse(&text, "horde", &content)?;
        let costs = run(&scenario, &content, Transport::Virtual)?.costs;
        let tick = percentile(&costs.server_ticks, 50);
        let [median, slow] = [50, 99].map(|percent| percentile(&costs.snapshot_frames, percent));
        let all = costs.snapshot_frames.iter().sum::<Duration>() + costs.other_frames;
        println!(
            "{horde} enemies: a server tick {tick:.2?}; a snapshot p50 {median:.2?} ({:.1} ticks), \
             p99 {slow:.2?} ({:.1} ticks); {:.0}% of a core for each client",
            median.div_duration_f64(tick),
            slow.div_duration_f64(tick),
            100.0 * all.as_secs_f64() / SHIPS / SECONDS
        );
    }
    Ok(())
}
