use std::collections::BTreeSet;

use hitstop_progress::{Best, CHALLENGES, Checkpoint, Profile, RunOutcome, Unlock};
use hitstop_protocol::{Difficulty, MAX_DANGER, RunId};
use hitstop_sim::Content;
use hitstop_sim::content::Sources;

use crate::samples::{checkpoint, defeat, update};

fn victory(run: u64, danger: u8, difficulty: Difficulty) -> Checkpoint {
    let mut won = defeat(run);
    (won.outcome, won.options.danger, won.options.difficulty) =
        (Some(RunOutcome::Victory), danger, difficulty);
    won
}

fn profile_of(checkpoints: &[Checkpoint]) -> Profile {
    let mut profile = Profile::default();
    checkpoints.iter().for_each(|it| _ = profile.add(&update(it)));
    profile
}

#[test]
fn each_challenge_has_its_own_name_and_unlocks_something_real_that_no_other_does() {
    let content = Content::built_in();
    assert_eq!(CHALLENGES.iter().map(|it| it.name).collect::<BTreeSet<_>>().len(), 30);
    for unlock in CHALLENGES.iter().filter_map(|it| it.unlock) {
        assert_eq!(CHALLENGES.iter().filter(|it| it.unlock == Some(unlock)).count(), 1);
        let exists = match unlock {
            Unlock::Ship(name) => content.ship_named(name).is_some(),
            Unlock::Weapon(name) => content.weapon_named(name).is_some(),
            Unlock::Artifact(name) => content.artifact_named(name).is_some(),
            Unlock::Danger(danger) => danger <= MAX_DANGER,
            Unlock::Endless => true,
        };
        assert!(exists && !Profile::default().has_unlocked(unlock), "{unlock:?}");
    }
}

#[test]
fn all_that_the_first_release_offered_is_open_to_a_new_player() {
    let released = "kestrel anvil wisp bastion pulse flak railspike seeker prism arc tether ember mortar \
        shock-lance failsafe powder-trail ion-bloom incendiary-echo blood-tithe gravity-well falling-star capacitor";
    let mut locked = CHALLENGES.iter().filter_map(|it| it.unlock?.name());
    assert_eq!(locked.find(|name| released.split(' ').any(|it| it == *name)), None);
}

#[test]
fn a_run_counts_once_in_whatever_order_its_checkpoints_come_and_its_first_end_stands() {
    let (middle, mut end) = (checkpoint(), defeat(checkpoint().run.0));
    end.pilots[0].stats.seconds += 60.0;
    let mut replayed = victory(end.run.0, 0, Difficulty::Normal);
    replayed.pilots[0].stats.seconds += 600.0;
    let expected = profile_of(std::slice::from_ref(&end));
    assert_eq!(profile_of(&[middle.clone(), end.clone(), middle, end, replayed]), expected);
}

#[test]
fn a_level_that_is_tried_again_counts_even_if_it_is_cleared_or_lost_sooner() {
    let (mut left, mut cleared, lost) = (checkpoint(), checkpoint(), defeat(checkpoint().run.0));
    left.pilots[0].stats.seconds += 120.0;
    cleared.pilots[0].stats.seconds += 100.0;
    cleared.pilots[0].stats.levels_cleared += 1;
    for again in [cleared, lost] {
        let expected = profile_of(std::slice::from_ref(&again));
        assert_eq!(profile_of(&[left.clone(), again]).runs(), expected.runs());
    }
}

#[test]
fn a_win_opens_the_next_danger_unless_it_was_on_easy_or_joined_late() {
    let highest = |won: Checkpoint| {
        let profile = profile_of(&[won]);
        (0..=MAX_DANGER).rfind(|&it| profile.has_unlocked(Unlock::Danger(it))).unwrap()
    };
    let mut late = victory(1, 3, Difficulty::Normal);
    late.pilots[0].stats.seconds = 30.0;
    let wins = [victory(1, 3, Difficulty::Normal), victory(1, 3, Difficulty::Easy), late];
    assert_eq!(wins.map(highest), [4, 0, 0]);
}

#[test]
fn a_run_with_changed_content_or_a_locked_ship_earns_nothing_but_still_ends() {
    let mut sources = Sources::built_in();
    let ships = sources.file_mut("ships.toml").unwrap();
    *ships = ships.replace("\"wisp\"", "\"wasp\"");
    let (changed, built_in) = (Content::parse(sources).unwrap(), Content::built_in());
    let (mut flagged, mut on_trial) = (defeat(1), defeat(1));
    (flagged.has_changed_content, on_trial.pilots[0].ship) = (true, "cinder".into());
    for (results, content) in [(defeat(1), &changed), (flagged, &built_in), (on_trial, &built_in)] {
        let mut profile = Profile::default();
        assert!(profile.add(&profile.update_from(&results, 0, content)).is_empty());
        assert!(profile.runs().is_empty() && profile.has_ended(RunId(1)));
    }
}

#[test]
fn a_record_beats_every_other_run_with_that_ship() {
    let runs = [(1, 10, "anvil"), (2, 30, "anvil"), (3, 20, "anvil"), (4, 5, "wisp")].map(
        |(run, kills, ship)| {
            let mut results = defeat(run);
            (results.pilots[0].stats.kills, results.pilots[0].ship) = (kills, ship.into());
            results
        },
    );
    let profile = profile_of(&runs);
    let records = [1, 2, 3, 4].map(|run| profile.is_record(RunId(run), 0, Best::Kills));
    assert_eq!((records, profile.best("anvil", Best::Kills)), ([false, true, false, true], 30));
}

#[test]
fn the_nearest_challenges_are_the_easy_ones_unless_a_hard_one_is_almost_done() {
    let nearest = |kills| {
        let mut results = defeat(1);
        let pilot = &mut results.pilots[0];
        (pilot.stats, pilot.weapons, pilot.artifacts) = Default::default();
        (pilot.stats.seconds, pilot.stats.kills) = (60.0, kills);
        profile_of(&[results]).nearest()[..2].iter().map(|it| it.0.name).collect::<Vec<_>>()
    };
    assert_eq!(
        [200, 119_000].map(nearest),
        [["survivor", "giant-killer"], ["exterminator", "survivor"]]
    );
}
