//! Networked hit-stop for any game, in one loop: `cargo run -p hitstop-clock --example ledger`.
//!
//! The "game" has an impact at ticks 60 and 180. The client foresees the first, misses the second, and
//! imagines one at tick 120. It still ends up having paused exactly as long as the server.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use hitstop_clock::{Follower, Freeze, Impact, Pacer, Rates, Scope, Tick};

const FRAME: Duration = Duration::from_millis(10);
const FRAMES_EACH_WAY: usize = 5;

fn simulate(tick: Tick, impacts: [u32; 2]) -> Option<Freeze<&'static str>> {
    let freeze = Freeze { tick, ship: "me", impact: Impact::SHIELD_BREAK, scope: Scope::Room };
    impacts.contains(&tick.0).then_some(freeze)
}

fn main() {
    let mut server = Pacer::new(Tick(0), Rates::NORMAL);
    let mut client = Follower::new(&server.report(), Duration::from_millis(120));
    let mut link = VecDeque::new();
    let mut unsent = Vec::new();

    for frame in 0..450 {
        server.begin_frame(FRAME);
        while let Some(tick) = server.next_tick() {
            if let Some(freeze) = simulate(tick, [60, 180]) {
                server.freeze(freeze.impact.length());
                unsent.push(freeze);
            }
        }
        link.push_back((server.report(), mem::take(&mut unsent)));

        client.begin_frame(FRAME);
        if link.len() > FRAMES_EACH_WAY
            && let Some((report, freezes)) = link.pop_front()
        {
            // A real game also passes on how early its inputs arrive, and the lead then trims itself.
            client.hear(&report, &freezes, None);
        }
        while let Some(tick) = client.next_tick() {
            simulate(tick, [60, 120]).into_iter().for_each(|freeze| client.predict(freeze));
        }
        while let Some(verdict) = client.poll_verdict() {
            println!("{:>4} ms  {verdict:?}", frame * FRAME.as_millis());
        }
    }
    println!(
        "the server froze for {:?}, and the client for {:?}",
        server.drained(),
        client.paused_total()
    );
}
