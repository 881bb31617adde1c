//! A whole server, against two clients that send anything. It lasts from one input to the next, and so
//! meets far more states; a finding may need the inputs before it to repeat.
#![no_main]

use std::cell::RefCell;

use arbitrary::Arbitrary;
use hitstop_harness::rogue::request;
use hitstop_harness::test_rig::TestRig;
use hitstop_net::Message;
use hitstop_protocol::{
    Acks, Angle, Controls, Drive, GameMode, JoinRequest, PlayerMessage, Sequence, Upstream, wire,
};

#[derive(Arbitrary, Debug)]
enum Step {
    Request(Vec<u8>),
    Raw(Vec<u8>),
    Steer { ack: i16, lead: i32, shift: u8, heading: u16, ticks: u8, warps: bool },
    Wait(u8),
}

thread_local! {
    static TABLE: RefCell<TestRig> = RefCell::new(TestRig::new(|it| it.mode = GameMode::Horde(10)));
}

fn play(rig: &mut TestRig, steps: Vec<(bool, Step)>) {
    rig.rogues.iter_mut().for_each(|it| {
        it.pieces.clear();
        it.snapshots.drain(..it.snapshots.len().max(1) - 1);
    });
    if rig.rogues.is_empty() || rig.rogues.iter().any(|rogue| rogue.ended.is_some()) {
        rig.rogues.iter_mut().for_each(|rogue| rogue.dialer.disconnect(rig.now));
        rig.run(0.05);
        rig.rogues.clear();
        for name in ["Eve", "Mal"] {
            rig.add_rogue(&JoinRequest { room: "den".parse().ok(), ..request(name) });
        }
        rig.rogues.iter_mut().for_each(|rogue| rogue.ask(&PlayerMessage::Ready(true)));
    }
    for (who, step) in steps.into_iter().take(32) {
        let rogue = &mut rig.rogues[usize::from(who)];
        match step {
            // What cannot be read only ends the connection, and the `messages` target covers that.
            Step::Request(bytes) => drop(wire::decode(&bytes).map(|message| rogue.ask(&message))),
            Step::Raw(bytes) if wire::decode::<Upstream>(&bytes).is_ok() => {
                rogue.send(Message::Unreliable(bytes));
            }
            Step::Raw(_) => {}
            Step::Steer { ack, lead, shift, heading, ticks, warps } => {
                let header = rogue.newest_snapshot();
                let acks = Acks::first(Sequence(header.sequence.0.wrapping_add_signed(ack)));
                let mut controls =
                    Controls { drive: Drive::Fly(Angle::from(heading)), ..Controls::default() };
                if warps {
                    controls.presses.press_warp();
                }
                let from = header.clock.tick + (lead >> (shift % 32));
                rogue.steer(acks, from, vec![controls; ticks.into()]);
            }
            Step::Wait(steps) => rig.run(f32::from(steps % 16) * 0.005),
        }
    }
    rig.run(0.04);
    assert_eq!(rig.server.sessions.overview(rig.now).rooms_failed, 0);
}

libfuzzer_sys::fuzz_target!(|steps: Vec<(bool, Step)>| TABLE.with_borrow_mut(|it| play(it, steps)));
