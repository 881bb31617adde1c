//! The files of the player's profile and saved runs.

use std::path::Path;

use hitstop_progress::{FileError, ProfileStore, RunUpdate, SavedRun, SavedRuns};
use tracing::warn;

use crate::menu::state::SavedProgress;

pub struct ProgressFiles {
    profile: ProfileStore,
    runs: SavedRuns,
}

impl ProgressFiles {
    pub fn new(data_dir: &Path) -> ProgressFiles {
        ProgressFiles { profile: ProfileStore::new(data_dir), runs: SavedRuns::new(data_dir) }
    }

    /// Also saves whatever could not be saved before.
    pub fn load(&mut self) -> SavedProgress {
        self.change(None, |_| Ok(()))
    }

    pub fn save(&mut self, update: RunUpdate, run: Option<SavedRun>) -> SavedProgress {
        self.change(Some(update), |runs| run.map_or(Ok(()), |run| runs.save(run)))
    }

    pub fn discard(&mut self, run: &SavedRun) -> SavedProgress {
        self.change(None, |runs| runs.discard(run))
    }

    /// The profile is first, so that a defeat is on record before anything else is done.
    fn change(
        &mut self,
        update: Option<RunUpdate>,
        change_runs: impl FnOnce(&SavedRuns) -> Result<(), FileError>,
    ) -> SavedProgress {
        let (profile, error) = self.profile.sync(update);
        let error = error.or(change_runs(&self.runs).err());
        let (saved_runs, list_error) = self.runs.list(&profile);
        let trouble = error.or(list_error).map(|error| format!("{error}."));
        trouble.iter().for_each(|trouble| warn!(trouble, "a saved file needs mending"));
        SavedProgress { profile, saved_runs, trouble }
    }
}

impl Drop for ProgressFiles {
    fn drop(&mut self) {
        self.profile.sync(None);
    }
}
