//! The profile's two files.
//!
//! ```text
//! profile.json     replaced whole, by whichever window holds the lock
//! profile.spare    that lock; and disk space, set aside for updates that profile.json could not take
//! ```
//!
//! The spare file is zeros after its updates, which are one to a line. It is only written in place, and so
//! needs no more space on a full disk.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{FileError, read_file, write_file};
use crate::{Profile, RunUpdate};

/// Room for some forty runs.
const SPARE_BYTES: usize = 512 << 10;

pub struct ProfileStore {
    folder: PathBuf,
    /// Those that neither file could take. They are tried again with each call.
    unsaved: Vec<RunUpdate>,
}

impl ProfileStore {
    pub fn new(folder: &Path) -> ProfileStore {
        ProfileStore { folder: folder.to_owned(), unsaved: Vec::new() }
    }

    /// Adds `update` to what is on disk, and returns the whole. With an error the profile still has all that
    /// could be read, and all that waits to be saved.
    pub fn sync(&mut self, update: Option<RunUpdate>) -> (Profile, Option<FileError>) {
        self.unsaved.extend(update);
        let (path, spare_path) =
            (self.folder.join("profile.json"), self.folder.join("profile.spare"));
        let spare = Spare::lock(&self.folder, &spare_path);
        let (mut profile, mut error) = match read_file::<Profile>(&path) {
            Ok(profile) => (profile.unwrap_or_default(), None),
            Err(error) => (Profile::default(), Some(error)),
        };
        let set_aside = spare.as_ref().map_or(Vec::new(), Spare::updates);
        set_aside.iter().chain(&self.unsaved).for_each(|update| drop(profile.add(update)));
        if set_aside.is_empty() && self.unsaved.is_empty() {
            return (profile, error);
        }
        // Without the lock, a write could undo another window's.
        let mut spare = match spare {
            Ok(spare) => spare,
            Err(cause) => return (profile, error.or(Some(FileError::io(&spare_path, cause)))),
        };
        error = error.or_else(|| write_file(&path, &profile).err());
        if error.is_some() {
            self.unsaved.retain(|update| spare.add(update).is_err());
        } else {
            self.unsaved.clear();
            // If this fails they are added again next time, which changes nothing.
            let _ = spare.clear();
        }
        (profile, error)
    }
}

/// Locked until it is dropped.
struct Spare {
    file: File,
    /// All that comes before the zeros.
    used: Vec<u8>,
}

impl Spare {
    fn lock(folder: &Path, path: &Path) -> io::Result<Spare> {
        fs::create_dir_all(folder)?;
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        let mut used = Vec::new();
        (&file).take(8 * SPARE_BYTES as u64).read_to_end(&mut used)?;
        if used.len() < SPARE_BYTES {
            // On a disk that is full already, there is as much as could be had.
            let _ = file.write_all(&vec![0; SPARE_BYTES - used.len()]);
        }
        used.truncate(used.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        Ok(Spare { file, used })
    }

    /// A line that a kill cut short is passed over.
    fn updates(&self) -> Vec<RunUpdate> {
        self.used
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .collect()
    }

    fn add(&mut self, update: &RunUpdate) -> io::Result<()> {
        let line = [b"\n", &serde_json::to_vec(update)?[..]].concat();
        self.write_at(self.used.len(), &line)?;
        self.used.extend(line);
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.write_at(0, &vec![0; self.used.len()])
    }

    fn write_at(&mut self, place: usize, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(place as u64))?;
        self.file.write_all(bytes)?;
        self.file.sync_data()
    }
}
