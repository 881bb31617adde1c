//! Gives bevy_replicon the motion of the very horde that Hitstop has replicated, at the same round trip.
//!
//! The peer has the smaller job: positions only, in 16 bits an axis, sent only when they change, with
//! no encryption, no packet headers counted and no prediction.

mod recording;
mod replicon;

use hitstop_harness::{SnapshotCost, percentile};

use crate::recording::Round;
use crate::replicon::{PeerCost, Policy, replicate};

const SECONDS: usize = 20;
const TUNING_RUNS: usize = 4;

fn main() {
    let mut rounds = Vec::new();
    let ours = SnapshotCost::measure(SECONDS, |scene| rounds.push(Round::of(scene)));
    println!("{ours}");

    print("everything", &replicate(&rounds, Policy::Everything));
    let budget = ours.bytes_per_snapshot() as f32;
    let (count, cost) = within(budget, &rounds, Policy::Nearest, 10.0);
    print(&format!("the nearest {count:.0}"), &cost);
    let (priority, cost) = within(budget, &rounds, Policy::ByDistance, 0.01);
    print(&format!("priority {priority:.4}, by distance"), &cost);
}

/// Scales a policy's setting until its snapshots have about `budget` bytes.
fn within(budget: f32, rounds: &[Round], policy: fn(f32) -> Policy, first: f32) -> (f32, PeerCost) {
    let mut setting = first;
    for _ in 0..TUNING_RUNS {
        setting *= budget / replicate(rounds, policy(setting)).bytes_per_snapshot();
    }
    (setting, replicate(rounds, policy(setting)))
}

fn print(policy: &str, cost: &PeerCost) {
    println!(
        "replicon, {policy}: {:.0} bytes a snapshot; server {:.2?} a round; client {:.2?} a snapshot; \
         has {:.1}% of the enemies in view, off by {:.1} at p95",
        cost.bytes_per_snapshot(),
        percentile(&cost.server_times, 50),
        cost.client_time_per_snapshot(),
        100.0 * cost.known_share(),
        cost.error_p95(),
    );
}
