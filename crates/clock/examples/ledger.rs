//! Networked hit-stop in a toy boxing game: `cargo run -p hitstop-clock --example ledger`.
//!
//! Punches land at ticks 30 and 90. The client foresees the first, imagines one at tick 60, and misses
//! the last. It still ends up having paused exactly as long as the server.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use hitstop_clock::{Follower, FreezeEvent, Pacer, Rates, Scope, Tick};

const TICKS_PER_SECOND: u32 = 30;
const FRAME: Duration = Duration::from_millis(10);
const FRAMES_EACH_WAY: usize = 5;

#[derive(Clone, Copy, Debug)]
struct Punch(Tick);

impl FreezeEvent for Punch {
    const MAX_LENGTH: Duration = Duration::from_millis(100);

    fn tick(&self) -> Tick {
        self.0
    }

    fn moved_to(self, tick: Tick) -> Punch {
        Punch(tick)
    }

    fn length(&self) -> Duration {
        Punch::MAX_LENGTH
    }

    fn scope(&self) -> Scope {
        Scope::Room
    }

    fn has_same_cause(&self, _: &Punch) -> bool {
        true
    }
}

fn simulate(tick: Tick, punches: [u32; 2]) -> Option<Punch> {
    punches.contains(&tick.0).then_some(Punch(tick))
}

fn main() {
    let mut server = Pacer::new(TICKS_PER_SECOND, Tick(0), Rates::NORMAL);
    let mut client = Follower::new(TICKS_PER_SECOND, &server.report(), Duration::from_millis(120));
    let mut link = VecDeque::new();
    let mut unsent = Vec::new();

    for frame in 0..450 {
        server.begin_frame(FRAME);
        while let Some(tick) = server.next_tick() {
            if let Some(punch) = simulate(tick, [30, 90]) {
                server.freeze(punch.length());
                unsent.push(punch);
            }
        }
        link.push_back((server.report(), mem::take(&mut unsent)));

        client.begin_frame(FRAME);
        if link.len() > FRAMES_EACH_WAY
            && let Some((report, punches)) = link.pop_front()
        {
            // A real game also passes on how early its inputs arrive, and the lead then trims itself.
            client.hear(&report, &punches, None);
        }
        while let Some(tick) = client.next_tick() {
            simulate(tick, [30, 60]).into_iter().for_each(|punch| client.predict(punch));
        }
        while let Some(verdict) = client.poll_verdict() {
            println!("{:>4} ms  {verdict:?}", frame * FRAME.as_millis());
        }
    }
    let (frozen, paused) = (server.drained(), client.paused_total());
    println!("the server froze for {frozen:?}, and the client for {paused:?}");
    assert_eq!(frozen, paused);
}
