//! Keeps the files in step with what the player changes.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tracing::{debug, warn};

use super::jobs::BackgroundJobs;
use crate::menu::flow::ShellEvent;
use crate::menu::settings::{self, PlayerSettings, Recent};

pub struct SettingsFiles {
    settings: Saved<PlayerSettings>,
    recent: Saved<Recent>,
}

impl SettingsFiles {
    pub fn open(
        config_dir: Option<&Path>,
        jobs: &BackgroundJobs,
    ) -> (SettingsFiles, PlayerSettings, Recent) {
        let data_dir = jobs.local_env.data_dir.as_deref();
        let recent = Saved::<Recent>::open(data_dir, "recent.toml", jobs);
        let settings = Saved::<PlayerSettings>::open(config_dir, "settings.toml", jobs);
        debug!(settings = ?settings.value, "loaded");
        let values = (settings.value.clone(), recent.value.clone());
        (SettingsFiles { settings, recent }, values.0, values.1)
    }

    pub fn save_changes(
        &mut self,
        settings: &PlayerSettings,
        recent: &Recent,
        jobs: &BackgroundJobs,
    ) {
        self.settings.save_change(settings, jobs);
        self.recent.save_change(recent, jobs);
    }
}

struct Saved<T> {
    /// `None` for a user without a home, whose choices last until the game ends.
    path: Option<PathBuf>,
    value: T,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + 'static> Saved<T> {
    fn open(folder: Option<&Path>, name: &str, jobs: &BackgroundJobs) -> Saved<T> {
        let path = folder.map(|folder| folder.join(name));
        let (value, trouble) = path.as_deref().map(settings::load).unwrap_or_default();
        jobs.file(|_| trouble.map(report));
        Saved { path, value }
    }

    fn save_change(&mut self, value: &T, jobs: &BackgroundJobs) {
        if self.value != *value {
            self.value = value.clone();
            let (path, value) = (self.path.clone(), value.clone());
            jobs.file(move |_| {
                let error = settings::save(&path?, &value).err()?;
                Some(report(format!("{error:#}")))
            });
        }
    }
}

fn report(trouble: String) -> ShellEvent {
    warn!(trouble, "a saved file needs mending");
    ShellEvent::FileTrouble(trouble)
}
