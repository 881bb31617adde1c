//! Servers that send what no honest one would.

use std::sync::LazyLock;
use std::time::Duration;

use hitstop_clock::{Impact, Tick};
use hitstop_net::{DisconnectReason, MAX_UNRELIABLE, Message};
use hitstop_protocol::block::EntityBlock;
use hitstop_protocol::state::RunPhase;
use hitstop_protocol::{
    Controls, EnemyId, Freeze, RoomMessage, ShipClass, ShipId, Snapshot, Welcome, wire,
};
use hitstop_sim::content::Sources;

use hitstop_harness::impostor::{Impostor, honest_greeting};
use hitstop_harness::table::{Table, guest};

static HONEST: LazyLock<(Vec<u8>, Vec<Vec<u8>>)> = LazyLock::new(honest_greeting);

/// A client in a fight, and the last snapshot that it had.
struct Forger {
    impostor: Impostor,
    snapshot: Snapshot,
}

impl Forger {
    fn new() -> Forger {
        let (mut impostor, first) = (Impostor::new(&HONEST.0), &HONEST.1[0]);
        impostor.send(Message::Unreliable(first.clone()));
        impostor.frame();
        assert!(impostor.client.game().is_some());
        Forger { impostor, snapshot: Snapshot::decode(first).unwrap() }
    }

    /// Sends the next snapshot, two ticks on, as `forge` leaves it.
    fn send(&mut self, forge: impl FnOnce(&mut Snapshot)) {
        let header = &mut self.snapshot.header;
        (header.sequence, header.clock.tick) = (header.sequence.plus(1), header.clock.tick + 2);
        forge(&mut self.snapshot);
        let bytes = self.snapshot.encode();
        assert!(bytes.len() <= MAX_UNRELIABLE);
        self.impostor.send(Message::Unreliable(bytes));
    }

    /// Whether the client predicts again, once the server has behaved for some seconds.
    fn recovers_within(&mut self, seconds: usize) -> bool {
        let mut predicted = 0;
        for frame in 0..30 * (seconds + 1) {
            if frame == 30 * seconds {
                predicted = self.impostor.client.game().unwrap().present().tick().0;
            }
            self.send(|_| {});
            self.impostor.frame();
        }
        let now = self.impostor.client.game().unwrap().present().tick();
        (50..70).contains(&now.since(Tick(predicted)))
    }
}

#[test]
fn state_that_names_nothing_or_is_not_a_number_ends_the_connection() {
    let forgeries: [fn(&mut Snapshot); 5] = [
        |it| it.header.viewed_ship.flight.position.x = f32::NAN,
        |it| it.header.viewed_ship.flight.velocity.y = f32::MAX,
        |it| it.header.viewed_ship.vitals.as_mut().unwrap().hp = f32::INFINITY,
        |it| it.header.viewed_ship.build.as_mut().unwrap().class = ShipClass(200),
        |it| it.header.viewed_ship.id = ShipId(200),
    ];
    for forge in forgeries {
        let mut forger = Forger::new();
        forger.send(forge);
        forger.impostor.frame();
        assert_eq!(forger.impostor.ended, Some(DisconnectReason::ProtocolViolation));
    }
}

#[test]
fn twenty_minutes_of_freezes_stop_a_client_for_five_seconds() {
    let mut forger = Forger::new();
    for _ in 0..200 {
        forger.send(|Snapshot { header, entities }| {
            *entities = EntityBlock::default();
            let freeze =
                Freeze { tick: header.clock.tick, ship: ShipId(0), impact: Impact::SHIELD_BREAK };
            header.freezes.first = header.freezes.first.plus(header.freezes.events.len());
            header.freezes.events = vec![freeze; 60];
            header.clock.hit_freeze_timer = f32::INFINITY;
        });
    }
    forger.impostor.frame();
    let timer = forger.impostor.client.game().unwrap().pacer().hit_freeze_timer();
    assert!(timer > Duration::from_secs(4) && timer <= Duration::from_secs(5));
    forger.snapshot.header.clock.hit_freeze_timer = 0.0;
    assert!(forger.recovers_within(6));
}

#[test]
fn a_clock_that_leaps_anywhere_is_followed() {
    for leap in [i32::MAX - 2, i32::MIN, -1_000_000, 1_000_000] {
        let mut forger = Forger::new();
        forger.send(|Snapshot { header, entities }| {
            *entities = EntityBlock::default();
            header.clock.tick = header.clock.tick + leap;
            header.run.phase = RunPhase::Fighting { from: header.clock.tick };
        });
        assert!(forger.recovers_within(6), "{leap}");
    }
}

#[test]
fn endless_new_enemies_in_one_place_end_the_connection_at_a_stated_count() {
    let mut forger = Forger::new();
    let enemy = forger.snapshot.entities.enemies[0].clone();
    let (mut ids, mut most_known) = ((1000..).map(EnemyId), 0);
    while forger.impostor.ended.is_none() {
        for _ in 0..4 {
            forger.send(|Snapshot { header, entities }| {
                // Paused, so that the test need not simulate them all.
                (header.clock.tick, header.clock.paused) = (header.clock.tick - 2, true);
                *entities = EntityBlock::default();
                entities.enemies = vec![enemy.clone(); 60];
                entities.enemies.iter_mut().for_each(|it| it.id = ids.next().unwrap());
            });
        }
        forger.impostor.frame();
        most_known = forger.impostor.client.game().map_or(most_known, |it| it.enemies_known());
        assert!(most_known <= 100_000);
    }
    assert!(most_known > 99_000);
    assert_eq!(forger.impostor.ended, Some(DisconnectReason::ProtocolViolation));
}

#[test]
fn a_flood_of_snapshots_is_cut_short() {
    let mut forger = Forger::new();
    (0..2000).for_each(|_| forger.send(|it| it.header.clock.tick = it.header.clock.tick - 2));
    forger.impostor.frame();
    assert!(forger.impostor.client.game().unwrap().readings().snapshots <= 361);
}

#[test]
fn content_that_never_ends_or_makes_no_sense_is_refused() {
    let welcome = Welcome { content_hash: 1, ..wire::decode(&HONEST.0).unwrap() };
    let pieces = Sources::LARGEST_PACK / RoomMessage::CONTENT_PIECE + 2;
    for is_last in [false, true] {
        let mut impostor = Impostor::new(&wire::encode(&welcome));
        let piece = RoomMessage::Content { bytes: vec![7; RoomMessage::CONTENT_PIECE], is_last };
        (0..pieces).for_each(|_| impostor.send(Message::Reliable(wire::encode(&piece))));
        (0..pieces / 8).for_each(|_| impostor.frame());
        assert_eq!(impostor.ended, Some(DisconnectReason::ContentMismatch));
    }
}

#[test]
fn a_panic_in_the_game_ends_the_game_and_not_the_program() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    let later = table.now + Duration::from_millis(100);
    table.players[0].client.update(later, |_| Controls::default(), |_| panic!("a drill"));
    table.run(0.2);
    assert_eq!(table.disconnection(0), Some(DisconnectReason::GameFailed));
    assert_eq!(table.server.rooms().count(), 0, "the server was told");
}
