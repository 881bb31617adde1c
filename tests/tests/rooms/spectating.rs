use hitstop_join::DisconnectReason;
use hitstop_predict::{ClientConfig, Foresight};
use hitstop_protocol::{Angle, Drive, ShipId};

use hitstop_harness::table::{Table, guest};

fn spectator(name: &str) -> ClientConfig {
    ClientConfig { spectates: true, ..guest(name) }
}

/// The ship that a player follows.
fn view(table: &mut Table, player: usize) -> ShipId {
    table.players[player].client.game().unwrap().viewed_ship()
}

/// Two pilots, of whom the second is far away.
fn split_squad() -> Table {
    let mut table = Table::new(|_| {});
    table.join(ClientConfig { foresight: Foresight::Picture, ..guest("Ada") });
    table.join(guest("Bo"));
    let mut far = table.sim().ship(ShipId(1)).unwrap();
    (far.flight.position.x, far.build.weapons) = (1900.0, Vec::new());
    table.put_ship(far);
    table
}

#[test]
fn a_wrecked_player_follows_a_teammate_after_a_moment() {
    let mut table = split_squad();
    table.players[0].client.game().unwrap().watch(Some(ShipId(1)));
    table.run(2.0);
    assert_eq!(view(&mut table, 0), ShipId(0), "a flying pilot cannot scout");
    table.wreck(ShipId(0));
    table.run(1.0);
    assert_eq!(view(&mut table, 0), ShipId(0));
    table.run(1.0);
    assert_eq!(view(&mut table, 0), ShipId(1));
    assert!(table.present(0).ship(ShipId(0)).is_some());
}

#[test]
fn a_spectator_chooses_whom_to_follow_and_steers_and_pauses_nothing() {
    let mut table = split_squad();
    assert_eq!(table.join(spectator("Cy")), None);
    let before = table.sim().ship(ShipId(0)).unwrap().flight.position;
    table.players[2].controls.drive = Drive::Fly(Angle::default());
    table.players[2].client.want_pause(true);
    table.run(2.0);
    assert_eq!((view(&mut table, 2), table.squad(0).1), (ShipId(0), 2));
    assert_eq!(table.sim().ship(ShipId(0)).unwrap().flight.position, before);
    assert!(!table.server.rooms().next().unwrap().pacer.paused);
    assert_eq!(table.notices(1), ["Cy is watching."]);

    table.players[2].client.game().unwrap().watch(Some(ShipId(1)));
    table.run(0.5);
    assert_eq!(view(&mut table, 2), ShipId(1));
}

#[test]
fn spectators_neither_open_a_room_nor_keep_one_open() {
    let mut table = Table::new(|_| {});
    assert_eq!(table.join(spectator("Cy")), Some(DisconnectReason::NoSuchRoom));
    table.join(guest("Ada"));
    table.join(spectator("Cy"));
    table.players[1].client.leave(table.now);
    table.run(0.3);
    assert_eq!(table.disconnection(2), Some(DisconnectReason::NoSuchRoom));
    assert_eq!(table.server.rooms().count(), 0);
}
