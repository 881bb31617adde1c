use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_predict::{ClientConfig, ClientEvent, SharedWorlds, SimulationLevel};
use hitstop_protocol::GameMode;

#[test]
fn light_clients_share_one_exact_world_and_keep_their_inputs_on_time_through_freezes() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(300));
    let worlds = SharedWorlds::default();
    for name in ["Ada", "Bo"] {
        rig.join(ClientConfig {
            simulation: SimulationLevel::Confirmed(worlds.clone()),
            ..guest(name)
        });
    }
    rig.players[0].loss = 0.05;
    rig.run(15.0);
    let mut events = rig.players[0].events.iter();
    assert!(events.any(|event| matches!(event, ClientEvent::Freeze(_))));

    let readings = rig.players[0].client.game().unwrap().readings();
    assert!(readings.late_inputs * 50 < readings.snapshots, "{readings:?}");
    assert_eq!(rig.audit(0, 0.5), None);

    let enemy = rig.sim().scene().enemies[0].id;
    rig.players[0].client.game().unwrap().confirmed().sim.displace_enemy(enemy, [1.0, 0.0].into());
    assert!(rig.audit(1, 0.0).is_some(), "the other holds the same world");
    rig.run(2.0);
    assert_eq!(rig.audit(1, 0.5), None, "and it is repaired for both");

    rig.players[1].client.leave(rig.now);
    rig.run(1.0);
    assert_eq!(rig.present(0).ships.len(), 1);
}
