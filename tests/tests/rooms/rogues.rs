//! Clients that have joined, and misbehave.

use hitstop_clock::Tick;
use hitstop_harness::rogue::request;
use hitstop_harness::test_rig::{TestRig, address, guest, in_room};
use hitstop_join::DisconnectReason;
use hitstop_net::Message;
use hitstop_predict::ClientConfig;
use hitstop_protocol::{
    Acks, Angle, Answer, Controls, Drive, GameMode, JoinRequest, PlayerMessage, Sequence, ShipId,
    wire,
};
use hitstop_sim::Dice;

fn no_acks() -> Acks {
    Acks::first(Sequence(30_000))
}

fn thrust() -> Controls {
    Controls { drive: Drive::Fly(Angle::default()), ..Controls::default() }
}

/// A rogue alone in a room whose run has begun.
fn arena() -> TestRig {
    let mut rig = TestRig::new(|_| {});
    rig.add_rogue(&request("Eve"));
    rig.run(2.5);
    rig
}

#[test]
fn inputs_that_come_too_fast_or_too_early_move_a_ship_no_further() {
    let flown = |copies: usize, ahead: i32| {
        let mut rig = arena();
        for _ in 0..60 {
            let tick = rig.sim().tick() + ahead;
            (0..copies).for_each(|_| rig.rogues[0].steer(no_acks(), tick, [thrust(); 128]));
            rig.run(0.015);
        }
        rig.sim().ship(ShipId(0)).unwrap().flight
    };
    assert!(flown(1, 0).velocity.length() > 100.0);
    assert_eq!(flown(50, 0), flown(1, 0));
    for ahead in [1000, i32::MAX - 200] {
        assert_eq!(flown(1, ahead).velocity.length(), 0.0);
    }
}

#[test]
fn pressing_on_every_tick_shortens_no_cooldown() {
    let (mut rig, mut controls) = (arena(), thrust());
    let cooldown = rig.sim().content().abilities.warp.cooldown;
    let (mut warps, mut left) = (0, 0);
    for _ in 0..(3.5 * cooldown * 100.0) as usize {
        controls.presses.press_warp();
        let tick = rig.sim().tick();
        rig.rogues[0].steer(no_acks(), tick, [controls]);
        rig.run(0.01);
        let now_left = rig.sim().ship(ShipId(0)).unwrap().flight.warp_cooldown;
        warps += usize::from(now_left > std::mem::replace(&mut left, now_left));
    }
    assert_eq!(warps, 4);
}

/// Controls hold no float, so there is no way to spell a NaN.
#[test]
fn any_bytes_are_either_legal_controls_or_end_the_connection() {
    let (mut rig, mut dice) = (arena(), Dice::new(1, 0, Tick(0)));
    for _ in 0..300 {
        let bytes =
            [(); 6].map(|()| dice.between(0.0, 256.0) as u8 >> (dice.between(0.0, 8.0) as u8));
        let controls = (4..=6).find_map(|length| wire::decode::<Controls>(&bytes[..length]).ok());
        let tick = rig.sim().tick();
        rig.rogues[0].steer(no_acks(), tick, controls);
        rig.run(0.01);
        let flight = rig.sim().ship(ShipId(0)).unwrap().flight;
        assert!(flight.position.is_finite() && flight.velocity.length() < 2000.0);
    }
    rig.rogues[0].send(Message::Unreliable(f32::NAN.to_le_bytes().repeat(8)));
    rig.run(0.1);
    assert_eq!(rig.rogues[0].ended, Some(DisconnectReason::ProtocolViolation));
}

#[test]
fn false_or_withheld_acknowledgements_earn_no_more_bytes_and_harm_nobody_else() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(300));
    rig.join(guest("Ada"));
    let [liar, miser] = ["Eve", "Mal"].map(|name| rig.add_rogue(&request(name)));
    let mut dice = Dice::new(1, 0, Tick(0));
    for _ in 0..400 {
        let (tick, newest) = (rig.sim().tick(), rig.rogues[liar].newest_snapshot());
        let claim = newest.sequence.plus(dice.between(65_000.0, 66_000.0) as usize);
        rig.rogues[liar].steer(Acks::first(claim), tick, [thrust()]);
        rig.rogues[miser].steer(no_acks(), tick, [thrust()]);
        rig.run(0.05);
    }
    let budget = TestRig::settings().bytes_per_second as f32 * 20.5;
    for rogue in &rig.rogues {
        // Neither acknowledges its full snapshot, one piece of which comes again with each snapshot.
        assert!(rogue.bytes_received < 2 * budget as usize);
    }
    assert_eq!(rig.players[0].client.game().unwrap().readings().snapshots_missed, 0);
    assert_eq!(rig.audit(0, 1.5), None);
}

