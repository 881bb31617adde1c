use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_join::DisconnectReason;
use hitstop_predict::{ClientConfig, SimulationLevel};
use hitstop_protocol::{Angle, Drive, ShipId};

fn spectator(name: &str) -> ClientConfig {
    ClientConfig { spectates: true, ..guest(name) }
}

/// The ship that a player follows.
fn view(rig: &mut TestRig, player: usize) -> ShipId {
    rig.players[player].client.game().unwrap().viewed_ship()
}

/// Two pilots, of whom the second is far away.
fn split_squad() -> TestRig {
    let mut rig = TestRig::new(|_| {});
    rig.join(ClientConfig { simulation: SimulationLevel::Picture, ..guest("Ada") });
    rig.join(guest("Bo"));
    let mut far = rig.sim().ship(ShipId(1)).unwrap();
    (far.flight.position.x, far.build.weapons) = (1900.0, Vec::new());
    rig.put_ship(far);
    rig
}

#[test]
fn a_wrecked_player_follows_a_teammate_after_a_moment() {
    let mut rig = split_squad();
    rig.players[0].client.game().unwrap().watch(Some(ShipId(1)));
    rig.run(2.0);
    assert_eq!(view(&mut rig, 0), ShipId(0), "a flying pilot cannot scout");
    rig.wreck(ShipId(0));
    rig.run(1.0);
    assert_eq!(view(&mut rig, 0), ShipId(0));
    rig.run(1.0);
    assert_eq!(view(&mut rig, 0), ShipId(1));
    assert!(rig.present(0).ship(ShipId(0)).is_some());
}

#[test]
fn a_spectator_chooses_whom_to_follow_and_steers_and_pauses_nothing() {
    let mut rig = split_squad();
    assert_eq!(rig.join(spectator("Cy")), None);
    let before = rig.sim().ship(ShipId(0)).unwrap().flight.position;
    rig.players[2].controls.drive = Drive::Fly(Angle::default());
    rig.players[2].client.want_pause(true);
    rig.run(2.0);
    assert_eq!((view(&mut rig, 2), rig.squad(0).1), (ShipId(0), 2));
    assert_eq!(rig.sim().ship(ShipId(0)).unwrap().flight.position, before);
    assert!(!rig.server.rooms().next().unwrap().pacer.paused);
    assert_eq!(rig.notices(1), ["Cy is watching."]);

    rig.players[2].client.game().unwrap().watch(Some(ShipId(1)));
    rig.run(0.5);
    assert_eq!(view(&mut rig, 2), ShipId(1));
}

#[test]
fn spectators_neither_open_a_room_nor_keep_one_open() {
    let mut rig = TestRig::new(|_| {});
    assert_eq!(rig.join(spectator("Cy")), Some(DisconnectReason::NoSuchRoom));
    rig.join(guest("Ada"));
    rig.join(spectator("Cy"));
    rig.players[1].client.leave(rig.now);
    rig.run(0.3);
    assert_eq!(rig.disconnection(2), Some(DisconnectReason::NoSuchRoom));
    assert_eq!(rig.server.rooms().count(), 0);
}
