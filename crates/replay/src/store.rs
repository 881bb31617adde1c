//! The folder of replays: their names, and the quota on them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use hitstop_join::replace_file;
use tracing::info;

/// A zero stands for any digit. The room's number and `SUFFIX` follow.
const NAME_SHAPE: &str = "0000-00-00T000000Z-room-";
const SUFFIX: &str = ".replay";
/// In the state or data folder.
pub const FOLDER: &str = "replays";
/// The names in the order in which they were begun, one to a line. The dates in them come from a
/// clock that may have been wrong.
const ORDER_FILE: &str = "replays.order";
/// One replay may take this part of the quota, so that an endless room cannot push out all others.
const MAX_QUOTA_PART: u64 = 4;
/// This part of the quota is freed beyond what is needed, so that the folder is seldom listed.
const SPARE_PART: u64 = 20;
/// Set aside for the last block of each open replay.
const ENDING_BYTES: u64 = 64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreRefusal {
    #[error("the replay has reached a quarter of replay_quota_mb")]
    TooLong,
    #[error("replays that are still being recorded fill replay_quota_mb")]
    Full,
    #[error("the replay cannot be written: {0}")]
    Disk(#[from] io::Error),
}

pub(crate) struct ReplayStore {
    folder: PathBuf,
    quota: u64,
    used: u64,
    /// The length of each replay that is still being recorded. No file is held open between blocks,
    /// so a thousand rooms need no descriptors.
    open: BTreeMap<PathBuf, u64>,
}

impl ReplayStore {
    pub fn open(state_dir: &Path, quota: u64) -> ReplayStore {
        let folder = state_dir.join(FOLDER);
        // If it cannot be made now, each recording says so.
        let _ = fs::create_dir_all(&folder);
        let used = replays_in(&folder).unwrap_or_default().values().sum();
        ReplayStore { folder, quota, used, open: BTreeMap::new() }
    }

    pub fn create(&mut self, room: u64, bytes: &[u8]) -> Result<PathBuf, StoreRefusal> {
        fs::create_dir_all(&self.folder)?;
        // A restart within one second numbers its rooms from the beginning again.
        let (mut time, folder) = (SystemTime::now(), &self.folder);
        while fs::exists(folder.join(name(time, room)))? {
            time += Duration::from_secs(1);
        }
        let path = folder.join(name(time, room));
        File::create_new(&path)?;
        self.open.insert(path.clone(), 0);
        self.note_in_order(&path)
            .map_err(StoreRefusal::from)
            .and_then(|()| self.append(&path, bytes))
            .inspect_err(|_| {
                self.open.remove(&path);
                drop(fs::remove_file(&path));
            })?;
        Ok(path)
    }

    pub fn append(&mut self, path: &Path, bytes: &[u8]) -> Result<(), StoreRefusal> {
        let more = bytes.len() as u64;
        if self.length_of(path) + more + ENDING_BYTES > self.quota / MAX_QUOTA_PART {
            return Err(StoreRefusal::TooLong);
        }
        self.make_room(more + ENDING_BYTES * self.open.len() as u64)?;
        Ok(self.write(path, bytes)?)
    }

    /// A replay is whole without its ending, so a failure here is no loss.
    pub fn finish(&mut self, path: &Path, ending: &[u8]) {
        drop(self.write(path, ending));
        self.open.remove(path);
    }

    fn note_in_order(&self, path: &Path) -> io::Result<()> {
        let mut order = File::options()
            .create(true)
            .append(true)
            .open(self.folder.with_file_name(ORDER_FILE))?;
        order.write_all(line_for(path).as_bytes())
    }

    /// The oldest first. Any that the order does not list are older than it.
    fn by_age(&self) -> io::Result<Vec<(PathBuf, u64)>> {
        let order = fs::read_to_string(self.folder.with_file_name(ORDER_FILE)).unwrap_or_default();
        let places: BTreeMap<_, _> =
            order.lines().map(|name| self.folder.join(name)).zip(0..).collect();
        let mut replays: Vec<_> = replays_in(&self.folder)?.into_iter().collect();
        replays.sort_by_key(|(path, _)| places.get(path));
        Ok(replays)
    }

    fn length_of(&self, path: &Path) -> u64 {
        self.open.get(path).copied().unwrap_or(0)
    }

    /// Leaves no part of `bytes` behind if it fails.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Not opened to append, since Windows does not let such a handle shorten its file.
        let (mut file, length) = (File::options().write(true).open(path)?, self.length_of(path));
        file.seek(SeekFrom::End(0))?;
        file.write_all(bytes).inspect_err(|_| drop(file.set_len(length)))?;
        self.open.insert(path.to_owned(), length + bytes.len() as u64);
        self.used += bytes.len() as u64;
        Ok(())
    }

    fn make_room(&mut self, needed: u64) -> Result<(), StoreRefusal> {
        if self.used + needed <= self.quota {
            return Ok(());
        }
        if self.open.values().sum::<u64>() + needed > self.quota {
            return Err(StoreRefusal::Full);
        }
        // Listed afresh, since the operator may have taken some away.
        let (replays, mut kept) = (self.by_age()?, String::new());
        self.used = replays.iter().map(|(_, length)| length).sum();
        for (path, length) in &replays {
            if self.open.contains_key(path)
                || self.used + needed <= self.quota - self.quota / SPARE_PART
            {
                kept += &line_for(path);
                continue;
            }
            fs::remove_file(path)?;
            self.used -= length;
            info!(file = ?path, "deleted the oldest replay, to keep within the quota");
        }
        // If the listing fails, stale names stay, which does no harm.
        let _ = replace_file(&self.folder.with_file_name(ORDER_FILE), &kept);
        Ok(())
    }
}

fn line_for(path: &Path) -> String {
    format!("{}\n", path.file_name().unwrap_or_default().display())
}

fn name(time: SystemTime, room: u64) -> String {
    let stamp = humantime::format_rfc3339_seconds(time).to_string().replace(':', "");
    format!("{stamp}-room-{}{SUFFIX}", room)
}

fn is_ours(name: &str) -> bool {
    let fits = |(shape, byte): (u8, u8)| shape == byte || shape == b'0' && byte.is_ascii_digit();
    let room = name.get(NAME_SHAPE.len()..).and_then(|rest| rest.strip_suffix(SUFFIX));
    NAME_SHAPE.bytes().zip(name.bytes()).all(fits)
        && room.is_some_and(|room| !room.is_empty() && room.bytes().all(|it| it.is_ascii_digit()))
}

/// The length of each plain file that has a name of ours.
fn replays_in(folder: &Path) -> io::Result<BTreeMap<PathBuf, u64>> {
    let measure = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        is_ours(entry.file_name().to_str()?).then(|| (entry.path(), metadata.len()))
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(measure).collect())
}
