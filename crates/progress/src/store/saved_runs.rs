//! The checkpoints on a player's machine: one file for each run that they could continue.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hitstop_sim::Content;
use hitstop_sim::content::Sources;
use serde::{Deserialize, Serialize};

use super::{FileError, read_file, read_folder, remove_file, write_file};
use crate::{Checkpoint, Document, DocumentError, Profile, UnknownKeys};

/// Past this, the one with the least play in it makes way.
const MAX_SAVED_RUNS: usize = 20;

/// A checkpoint as one player keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    format: u32,
    /// Higher for one that was saved later, whatever the clock says.
    serial: u64,
    /// The player's number in the run.
    pub pilot: u32,
    pub checkpoint: Checkpoint,
    /// The content's files, unless it is the built-in one.
    content: Option<String>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

impl Document for SavedRun {
    const FORMAT: u32 = 1;
    const MAX_BYTES: usize = Checkpoint::MAX_BYTES + 2 * Sources::MAX_PACK_BYTES;

    fn check(&self) -> Result<(), DocumentError> {
        self.checkpoint.check()
    }
}

impl SavedRun {
    pub fn new(checkpoint: Checkpoint, pilot: u32, content: &Content) -> SavedRun {
        let pack = || String::from_utf8_lossy(&content.sources.pack()).into_owned();
        let content = (!content.is_built_in()).then(pack);
        SavedRun {
            format: Self::FORMAT,
            serial: 0,
            pilot,
            checkpoint,
            content,
            unknown: UnknownKeys::new(),
        }
    }

    /// What the run was played with. It gets every check that a host's own files do.
    pub fn content(&self) -> Result<Arc<Content>, DocumentError> {
        let Some(sources) = self.content.as_ref().and_then(|it| Sources::unpack(it.as_bytes()))
        else {
            return Ok(Content::built_in());
        };
        Content::parse(sources)
            .map(Arc::new)
            .map_err(|error| DocumentError::Damaged(error.to_string()))
    }

    pub fn is_same_part(&self, other: &SavedRun) -> bool {
        (self.checkpoint.run, self.pilot) == (other.checkpoint.run, other.pilot)
    }
}

pub struct SavedRuns(PathBuf);

impl SavedRuns {
    pub fn new(data_dir: &Path) -> SavedRuns {
        SavedRuns(data_dir.join("checkpoints"))
    }

    /// The newest first, each once, and the first fault met. Those of runs that have ended are deleted, so a
    /// copy of a file is no way to undo a defeat.
    pub fn list(&self, profile: &Profile) -> (Vec<SavedRun>, Option<FileError>) {
        let (mut files, mut errors) = read_folder::<SavedRun>(&self.0);
        let has_ended = |it: &Checkpoint| it.outcome.is_some() || profile.has_ended(it.run);
        let ended = files.extract_if(.., |(_, run)| has_ended(&run.checkpoint));
        errors.extend(ended.filter_map(|(path, _)| remove_file(&path).err()));
        let mut runs: Vec<_> = files.into_iter().map(|(_, run)| run).collect();
        runs.sort_by_key(|it| {
            (it.checkpoint.run.0, it.pilot, Reverse(it.checkpoint.seconds as u64))
        });
        runs.dedup_by(|copy, furthest| copy.is_same_part(furthest));
        runs.sort_by_key(|it| Reverse(it.serial));
        (runs, errors.into_iter().next())
    }

    /// Takes the place of the same pilot's last checkpoint in that run, unless that is further on.
    pub fn save(&self, mut run: SavedRun) -> Result<(), FileError> {
        let path = self.0.join(format!("{:012x}-{}.json", run.checkpoint.run.0, run.pilot));
        if let Some(old) = read_file::<SavedRun>(&path)? {
            if old.checkpoint.seconds > run.checkpoint.seconds {
                return Ok(());
            }
            run.unknown = old.unknown;
        }
        let (mut others, _) = read_folder::<SavedRun>(&self.0);
        run.serial = others.iter().map(|(_, it)| it.serial.saturating_add(1)).max().unwrap_or(0);
        write_file(&path, &run)?;
        others.retain(|(other, _)| *other != path);
        others.sort_by_key(|(_, it)| Reverse((it.checkpoint.seconds as u64, it.serial)));
        others.iter().skip(MAX_SAVED_RUNS - 1).try_for_each(|(path, _)| remove_file(path))
    }

    pub fn discard(&self, run: &SavedRun) -> Result<(), FileError> {
        let (files, _) = read_folder::<SavedRun>(&self.0);
        files
            .iter()
            .filter(|(_, it)| it.is_same_part(run))
            .try_for_each(|(path, _)| remove_file(path))
    }
}
