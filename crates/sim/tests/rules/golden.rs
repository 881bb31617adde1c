//! One fight whose every bit is pinned. Clients re-simulate the server, so each system must agree.

use std::collections::BTreeSet;

use hitstop_protocol::{Scripted, ShipId};
use xxhash_rust::xxh3::Xxh3;

use crate::{brawl, kit};

/// Of the kit's content, so tuning the game does not move it.
const GOLDEN_CHECKSUM: u64 = 0xdd62_5c86_e1e5_045f;

#[test]
fn a_scripted_fight_has_the_golden_checksum_on_every_system() {
    let mut sim = brawl::squad(&kit::full(&[]), 7, true);
    let (mut history, mut signals) = (Xxh3::new(), BTreeSet::new());
    for tick in 0..1800 {
        if tick % 300 == 0 {
            brawl::add_every_enemy(&mut sim);
            let blow = Scripted::Hurt { ship: ShipId(0), damage: tick as f32 / 3.0 };
            sim.script(sim.tick() + 1, blow);
        }
        brawl::step(&mut sim, 7);
        history.update(&sim.checksum().to_le_bytes());
        signals.extend(sim.outcome().signals.iter().map(|signal| signal.name()));
    }
    for signal in ["enemy_kill", "tbone_hit", "shield_hit", "hull_damage"] {
        assert!(signals.contains(signal), "the fight had no {signal}, only {signals:?}");
    }
    let found = history.digest();
    assert!(
        found == GOLDEN_CHECKSUM,
        "the checksum is {found:#018x}, not {GOLDEN_CHECKSUM:#018x}.\n\
         - If you changed the rules or the state, older builds can no longer play with this one: \
         raise the protocol version (VERSION in crates/protocol/src/lib.rs), then GOLDEN_CHECKSUM.\n\
         - If you changed only the tests' kit or script, set GOLDEN_CHECKSUM alone.\n\
         - If it differs on only some systems, the sim has come to depend on the platform. Fix that."
    );
}
