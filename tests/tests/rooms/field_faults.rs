//! Faults that other games have shipped. `docs/security.md` lists these and the rest, with their tests.

use std::time::Duration;

use hitstop_clock::{Tick, Verdict};
use hitstop_net::LinkConditions;
use hitstop_pilot::Pilot;
use hitstop_predict::{ClientConfig, ClientEvent};
use hitstop_protocol::{Angle, Drive, Opposition, RoomRules, ShipId};
use hitstop_server::Room;

use hitstop_harness::table::{Table, address, guest};

fn horde(size: u32, config: ClientConfig) -> Table {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(size));
    table.join(config);
    table.players[0].pilot = Some(Pilot::new(table.now));
    table
}

/// The numbers of snapshots, inputs, signals and freezes always start just below their wraps.
#[test]
fn every_counter_and_id_plays_on_through_its_wrap() {
    let (mut table, settings) = (Table::new(|_| {}), Table::settings());
    let rules = RoomRules {
        seed: 1,
        arena: true,
        opposition: Opposition::Horde(150),
        freeze_budget: settings.freeze_budget,
        difficulty: settings.difficulty,
    };
    let mut room = Room::new(false, rules, &settings, Tick(u32::MAX - 300), table.now);
    room.sim.start(Tick(u32::MAX - 240));
    room.sim.count_ids_from(u32::MAX - 10);
    let frozen_before = Duration::from_micros(u64::from(u32::MAX) - 50_000);
    room.pacer.paused = true;
    room.pacer.freeze(frozen_before);
    while room.pacer.is_frozen() {
        room.pacer.begin_frame(Duration::from_secs(1));
        room.pacer.next_tick();
    }
    table.server.open_room(room);
    table.loss = 0.05;
    table.join(guest("Ada"));
    table.players[0].pilot = Some(Pilot::new(table.now));

    let mut ship = table.sim().ship(ShipId(0)).unwrap();
    (ship.build.picks.offer_number, ship.build.picks.weapon_boxes) = (u16::MAX - 1, 3);
    table.put_ship(ship);
    table.run(25.0);
    assert!((0..10).contains(&table.lead(0)));
    assert_eq!(table.audit(0, 3.0), None);

    let (scene, pacer) = (table.sim().scene(), table.server.rooms().next().unwrap().pacer.clone());
    let (picks, frozen) = (&scene.ships[0].build.picks, pacer.drained() - frozen_before);
    assert!(scene.tick.0 < 2000 && pacer.report().frozen_total.0 < 10_000_000);
    assert!(picks.weapon_boxes == 0 && picks.offer_number < 10 && scene.ships[0].tally.kills > 10);
    assert_eq!(table.players[0].client.game().unwrap().paused_total(), frozen);
    let is_match = |it: &&ClientEvent| matches!(it, ClientEvent::Freeze(Verdict::Matched { .. }));
    assert!(table.players[0].events.iter().filter(is_match).count() > 1);
}

#[test]
fn a_client_suspended_for_three_seconds_catches_up_in_bounded_work() {
    let mut table = horde(100, guest("Ada"));
    table.join(guest("Bo"));
    table.run(4.0);
    table.players[0].is_suspended = true;
    table.run(3.0);

    let (now, player) = (table.now, &mut table.players[0]);
    while let Some(datagram) = player.down.pop(now) {
        player.client.handle_datagram(now, address(7777), &datagram.bytes);
    }
    let before = player.client.game().unwrap().readings().ticks_predicted;
    player.client.update(now, |_| player.controls);
    let predicted = player.client.game().unwrap().readings().ticks_predicted - before;
    assert!(predicted <= 45, "{predicted} ticks in one frame");
    let confirmed = player.client.game().unwrap().confirmed().sim.tick();
    assert!(table.sim().tick().since(confirmed) <= 2);

    table.players[0].is_suspended = false;
    table.run(1.5);
    assert!((-10..10).contains(&table.lead(0)));
    assert_eq!(table.audit(0, 2.0), None);
}

#[test]
fn a_client_suspended_past_the_timeout_rejoins_at_once_and_has_its_ship() {
    let mut table = horde(50, ClientConfig { reconnects: true, ..guest("Ada") });
    table.run(8.0);
    table.players[0].is_suspended = true;
    table.run(0.7);
    let kills = table.sim().ship(ShipId(0)).unwrap().tally.kills;
    // Its socket is full by now, so the server's goodbye is lost.
    table.players[0].loss = 1.0;
    table.run(20.0);
    (table.players[0].is_suspended, table.players[0].loss) = (false, 0.0);
    table.run(0.5);
    assert!(table.players[0].events.contains(&ClientEvent::Reconnecting));
    assert!(kills > 0 && table.players[0].client.game().unwrap().kills() >= kills);
}

#[test]
fn the_lead_stays_bounded_when_the_server_is_slow_or_the_clocks_drift() {
    for (clock_rate, longest) in [(1.0 / 0.9, 30), (1.005, 6), (0.995, 6)] {
        let mut table = Table::new(|_| {});
        table.join(guest("Ada"));
        table.players[0].clock_rate = clock_rate;
        table.run(5.0);
        for _ in 0..60 {
            table.run(1.0);
            let lead = table.lead(0);
            assert!((0..=longest).contains(&lead), "{lead} ticks at {clock_rate}");
        }
    }
}

#[test]
fn a_lone_player_can_steer_at_once_after_a_blackout_that_paused_their_room() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    table.run(3.0);
    table.players[0].loss = 1.0;
    table.run(9.0);
    // Their inputs get through first, so they never hear of the pause.
    table.players[0].down.set_conditions(LinkConditions { loss: 1.0, ..Default::default() });
    table.players[0].loss = 0.0;
    table.run(0.1);
    table.players[0].down.set_conditions(LinkConditions::default());
    table.run(0.4);
    table.players[0].controls.drive = Drive::Fly(Angle::default());
    table.run(0.2);
    assert_eq!(table.sim().ship(ShipId(0)).unwrap().controls, table.players[0].controls);
    assert!((0..10).contains(&table.lead(0)));
}

#[test]
fn a_killed_client_gets_its_ship_back_at_once_from_the_same_port_on_a_full_server() {
    let mut table = Table::new(|settings| settings.max_players = 1);
    let config = guest("Ada");
    table.join(config.clone());
    table.run(3.0);
    table.hurt(20.0);
    table.players[0].is_suspended = true;

    assert_eq!(table.join_from(table.players[0].address, config), None);
    let ship = table.players[1].client.game().unwrap().confirmed().sim.ship(ShipId(0)).unwrap();
    assert_eq!(ship.vitals.shield, 30.0);
}

#[test]
fn a_player_whose_address_changes_plays_on() {
    let mut table = horde(50, guest("Ada"));
    for moved in [address(99), ([192, 0, 2, 7], 1).into()] {
        table.players[0].address = moved;
        let missed = table.players[0].client.game().unwrap().readings().snapshots_missed;
        table.run(2.0);
        assert!(table.players[0].client.game().unwrap().readings().snapshots_missed <= missed + 2);
        assert_eq!(table.server.desk.players()[0].address, moved);
    }
}
