use serde_json::{Value, json};

use super::*;

struct ModelCluster {
    lifecycle: Lifecycle,
    start: Instant,
    record: Value,
    game: Occupancy,
}

impl ModelCluster {
    /// Its record already shows the invite, and an empty server of 16 seats.
    fn in_state(state: &str) -> ModelCluster {
        let record = json!({
            "object_meta": { "annotations": { "agones.dev/sdk-invite": "word" } },
            "status": { "state": state, "counters": { "players": { "count": "0", "capacity": "16" } } },
        });
        let invite = Some("word".to_owned());
        let game =
            Occupancy { seats_taken: 0, seats: 16, is_busy: false, is_draining: false, invite };
        ModelCluster { lifecycle: Lifecycle::default(), start: Instant::now(), record, game }
    }

    fn annotate(&mut self, key: &str, value: impl Into<Value>) {
        self.record["object_meta"]["annotations"][key] = value.into();
    }

    fn at(&mut self, second: u64) -> NextStep {
        let now = self.start + Duration::from_secs(second);
        self.lifecycle.plan(now, &GameServerRecord(self.record.clone()), &self.game)
    }

    fn retirements<const N: usize>(&mut self, seconds: [u64; N]) -> [Option<&'static str>; N] {
        seconds.map(|second| self.at(second).retirement)
    }
}

fn count(count: usize, capacity: usize) -> SdkCall {
    SdkCall::Count(PlayerCounter { count, capacity })
}

#[test]
fn ready_waits_for_the_invite_to_show_but_not_for_ever() {
    for (invite_shows, second) in [(true, 1), (false, 3)] {
        let mut cluster = ModelCluster::in_state("Scheduled");
        cluster.annotate("agones.dev/sdk-invite", Value::Null);
        assert_eq!(cluster.at(0).calls, [SdkCall::Invite("word".into())]);
        assert_eq!(cluster.at(second - 1).calls, []);
        cluster.annotate("agones.dev/sdk-invite", invite_shows.then_some("word"));
        assert_eq!(cluster.at(second).calls, [SdkCall::Ready]);
    }
}

#[test]
fn a_call_is_repeated_only_until_the_record_shows_it() {
    let mut cluster = ModelCluster::in_state("Scheduled");
    let calls = [0, 4, 5].map(|second| cluster.at(second).calls);
    assert_eq!(calls, [vec![SdkCall::Ready], vec![], vec![SdkCall::Ready]]);
    cluster.record["status"]["state"] = "Ready".into();
    assert_eq!(cluster.at(60).calls, []);
}

#[test]
fn ready_never_undoes_an_allocation_or_a_reservation() {
    for state in ["Allocated", "Reserved", "RequestReady", "Shutdown", "Unhealthy"] {
        let mut cluster = ModelCluster::in_state(state);
        assert_eq!([cluster.at(0).calls, cluster.at(10).calls].concat(), [], "{state}");
    }
}

#[test]
fn a_first_player_allocates_the_server_even_before_it_is_ready() {
    for state in ["Scheduled", "Ready", "Reserved"] {
        let mut cluster = ModelCluster::in_state(state);
        cluster.game.seats_taken = 1;
        assert_eq!(cluster.at(0).calls, [count(1, 16), SdkCall::Allocate], "{state}");
    }
}

#[test]
fn a_busy_or_draining_server_looks_full() {
    let mut cluster = ModelCluster::in_state("Allocated");
    (cluster.game.seats_taken, cluster.game.is_busy) = (3, true);
    assert_eq!(cluster.at(0).calls, [count(3, 3)]);
    cluster.game.is_busy = false;
    assert_eq!(cluster.at(1).calls, [count(3, 16)]);
    cluster.game.is_draining = true;
    assert_eq!(cluster.at(2).calls, [count(3, 3)]);
}

#[test]
fn a_ready_server_waits_for_ever_and_an_allocated_one_for_a_minute() {
    let mut cluster = ModelCluster::in_state("Ready");
    assert_eq!(cluster.retirements([0, 1000]), [None, None]);
    cluster.record["status"]["state"] = "Allocated".into();
    assert_eq!(cluster.retirements([1001, 1061, 1062]), [None, None, Some("nobody came")]);
}

#[test]
fn the_wait_runs_from_the_last_player_or_the_last_allocation() {
    let mut cluster = ModelCluster::in_state("Allocated");
    cluster.annotate("hitstop/idle-seconds", "10");
    cluster.game.seats_taken = 1;
    assert_eq!(cluster.retirements([0, 500]), [None, None]);
    cluster.game.seats_taken = 0;
    assert_eq!(cluster.retirements([510]), [None]);
    cluster.annotate("agones.dev/last-allocated", "later");
    assert_eq!(cluster.retirements([511, 521, 522]), [None, None, Some("everyone has left")]);
}

#[test]
fn an_upgrade_drains_a_server_once_its_players_have_had_time_to_arrive() {
    let mut cluster = ModelCluster::in_state("Allocated");
    cluster.game.seats_taken = 1;
    cluster.record["object_meta"]["labels"]["hitstop/retiring"] = "true".into();
    assert_eq!(cluster.retirements([0, 60, 61]), [None, None, Some("the fleet has moved on")]);
    cluster.game.is_draining = true;
    assert_eq!(cluster.retirements([62]), [None], "a second drain would put off the deadline");
}
