use hitstop_clock::{Pacer, Rates, Tick, WallStamp};
use hitstop_protocol::{
    Acks, Angle, Controls, Drive, Impact, InputMessage, JoinRequest, Numbered, PieceAck, Receipt,
    Sequence, ShipId, Snapshot, Step, Steps, TICKS_PER_SECOND, wire,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NOW: Tick = Tick(u32::MAX - 20);

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[test]
fn serde_gives_the_time_fields_their_public_names() {
    let mut pacer = Pacer::new(TICKS_PER_SECOND, NOW, Rates::NORMAL);
    pacer.freeze(Impact::SHIELD_BREAK.length());
    let snapshot = Snapshot {
        sequence: Sequence(7),
        clock: pacer.report(),
        input_ack: None,
        input_earliness: None,
        freezes: Numbered { first: Sequence(0), events: vec![] },
        signals: Numbered { first: Sequence(0), events: vec![] },
        steps: Steps::default(),
        upcoming: vec![],
    };
    let clock = &serde_json::json!(snapshot)["clock"];
    assert_eq!(clock["_hitFreezeTimer"], 0.1f32);
    assert_eq!(clock["timeDilation"], 0.0);
}

#[test]
fn a_false_length_or_stray_bytes_are_refused() {
    let gigabyte_name = [253, 0, 0, 0, 64, 0, 0, 0, 0];
    assert!(wire::decode::<JoinRequest>(&gigabyte_name).is_err());
    assert!(wire::decode::<u8>(&[1, 2]).is_err());
}

#[test]
fn held_controls_cost_the_same_however_long_they_are_held() {
    let (snapshots, next_step) = (Acks::first(Sequence(0)), Default::default());
    let receipt = Receipt { snapshots, age_millis: 0, next_step, has_gap: false, can_see: true };
    let message = |ticks| {
        InputMessage::new(Sequence(0), receipt, WallStamp(0), NOW, vec![Controls::default(); ticks])
    };
    assert_eq!(wire::encoded_len(&message(1)), wire::encoded_len(&message(100)));
    assert_eq!(message(100).controls().last(), Some((NOW + 99, Controls::default())));
}

#[test]
fn every_change_of_course_takes_four_bytes_and_arrives_exactly() {
    let aims = (0..4096).map(Angle::from).flat_map(|aim| [Drive::Face(aim), Drive::Fly(aim)]);
    let sent: Vec<_> = aims.chain([Drive::Coast]).map(|it| Step::Steer(ShipId(31), it)).collect();
    let steps = Steps { bytes: sent.iter().flat_map(wire::encode).collect(), ..Steps::default() };
    assert_eq!((steps.bytes.len(), steps.decode().unwrap()), (4 * sent.len(), sent));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_piece_ack_tells_exactly_what_has_arrived_within_its_window(
        whole in 0..700usize, later in prop::collection::vec(any::<bool>(), 0..700),
    ) {
        let arrived = [vec![true; whole], vec![false], later].concat();
        let ack: PieceAck = wire::decode(&wire::encode(&PieceAck::new(3, None, &arrived))).unwrap();
        for (index, &is_here) in arrived.iter().enumerate() {
            prop_assert_eq!(ack.has(index), is_here && index < whole + PieceAck::WINDOW);
        }
    }

    #[test]
    fn damaged_steps_are_refused_or_no_more_than_their_bytes(bytes: Vec<u8>) {
        let steps = Steps { bytes, ..Steps::default() };
        prop_assert!(steps.decode().map_or(0, |it| it.len()) <= steps.bytes.len());
    }
}
