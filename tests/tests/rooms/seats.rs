use hitstop_net::DisconnectReason;
use hitstop_predict::ClientConfig;
use hitstop_protocol::ShipId;

use crate::table::{Table, guest};

#[test]
fn players_drop_in_and_out_and_an_empty_room_closes() {
    let mut table = Table::new(|_| {});
    let first = guest("Ada");
    table.join(first.clone());
    table.join(ClientConfig { name: "Bo".parse().unwrap(), slot: 1, ..first });
    assert_eq!(table.squad(0), (vec!["Ada".into(), "Bo".into()], 2));
    assert_eq!(table.squad(1), table.squad(0), "two slots of one key are two players");

    table.players[0].client.leave(table.now);
    table.run(0.3);
    assert_eq!(table.squad(1), (vec!["Bo".into()], 1));

    table.players[1].loss = 1.0;
    table.run(11.0);
    assert_eq!(table.disconnection(1), Some(DisconnectReason::TimedOut));
    assert!(table.server.rooms().is_empty());
}

#[test]
fn public_rooms_fill_in_turn_and_limits_have_their_reasons() {
    let mut table = Table::new(|settings| (settings.room_size, settings.max_players) = (1, 3));
    let in_den = |name| ClientConfig { room: Some("den".parse().unwrap()), ..guest(name) };
    assert_eq!(table.join(in_den("a")), None);
    assert_eq!(table.join(in_den("b")), Some(DisconnectReason::RoomFull));
    assert_eq!([table.join(guest("c")), table.join(guest("d"))], [None, None]);
    assert_eq!(table.join(guest("e")), Some(DisconnectReason::ServerFull));
    assert_eq!(table.server.rooms().len(), 3);
}

#[test]
fn a_crashed_client_gets_its_ship_back_on_a_full_server() {
    let mut table = Table::new(|settings| settings.max_players = 1);
    let config = guest("Ada");
    table.join(config.clone());
    table.players[0].controls.presses.press_boost();
    table.run(3.0);
    table.hurt(20.0);
    table.players[0].loss = 1.0;

    assert_eq!(table.join(config), None);
    let ship = table.players[1].client.game().unwrap().confirmed().ship(ShipId(0)).unwrap();
    assert_eq!((ship.vitals.shield, ship.flight.boost_cooldown), (30.0, 0));
}
