//! Full snapshots, repairs, and the work that a prediction is spared.

use std::time::Duration;

use hitstop_harness::rogue::request;
use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_join::DisconnectReason;
use hitstop_net::LinkConditions;
use hitstop_predict::{ClientConfig, ClientEvent, Readings, SimulationLevel};
use hitstop_protocol::state::Mortality;
use hitstop_protocol::{
    Angle, Drive, GameMode, Intervention, JoinRequest, PieceAck, RepairCause, ShipId, Signal,
};
use hitstop_sim::Cue;

fn readings(rig: &mut TestRig, player: usize) -> Readings {
    rig.players[player].client.game().unwrap().readings()
}

fn delay(rig: &mut TestRig, player: usize, millis: u64) {
    let round_trip = Duration::from_millis(2 * millis);
    rig.players[player].down.set_conditions(LinkConditions { round_trip, ..Default::default() });
}

#[test]
fn a_prediction_is_rewound_only_for_a_wrong_guess() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(100));
    for name in ["Ada", "Bo"] {
        rig.join(guest(name));
    }
    delay(&mut rig, 0, 150);
    rig.run(5.0);
    let turn_ten_times = |rig: &mut TestRig, player: usize| {
        let before = readings(rig, 0).rewinds;
        for turn in 1..=10 {
            rig.players[player].controls.drive = Drive::Fly(Angle::from_radians(turn as f32));
            rig.run(0.5);
        }
        readings(rig, 0).rewinds - before
    };
    assert_eq!(turn_ten_times(&mut rig, 0), 0);
    assert_eq!(turn_ten_times(&mut rig, 1), 10);
}

#[test]
fn a_great_horde_is_predicted_only_around_the_squad_and_confirmed_whole() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(8000));
    for name in ["Ada", "Bo"] {
        rig.join(guest(name));
    }
    delay(&mut rig, 0, 150);
    rig.run(2.5);
    rig.players[1].controls.drive = Drive::Fly(Angle::default());
    rig.run(0.3);
    assert!((2000..6000).contains(&rig.present(0).enemies.len()));
    assert_eq!(rig.audit(0, 0.5), None);
}

#[test]
fn a_world_that_differs_is_repaired_and_counted_without_its_ship_leaving_the_fight() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(200));
    rig.join(guest("Ada"));
    delay(&mut rig, 0, 100);
    rig.run(3.0);
    let enemy = rig.sim().scene().enemies[0].id;
    rig.players[0].client.game().unwrap().confirmed().sim.displace_enemy(enemy, [1.0, 0.0].into());
    for _ in 0..100 {
        rig.run(0.01);
        assert!(rig.sim().ship(ShipId(0)).is_some());
        let confirmed = rig.players[0].client.game().unwrap().confirmed().sim.tick();
        assert!(rig.sim().tick().since(confirmed) < 12, "the repair set the world back");
    }
    assert_eq!(
        (readings(&mut rig, 0).resyncs, rig.server.sessions.overview(rig.now).resyncs),
        (1, 1)
    );
    assert_eq!(rig.audit(0, 0.5), None);
}

#[test]
fn a_client_that_is_too_far_behind_for_the_history_is_repaired() {
    let mut rig = TestRig::new(|_| {});
    for name in ["Ada", "Bo"] {
        rig.join(guest(name));
    }
    rig.run(3.0);
    rig.players[0].loss = 1.0;
    let ship = rig.sim().ship(ShipId(1)).unwrap();
    (0..2000).for_each(|_| rig.put_ship(ship.clone()));
    rig.run(1.0);
    rig.players[0].loss = 0.0;
    rig.run(1.0);
    assert_eq!((readings(&mut rig, 0).resyncs, rig.squad(0).1), (1, 2));
    assert_eq!(rig.audit(0, 0.5), None);
}

#[test]
fn a_full_room_that_steers_by_mouse_keeps_up_under_loss() {
    let mut rig =
        TestRig::new(|settings| (settings.room_size, settings.max_per_address) = (32, 32));
    let simulation = SimulationLevel::Confirmed(Default::default());
    for _ in 1..32 {
        rig.join(ClientConfig { simulation: simulation.clone(), ..guest("Bot") });
    }
    rig.join(guest("Ada"));
    delay(&mut rig, 31, 200);
    rig.players[31].loss = 0.05;
    for tick in 0..600 {
        for (seat, player) in rig.players.iter_mut().enumerate() {
            player.controls.drive = Drive::Face(Angle::from((7 * tick + seat) as u16));
        }
        rig.run(0.015);
        let confirmed = rig.players[31].client.game().unwrap().confirmed().sim.tick();
        assert!(rig.sim().tick().since(confirmed) < 40, "at {tick}");
    }
    assert_eq!((rig.audit(31, 1.0), readings(&mut rig, 31).resyncs), (None, 0));
}

