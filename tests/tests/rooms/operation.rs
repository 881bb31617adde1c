use std::time::Duration;

use hitstop_join::DisconnectReason;
use hitstop_protocol::{Difficulty, Opposition, ShipId};
use hitstop_server::RoomId;

use hitstop_harness::table::{Table, guest, in_room};

#[test]
fn a_panic_ends_one_room_and_its_players_are_told() {
    let mut table = Table::new(|settings| settings.room_size = 1);
    table.join(guest("Ada"));
    table.join(guest("Bo"));
    assert!(table.server.desk.drill(RoomId(1)));
    table.run(0.3);
    let fates = [table.disconnection(0), table.disconnection(1)];
    assert_eq!(fates, [Some(DisconnectReason::RoomFailed), None]);
    assert_eq!(table.join(guest("Ada")), None);
    assert_eq!(table.server.desk.overview(table.now).rooms_failed, 1);
}

#[test]
fn a_drain_closes_lobbies_at_once_runs_when_they_end_and_the_rest_at_its_deadline() {
    let mut table = Table::new(|it| (it.room_size, it.opposition) = (1, Opposition::Director));
    for config in [guest("Ada"), guest("Bo"), in_room("den", "Cy")] {
        table.join(config);
    }
    table.run(2.0);
    table.players[1].client.want_pause(true);
    table.server.desk.drain(table.now, table.now + Duration::from_secs(40));
    assert_eq!(table.join(guest("Di")), Some(DisconnectReason::Draining));
    let gone = |table: &Table| [0, 1, 2].map(|player| table.disconnection(player).is_some());
    assert_eq!(gone(&table), [false, false, true]);

    table.wreck(ShipId(0));
    table.run(38.0);
    assert_eq!((gone(&table), table.server.desk.is_drained()), ([true, false, true], false));
    table.run(2.0);
    assert_eq!(table.disconnection(1), Some(DisconnectReason::ShuttingDown));
    assert!(table.server.desk.is_drained());
    let notices = table.notices(1);
    let countdown = notices.iter().map(|notice| notice.rsplit(' ').next().unwrap());
    assert_eq!(countdown.collect::<Vec<_>>(), ["40s.", "30s.", "10s.", "3s.", "2s.", "1s."]);
}

#[test]
fn difficulty_sets_the_tier_of_enemies() {
    let tiers = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let mut table =
            Table::new(|it| (it.difficulty, it.opposition) = (difficulty, Opposition::Director));
        table.join(guest("Ada"));
        table.room().intervene(hitstop_protocol::Intervention::SkipToLevel(4));
        table.run(4.0);
        table.sim().scene().enemies[0].species.tier
    });
    assert!(tiers[0] < tiers[1] && tiers[1] < tiers[2], "{tiers:?}");
}
