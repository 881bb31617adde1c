//! What strangers cost a server. It counts the whole process's memory, so it is the only test here.

use std::alloc::System;
use std::net::SocketAddr;

use hitstop_harness::rogue::dialer_config;
use hitstop_harness::test_rig::{TestRig, address, guest};
use hitstop_net::Dialer;
use hitstop_sim::Dice;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn memory() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// Goes `steps` of the three into a handshake, and then repeats, cuts and alters what it sent.
fn pester(rig: &mut TestRig, from: SocketAddr, steps: usize, dice: &mut Dice) {
    let (mut dialer, server) = (Dialer::new(dialer_config(vec![0xff]), rig.now), &mut rig.server);
    for _ in 0..steps {
        let Some(mut datagram) = dialer.poll_datagram() else { return };
        server.handle_datagram(rig.now, from, &datagram.bytes);
        server.handle_datagram(rig.now, from, &datagram.bytes);
        let at = dice.between(0.0, datagram.bytes.len() as f32) as usize;
        server.handle_datagram(rig.now, from, &datagram.bytes[..at]);
        datagram.bytes[at] ^= 1;
        server.handle_datagram(rig.now, from, &datagram.bytes);
        while let Some(answer) = server.poll_datagram() {
            dialer.handle_datagram(rig.now, address(7777), &answer.bytes);
        }
    }
}

#[test]
fn half_open_handshakes_and_damaged_copies_leave_no_memory_behind() {
    let (mut rig, mut dice) = (TestRig::new(|_| {}), Dice::new(1, 0, Default::default()));
    let (idle, mut peak, mut host) = (memory(), 0, 10u32 << 24);
    let mut after_each_siege = [0; 3];
    for after in &mut after_each_siege {
        for _ in 0..1500 {
            host += 1;
            pester(&mut rig, (host.to_be_bytes(), 1).into(), 1 + host as usize % 3, &mut dice);
            rig.run(0.005);
            peak = peak.max(memory());
        }
        rig.run(12.0);
        *after = memory();
    }
    // Tables keep the room that they grew to.
    assert!(peak - idle < 4 << 20, "{} bytes at the peak", peak - idle);
    assert!(after_each_siege[0] - idle < 1 << 20, "{after_each_siege:?} from {idle}");
    // A hash table may double once more, as its random seed has it. That is under 3 bytes a handshake.
    assert!(after_each_siege[2] < after_each_siege[1] + 4096, "{after_each_siege:?}");
    assert_eq!(rig.join(guest("Ada")), None);
}
