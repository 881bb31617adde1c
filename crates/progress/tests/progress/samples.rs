use hitstop_progress::{Checkpoint, Document, Profile, RunOutcome, RunUpdate, SavedRun};
use hitstop_protocol::RunId;
use hitstop_sim::Content;
use serde_json::Value;

pub const PROFILE_1: &str = include_str!("../formats/profile-1.json");
pub const SAVED_RUN_1: &str = include_str!("../formats/saved-run-1.json");

/// Two people and a wingman, at the start of level 5.
pub fn checkpoint() -> Checkpoint {
    SavedRun::parse(SAVED_RUN_1.as_bytes()).unwrap().checkpoint
}

pub fn json(document: &impl Document) -> Value {
    serde_json::to_value(document).unwrap()
}

/// The sample's run under another id, lost.
pub fn defeat(run: u64) -> Checkpoint {
    let mut checkpoint = checkpoint();
    (checkpoint.run, checkpoint.outcome) = (RunId(run), Some(RunOutcome::Defeat));
    checkpoint
}

pub fn update(checkpoint: &Checkpoint) -> RunUpdate {
    Profile::default().update_from(checkpoint, 0, &Content::built_in())
}

pub fn run_ids(profile: &Profile) -> Vec<u64> {
    profile.runs().iter().map(|it| it.run.0).collect()
}
