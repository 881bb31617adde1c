use hitstop_join::DisconnectReason;
use hitstop_predict::{ClientConfig, ClientEvent};
use hitstop_protocol::{Opposition, ShipId};

use hitstop_harness::table::{Table, guest, in_room};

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
    assert_eq!(table.server.rooms().count(), 1, "the seat is held");
    table.run(120.0);
    assert_eq!(table.server.rooms().count(), 0);
}

#[test]
fn public_rooms_fill_in_turn_and_limits_have_their_reasons() {
    let mut table = Table::new(|settings| (settings.room_size, settings.max_players) = (1, 3));
    let in_den = |name| in_room("den", name);
    assert_eq!(table.join(in_den("a")), None);
    assert_eq!(table.join(in_den("b")), Some(DisconnectReason::RoomFull));
    assert_eq!([table.join(guest("c")), table.join(guest("d"))], [None, None]);
    assert_eq!(table.join(guest("e")), Some(DisconnectReason::ServerFull));
    assert_eq!(table.server.rooms().count(), 3);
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
    let ship = table.players[1].client.game().unwrap().confirmed().sim.ship(ShipId(0)).unwrap();
    assert_eq!((ship.vitals.shield, ship.flight.boost_cooldown), (30.0, 0));
}

#[test]
fn a_dropped_ship_is_held_safe_and_its_client_comes_back_by_itself() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(100));
    table.join(ClientConfig { reconnects: true, ..guest("Ada") });
    table.join(guest("Bo"));
    table.players[0].controls.presses.press_warp();
    table.run(10.0);
    table.players[0].loss = 1.0;
    let mut last_seen = None;
    while let Some(ship) = table.sim().ship(ShipId(0)) {
        last_seen = Some(ship);
        table.run(0.005);
    }
    table.run(20.0);
    assert!(table.players[1].client.roster()[&ShipId(0)].is_away);
    assert!(table.players[0].events.contains(&ClientEvent::Reconnecting));

    table.players[0].loss = 0.0;
    table.run(0.5);
    let (before, after) = (last_seen.unwrap(), table.sim().ship(ShipId(0)).unwrap());
    assert_eq!(
        (after.vitals.hp, after.record.damage_taken),
        (before.vitals.hp, before.record.damage_taken)
    );
    assert_eq!(after.flight.warp_cooldown, 0, "the old press does not act again");
    assert_eq!((table.disconnection(0), table.squad(0).1), (None, 2));
    assert!(!table.players[1].client.roster()[&ShipId(0)].is_away);
}

#[test]
fn a_lone_players_run_waits_two_minutes_for_them_and_no_longer() {
    let mut table = Table::new(|_| {});
    table.join(ClientConfig { reconnects: true, ..guest("Ada") });
    table.players[0].loss = 1.0;
    table.run(3.0);
    let tick = table.sim().tick();
    table.run(126.0);
    assert_eq!((table.sim().tick(), table.disconnection(0)), (tick, None));
    table.run(6.0);
    assert_eq!(table.server.rooms().count(), 0);
    assert_eq!(table.disconnection(0), Some(DisconnectReason::Unreachable));
}

#[test]
fn asking_for_another_room_gives_up_the_old_seat() {
    let mut table = Table::new(|_| {});
    let config = guest("Ada");
    table.join(config.clone());
    table.join(ClientConfig { room: Some("den".parse().unwrap()), ..config });
    assert_eq!(table.disconnection(0), Some(DisconnectReason::Replaced));
    let rooms = table.server.desk.rooms();
    assert_eq!(rooms.iter().map(|room| room.name.is_some()).collect::<Vec<_>>(), [true]);
}
