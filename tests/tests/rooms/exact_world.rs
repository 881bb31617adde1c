//! Full snapshots, repairs, and the work that a prediction is spared.

use std::time::Duration;

use hitstop_harness::rogue::request;
use hitstop_harness::table::{Table, guest};
use hitstop_join::DisconnectReason;
use hitstop_net::LinkConditions;
use hitstop_predict::{ClientConfig, ClientEvent, Foresight, Readings};
use hitstop_protocol::state::Mortality;
use hitstop_protocol::{
    Angle, Drive, Intervention, JoinRequest, Opposition, PieceAck, RepairCause, ShipId, Signal,
};
use hitstop_sim::Cue;

fn readings(table: &mut Table, player: usize) -> Readings {
    table.players[player].client.game().unwrap().readings()
}

fn delay(table: &mut Table, player: usize, millis: u64) {
    let round_trip = Duration::from_millis(2 * millis);
    table.players[player].down.set_conditions(LinkConditions { round_trip, ..Default::default() });
}

#[test]
fn a_prediction_is_rewound_only_for_a_wrong_guess() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(100));
    for name in ["Ada", "Bo"] {
        table.join(guest(name));
    }
    delay(&mut table, 0, 150);
    table.run(5.0);
    let turn_ten_times = |table: &mut Table, player: usize| {
        let before = readings(table, 0).rewinds;
        for turn in 1..=10 {
            table.players[player].controls.drive = Drive::Fly(Angle::from_radians(turn as f32));
            table.run(0.5);
        }
        readings(table, 0).rewinds - before
    };
    assert_eq!(turn_ten_times(&mut table, 0), 0);
    assert_eq!(turn_ten_times(&mut table, 1), 10);
}

#[test]
fn a_great_horde_is_predicted_only_around_the_squad_and_confirmed_whole() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(8000));
    for name in ["Ada", "Bo"] {
        table.join(guest(name));
    }
    delay(&mut table, 0, 150);
    table.run(2.5);
    table.players[1].controls.drive = Drive::Fly(Angle::default());
    table.run(0.3);
    assert!((2000..6000).contains(&table.present(0).enemies.len()));
    assert_eq!(table.audit(0, 0.5), None);
}

#[test]
fn a_world_that_differs_is_repaired_and_counted_without_its_ship_leaving_the_fight() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(200));
    table.join(guest("Ada"));
    delay(&mut table, 0, 100);
    table.run(3.0);
    let enemy = table.sim().scene().enemies[0].id;
    table.players[0]
        .client
        .game()
        .unwrap()
        .confirmed()
        .sim
        .displace_enemy(enemy, [1.0, 0.0].into());
    for _ in 0..100 {
        table.run(0.01);
        assert!(table.sim().ship(ShipId(0)).is_some());
        let confirmed = table.players[0].client.game().unwrap().confirmed().sim.tick();
        assert!(table.sim().tick().since(confirmed) < 12, "the repair set the world back");
    }
    assert_eq!(
        (readings(&mut table, 0).resyncs, table.server.desk.overview(table.now).resyncs),
        (1, 1)
    );
    assert_eq!(table.audit(0, 0.5), None);
}

#[test]
fn a_client_that_is_too_far_behind_for_the_history_is_repaired() {
    let mut table = Table::new(|_| {});
    for name in ["Ada", "Bo"] {
        table.join(guest(name));
    }
    table.run(3.0);
    table.players[0].loss = 1.0;
    let ship = table.sim().ship(ShipId(1)).unwrap();
    (0..2000).for_each(|_| table.put_ship(ship.clone()));
    table.run(1.0);
    table.players[0].loss = 0.0;
    table.run(1.0);
    assert_eq!((readings(&mut table, 0).resyncs, table.squad(0).1), (1, 2));
    assert_eq!(table.audit(0, 0.5), None);
}

#[test]
fn a_full_room_that_steers_by_mouse_keeps_up_under_loss() {
    let mut table =
        Table::new(|settings| (settings.room_size, settings.max_per_address) = (32, 32));
    let foresight = Foresight::Confirmed(Default::default());
    for _ in 1..32 {
        table.join(ClientConfig { foresight: foresight.clone(), ..guest("Bot") });
    }
    table.join(guest("Ada"));
    delay(&mut table, 31, 200);
    table.players[31].loss = 0.05;
    for tick in 0..600 {
        for (seat, player) in table.players.iter_mut().enumerate() {
            player.controls.drive = Drive::Face(Angle::from((7 * tick + seat) as u16));
        }
        table.run(0.015);
        let confirmed = table.players[31].client.game().unwrap().confirmed().sim.tick();
        assert!(table.sim().tick().since(confirmed) < 40, "at {tick}");
    }
    assert_eq!((table.audit(31, 1.0), readings(&mut table, 31).resyncs), (None, 0));
}

