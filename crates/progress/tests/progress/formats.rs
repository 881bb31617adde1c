use hitstop_progress::{
    Checkpoint, Day, Document, DocumentError, Profile, RunLog, SavedRun, Unlock,
};
use hitstop_protocol::{ShipClass, ShipId};
use hitstop_sim::{Content, new_ship};
use serde_json::{Value, json};

use crate::samples::{PROFILE_1, SAVED_RUN_1, checkpoint, defeat, json, update};

fn value(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_profile_of_format_1_opens_whole() {
    let profile = Profile::parse(PROFILE_1.as_bytes()).unwrap();
    assert_eq!(value(&profile.to_text().unwrap()), value(PROFILE_1));
    assert_eq!(profile.earned().count(), value(PROFILE_1)["challenges"].as_object().unwrap().len());
    assert!(profile.runs().len() == 2 && profile.has_unlocked(Unlock::Ship("tender")));
}

#[test]
fn a_saved_run_of_format_1_opens_whole_and_all_its_names_are_known() {
    let (saved, content) = (SavedRun::parse(SAVED_RUN_1.as_bytes()).unwrap(), Content::built_in());
    assert_eq!(value(&saved.to_text().unwrap()), value(SAVED_RUN_1));
    let point = saved.checkpoint.point(&content);
    assert!(content.levels[4].name == *saved.checkpoint.level && point.sector.is_some());
    for pilot in &saved.checkpoint.pilots {
        let stored = pilot.weapons.len() + pilot.artifacts.len() + pilot.upgrades.len();
        assert!(
            pilot.cards(&content).count() == stored && content.ship_named(&pilot.ship).is_some()
        );
    }
}

/// Gives a key of the future to each object at these places.
fn with_unknown_keys(mut document: Value, places: &[&str]) -> Vec<u8> {
    places
        .iter()
        .for_each(|it| document.pointer_mut(it).unwrap()["later"] = json!([1, {"a": "é"}]));
    document.to_string().into()
}

fn assert_kept(document: &Value, places: &[&str]) {
    for place in places {
        assert_eq!(document.pointer(place).unwrap()["later"], json!([1, {"a": "é"}]), "{place}");
    }
}

#[test]
fn a_profile_keeps_the_keys_and_names_that_it_does_not_know() {
    let (mut stored, places) = (value(PROFILE_1), ["", "/met", "/runs/1", "/runs/1/stats"]);
    stored["challenges"]["of-a-later-release"] = json!(7);
    stored["met"]["weapons"] = json!(["ray-gun"]);
    let mut profile = Profile::parse(&with_unknown_keys(stored, &places)).unwrap();
    profile.add(&update(&defeat(checkpoint().run.0)));
    assert!(profile.runs()[1].outcome.is_some() && profile.met.weapons.contains("ray-gun"));
    assert_eq!(json(&profile)["challenges"]["of-a-later-release"], 7);
    assert_kept(&json(&profile), &places);
}

#[test]
fn a_resumed_run_keeps_the_keys_and_cards_that_it_does_not_know() {
    let places =
        ["", "/met", "/pilots/2", "/pilots/2/stats", "/pilots/2/picks", "/pilots/2/condition"];
    let (mut stored, content) = (json(&checkpoint()), Content::built_in());
    stored["pilots"][2]["weapons"][0][0] = json!("ray-gun");
    let old = Checkpoint::parse(&with_unknown_keys(stored, &places)).unwrap();
    let mut log = RunLog::resume(old.clone());
    let wingman = log.enter(ShipId(0), None, &old.pilots[2].name).unwrap();
    let new = new_ship(&content, ShipId(0), ShipClass(0), Default::default());
    let ship = wingman.rebuild(&content, old.level_ups, new);
    assert_eq!(ship.build.weapons.len(), old.pilots[2].weapons.len() - 1);
    let next = log.checkpoint(&content, &[ship]);
    assert_eq!(next.pilots[2].weapons.last(), old.pilots[2].weapons.first());
    assert_kept(&json(&next), &places);
}

#[test]
fn a_later_format_is_named_as_such_and_a_byte_order_mark_is_no_fault() {
    let later = br#"{"format": 2, "runs": "of another shape"}"#;
    assert!(matches!(Profile::parse(later), Err(DocumentError::LaterFormat(2))));
    assert!(matches!(Checkpoint::parse(later), Err(DocumentError::LaterFormat(2))));
    assert!(Profile::parse(format!("\u{feff}{PROFILE_1}\r\n").as_bytes()).is_ok());
}

#[test]
fn a_days_seed_never_changes() {
    assert_eq!([0, 20_820].map(|day| Day(day).seed()), [224_443_186, 3_077_268_087]);
}
