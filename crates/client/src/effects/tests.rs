use std::sync::Arc;

use glam::Vec2;
use hitstop_clock::{Freeze, Impact, Verdict};
use hitstop_protocol::state::Scene;
use hitstop_protocol::{EnemyKind, ShipClass, Signal};
use hitstop_sim::{Content, Cue, new_ship};

use super::*;
use crate::room::Room;

const PLAYER: ShipId = ShipId(0);
const TEAMMATE: ShipId = ShipId(1);

fn room() -> Room {
    let content = Content::built_in();
    let ships = [PLAYER, TEAMMATE].map(|id| new_ship(&content, id, ShipClass(0), Vec2::ZERO));
    let scene = Scene { ships: ships.into(), ..Scene::default() };
    Room { scene, ..Room::new(PLAYER, content, Arc::default()) }
}

fn after(signal: Signal) -> Effects {
    let mut effects = Effects::new();
    effects.play_signal(signal, &room());
    effects
}

#[test]
fn the_players_shield_break_inverts_the_screen_for_a_tenth_of_a_second() {
    let mut effects = after(Signal::ShieldBreak { ship: PLAYER });
    effects.advance(0.099);
    assert!(effects.inversion.is_running());
    effects.advance(0.002);
    assert!(!effects.inversion.is_running());
}

#[test]
fn a_teammates_shield_break_leaves_the_screen_alone() {
    let mut effects = after(Signal::ShieldBreak { ship: TEAMMATE });
    effects.advance(0.01);
    assert!(!effects.inversion.is_running());
    assert_eq!(effects.shake.offset(), Vec2::ZERO);
}

#[test]
fn a_freeze_is_marked_when_it_begins_and_only_if_a_teammate_caused_it() {
    let by = |ship| Freeze { tick: Tick(0), ship, impact: Impact::CHARGER_SLAM };
    let table = [
        (Verdict::Unforeseen(by(TEAMMATE)), 1),
        (Verdict::Unforeseen(by(PLAYER)), 0),
        (Verdict::Matched { confirmed: by(TEAMMATE), played_at: Tick(0) }, 0),
    ];
    for (verdict, marks) in table {
        let mut effects = Effects::new();
        effects.play_freeze(verdict, &room());
        assert_eq!(effects.freeze_marks.iter().count(), marks, "{verdict:?}");
    }
}

#[test]
fn a_kill_of_an_unknown_kind_shows_nothing() {
    let (enemy, kind) = (EnemyId(0), EnemyKind(u8::MAX));
    let effects = after(Signal::EnemyKill { ship: PLAYER, enemy, kind, position: Vec2::ZERO });
    assert!(effects.debris.particles().is_empty());
}

#[test]
fn a_blast_is_shown_only_if_it_reaches_into_view() {
    for (x, flares) in [(850.0, 1), (950.0, 0)] {
        let mut effects = Effects::new();
        effects.play_cue(Cue::EnemyBlast { position: Vec2::X * x, radius: 100.0 }, &room());
        assert_eq!(effects.enemy_blasts.lit().len(), flares, "at {x}");
    }
}
