use std::time::Duration;

use hitstop_harness::test_rig::{TestRig, guest, in_room};
use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_predict::ClientConfig;
use hitstop_protocol::{Difficulty, GameMode, ShipId};
use hitstop_server::RoomId;

#[test]
fn a_panic_ends_one_room_and_its_players_are_told() {
    let mut rig = TestRig::new(|settings| settings.room_size = 1);
    rig.join(guest("Ada"));
    rig.join(guest("Bo"));
    assert!(rig.server.sessions.drill(RoomId(1)));
    rig.run(0.3);
    let fates = [rig.disconnection(0), rig.disconnection(1)];
    assert_eq!(fates, [Some(DisconnectReason::RoomFailed), None]);
    assert_eq!(rig.join(guest("Ada")), None);
    assert_eq!(rig.server.sessions.overview(rig.now).rooms_failed, 1);
}

#[test]
fn a_drain_closes_lobbies_at_once_runs_when_they_end_and_the_rest_at_its_deadline() {
    let mut rig = TestRig::new(|it| (it.room_size, it.mode) = (1, GameMode::Run));
    for config in [guest("Ada"), guest("Bo"), in_room("den", "Cy")] {
        rig.join(config);
    }
    rig.run(2.0);
    rig.players[1].client.want_pause(true);
    rig.server.sessions.drain(rig.now, rig.now + Duration::from_secs(40));
    assert_eq!(rig.join(guest("Di")), Some(DisconnectReason::Draining));
    let gone = |rig: &TestRig| [0, 1, 2].map(|player| rig.disconnection(player).is_some());
    assert_eq!(gone(&rig), [false, false, true]);

    rig.wreck(ShipId(0));
    rig.run(38.0);
    assert_eq!((gone(&rig), rig.server.sessions.is_drained()), ([true, false, true], false));
    rig.run(2.0);
    assert_eq!(rig.disconnection(1), Some(DisconnectReason::ShuttingDown));
    assert!(rig.server.sessions.is_drained());
    let notices = rig.notices(1);
    let countdown = notices.iter().map(|notice| notice.rsplit(' ').next().unwrap());
    assert_eq!(countdown.collect::<Vec<_>>(), ["40s.", "30s.", "10s.", "3s.", "2s.", "1s."]);
}

#[test]
fn a_game_dials_again_after_a_stop_until_its_time_is_up_but_not_after_its_host_has_left() {
    let secret = RoomSecret::generate();
    let mut hosted = TestRig::new(|it| it.only_room = Some(("den".parse().unwrap(), secret)));
    let mut invited = ClientConfig { reconnects: true, ..in_room("den", "Ada") };
    invited.destination.secret = Some(secret);
    hosted.join(invited);
    hosted.server.sessions.shut_down(hosted.now);
    hosted.run(0.5);
    assert_eq!(hosted.disconnection(0), Some(DisconnectReason::HostLeft));

    let mut rig = TestRig::new(|_| {});
    rig.join(ClientConfig { reconnects: true, ..guest("Ada") });
    rig.server.sessions.shut_down(rig.now);
    rig.run(118.0);
    assert!(rig.disconnection(0).is_none() && rig.players[0].client.redial().is_some());
    rig.run(6.0);
    assert_eq!(rig.disconnection(0), Some(DisconnectReason::Draining));
}

#[test]
fn difficulty_sets_the_tier_of_enemies() {
    let tiers = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let mut rig =
            TestRig::new(|it| (it.options.difficulty, it.mode) = (difficulty, GameMode::Run));
        rig.join(guest("Ada"));
        rig.room().intervene(hitstop_protocol::Intervention::SkipToLevel(4));
        rig.run(4.0);
        rig.sim().scene().enemies[0].species.tier
    });
    assert!(tiers[0] < tiers[1] && tiers[1] < tiers[2], "{tiers:?}");
}
