//! Keeps the files in step with what the player changes.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tracing::{debug, warn};

use super::errands::Errands;
use crate::flow::News;
use crate::settings::{self, Recent, Settings};

pub struct Files {
    settings: Saved<Settings>,
    recent: Saved<Recent>,
}

impl Files {
    pub fn open(config_dir: Option<&Path>, errands: &Errands) -> (Files, Settings, Recent) {
        let data_dir = errands.premises.data_dir.as_deref();
        let recent = Saved::<Recent>::open(data_dir, "recent.toml", errands);
        let settings = Saved::<Settings>::open(config_dir, "settings.toml", errands);
        debug!(settings = ?settings.value, "loaded");
        let values = (settings.value.clone(), recent.value.clone());
        (Files { settings, recent }, values.0, values.1)
    }

    pub fn save_changes(&mut self, settings: &Settings, recent: &Recent, errands: &Errands) {
        self.settings.save_change(settings, errands);
        self.recent.save_change(recent, errands);
    }
}

struct Saved<T> {
    /// `None` for a user without a home, whose choices last until the game ends.
    path: Option<PathBuf>,
    value: T,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + 'static> Saved<T> {
    fn open(folder: Option<&Path>, name: &str, errands: &Errands) -> Saved<T> {
        let path = folder.map(|folder| folder.join(name));
        let (value, trouble) = path.as_deref().map(settings::load).unwrap_or_default();
        errands.file(|_| trouble.map(report));
        Saved { path, value }
    }

    fn save_change(&mut self, value: &T, errands: &Errands) {
        if self.value != *value {
            self.value = value.clone();
            let (path, value) = (self.path.clone(), value.clone());
            errands.file(move |_| {
                let error = settings::save(&path?, &value).err()?;
                Some(report(format!("{error:#}")))
            });
        }
    }
}

fn report(trouble: String) -> News {
    warn!(trouble, "a saved file needs mending");
    News::FileTrouble(trouble)
}