#[test]
fn a_ship_stays_out_of_the_fight_until_its_player_has_the_world() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(12_000));
    rig.join(guest("Ada"));
    rig.run(3.0);
    rig.join(guest("Bo"));
    assert!(rig.players[1].client.game().is_none(), "the world takes longer than that");
    rig.players[1].down.set_conditions(LinkConditions { loss: 1.0, ..Default::default() });
    rig.run(2.0);
    assert!(rig.sim().ship(ShipId(1)).is_none());
    rig.players[1].down.set_conditions(LinkConditions::default());
    rig.run(4.0);
    assert!(rig.sim().ship(ShipId(1)).is_some());
    assert_eq!((rig.audit(1, 0.3), readings(&mut rig, 0).snapshots_missed), (None, 0));
}

#[test]
fn full_snapshots_cannot_be_had_without_limit() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(20));
    rig.add_rogue(&request("Eve"));
    for _ in 0..500 {
        let transfer = rig.rogues[0].pieces.last().unwrap().transfer.wrapping_add(1);
        rig.rogues[0].acknowledge(PieceAck::new(transfer, Some(RepairCause::TooFarBehind), &[]));
        rig.run(0.02);
    }
    assert!((10..=13).contains(&rig.rogues[0].pieces.last().unwrap().transfer));
}

#[test]
fn a_build_that_simulates_differently_is_refused() {
    let mut rig = TestRig::new(|_| {});
    rig.add_rogue(&JoinRequest { rules_fingerprint: 1, ..request("Old") });
    assert_eq!(rig.rogues[0].ended, Some(DisconnectReason::RulesMismatch));
}

#[test]
fn a_teammates_warp_and_its_kill_are_each_shown_once() {
    let mut rig = TestRig::new(|_| {});
    rig.join(ClientConfig { simulation: SimulationLevel::Picture, ..guest("Ada") });
    rig.join(guest("Bo"));
    delay(&mut rig, 0, 150);
    rig.run(3.0);
    let ahead = rig.sim().ship(ShipId(1)).unwrap().flight.position + glam::Vec2::X * 200.0;
    let enemy = rig.sim().new_enemy(Default::default(), ahead);
    rig.players[1].controls.presses.press_warp();
    rig.room().intervene(Intervention::AddEnemy(Box::new(enemy)));
    rig.run(1.0);
    let count = |is_it: fn(&ClientEvent) -> bool| {
        rig.players[0].events.iter().filter(|it| is_it(it)).count()
    };
    assert_eq!(count(|it| matches!(it, ClientEvent::Cue(Cue::Warp { ship: ShipId(1), .. }))), 1);
    assert_eq!(
        count(|it| matches!(it, ClientEvent::Effect(Signal::EnemyKill { ship: ShipId(1), .. }))),
        1
    );
}

#[test]
fn an_enemy_that_only_a_teammates_guessed_course_rams_is_never_drawn_dead() {
    let mut rig = TestRig::new(|_| {});
    rig.join(ClientConfig { simulation: SimulationLevel::Picture, ..guest("Ada") });
    rig.join(guest("Bo"));
    for mut ship in rig.sim().scene().ships {
        ship.build.weapons.clear();
        rig.put_ship(ship);
    }
    delay(&mut rig, 0, 400);
    rig.players[1].controls.drive = Drive::Fly(Angle::default());
    rig.run(6.0);
    let ahead = rig.sim().ship(ShipId(1)).unwrap().flight.position + glam::Vec2::X * 260.0;
    let mut enemy = rig.sim().new_enemy(Default::default(), ahead);
    enemy.brain.phase = hitstop_protocol::state::Phase::Inert;
    rig.room().intervene(Intervention::AddEnemy(Box::new(enemy)));
    rig.run(0.8);
    let controls = &mut rig.players[1].controls;
    controls.drive = Drive::Fly(Angle::from_radians(3.0));
    controls.presses.press_boost();

    let (mut was_predicted_dead, mut picture) = (false, Default::default());
    for _ in 0..100 {
        rig.run(0.01);
        was_predicted_dead |=
            rig.present(0).enemies.iter().any(|it| it.health.mortality == Mortality::Dead);
        rig.players[0].client.game().unwrap().picture(&mut picture);
        assert!(picture.enemies.iter().map(|it| it.health.mortality).eq([Mortality::Living]));
    }
    assert!(was_predicted_dead);
    let is_kill = |it: &ClientEvent| matches!(it, ClientEvent::Effect(Signal::EnemyKill { .. }));
    assert!(!rig.players[0].events.iter().any(is_kill));
}

#[test]
fn a_machine_too_slow_for_its_room_is_told_and_holds_up_nobody() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(6000));
    let light = SimulationLevel::Confirmed(Default::default());
    rig.join(ClientConfig { simulation: light, ..guest("Ada") });
    rig.join(guest("Bo"));
    rig.run(2.5);
    assert!(!readings(&mut rig, 1).is_too_slow);
    let began = rig.sim().tick();
    for _ in 0..8 {
        rig.players[1].is_suspended = true;
        rig.run(0.595);
        rig.players[1].is_suspended = false;
        rig.run(0.005);
    }
    assert!(readings(&mut rig, 1).is_too_slow && !readings(&mut rig, 0).is_too_slow);
    assert!(rig.sim().tick().since(began) > 220 && readings(&mut rig, 0).snapshots_missed == 0);
}
