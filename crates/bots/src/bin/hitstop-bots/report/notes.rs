//! Says whose fault a bad figure is.

use hitstop_protocol::SEAT_HOLD;

use super::Setup;
use crate::figures::GeneratorFigures;
use crate::level::LoadLevel;
use crate::thresholds::healthy_snapshot_rate;

/// Threads that work for more of the time than this have too much to do. Below it, they were kept waiting.
const SATURATED: f64 = 0.75;

pub fn on(level: &LoadLevel, setup: &Setup) -> Vec<String> {
    let figures = &level.figures;
    let is_thin = figures.is_long_enough_to_judge
        && figures.snapshots_per_s < healthy_snapshot_rate(setup.link);
    let is_behind = figures.generator.is_bottleneck && figures.generator.missed_frame_share > 0.0;
    let notes = [
        is_behind.then(|| slow_generator(level.connected, &figures.generator)),
        is_thin.then(|| {
            format!(
                "Each bot got {:.1} snapshots a second, and not 30. Unless the network lost them, the \
                 server is overloaded: it then sends 15 or 10 at most.",
                figures.snapshots_per_s
            )
        }),
        (level.churn.abandoned > 0 && level.seats.is_some()).then(|| {
            format!(
                "The server holds each of the {} abandoned seats for {} s, and they count toward its \
                 max_players and max_per_address.",
                level.churn.abandoned,
                SEAT_HOLD.as_secs()
            )
        }),
    ];
    notes.into_iter().flatten().collect()
}

fn slow_generator(bots: u64, generator: &GeneratorFigures) -> String {
    let advice = if generator.cores > SATURATED * generator.threads as f64 {
        "Its threads were busy throughout; give it more cores and --threads, or fly fewer bots from \
         each machine."
    } else {
        "Its threads were kept waiting for a core; run it on a machine of its own."
    };
    format!(
        "The generator was a bottleneck: {bots} bots missed {:.1}% of their frames, so the timings \
         include its delays and not only the server's. {advice}",
        generator.missed_frame_share * 100.0
    )
}

pub fn shared_machine(level: &LoadLevel) -> String {
    format!(
        "The bots took {:.2} cores of the server's machine. With them elsewhere it holds more.",
        level.figures.generator.cores
    )
}