#[test]
fn a_client_that_lets_its_messages_pile_up_is_dropped_and_the_room_plays_on() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    rig.join(guest("Eve"));
    rig.players[1]
        .down
        .set_conditions(hitstop_net::LinkConditions { loss: 1.0, ..Default::default() });
    for _ in 0..150 {
        (0..30).for_each(|_| rig.server.sessions.announce(&"News".parse().unwrap()));
        rig.run(0.02);
    }
    assert_eq!(rig.server.sessions.overview(rig.now).held_seats, 1);
    assert_eq!(rig.notices(0).len(), 4500);
}

#[test]
fn forged_picks_change_no_ship() {
    let mut rig = arena();
    rig.join(guest("Ada"));
    let spectator = rig.add_rogue(&JoinRequest { spectates: true, ..request("Mal") });
    for mut ship in rig.sim().scene().ships {
        ship.build.picks.weapon_boxes = 1;
        rig.put_ship(ship);
    }
    rig.run(0.2);
    let builds = |rig: &mut TestRig| [0, 1].map(|id| rig.sim().ship(ShipId(id)).unwrap().build);
    let before = builds(&mut rig);
    let offered = before[0].picks.offer_number;
    for (offer_number, index) in [(offered, 3), (offered, 255), (offered.wrapping_add(1), 0)] {
        rig.rogues[0].ask(&PlayerMessage::Pick { offer_number, answer: Answer::Take(index) });
    }
    let pick = PlayerMessage::Pick { offer_number: offered, answer: Answer::Take(0) };
    rig.rogues[spectator].ask(&pick);
    rig.run(0.2);
    assert_eq!(builds(&mut rig), before);

    (0..5).for_each(|_| rig.rogues[0].ask(&pick));
    rig.run(0.2);
    let [own, other] = builds(&mut rig);
    assert_eq!(own.weapons.iter().map(|held| held.level).sum::<u8>(), 2, "one pick, taken once");
    assert_eq!(other, before[1]);
}

#[test]
fn a_held_ship_is_not_given_to_a_namesake_at_the_same_address() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    rig.players[0].is_suspended = true;
    rig.run(11.0);
    rig.join_from(rig.players[0].address, guest("Ada"));
    let thief = &mut rig.players[1].client;
    assert_eq!(thief.game().unwrap().ship(), ShipId(1));
    assert_eq!(thief.roster()[&ShipId(1)].name.as_str(), "Ada 2");
}

#[test]
fn nobody_can_pause_or_stall_a_room_for_others() {
    for room in [None, Some("den".parse().unwrap())] {
        let mut rig = TestRig::new(|_| {});
        rig.join(ClientConfig { room: room.clone(), ..guest("Ada") });
        rig.players[0].client.set_ready(true);
        rig.run(2.5);
        for spectates in [false, true] {
            let rogue =
                rig.add_rogue(&JoinRequest { room: room.clone(), spectates, ..request("Eve") });
            rig.rogues[rogue].ask(&PlayerMessage::WantPause(true));
            rig.rogues[rogue].ask(&PlayerMessage::Kick(ShipId(0)));
        }
        // It sends no input, and leaves a pick unanswered.
        let mut ship = rig.sim().ship(ShipId(1)).unwrap();
        ship.build.picks.weapon_boxes = 1;
        rig.put_ship(ship);
        let began = rig.sim().tick();
        rig.run(5.0);
        assert_eq!((rig.sim().tick().since(began), rig.disconnection(0)), (300, None));
    }
}

#[test]
fn endless_new_rooms_stop_at_the_limit_for_an_address_and_then_for_the_server() {
    let mut rig = TestRig::new(|settings| (settings.max_per_address, settings.max_rooms) = (3, 5));
    let mut opened = 0;
    let mut open_from = |host: u8| {
        opened += 1;
        rig.join_from(([192, 0, 2, host], opened).into(), in_room(&opened.to_string(), "Eve"))
    };
    let (throttled, full) = (Some(DisconnectReason::Throttled), Some(DisconnectReason::ServerFull));
    assert_eq!([1, 1, 1, 1].map(&mut open_from), [None, None, None, throttled]);
    assert_eq!([2, 2, 2].map(&mut open_from), [None, None, full]);

    let hopper = in_room("1", "Mal");
    for room in 1..=3 {
        let room = Some(room.to_string().parse().unwrap());
        assert_eq!(rig.join_from(address(99), ClientConfig { room, ..hopper.clone() }), None);
    }
    assert_eq!(rig.server.sessions.players().len(), 6, "a key and slot hold one seat at a time");
}
