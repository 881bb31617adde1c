//! Saves the rolling capture, for `hitstop-harness --replay`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;

use crate::connection::LocalEnv;

/// Returns the outcome for the screen, and tells it to the terminal too, where a path can be copied.
pub fn save(local_env: &LocalEnv, capture: Vec<u8>) -> String {
    let notice = match local_env.data_dir().and_then(|it| write(&it.join("captures"), &capture)) {
        Ok(path) => format!("Capture saved to {}", path.display()),
        Err(error) => format!("Capture not saved: {error:#}"),
    };
    eprintln!("{notice}");
    notice
}

fn write(folder: &Path, capture: &[u8]) -> anyhow::Result<PathBuf> {
    let path = folder.join(format!("{}.capture", SystemTime::UNIX_EPOCH.elapsed()?.as_millis()));
    let written =
        fs::create_dir_all(folder).and_then(|()| File::create_new(&path)?.write_all(capture));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
