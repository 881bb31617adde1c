//! A follower against a bare pacer, 50 ms away, in steps of a millisecond.

use std::collections::VecDeque;
use std::time::Duration;

use hitstop_clock::{ClockReport, Follower, FreezeEvent, Pacer, Rates, Scope, Tick, WallStamp};

use crate::Hit;

const MILLI: Duration = Duration::from_millis(1);
const ONE_WAY: u64 = 50;

type InTransit = (ClockReport, Vec<Hit>, Option<WallStamp>);

struct ClockPair {
    now: u64,
    server: Pacer,
    /// How much of each millisecond the server's clock sees.
    server_pace: f64,
    client: Follower<Hit>,
    up: VecDeque<(u64, Tick, WallStamp)>,
    down: VecDeque<(u64, InTransit)>,
    freezes: Vec<Hit>,
    earliness: Option<WallStamp>,
    newest_input: Tick,
    late_ticks: u32,
    server_freezes_every: Option<u32>,
    client_freezes_every: Option<u32>,
}

fn freeze_at(tick: Tick, every: Option<u32>) -> Option<Hit> {
    let due = every.is_some_and(|every| tick.0.is_multiple_of(every));
    due.then_some(Hit { tick, cause: 'a', millis: 100, scope: Scope::Room })
}

impl ClockPair {
    fn settled() -> ClockPair {
        let server = Pacer::new(60, Tick(u32::MAX - 500), Rates::NORMAL);
        let mut pair = ClockPair {
            now: 0,
            client: Follower::new(60, &server.report(), Duration::from_millis(100)),
            newest_input: server.tick(),
            server,
            server_pace: 1.0,
            up: VecDeque::new(),
            down: VecDeque::new(),
            freezes: Vec::new(),
            earliness: None,
            late_ticks: 0,
            server_freezes_every: None,
            client_freezes_every: None,
        };
        pair.run(6000);
        pair.late_ticks = 0;
        pair
    }

    fn run(&mut self, millis: u64) {
        for _ in 0..millis {
            self.run_server();
            self.run_client(MILLI);
        }
    }

    fn run_server(&mut self) {
        self.now += 1;
        while let Some((_, tick, stamp)) = self.up.pop_front_if(|input| input.0 <= self.now) {
            if tick.is_after(self.newest_input) {
                self.earliness = Some(self.server.earliness(tick, stamp, MILLI));
            }
            self.newest_input = tick;
        }
        self.server.begin_frame(MILLI.mul_f64(self.server_pace));
        while let Some(tick) = self.server.next_tick() {
            self.late_ticks += u32::from(tick.is_after(self.newest_input));
            if let Some(freeze) = freeze_at(tick, self.server_freezes_every) {
                self.server.freeze(freeze.length());
                self.freezes.push(freeze);
            }
        }
        if self.now.is_multiple_of(33) {
            let news = (self.server.report(), self.freezes.split_off(0), self.earliness.take());
            self.down.push_back((self.now + ONE_WAY, news));
        }
    }

    fn run_client(&mut self, elapsed: Duration) {
        self.client.begin_frame(elapsed);
        while let Some(tick) = self.client.next_tick() {
            if let Some(freeze) = freeze_at(tick, self.client_freezes_every) {
                self.client.predict(freeze);
            }
        }
        while let Some((_, news)) = self.down.pop_front_if(|news| news.0 <= self.now) {
            self.client.hear(&news.0, &news.1, news.2);
        }
        let input = (self.now + ONE_WAY, self.client.input_tick(), self.client.input_stamp());
        self.up.push_back(input);
    }

    fn lead_ticks(&self) -> i32 {
        self.client.input_tick().since(self.server.tick())
    }
}

#[test]
fn the_lead_settles_just_above_the_one_way_delay() {
    let mut pair = ClockPair::settled();
    pair.run(5000);
    assert_eq!(pair.late_ticks, 0);
    assert!((3..=4).contains(&pair.lead_ticks()), "{}", pair.lead_ticks());
}

