use hitstop_predict::{ClientConfig, ClientEvent, Foresight, SharedWorlds};
use hitstop_protocol::Opposition;

use hitstop_harness::table::{Table, guest};

#[test]
fn light_clients_share_one_exact_world_and_keep_their_inputs_on_time_through_freezes() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(300));
    let worlds = SharedWorlds::default();
    for name in ["Ada", "Bo"] {
        table.join(ClientConfig { foresight: Foresight::Confirmed(worlds.clone()), ..guest(name) });
    }
    table.players[0].loss = 0.05;
    table.run(15.0);
    let mut events = table.players[0].events.iter();
    assert!(events.any(|event| matches!(event, ClientEvent::Freeze(_))));

    let readings = table.players[0].client.game().unwrap().readings();
    assert!(readings.late_inputs * 50 < readings.snapshots, "{readings:?}");
    assert_eq!(table.audit(0, 0.5), None);

    let enemy = table.sim().scene().enemies[0].id;
    table.players[0]
        .client
        .game()
        .unwrap()
        .confirmed()
        .sim
        .displace_enemy(enemy, [1.0, 0.0].into());
    assert!(table.audit(1, 0.0).is_some(), "the other holds the same world");
    table.run(2.0);
    assert_eq!(table.audit(1, 0.5), None, "and it is repaired for both");

    table.players[1].client.leave(table.now);
    table.run(1.0);
    assert_eq!(table.present(0).ships.len(), 1);
}
