use glam::Vec2;
use hitstop_clock::{Impact, Pacer, Rates, Tick, WallStamp};
use hitstop_protocol::block::{
    CodedPosition, Condition, EnemyUpdate, EntityBlock, Launch, POSITION_STEP, Quantised,
};
use hitstop_protocol::state::{
    Affixes, Body, Brain, Enemy, EnemyShot, Health, Mortality, Object, Path, Phase, Pickup, Prop,
    Rank, Role, Ship, ShipContacts, Shot, Species, Status, TargetCooldowns, Zone, ZoneOwner,
};
use hitstop_protocol::{
    Acks, Angle, Controls, EnemyId, EnemyKind, InputMessage, JoinRequest, Numbered, ObjectId,
    PropKind, Sequence, ShipId, ShipUpdate, Snapshot, SnapshotHeader, WeaponKind, wire,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NOW: Tick = Tick(u32::MAX - 20);

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn snapshot(entities: EntityBlock) -> Snapshot {
    let mut pacer = Pacer::new(NOW, Rates::NORMAL);
    pacer.freeze(Impact::SHIELD_BREAK.length());
    let ship = Ship {
        id: ShipId(0),
        build: Default::default(),
        controls: Default::default(),
        flight: Default::default(),
        vitals: Default::default(),
        record: Default::default(),
        guns: Default::default(),
        tally: Default::default(),
    };
    let header = SnapshotHeader {
        sequence: Sequence(7),
        clock: pacer.report(),
        run: Default::default(),
        input_ack: None,
        input_earliness: None,
        freezes: Numbered { first: Sequence(0), events: vec![] },
        signals: Numbered { first: Sequence(0), events: vec![] },
        sights: vec![],
        viewed_ship: ShipUpdate::whole(&ship),
        teammates: vec![],
    };
    Snapshot { header, entities }
}

fn over_the_wire(block: EntityBlock) -> EntityBlock {
    let sent = snapshot(block);
    let bytes = sent.encode();
    assert_eq!(bytes.len(), wire::encoded_len(&sent.header) + sent.entities.encoded_len(NOW));
    let received = Snapshot::decode(&bytes).unwrap();
    assert_eq!(received.header, sent.header);
    received.entities
}

fn point(reach: f32) -> impl Strategy<Value = Vec2> {
    [-reach..reach, -reach..reach].prop_map(Vec2::from)
}

fn assert_same_place(received: Vec2, sent: Vec2) {
    assert!(received.abs_diff_eq(sent, POSITION_STEP / 2.0 + 0.01), "{received} for {sent}");
}

fn assert_same_velocity(received: Vec2, sent: Vec2) {
    assert!(received.distance(sent) <= 0.51 + sent.length() / 1000.0, "{received} for {sent}");
}

prop_compose! {
    fn enemies()(
        id: u32, kind: u8, tier: u8, aim: u16, offset in point(1400.0), push in point(900.0),
        hp in 0.001..1e5f32, radius in 0.5..200f32, wait in 1..2000, ship in 0..32u8,
    ) -> Enemy {
        Enemy {
            id: EnemyId(id),
            species: Species { kind: EnemyKind(kind), tier, rank: Rank::PackLeader, affixes: Affixes(aim), radius, hp_max: hp.ceil() },
            body: Body { position: offset, push, ..Body::default() },
            health: Health { hp, shield: hp.floor(), mortality: Mortality::Living, until: NOW },
            brain: Brain { phase: Phase::Strike, until: NOW + wait, aim: Angle::from(aim), attack: ship },
            status: Status { stunned_until: NOW + wait, shred_stacks: tier, ..Status::clear(NOW) },
            contacts: ShipContacts(vec![(ShipId(ship), NOW + wait)]),
        }
    }
}

/// Every role, with values that its steps hold exactly.
fn roles() -> impl Strategy<Value = Role> {
    let (kind, armed_at, enemy) = (EnemyKind(9), NOW + 4, EnemyId(u32::MAX));
    let cooldowns = TargetCooldowns(vec![(enemy, NOW + 6)]);
    prop::sample::select(vec![
        Role::Shot(Shot::default()),
        Role::Shot(Shot {
            ship: ShipId(31),
            weapon: WeaponKind(8),
            lock: Some(enemy),
            hits: 3,
            cooldowns,
        }),
        Role::EnemyShot(EnemyShot {
            kind,
            damage: 7.25,
            hull_multiplier: 1.5,
            radius: 4.5,
            through_terrain: true,
            armed_at,
        }),
        Role::Zone(Zone { owner: ZoneOwner::Enemy(kind), radius: 95.0, damage: 3.0, armed_at }),
        Role::Zone(Zone { owner: ZoneOwner::Ship(ShipId(2)), radius: 55.0, damage: 9.5, armed_at }),
        Role::Pickup(Pickup::Xp(70_000).into()),
        Role::Pickup(Pickup::DefianceToken.into()),
        Role::Prop(Prop { kind: PropKind(4), hp: 12.5 }),
    ])
}

#[test]
fn serde_gives_the_time_fields_their_public_names() {
    let clock = &serde_json::json!(snapshot(EntityBlock::default()).header)["clock"];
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
    let message = |ticks| {
        let controls = vec![Controls::default(); ticks];
        InputMessage::new(Sequence(0), Acks::first(Sequence(0)), WallStamp(0), NOW, controls)
    };
    assert_eq!(wire::encoded_len(&message(1)), wire::encoded_len(&message(100)));
    assert_eq!(message(100).controls().last(), Some((NOW + 99, Controls::default())));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn new_enemies_arrive_within_the_quantisation(
        mut sent in prop::collection::vec(enemies(), 0..20), own_ship in point(50_000.0),
    ) {
        // Some share a species, and some are at full health.
        for index in (1..sent.len()).step_by(3) {
            (sent[index].species, sent[index].health.hp) = (sent[0].species, sent[0].species.hp_max);
        }
        sent.iter_mut().for_each(|enemy| enemy.body.position += own_ship);
        let updates = sent.iter().map(|enemy| EnemyUpdate {
            id: enemy.id,
            position: CodedPosition::anchored(Quantised::of(enemy.body.position)),
            push: enemy.body.push,
            condition: Some(Condition::of(enemy)),
            species: Some(enemy.species),
        });
        let block = over_the_wire(EntityBlock { enemies: updates.collect(), ..Default::default() });

        sent.sort_by_key(|enemy| enemy.id);
        prop_assert_eq!(block.enemies.len(), sent.len());
        for (update, sent) in block.enemies.into_iter().zip(sent) {
            let got = update.complete(None, Quantised::of(own_ship)).unwrap();
            assert_same_place(got.body.position, sent.body.position);
            assert_same_velocity(got.body.push, sent.body.push);
            prop_assert!((0.0..=0.0625).contains(&(got.health.hp - sent.health.hp)));
            prop_assert!((0.0..=0.25).contains(&(got.species.radius - sent.species.radius)));
            prop_assert_eq!(
                (got.id, got.species.kind, got.species.tier, got.species.affixes, got.brain, got.status, got.contacts),
                (sent.id, sent.species.kind, sent.species.tier, sent.species.affixes, sent.brain, sent.status, sent.contacts)
            );
        }
    }

    #[test]
    fn a_delta_resolves_against_whichever_candidate_the_reader_holds(
        position in point(1400.0), coarse: bool, scale in 0.0..1f32, moves in prop::collection::vec(point(300.0), 1..6),
    ) {
        let held: Vec<_> = moves.iter().map(|&by| Quantised::of(position + by * scale * scale)).collect();
        let sent = if coarse { Quantised::of(position).coarse() } else { Quantised::of(position) };
        prop_assert!(sent.position().abs_diff_eq(position, 1.0 + POSITION_STEP));
        let update = EnemyUpdate { position: CodedPosition::against(sent, held.iter().copied()), ..Default::default() };
        let coded = over_the_wire(EntityBlock { enemies: vec![update], ..Default::default() }).enemies[0].position;
        for held in held {
            prop_assert_eq!(coded.resolve(Some(held), Quantised::default()), Some(sent));
        }
    }

    #[test]
    fn launches_and_removals_arrive(
        id: u32, position in point(1400.0), velocity in point(3000.0), role in roles(), mut gone: Vec<u32>,
    ) {
        let path = Path { position, velocity, expires: NOW + 90 };
        let launch = Launch::of(&Object { id: ObjectId(id), path, role: role.clone() });
        let enemies_gone = gone.iter().copied().map(EnemyId).collect();
        let mut block = over_the_wire(EntityBlock { launches: vec![launch], enemies_gone, ..Default::default() });

        gone.sort_unstable();
        prop_assert!(block.enemies_gone.iter().map(|id| id.0).eq(gone));
        let got = block.launches.remove(0).complete(Quantised::default()).unwrap();
        assert_same_place(got.path.position, position);
        assert_same_velocity(got.path.velocity, velocity);
        prop_assert_eq!((got.id.0, got.role, got.path.expires), (id, role, path.expires));
    }

    #[test]
    fn a_damaged_snapshot_is_refused_or_harmless(junk: Vec<u8>) {
        let mut bytes = wire::encode(&snapshot(EntityBlock::default()).header);
        bytes.extend(&junk);
        if let Ok(decoded) = Snapshot::decode(&bytes) {
            prop_assert!(decoded.entities.enemies.len() <= junk.len());
        }
    }
}
