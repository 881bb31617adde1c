//! Servers that send what no honest one would.

use std::sync::LazyLock;
use std::time::Duration;

use hitstop_clock::Scope;
use hitstop_harness::impostor::{Greeting, Impostor, encode_steps, honest_greeting};
use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_join::DisconnectReason;
use hitstop_net::Message;
use hitstop_protocol::state::Ship;
use hitstop_protocol::{
    Downstream, Freeze, GameMode, Impact, Intervention, Piece, RoomMessage, ShipClass, ShipId,
    Snapshot, Step, StepNumber, Welcome, wire,
};
use hitstop_sim::MAX_SAVE_BYTES;
use hitstop_sim::content::Sources;

static HONEST: LazyLock<Greeting> = LazyLock::new(honest_greeting);

/// A client in a fight, and the last snapshot that it had.
struct Forger {
    impostor: Impostor,
    snapshot: Snapshot,
}

impl Forger {
    fn new() -> Forger {
        let (mut impostor, snapshot) =
            (Impostor::new(&HONEST.welcome), HONEST.snapshots[0].clone());
        impostor.send_world(&HONEST.world);
        impostor.send_downstream(&Downstream::Snapshot(snapshot.clone()));
        impostor.frame();
        assert!(impostor.client.game().is_some());
        Forger { impostor, snapshot }
    }

    /// Sends the next snapshot, with these steps, as `forge` leaves it.
    fn send(&mut self, steps: &[Step], forge: impl FnOnce(&mut Snapshot)) {
        let Snapshot { sequence, clock, steps: sent, .. } = &mut self.snapshot;
        *sequence = sequence.plus(1);
        clock.tick = clock.tick + steps.iter().filter(|it| **it == Step::Tick).count() as i32;
        *sent = encode_steps(sent.first.plus(sent.decode().unwrap().len()), steps);
        forge(&mut self.snapshot);
        self.impostor.send_downstream(&Downstream::Snapshot(self.snapshot.clone()));
    }

    /// Whether the client's picture moves on again, once the server has behaved for some seconds.
    fn recovers_within(&mut self, seconds: usize) -> bool {
        let mut play = |frames: usize| {
            for _ in 0..frames {
                self.send(&[Step::Tick, Step::Tick], |_| {});
                self.impostor.frame();
            }
            self.impostor.picture.tick
        };
        let before = play(30 * seconds);
        (50..70).contains(&play(30).since(before))
    }
}

#[test]
fn a_step_that_names_nothing_or_is_not_a_number_ends_the_connection() {
    let forgeries: [fn(&mut Ship); 5] = [
        |it| it.flight.position.x = f32::NAN,
        |it| it.flight.velocity.y = f32::MAX,
        |it| it.vitals.hp = f32::INFINITY,
        |it| it.build.class = ShipClass(200),
        |it| it.id = ShipId(200),
    ];
    for forge in forgeries {
        let mut forger = Forger::new();
        let mut ship = forger.impostor.picture.ships[0].clone();
        forge(&mut ship);
        forger.send(&[Step::Intervene(Intervention::PutShip(Box::new(ship)))], |_| {});
        forger.impostor.frame();
        assert_eq!(forger.impostor.ended, Some(DisconnectReason::ProtocolViolation));
    }
}

#[test]
fn a_full_snapshot_that_is_damaged_or_past_a_limit_ends_the_connection() {
    fn piece(index: u16, count: u16) -> Downstream {
        Downstream::Piece(Piece {
            transfer: 0,
            next_step: StepNumber(0),
            index,
            count,
            bytes: vec![7; 1100],
        })
    }
    let forgeries: [fn(&mut Impostor); 6] = [
        |it| it.send_world(&HONEST.world[..200]),
        |it| it.send_world(&vec![0; MAX_SAVE_BYTES + 1]),
        |it| it.send_downstream(&piece(0, 1)),
        |it| it.send_downstream(&piece(3, 3)),
        |it| [piece(0, 3), piece(1, 2)].iter().for_each(|piece| it.send_downstream(piece)),
        |it| {
            for index in 0..12_000 {
                it.send_downstream(&piece(index, u16::MAX));
                if index % 100 == 0 {
                    it.frame();
                }
            }
        },
    ];
    for (case, forge) in forgeries.into_iter().enumerate() {
        let mut impostor = Impostor::new(&HONEST.welcome);
        forge(&mut impostor);
        impostor.send_downstream(&Downstream::Snapshot(HONEST.snapshots[0].clone()));
        impostor.frame();
        assert_eq!(impostor.ended, Some(DisconnectReason::ProtocolViolation), "case {case}");
    }
}

