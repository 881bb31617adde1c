use std::time::Duration;

use hitstop_harness::test_rig::{TestRig, address, guest};
use hitstop_net::LinkConditions;
use hitstop_predict::ClientEvent;
use hitstop_protocol::{Angle, Drive, GameMode, ShipId};
use hitstop_sim::Dice;

#[test]
fn snapshots_flow_through_a_freeze_and_a_press_made_in_it_acts_once() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    rig.run(3.0);
    rig.hurt(50.0);
    rig.run(0.02);
    let (tick, heard) = (rig.sim().tick(), rig.players[0].events.len());
    rig.players[0].controls.presses.press_boost();
    rig.run(0.07);
    assert_eq!(rig.sim().tick(), tick);
    assert!(rig.players[0].client.game().unwrap().pacer().is_frozen());
    let is_snapshot = |event: &&ClientEvent| matches!(event, ClientEvent::Snapshot { .. });
    assert!(rig.players[0].events[heard..].iter().filter(is_snapshot).count() >= 2);

    rig.players[0].loss = 0.5;
    let mut was_boosting = false;
    let boosts = (0..100).filter(|_| {
        rig.run(0.05);
        let boosting = rig.sim().ship(ShipId(0)).unwrap().flight.boost_left > 0;
        !std::mem::replace(&mut was_boosting, boosting) && boosting
    });
    assert_eq!(boosts.count(), 1);
}

#[test]
fn junk_datagrams_change_nothing() {
    let checksum_with = |junk_per_step: usize| {
        let mut rig = TestRig::new(|settings| settings.mode = GameMode::Run);
        rig.join(guest("Ada"));
        let mut dice = Dice::new(2, 0, Default::default());
        for _ in 0..100 {
            for port in 1..=junk_per_step {
                let length = dice.between(0.0, 1200.0) as usize;
                let junk: Vec<u8> = (0..length).map(|_| dice.between(0.0, 256.0) as u8).collect();
                rig.server.handle_datagram(rig.now, address(port), &junk);
                rig.players[0].client.handle_datagram(rig.now, address(7777), &junk);
            }
            rig.run(0.05);
        }
        (rig.sim().checksum(), rig.present(0))
    };
    assert_eq!(checksum_with(20), checksum_with(0));
}

#[test]
fn the_confirmed_world_is_exact_after_any_pattern_of_loss_reordering_and_duplication() {
    (0..8).for_each(converge);
}

fn converge(seed: u64) {
    let mut rig =
        TestRig::new(|settings| (settings.mode, settings.seed) = (GameMode::Horde(700), seed));
    rig.join(guest("Ada"));
    let mut dice = Dice::new(seed, 0, Default::default());
    for _ in 0..6 {
        let player = &mut rig.players[0];
        player.controls.drive = Drive::Fly(Angle::of(dice.direction()));
        player.loss = dice.between(0.0, 1.3);
        let (round_trip, jitter) = (dice.between(0.0, 0.5), dice.between(0.0, 0.2));
        player.down.set_conditions(LinkConditions {
            round_trip: Duration::from_secs_f32(round_trip),
            jitter: Duration::from_secs_f32(jitter),
            loss: 0.0,
            duplicate: dice.fraction().into(),
        });
        rig.run(dice.between(0.3, 1.6));
    }
    rig.players[0].down.set_conditions(LinkConditions::default());
    rig.players[0].loss = 0.0;
    assert_eq!(rig.audit(0, 5.0), None, "seed {seed}");
    assert_eq!(rig.players[0].client.game().unwrap().readings().resyncs, 0);
}
