use std::time::Duration;

use hitstop_harness::table::{Table, address, guest};
use hitstop_net::LinkConditions;
use hitstop_predict::ClientEvent;
use hitstop_protocol::{Angle, Drive, Opposition, ShipId};
use hitstop_sim::Dice;

#[test]
fn snapshots_flow_through_a_freeze_and_a_press_made_in_it_acts_once() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    table.run(3.0);
    table.hurt(50.0);
    table.run(0.02);
    let (tick, heard) = (table.sim().tick(), table.players[0].events.len());
    table.players[0].controls.presses.press_boost();
    table.run(0.07);
    assert_eq!(table.sim().tick(), tick);
    assert!(table.players[0].client.game().unwrap().pacer().is_frozen());
    let is_snapshot = |event: &&ClientEvent| matches!(event, ClientEvent::Snapshot { .. });
    assert!(table.players[0].events[heard..].iter().filter(is_snapshot).count() >= 2);

    table.players[0].loss = 0.5;
    let mut was_boosting = false;
    let boosts = (0..100).filter(|_| {
        table.run(0.05);
        let boosting = table.sim().ship(ShipId(0)).unwrap().flight.boost_left > 0;
        !std::mem::replace(&mut was_boosting, boosting) && boosting
    });
    assert_eq!(boosts.count(), 1);
}

#[test]
fn junk_datagrams_change_nothing() {
    let checksum_with = |junk_per_step: usize| {
        let mut table = Table::new(|settings| settings.opposition = Opposition::Director);
        table.join(guest("Ada"));
        let mut dice = Dice::new(2, 0, Default::default());
        for _ in 0..100 {
            for port in 1..=junk_per_step {
                let length = dice.between(0.0, 1200.0) as usize;
                let junk: Vec<u8> = (0..length).map(|_| dice.between(0.0, 256.0) as u8).collect();
                table.server.handle_datagram(table.now, address(port), &junk);
                table.players[0].client.handle_datagram(table.now, address(7777), &junk);
            }
            table.run(0.05);
        }
        (table.sim().checksum(), table.present(0))
    };
    assert_eq!(checksum_with(20), checksum_with(0));
}

#[test]
fn the_confirmed_world_is_exact_after_any_pattern_of_loss_reordering_and_duplication() {
    (0..8).for_each(converge);
}

fn converge(seed: u64) {
    let mut table = Table::new(|settings| {
        (settings.opposition, settings.seed) = (Opposition::Horde(700), seed)
    });
    table.join(guest("Ada"));
    let mut dice = Dice::new(seed, 0, Default::default());
    for _ in 0..6 {
        let player = &mut table.players[0];
        player.controls.drive = Drive::Fly(Angle::of(dice.direction()));
        player.loss = dice.between(0.0, 1.3);
        let (round_trip, jitter) = (dice.between(0.0, 0.5), dice.between(0.0, 0.2));
        player.down.set_conditions(LinkConditions {
            round_trip: Duration::from_secs_f32(round_trip),
            jitter: Duration::from_secs_f32(jitter),
            loss: 0.0,
            duplicate: dice.fraction().into(),
        });
        table.run(dice.between(0.3, 1.6));
    }
    table.players[0].down.set_conditions(LinkConditions::default());
    table.players[0].loss = 0.0;
    assert_eq!(table.audit(0, 5.0), None, "seed {seed}");
    assert_eq!(table.players[0].client.game().unwrap().readings().resyncs, 0);
}
