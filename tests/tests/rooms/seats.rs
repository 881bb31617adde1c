use hitstop_harness::test_rig::{TestRig, guest, in_room};
use hitstop_join::DisconnectReason;
use hitstop_predict::{ClientConfig, ClientEvent};
use hitstop_protocol::{GameMode, ShipId};

#[test]
fn players_drop_in_and_out_and_an_empty_room_closes() {
    let mut rig = TestRig::new(|_| {});
    let first = guest("Ada");
    rig.join(first.clone());
    rig.join(ClientConfig { name: "Bo".parse().unwrap(), slot: 1, ..first });
    assert_eq!(rig.squad(0), (vec!["Ada".into(), "Bo".into()], 2));
    assert_eq!(rig.squad(1), rig.squad(0), "two slots of one key are two players");

    rig.players[0].client.leave(rig.now);
    rig.run(0.3);
    assert_eq!(rig.squad(1), (vec!["Bo".into()], 1));

    rig.players[1].loss = 1.0;
    rig.run(11.0);
    assert_eq!(rig.disconnection(1), Some(DisconnectReason::TimedOut));
    assert_eq!(rig.server.rooms().count(), 1, "the seat is held");
    rig.run(120.0);
    assert_eq!(rig.server.rooms().count(), 0);
}

#[test]
fn public_rooms_fill_in_turn_and_limits_have_their_reasons() {
    let mut rig = TestRig::new(|settings| (settings.room_size, settings.max_players) = (1, 3));
    let in_den = |name| in_room("den", name);
    assert_eq!(rig.join(in_den("a")), None);
    assert_eq!(rig.join(in_den("b")), Some(DisconnectReason::RoomFull));
    assert_eq!([rig.join(guest("c")), rig.join(guest("d"))], [None, None]);
    assert_eq!(rig.join(guest("e")), Some(DisconnectReason::ServerFull));
    assert_eq!(rig.server.rooms().count(), 3);
}

#[test]
fn a_crashed_client_gets_its_ship_back_on_a_full_server() {
    let mut rig = TestRig::new(|settings| settings.max_players = 1);
    let config = guest("Ada");
    rig.join(config.clone());
    rig.players[0].controls.presses.press_boost();
    rig.run(3.0);
    rig.hurt(20.0);
    rig.players[0].loss = 1.0;

    assert_eq!(rig.join(config), None);
    let ship = rig.players[1].client.game().unwrap().confirmed().sim.ship(ShipId(0)).unwrap();
    assert_eq!((ship.vitals.shield, ship.flight.boost_cooldown), (30.0, 0));
}

#[test]
fn a_dropped_ship_is_held_safe_and_its_client_comes_back_by_itself() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(100));
    rig.join(ClientConfig { reconnects: true, ..guest("Ada") });
    rig.join(guest("Bo"));
    rig.players[0].controls.presses.press_warp();
    rig.run(10.0);
    rig.players[0].loss = 1.0;
    let mut last_seen = None;
    while let Some(ship) = rig.sim().ship(ShipId(0)) {
        last_seen = Some(ship);
        rig.run(0.005);
    }
    rig.run(20.0);
    assert!(rig.players[1].client.roster()[&ShipId(0)].is_away);
    assert!(rig.players[0].events.contains(&ClientEvent::Reconnecting));

    rig.players[0].loss = 0.0;
    rig.run(0.5);
    let (before, after) = (last_seen.unwrap(), rig.sim().ship(ShipId(0)).unwrap());
    assert_eq!(
        (after.vitals.hp, after.record.damage_taken),
        (before.vitals.hp, before.record.damage_taken)
    );
    assert_eq!(after.flight.warp_cooldown, 0, "the old press does not act again");
    assert_eq!((rig.disconnection(0), rig.squad(0).1), (None, 2));
    assert!(!rig.players[1].client.roster()[&ShipId(0)].is_away);
}

#[test]
fn a_lone_players_run_waits_two_minutes_for_them_and_no_longer() {
    let mut rig = TestRig::new(|_| {});
    rig.join(ClientConfig { reconnects: true, ..guest("Ada") });
    rig.players[0].loss = 1.0;
    rig.run(3.0);
    let tick = rig.sim().tick();
    rig.run(126.0);
    assert_eq!((rig.sim().tick(), rig.disconnection(0)), (tick, None));
    rig.run(6.0);
    assert_eq!(rig.server.rooms().count(), 0);
    assert_eq!(rig.disconnection(0), Some(DisconnectReason::Unreachable));
}

#[test]
fn asking_for_another_room_gives_up_the_old_seat() {
    let mut rig = TestRig::new(|_| {});
    let config = guest("Ada");
    rig.join(config.clone());
    rig.join(ClientConfig { room: Some("den".parse().unwrap()), ..config });
    assert_eq!(rig.disconnection(0), Some(DisconnectReason::Replaced));
    let rooms = rig.server.sessions.rooms();
    assert_eq!(rooms.iter().map(|room| room.name.is_some()).collect::<Vec<_>>(), [true]);
}
