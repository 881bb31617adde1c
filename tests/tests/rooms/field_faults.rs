//! Faults that other games have shipped. `docs/security.md` lists these and the rest, with their tests.

use std::time::Duration;

use hitstop_clock::{Tick, Verdict};
use hitstop_harness::test_rig::{TestRig, address, guest};
use hitstop_net::LinkConditions;
use hitstop_pilot::Pilot;
use hitstop_predict::{ClientConfig, ClientEvent};
use hitstop_protocol::{Angle, Drive, GameMode, RoomRules, ShipId};
use hitstop_server::Room;

fn horde(size: u32, config: ClientConfig) -> TestRig {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(size));
    rig.join(config);
    rig.players[0].pilot = Some(Pilot::new(rig.now));
    rig
}

/// The numbers of snapshots, inputs, signals and freezes always start just below their wraps.
#[test]
fn every_counter_and_id_plays_on_through_its_wrap() {
    let (mut rig, settings) = (TestRig::new(|_| {}), TestRig::settings());
    let rules = RoomRules {
        seed: 1,
        arena: true,
        mode: GameMode::Horde(150),
        freeze_budget: settings.freeze_budget,
    };
    let mut sim = hitstop_sim::Sim::new(settings.content.clone(), rules, Tick(u32::MAX - 300));
    sim.start(Tick(u32::MAX - 240));
    sim.count_ids_from(u32::MAX - 10);
    let mut room = Room::new(false, sim, &settings, rig.now);
    let frozen_before = Duration::from_micros(u64::from(u32::MAX) - 50_000);
    room.pacer.paused = true;
    room.pacer.freeze(frozen_before);
    while room.pacer.is_frozen() {
        room.pacer.begin_frame(Duration::from_secs(1));
        room.pacer.next_tick();
    }
    rig.server.open_room(room);
    rig.loss = 0.05;
    rig.join(guest("Ada"));
    rig.players[0].pilot = Some(Pilot::new(rig.now));

    let mut ship = rig.sim().ship(ShipId(0)).unwrap();
    (ship.build.picks.offer_number, ship.build.picks.weapon_boxes) = (u16::MAX - 1, 3);
    rig.put_ship(ship);
    rig.run(25.0);
    assert!((0..10).contains(&rig.lead(0)));
    assert_eq!(rig.audit(0, 3.0), None);

    let (scene, pacer) = (rig.sim().scene(), rig.server.rooms().next().unwrap().pacer.clone());
    let (picks, frozen) = (&scene.ships[0].build.picks, pacer.drained() - frozen_before);
    assert!(scene.tick.0 < 2000 && pacer.report().frozen_total.0 < 10_000_000);
    assert!(picks.weapon_boxes == 0 && picks.offer_number < 10 && scene.ships[0].tally.kills > 10);
    assert_eq!(rig.players[0].client.game().unwrap().paused_total(), frozen);
    let is_match = |it: &&ClientEvent| matches!(it, ClientEvent::Freeze(Verdict::Matched { .. }));
    assert!(rig.players[0].events.iter().filter(is_match).count() > 1);
}

#[test]
fn a_client_suspended_for_three_seconds_catches_up_in_bounded_work() {
    let mut rig = horde(100, guest("Ada"));
    rig.join(guest("Bo"));
    rig.run(4.0);
    rig.players[0].is_suspended = true;
    rig.run(3.0);

    let (now, player) = (rig.now, &mut rig.players[0]);
    while let Some(datagram) = player.down.pop(now) {
        player.client.handle_datagram(now, address(7777), &datagram.bytes);
    }
    let before = player.client.game().unwrap().readings().ticks_predicted;
    player.client.update(now, |_| player.controls);
    let predicted = player.client.game().unwrap().readings().ticks_predicted - before;
    assert!(predicted <= 45, "{predicted} ticks in one frame");
    let confirmed = player.client.game().unwrap().confirmed().sim.tick();
    assert!(rig.sim().tick().since(confirmed) <= 2);

    rig.players[0].is_suspended = false;
    rig.run(1.5);
    assert!((-10..10).contains(&rig.lead(0)));
    assert_eq!(rig.audit(0, 2.0), None);
}

#[test]
fn a_client_suspended_past_the_timeout_rejoins_at_once_and_has_its_ship() {
    let mut rig = horde(50, ClientConfig { reconnects: true, ..guest("Ada") });
    rig.run(8.0);
    rig.players[0].is_suspended = true;
    rig.run(0.6);
    let kills = rig.sim().ship(ShipId(0)).unwrap().tally.kills;
    // Its socket is full by now, so the server's goodbye is lost.
    rig.players[0].loss = 1.0;
    rig.run(20.0);
    (rig.players[0].is_suspended, rig.players[0].loss) = (false, 0.0);
    rig.run(0.5);
    assert!(rig.players[0].events.contains(&ClientEvent::Reconnecting));
    assert!(kills > 0 && rig.players[0].client.game().unwrap().kills() >= kills);
}

#[test]
fn the_lead_stays_bounded_when_the_server_is_slow_or_the_clocks_drift() {
    for (clock_rate, longest) in [(1.0 / 0.9, 30), (1.005, 6), (0.995, 6)] {
        let mut rig = TestRig::new(|_| {});
        rig.join(guest("Ada"));
        rig.players[0].clock_rate = clock_rate;
        rig.run(5.0);
        for _ in 0..60 {
            rig.run(1.0);
            let lead = rig.lead(0);
            assert!((0..=longest).contains(&lead), "{lead} ticks at {clock_rate}");
        }
    }
}

#[test]
fn a_lone_player_can_steer_at_once_after_a_blackout_that_paused_their_room() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    rig.run(3.0);
    rig.players[0].loss = 1.0;
    rig.run(9.0);
    // Their inputs get through first, so they never hear of the pause.
    rig.players[0].down.set_conditions(LinkConditions { loss: 1.0, ..Default::default() });
    rig.players[0].loss = 0.0;
    rig.run(0.1);
    rig.players[0].down.set_conditions(LinkConditions::default());
    rig.run(0.4);
    rig.players[0].controls.drive = Drive::Fly(Angle::default());
    rig.run(0.2);
    assert_eq!(rig.sim().ship(ShipId(0)).unwrap().controls, rig.players[0].controls);
    assert!((0..10).contains(&rig.lead(0)));
}

#[test]
fn a_killed_client_gets_its_ship_back_at_once_from_the_same_port_on_a_full_server() {
    let mut rig = TestRig::new(|settings| settings.max_players = 1);
    let config = guest("Ada");
    rig.join(config.clone());
    rig.run(3.0);
    rig.hurt(20.0);
    rig.players[0].is_suspended = true;

    assert_eq!(rig.join_from(rig.players[0].address, config), None);
    let ship = rig.players[1].client.game().unwrap().confirmed().sim.ship(ShipId(0)).unwrap();
    assert_eq!(ship.vitals.shield, 30.0);
}

#[test]
fn a_player_whose_address_changes_plays_on() {
    let mut rig = horde(50, guest("Ada"));
    for moved in [address(99), ([192, 0, 2, 7], 1).into()] {
        rig.players[0].address = moved;
        let missed = rig.players[0].client.game().unwrap().readings().snapshots_missed;
        rig.run(2.0);
        assert!(rig.players[0].client.game().unwrap().readings().snapshots_missed <= missed + 2);
        assert_eq!(rig.server.sessions.players()[0].address, moved);
    }
}
