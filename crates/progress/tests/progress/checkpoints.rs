use hitstop_clock::Tick;
use hitstop_net::Keypair;
use hitstop_progress::{Checkpoint, Day, Document, LevelLog, PlayerKey, Profile, RunLog};
use hitstop_protocol::state::Ship;
use hitstop_protocol::{Answer, GameMode, RoomRules, RunId, ShipClass, ShipId};
use hitstop_sim::{Content, Dice, Sim};
use serde_json::{Value, json};

use crate::samples::{checkpoint, json};

const SHIP: ShipId = ShipId(0);

fn sim(seed: u64) -> Sim {
    let rules =
        RoomRules { seed, arena: false, mode: GameMode::Run, freeze_budget: Default::default() };
    Sim::new(Content::built_in(), rules, Tick(0))
}

fn resume(checkpoint: &Checkpoint) -> Sim {
    let (mut sim, content) = (sim(0), Content::built_in());
    sim.prepare(checkpoint.plan(), checkpoint.point(&content));
    for (id, pilot) in (0..32).map(ShipId).zip(&checkpoint.pilots) {
        let new = sim.newcomer(id, content.ship_named(&pilot.ship).unwrap_or_default());
        sim.put_ship(pilot.rebuild(&content, sim.run().level_ups, new));
    }
    sim.start(Tick(1));
    sim
}

/// A ship that has answered `picks` offers at random, of level-ups and of boxes.
fn built_at_random(seed: u64, picks: u32) -> (Sim, Ship) {
    let (mut sim, mut dice) = (sim(seed), Dice::new(seed, 0, Tick(0)));
    let mut point = checkpoint().point(sim.content());
    point.level_ups = 60;
    sim.prepare(Default::default(), point);
    let mut ship = sim.newcomer(SHIP, ShipClass((seed % 6) as u8));
    (ship.build.picks.weapon_boxes, ship.build.picks.artifact_boxes) = (6, 8);
    sim.put_ship(ship);
    sim.start(Tick(1));
    for _ in 0..picks {
        sim.step();
        let picks = sim.ship(SHIP).unwrap().build.picks;
        let card = dice.between(0.0, picks.offer.len() as f32) as u8;
        let answer = dice.pick(
            [
                (Answer::Take(card), 8.0),
                (Answer::Reroll, 1.0),
                (Answer::Banish(card), 1.0),
                (Answer::Skip, 1.0),
            ]
            .into_iter(),
        );
        sim.pick(SHIP, picks.offer_number, answer.unwrap());
    }
    let ship = sim.ship(SHIP).unwrap();
    (sim, ship)
}

fn assert_near(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            assert!((a - b).abs() <= 1e-4 * b.abs().max(1.0), "{place}: {a} is not {b}");
        }
        (Value::Object(a), Value::Object(b)) => {
            b.iter().for_each(|(key, it)| assert_near(&a[key], it, &format!("{place}/{key}")))
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| assert_near(a, b, place))
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

#[test]
fn any_build_comes_back_from_its_checkpoint_with_the_picks_that_it_was_owed() {
    for seed in 0..120 {
        let (sim, ship) = built_at_random(seed, 5 + seed as u32);
        let mut log = RunLog::new(RunId(1), 0, Default::default(), Day(0));
        log.enter(SHIP, None, &"Ada".parse().unwrap());
        assert!(log.observe(&sim));
        let text = log.checkpoint(sim.content(), std::slice::from_ref(&ship)).to_text().unwrap();

        let mut resumed = resume(&Checkpoint::parse(text.as_bytes()).unwrap());
        resumed.step();
        let builds = [resumed.ship(SHIP).unwrap().build, ship.build].map(|mut build| {
            // An open offer is drawn again.
            (build.picks.offer, build.picks.offer_number, build.picks.banished) =
                Default::default();
            serde_json::to_value(build).unwrap()
        });
        assert_near(&builds[0], &builds[1], &format!("seed {seed}"));
    }
}