#[test]
fn a_ship_stays_out_of_the_fight_until_its_player_has_the_world() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(12_000));
    table.join(guest("Ada"));
    table.run(3.0);
    table.join(guest("Bo"));
    assert!(table.players[1].client.game().is_none(), "the world takes longer than that");
    table.players[1].down.set_conditions(LinkConditions { loss: 1.0, ..Default::default() });
    table.run(2.0);
    assert!(table.sim().ship(ShipId(1)).is_none());
    table.players[1].down.set_conditions(LinkConditions::default());
    table.run(4.0);
    assert!(table.sim().ship(ShipId(1)).is_some());
    assert_eq!((table.audit(1, 0.3), readings(&mut table, 0).snapshots_missed), (None, 0));
}

#[test]
fn full_snapshots_cannot_be_had_without_limit() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(20));
    table.add_rogue(&request("Eve"));
    for _ in 0..500 {
        let transfer = table.rogues[0].pieces.last().unwrap().transfer.wrapping_add(1);
        table.rogues[0].acknowledge(PieceAck::new(transfer, Some(RepairCause::TooFarBehind), &[]));
        table.run(0.02);
    }
    assert!((10..=13).contains(&table.rogues[0].pieces.last().unwrap().transfer));
}

#[test]
fn a_build_that_simulates_differently_is_refused() {
    let mut table = Table::new(|_| {});
    table.add_rogue(&JoinRequest { rules_fingerprint: 1, ..request("Old") });
    assert_eq!(table.rogues[0].ended, Some(DisconnectReason::RulesMismatch));
}

#[test]
fn a_teammates_warp_and_its_kill_are_each_shown_once() {
    let mut table = Table::new(|_| {});
    table.join(ClientConfig { foresight: Foresight::Picture, ..guest("Ada") });
    table.join(guest("Bo"));
    delay(&mut table, 0, 150);
    table.run(3.0);
    let ahead = table.sim().ship(ShipId(1)).unwrap().flight.position + glam::Vec2::X * 200.0;
    let enemy = table.sim().new_enemy(Default::default(), ahead);
    table.players[1].controls.presses.press_warp();
    table.room().intervene(Intervention::AddEnemy(Box::new(enemy)));
    table.run(1.0);
    let count = |is_it: fn(&ClientEvent) -> bool| {
        table.players[0].events.iter().filter(|it| is_it(it)).count()
    };
    assert_eq!(count(|it| matches!(it, ClientEvent::Cue(Cue::Warp { ship: ShipId(1), .. }))), 1);
    assert_eq!(
        count(|it| matches!(it, ClientEvent::Effect(Signal::EnemyKill { ship: ShipId(1), .. }))),
        1
    );
}

#[test]
fn an_enemy_that_only_a_teammates_guessed_course_rams_is_never_drawn_dead() {
    let mut table = Table::new(|_| {});
    table.join(ClientConfig { foresight: Foresight::Picture, ..guest("Ada") });
    table.join(guest("Bo"));
    for mut ship in table.sim().scene().ships {
        ship.build.weapons.clear();
        table.put_ship(ship);
    }
    delay(&mut table, 0, 400);
    table.players[1].controls.drive = Drive::Fly(Angle::default());
    table.run(6.0);
    let ahead = table.sim().ship(ShipId(1)).unwrap().flight.position + glam::Vec2::X * 260.0;
    let mut enemy = table.sim().new_enemy(Default::default(), ahead);
    enemy.brain.phase = hitstop_protocol::state::Phase::Inert;
    table.room().intervene(Intervention::AddEnemy(Box::new(enemy)));
    table.run(0.8);
    let controls = &mut table.players[1].controls;
    controls.drive = Drive::Fly(Angle::from_radians(3.0));
    controls.presses.press_boost();

    let (mut was_predicted_dead, mut picture) = (false, Default::default());
    for _ in 0..100 {
        table.run(0.01);
        was_predicted_dead |=
            table.present(0).enemies.iter().any(|it| it.health.mortality == Mortality::Dead);
        table.players[0].client.game().unwrap().picture(&mut picture);
        assert!(picture.enemies.iter().map(|it| it.health.mortality).eq([Mortality::Living]));
    }
    assert!(was_predicted_dead);
    let is_kill = |it: &ClientEvent| matches!(it, ClientEvent::Effect(Signal::EnemyKill { .. }));
    assert!(!table.players[0].events.iter().any(is_kill));
}

#[test]
fn a_machine_too_slow_for_its_room_is_told_and_holds_up_nobody() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(6000));
    let light = Foresight::Confirmed(Default::default());
    table.join(ClientConfig { foresight: light, ..guest("Ada") });
    table.join(guest("Bo"));
    table.run(2.5);
    assert!(!readings(&mut table, 1).is_too_slow);
    let began = table.sim().tick();
    for _ in 0..8 {
        table.players[1].is_suspended = true;
        table.run(0.595);
        table.players[1].is_suspended = false;
        table.run(0.005);
    }
    assert!(readings(&mut table, 1).is_too_slow && !readings(&mut table, 0).is_too_slow);
    assert!(table.sim().tick().since(began) > 220 && readings(&mut table, 0).snapshots_missed == 0);
}
