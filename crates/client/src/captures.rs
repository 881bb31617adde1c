//! Saves the rolling capture, for `hitstop-harness --replay`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Context;

const NOTICE_TIME: Duration = Duration::from_secs(6);

pub struct Captures {
    /// An error here matters only once a capture is asked for.
    data_dir: anyhow::Result<PathBuf>,
    notice: Option<(Instant, String)>,
}

impl Captures {
    pub fn new(data_dir: anyhow::Result<PathBuf>) -> Captures {
        Captures { data_dir, notice: None }
    }

    /// Tells the player the outcome, on screen and on the terminal, where a path can be copied.
    pub fn save(&mut self, capture: &[u8]) {
        let notice =
            match self.data_dir.as_ref().map(|folder| write(&folder.join("captures"), capture)) {
                Ok(Ok(path)) => format!("Capture saved to {}", path.display()),
                Ok(Err(error)) => format!("Capture not saved: {error:#}"),
                Err(error) => format!("Capture not saved: {error:#}"),
            };
        eprintln!("{notice}");
        self.notice = Some((Instant::now(), notice));
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice
            .as_ref()
            .filter(|(since, _)| since.elapsed() < NOTICE_TIME)
            .map(|(_, text)| &**text)
    }
}

fn write(folder: &Path, capture: &[u8]) -> anyhow::Result<PathBuf> {
    let path = folder.join(format!("{}.capture", SystemTime::UNIX_EPOCH.elapsed()?.as_millis()));
    let written =
        fs::create_dir_all(folder).and_then(|()| File::create_new(&path)?.write_all(capture));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