#[test]
fn a_horde_past_the_limit_is_refused_before_it_is_simulated() {
    let mut welcome: Welcome = wire::decode(&HONEST.welcome).unwrap();
    welcome.rules.mode = GameMode::Horde(u32::MAX);
    assert_eq!(
        Impostor::new(&wire::encode(&welcome)).ended,
        Some(DisconnectReason::ProtocolViolation)
    );
}

#[test]
fn twenty_minutes_of_freezes_stop_a_client_for_five_seconds() {
    let mut forger = Forger::new();
    for _ in 0..200 {
        forger.send(&[], |Snapshot { clock, freezes, .. }| {
            let (ship, impact, scope) = (ShipId(0), Impact::SHIELD_BREAK, Scope::Room);
            freezes.first = freezes.first.plus(freezes.events.len());
            freezes.events = vec![Freeze { tick: clock.tick, ship, impact, scope }; 60];
            clock.hit_freeze_timer = f32::INFINITY;
        });
    }
    forger.impostor.frame();
    let timer = forger.impostor.client.game().unwrap().pacer().hit_freeze_timer();
    assert!(timer > Duration::from_secs(4) && timer <= Duration::from_secs(5));
    forger.snapshot.clock.hit_freeze_timer = 0.0;
    assert!(forger.recovers_within(6));
}

#[test]
fn a_clock_that_leaps_anywhere_costs_bounded_work() {
    for leap in [i32::MAX - 2, i32::MIN, -1_000_000, 1_000_000] {
        let mut forger = Forger::new();
        forger.send(&[], |snapshot| snapshot.clock.tick = snapshot.clock.tick + leap);
        (0..30).for_each(|_| forger.impostor.frame());
        assert!(forger.impostor.client.game().unwrap().readings().ticks_predicted < 200, "{leap}");
    }
}

#[test]
fn a_flood_of_ticks_is_run_a_frames_effort_at_a_time() {
    let mut forger = Forger::new();
    let began = forger.impostor.picture.tick;
    (0..200).for_each(|_| forger.send(&vec![Step::Tick; 1000], |_| {}));
    forger.impostor.frame();
    let confirmed = forger.impostor.client.game().unwrap().confirmed().sim.tick();
    assert!((1000..20_000).contains(&confirmed.since(began)), "{}", confirmed.since(began));
}

#[test]
fn a_flood_of_snapshots_is_cut_short() {
    let mut forger = Forger::new();
    (0..2000).for_each(|_| forger.send(&[], |_| {}));
    forger.impostor.frame();
    assert!(forger.impostor.client.game().unwrap().readings().snapshots <= 361);
}

#[test]
fn content_that_never_ends_or_makes_no_sense_is_refused() {
    let welcome = Welcome { content_hash: 1, ..wire::decode(&HONEST.welcome).unwrap() };
    let pieces = Sources::MAX_PACK_BYTES / RoomMessage::PIECE_BYTES + 2;
    for is_last in [false, true] {
        let mut impostor = Impostor::new(&wire::encode(&welcome));
        let piece = RoomMessage::Content { bytes: vec![7; RoomMessage::PIECE_BYTES], is_last };
        (0..pieces).for_each(|_| impostor.send(Message::Reliable(wire::encode(&piece))));
        (0..pieces / 8).for_each(|_| impostor.frame());
        assert_eq!(impostor.ended, Some(DisconnectReason::ContentMismatch));
    }
}

#[test]
fn a_panic_in_the_game_ends_the_game_and_not_the_program() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    let later = rig.now + Duration::from_millis(100);
    rig.players[0].client.update(later, |_| panic!("a drill"));
    rig.run(0.2);
    assert_eq!(rig.disconnection(0), Some(DisconnectReason::GameFailed));
    assert_eq!(rig.server.rooms().count(), 0, "the server was told");
}
