use hitstop_predict::{ClientConfig, ClientEvent, Foresight};
use hitstop_protocol::Opposition;

use hitstop_harness::table::{Table, guest};

#[test]
fn a_light_client_follows_a_horde_and_keeps_its_inputs_on_time_through_freezes() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(300));
    for name in ["Ada", "Bo"] {
        table.join(ClientConfig { foresight: Foresight::Sketch, ..guest(name) });
    }
    table.players[0].loss = 0.05;
    table.run(15.0);
    let mut events = table.players[0].events.iter();
    assert!(events.any(|event| matches!(event, ClientEvent::Freeze(_))));

    let truth = table.sim().scene();
    let game = table.players[0].client.game().unwrap();
    let (readings, sketch) = (game.readings(), game.sketch().unwrap());
    assert!(readings.late_inputs * 50 < readings.snapshots, "{readings:?}");
    let own = truth.ship(game.ship()).unwrap().flight.position;
    let near =
        Vec::from_iter(truth.enemies.iter().filter(|it| it.body.position.distance(own) < 400.0));
    let placed = near.iter().filter(|real| {
        let known = sketch.enemies.iter().find(|it| it.id == real.id);
        known.is_some_and(|it| it.body.position.distance(real.body.position) < 60.0)
    });
    assert!(near.len() > 30 && placed.count() * 10 >= near.len() * 9, "of {}", near.len());
    assert!(sketch.ships.len() == 2 && sketch.enemies.len() < 400);

    table.players[1].client.leave(table.now);
    table.run(1.0);
    assert_eq!(table.players[0].client.game().unwrap().sketch().unwrap().ships.len(), 1);
}