#[test]
fn true_false_and_unforeseen_freezes_make_no_input_late_and_balance() {
    for (server, client) in [(Some(40), Some(40)), (None, Some(40)), (Some(40), None)] {
        let mut pair = ClockPair::settled();
        (pair.server_freezes_every, pair.client_freezes_every) = (server, client);
        pair.run(20_000);
        (pair.server_freezes_every, pair.client_freezes_every) = (None, None);
        pair.run(2000);
        assert_eq!(pair.late_ticks, 0);
        assert_eq!(pair.client.paused_total(), pair.server.drained());
        assert_eq!(pair.client.prediction().tick(), pair.client.input_tick());
        assert!((3..=4).contains(&pair.lead_ticks()), "{}", pair.lead_ticks());
    }
}

#[test]
fn a_change_of_speed_rescales_the_lead_at_once() {
    let mut pair = ClockPair::settled();
    pair.server.rates.test_speed = 4.0.into();
    pair.run(100);
    assert!((12..=16).contains(&pair.lead_ticks()), "{}", pair.lead_ticks());
    pair.server.rates.test_speed = 0.5.into();
    pair.run(100);
    assert!((1..=2).contains(&pair.lead_ticks()), "{}", pair.lead_ticks());
}

#[test]
fn the_lead_stays_bounded_when_the_servers_clock_runs_slow_or_fast() {
    for pace in [0.9, 0.995, 1.005] {
        let mut pair = ClockPair::settled();
        pair.server_pace = pace;
        for _ in 0..600 {
            pair.run(100);
            assert!((2..=30).contains(&pair.lead_ticks()), "{} at {pace}", pair.lead_ticks());
        }
    }
}

#[test]
fn a_suspended_client_is_back_in_step_after_one_frame() {
    let mut pair = ClockPair::settled();
    (0..3000).for_each(|_| pair.run_server());
    pair.run_client(Duration::from_secs(3));
    assert!((2..=6).contains(&pair.lead_ticks()), "{}", pair.lead_ticks());
    pair.run(1000);
    pair.late_ticks = 0;
    pair.run(1000);
    assert_eq!(pair.late_ticks, 0);
}

#[test]
fn a_personal_freeze_spends_the_spare_lead_and_is_won_back_gently() {
    let (mut pair, length) = (ClockPair::settled(), Duration::from_millis(70));
    pair.client.set_spare_lead(length);
    pair.run(6000);
    let usual_lead = pair.lead_ticks();
    assert!((7..=9).contains(&usual_lead), "{usual_lead}");

    let began = pair.client.prediction().tick();
    pair.client.predict(Hit { tick: began, cause: 'a', millis: 70, scope: Scope::Personal });
    pair.run(69);
    assert_eq!(pair.client.prediction().tick(), began);
    for _ in 0..50 {
        pair.run(10);
        assert_eq!(pair.client.input_delay(), 0);
        // No input goes out for a tick that the player has yet to see.
        assert_eq!(pair.client.input_tick(), pair.client.prediction().tick());
    }
    assert!((32..=34).contains(&pair.client.prediction().tick().since(began)));
    pair.run(300);
    assert_eq!((pair.late_ticks, pair.client.paused_total()), (0, Duration::ZERO));
    assert!(pair.lead_ticks().abs_diff(usual_lead) <= 1);
}

#[test]
fn inputs_are_delayed_only_by_what_overdraws_the_spare_lead() {
    let mut pair = ClockPair::settled();
    pair.client.start_with_spare_lead(Duration::from_millis(70));
    let tick = pair.client.prediction().tick();
    pair.client.predict(Hit { tick, cause: 'a', millis: 120, scope: Scope::Personal });
    pair.run(130);
    assert_eq!(pair.client.input_delay(), 3);
    pair.run(600);
    assert_eq!(pair.client.input_delay(), 0);
}