fn numbers_in(value: &Value, place: String, found: &mut Vec<String>) {
    match value {
        Value::Number(_) => found.push(place),
        Value::Array(items) => (0..)
            .zip(items)
            .for_each(|(index, it)| numbers_in(it, format!("{place}/{index}"), found)),
        Value::Object(keys) => {
            keys.iter().for_each(|(key, it)| numbers_in(it, format!("{place}/{key}"), found))
        }
        _ => {}
    }
}

#[test]
fn with_any_number_made_extreme_a_checkpoint_is_refused_or_makes_a_world_that_clients_accept() {
    let (mut honest, mut places, mut accepted) = (json(&checkpoint()), Vec::new(), 0);
    honest["pilots"].as_array_mut().unwrap().truncate(1);
    numbers_in(&honest, String::new(), &mut places);
    let extremes = [
        json!(0),
        json!(255),
        json!(65_535),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(-1e300),
        json!(1e300),
        json!(1e-40),
    ];
    for (place, extreme) in
        places.iter().flat_map(|place| extremes.iter().map(move |it| (place, it)))
    {
        let mut changed = honest.clone();
        *changed.pointer_mut(place).unwrap() = extreme.clone();
        let Ok(checkpoint) = Checkpoint::parse(changed.to_string().as_bytes()) else { continue };
        accepted += 1;
        let mut sim = resume(&checkpoint);
        (0..3).for_each(|_| _ = sim.step());
        let restored = Sim::restore(Content::built_in(), sim.rules(), &sim.save());
        assert!(restored.is_ok(), "{place} = {extreme}");
        assert!(sim.ship(SHIP).unwrap().build.hp_max < 2000.0, "{place} = {extreme}");
        crate::samples::update(&checkpoint);
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn a_ship_with_a_number_that_a_profile_cannot_hold_adds_nothing_to_it() {
    let adds = |lowest_hull| {
        let (mut sim, mut log) = (resume(&checkpoint()), LevelLog::new(checkpoint(), Tick(0), 0));
        let mut ship = sim.ship(SHIP).unwrap();
        ship.record.lowest_hull = lowest_hull;
        sim.put_ship(ship);
        sim.step();
        log.observe(&sim, SHIP);
        log.update_for(&Profile::default()).is_some()
    };
    assert_eq!([0.5, f32::NEG_INFINITY].map(adds), [true, false]);
}

#[test]
fn a_checkpoint_past_a_limit_is_refused_with_the_cause_in_plain_text() {
    let honest = json(&checkpoint());
    let crowd = (0..65).map(|number| {
        let mut pilot = honest["pilots"][0].clone();
        pilot["number"] = json!(number);
        pilot
    });
    let deep = (0..200).fold(json!(0), |inner, _| json!([inner]));
    for (key, value, cause) in [
        ("later", json!("x".repeat(Checkpoint::MAX_BYTES)), "over the limit of 256 KB"),
        ("later", deep, "recursion limit"),
        ("pilots", crowd.collect(), "over 64 pilots"),
        ("pilots", json!([honest["pilots"][0], honest["pilots"][0]]), "two pilots with one number"),
        ("danger", json!(6), "a danger over 5"),
        ("level", json!("two\nlines"), "a name is one line"),
        ("outcome", json!("\u{1b}[2J\u{202e}"), "unknown variant `[2J`"),
    ] {
        let mut changed = honest.clone();
        changed[key] = value;
        let error = Checkpoint::parse(changed.to_string().as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn two_windows_with_one_key_each_get_their_own_ship_even_if_their_slots_change() {
    let (fingerprint, name) = (Keypair::generate().public().fingerprint(), "Ada".parse().unwrap());
    let window = |slot| PlayerKey { fingerprint, slot };
    let mut log = RunLog::new(RunId(1), 0, Default::default(), Day(0));
    (0..2).for_each(|slot| _ = log.enter(ShipId(slot), Some(window(slot)), &name));
    let mut saved = log.checkpoint(&Content::built_in(), &[]);
    saved.claim(1, window(0));
    let mut log = RunLog::resume(saved);
    let numbers =
        [1, 0].map(|slot| log.enter(ShipId(slot), Some(window(slot)), &name).unwrap().number);
    assert_eq!(numbers, [0, 1]);
}
