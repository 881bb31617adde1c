use std::time::{Duration, Instant};

use hitstop_net::*;

use crate::pair::{address, clean, ms, rough};

/// Pushes 10,000 numbered datagrams at once, and returns each arrival's delay and number.
fn arrivals(conditions: LinkConditions, seed: u64) -> Vec<(Duration, Vec<u8>)> {
    let (mut link, start) = (Conditioner::new(conditions, seed), Instant::now());
    for number in 0..10_000u16 {
        link.push(start, Datagram::new(address(1), number.to_be_bytes().to_vec()));
    }
    let next = || {
        let due = link.next_due()?;
        assert_eq!(link.pop(due - Duration::from_nanos(1)), None);
        Some((due - start, link.pop(due).unwrap().bytes))
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_clean_link_keeps_order_and_adds_half_the_round_trip() {
    let arrivals = arrivals(clean(), 0);
    assert_eq!(arrivals.len(), 10_000);
    assert!(arrivals.is_sorted() && arrivals.iter().all(|(delay, _)| *delay == ms(30)));
}

#[test]
fn jitter_spreads_evenly_both_ways_and_reorders() {
    let arrivals = arrivals(LinkConditions { jitter: ms(20), ..clean() }, 0);
    for (index, expected) in [(0, 10), (2500, 20), (5000, 30), (9999, 50)] {
        assert!(arrivals[index].0.abs_diff(ms(expected)) < ms(1));
    }
    assert!(!arrivals.is_sorted_by_key(|(_, number)| number));
}

#[test]
fn jitter_never_makes_a_delay_negative() {
    let arrivals = arrivals(LinkConditions { jitter: ms(100), ..clean() }, 0);
    assert_eq!(arrivals[0].0, Duration::ZERO);
}

#[test]
fn loss_and_duplication_happen_at_their_rates() {
    assert!(arrivals(LinkConditions { loss: 0.2, ..clean() }, 0).len().abs_diff(8000) < 150);
    assert!(arrivals(LinkConditions { duplicate: 0.1, ..clean() }, 0).len().abs_diff(11_000) < 150);
}

#[test]
fn the_seed_decides_everything() {
    assert!(arrivals(rough(), 1) == arrivals(rough(), 1));
    assert!(arrivals(rough(), 1) != arrivals(rough(), 2));
}
