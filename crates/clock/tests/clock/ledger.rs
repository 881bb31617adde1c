use std::time::Duration;

use hitstop_clock::{FreezeEvent, Ledger, Scope, Tick, Verdict, WallStamp};

use crate::Hit;

const ME: char = 'm';
const OTHER: char = 'o';

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn freeze(tick: u32, cause: char, millis: u64) -> Hit {
    Hit { tick: Tick(tick), cause, millis, scope: Scope::Room }
}

fn total(ms: u32) -> WallStamp {
    WallStamp(ms * 1000)
}

/// A ledger that has played a 100 ms freeze from its own prediction of tick 20.
fn predicted() -> Ledger<Hit> {
    let mut ledger = Ledger::new(total(0));
    ledger.predict(freeze(20, ME, 100), Tick(20));
    assert_eq!(ledger.take_owed(), ms(100));
    assert!(matches!(ledger.poll_verdict(), Some(Verdict::Predicted(_))));
    ledger
}

fn owed_and_debt(ledger: &mut Ledger<Hit>) -> (Duration, Duration) {
    (ledger.take_owed(), ledger.repay(Duration::MAX))
}

#[test]
fn a_confirmation_pauses_or_repays_only_the_difference() {
    let table = [(100, 0, 0), (120, 20, 0), (40, 0, 60)];
    for (millis, owed, debt) in table {
        let mut ledger = predicted();
        let confirmed = freeze(26, ME, millis);
        let length = confirmed.length();
        assert_eq!(
            ledger.confirm(Tick(26), total(length.as_millis() as u32), &[confirmed]),
            length
        );
        assert_eq!(owed_and_debt(&mut ledger), (ms(owed), ms(debt)));
        assert_eq!(
            ledger.poll_verdict(),
            Some(Verdict::Matched { confirmed, played_at: Tick(20) })
        );
    }
}

#[test]
fn a_false_freeze_is_repaid_and_cancels_no_other() {
    for other in [freeze(27, ME, 100), freeze(20, OTHER, 100)] {
        let mut ledger = predicted();
        ledger.confirm(Tick(27), total(100), &[other]);
        assert_eq!(owed_and_debt(&mut ledger), (ms(100), ms(100)));
        assert_eq!(ledger.poll_verdict(), Some(Verdict::Unforeseen(other)));
        assert!(matches!(ledger.poll_verdict(), Some(Verdict::False(_))));
    }
}

#[test]
fn a_prediction_waits_out_the_match_window() {
    let mut ledger = predicted();
    ledger.confirm(Tick(25), total(0), &[]);
    assert_eq!(ledger.poll_verdict(), None);
}

#[test]
fn a_freeze_that_resimulation_moves_is_not_played_again() {
    let mut ledger = predicted();
    ledger.rewind();
    ledger.predict(freeze(22, ME, 100), Tick(22));
    assert_eq!(ledger.take_owed(), ms(0));

    ledger.predict(freeze(23, OTHER, 120), Tick(23));
    assert_eq!(ledger.take_owed(), ms(120), "a second impact is a second freeze");
}

#[test]
fn a_freeze_found_long_after_its_tick_waits_for_the_server() {
    let mut ledger = Ledger::new(total(0));
    ledger.predict(freeze(20, ME, 100), Tick(23));
    assert_eq!(ledger.take_owed(), ms(0));
}

#[test]
fn the_total_covers_freezes_that_were_never_listed_and_may_wrap() {
    let mut ledger = Ledger::<Hit>::new(WallStamp(u32::MAX - 9_999));
    assert_eq!(ledger.confirm(Tick(5), total(290), &[]), ms(300));
    assert_eq!(owed_and_debt(&mut ledger), (ms(300), ms(0)));
}

#[test]
fn a_pause_voids_predictions_of_ticks_that_never_ran() {
    let mut ledger = predicted();
    ledger.close(Tick(19));
    assert!(matches!(ledger.poll_verdict(), Some(Verdict::Void(_))));
    assert_eq!(owed_and_debt(&mut ledger), (ms(0), ms(100)));
}

#[test]
fn whatever_scopes_are_predicted_and_confirmed_the_net_pause_is_the_servers() {
    let scopes = [None, Some(Scope::Room), Some(Scope::Personal)];
    for (guess, truth) in scopes.into_iter().flat_map(|guess| scopes.map(|truth| (guess, truth))) {
        let with = |scope| Hit { scope, ..freeze(20, ME, 100) };
        let mut ledger = Ledger::new(total(0));
        guess.into_iter().for_each(|scope| ledger.predict(with(scope), Tick(20)));
        let won_back_early = ledger.repay_personal(ms(15));
        let frozen = if truth == Some(Scope::Room) { 100 } else { 0 };
        let news = Vec::from_iter(truth.map(with));
        assert_eq!(ledger.confirm(Tick(30), total(frozen), &news), ms(frozen.into()));

        let (paused, in_error) = owed_and_debt(&mut ledger);
        let repaid = won_back_early + in_error + ledger.repay_personal(Duration::MAX);
        assert_eq!(paused - repaid, ms(frozen.into()), "{guess:?}, {truth:?}");
        assert!(paused <= ms(115) && (paused >= ms(100) || guess.or(truth).is_none()));
    }
}
