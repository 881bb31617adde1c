use std::time::Duration;

use hitstop_clock::{Pacer, Rates, Speed, Tick};

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn rates(test_speed: f32, level_speed: f32, slow_motion: f32) -> Rates {
    Rates {
        test_speed: test_speed.into(),
        level_speed: level_speed.into(),
        slow_motion: slow_motion.into(),
    }
}

/// Runs for `span`, freezing once after the third tick, and returns where the clock then stands.
fn run(rates: Rates, fps: u32, span: Duration, freeze: Duration) -> (Tick, u8) {
    let mut pacer = Pacer::new(60, Tick(0), rates);
    let mut left = span;
    while !left.is_zero() {
        let frame = left.min(Duration::from_secs(1) / fps);
        left -= frame;
        pacer.begin_frame(frame);
        while let Some(tick) = pacer.next_tick() {
            if tick == Tick(3) {
                pacer.freeze(freeze);
            }
        }
    }
    assert_eq!(pacer.drained(), freeze);
    (pacer.tick(), pacer.report().progress)
}

fn ticks_in(pacer: &mut Pacer, frame: Duration) -> usize {
    pacer.begin_frame(frame);
    std::iter::from_fn(|| pacer.next_tick()).count()
}

#[test]
fn the_rate_is_the_product_of_three_channels() {
    let table = [
        (rates(1.0, 1.0, 1.0), 600),
        (rates(4.0, 1.0, 1.0), 2400),
        (rates(1.0, 1.5, 1.0), 900),
        (rates(1.0, 1.0, 0.25), 150),
        (rates(2.0, 1.5, 0.5), 900),
        (rates(1.0, 1.0, 0.0), 60),
        (rates(1.0, 1.0, 3.0), 600),
    ];
    for (rates, ticks) in table {
        assert_eq!(run(rates, 60, ms(10_000), ms(0)), (Tick(ticks), 0), "{rates:?}");
    }
}

#[test]
fn a_freeze_costs_exactly_its_length_at_any_speed_and_frame_rate() {
    for rates in [rates(1.0, 1.0, 1.0), rates(4.0, 1.0, 1.0), rates(1.0, 1.0, 0.2)] {
        for fps in [20, 60, 240] {
            for freeze in [14, 25, 30, 65, 70, 100, 120].map(ms) {
                let unfrozen = run(rates, fps, ms(2000), ms(0));
                let frozen = run(rates, fps, ms(2000) + freeze, freeze);
                assert_eq!(frozen, unfrozen, "{freeze:?} at {fps} fps and {rates:?}");
            }
        }
    }
}

#[test]
fn a_freeze_zeroes_the_dilation_until_it_has_drained() {
    let mut pacer = Pacer::new(60, Tick(0), rates(4.0, 1.0, 1.0));
    pacer.begin_frame(ms(33));
    assert_eq!(pacer.next_tick(), Some(Tick(1)));
    pacer.freeze(ms(40));
    assert_eq!(pacer.next_tick(), None, "the freezing tick is the last of its slice");

    assert_eq!(ticks_in(&mut pacer, ms(30)), 0);
    assert_eq!((pacer.hit_freeze_timer(), pacer.time_dilation()), (ms(10), Speed::STOPPED));

    assert_eq!(ticks_in(&mut pacer, ms(30)), 0, "the slice that drains it runs no step");
    assert_eq!((pacer.hit_freeze_timer(), pacer.time_dilation()), (ms(0), Speed::FASTEST));

    assert_eq!(ticks_in(&mut pacer, ms(1)), 11, "33 + 20 + 1 ms at 4× is 12 ticks");
}

#[test]
fn a_stall_is_dropped_past_a_quarter_of_a_second() {
    let mut pacer = Pacer::new(60, Tick(u32::MAX - 3), Rates::NORMAL);
    assert_eq!(ticks_in(&mut pacer, ms(3000)), 15);
    assert_eq!(pacer.tick(), Tick(11));
}

#[test]
fn a_pause_stops_ticks_but_not_the_freeze_timer() {
    let mut pacer = Pacer::new(60, Tick(0), Rates::NORMAL);
    pacer.freeze(ms(50));
    pacer.paused = true;
    assert_eq!(ticks_in(&mut pacer, ms(200)), 0);
    assert_eq!(pacer.time_dilation(), Speed::NORMAL);
    pacer.paused = false;
    assert_eq!(ticks_in(&mut pacer, ms(100)), 6);
}

#[test]
fn the_last_tick_of_a_span_is_found_past_a_freeze() {
    let mut pacer = Pacer::new(50, Tick(0), Rates::NORMAL);
    let last = |pacer: &Pacer, span| pacer.last_tick_within(ms(span)).map(|it| it.as_millis());
    assert_eq!([19, 21, 59].map(|span| last(&pacer, span)), [None, Some(20), Some(40)]);
    pacer.freeze(ms(30));
    assert_eq!([21, 49, 79].map(|span| last(&pacer, span)), [None, None, Some(70)]);
    pacer.paused = true;
    assert_eq!(last(&pacer, 79), None);
}
